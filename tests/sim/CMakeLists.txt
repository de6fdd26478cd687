vernier_tests(vernier::import jansson)
add_dependencies(scenario_test vernier_cli)
