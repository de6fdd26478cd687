set(game "${PROJECT_SOURCE_DIR}/games/asteroids")
vernier_game_tests(asteroids_test asteroids)

set(bot "${PROJECT_SOURCE_DIR}/tests/support/bot.sh" $<TARGET_FILE:asteroids>)
vernier_test(asteroids_bot_test slow ${bot} 2400)
vernier_test(asteroids_two_bots_test slow ${bot} 1200 --mode two-players)
vernier_test(asteroids_window_test window
  "${CMAKE_CURRENT_SOURCE_DIR}/real_window.sh" $<TARGET_FILE:asteroids>)
vernier_test(asteroids_models_test quick
  "${CMAKE_CURRENT_SOURCE_DIR}/models.sh" $<TARGET_FILE:asteroids-sculpt> "${game}/models")
