if(NOT TARGET swarm)
  return()
endif()

vernier_game_tests(swarm_rules_test swarm)

add_test(NAME swarm_bot_test
  COMMAND "${PROJECT_SOURCE_DIR}/tests/support/bot.sh" $<TARGET_FILE:swarm> 200)
add_test(NAME swarm_stress_test COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/stress.sh" $<TARGET_FILE:swarm>)
add_test(NAME swarm_window_test
  COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/real_window.sh" $<TARGET_FILE:swarm>)
