vernier_game_tests(swarm_rules_test swarm SLOW swarm_rules_test)

vernier_test(swarm_bot_test slow
  "${PROJECT_SOURCE_DIR}/tests/support/bot.sh" $<TARGET_FILE:swarm> 200)
vernier_test(swarm_stress_test slow "${CMAKE_CURRENT_SOURCE_DIR}/stress.sh" $<TARGET_FILE:swarm>)
vernier_test(swarm_window_test window
  "${CMAKE_CURRENT_SOURCE_DIR}/real_window.sh" $<TARGET_FILE:swarm>)
