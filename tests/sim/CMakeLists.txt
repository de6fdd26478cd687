vernier_tests(vernier::import jansson SLOW broad_phase_test hit_model_test runaway_test same_bits_test)
add_dependencies(scenario_test vernier_cli)
