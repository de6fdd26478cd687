set(game "${PROJECT_SOURCE_DIR}/games/invaders")
vernier_game_tests(invaders_rules_test invaders SLOW invaders_rules_test)

vernier_test(invaders_bot_test slow
  "${PROJECT_SOURCE_DIR}/tests/support/bot.sh" $<TARGET_FILE:invaders> 1500)
vernier_test(invaders_window_test window
  "${CMAKE_CURRENT_SOURCE_DIR}/real_window.sh" $<TARGET_FILE:invaders>)
vernier_test(invaders_models_test quick
  "${CMAKE_CURRENT_SOURCE_DIR}/models.sh" $<TARGET_FILE:invaders-sculptor> "${game}/models")
