if(NOT TARGET invaders)
  return()
endif()

set(game "${PROJECT_SOURCE_DIR}/games/invaders")
vernier_game_tests(invaders_rules_test invaders)

add_test(NAME invaders_bot_test
  COMMAND "${PROJECT_SOURCE_DIR}/tests/support/bot.sh" $<TARGET_FILE:invaders> 1500)
add_test(NAME invaders_window_test
  COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/real_window.sh" $<TARGET_FILE:invaders>)
add_test(NAME invaders_models_test
  COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/models.sh" $<TARGET_FILE:invaders-sculptor> "${game}/models")
