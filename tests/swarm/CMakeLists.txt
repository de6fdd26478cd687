if(NOT TARGET swarm)
  return()
endif()

set(game "${PROJECT_SOURCE_DIR}/games/swarm")
vernier_tests(vernier::app vernier::import)
foreach(file IN ITEMS rules pilot horde bot hud)
  target_sources(swarm_rules_test PRIVATE "${game}/${file}.c")
endforeach()
target_include_directories(swarm_rules_test PRIVATE "${game}")

add_test(NAME swarm_bot_test
  COMMAND "${PROJECT_SOURCE_DIR}/tests/support/bot.sh" $<TARGET_FILE:swarm> 200)
add_test(NAME swarm_stress_test COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/stress.sh" $<TARGET_FILE:swarm>)
add_test(NAME swarm_window_test
  COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/real_window.sh" $<TARGET_FILE:swarm>)
