vernier_game_tests(perihelion_test perihelion SLOW perihelion_test)

vernier_test(perihelion_bot_test slow
  "${PROJECT_SOURCE_DIR}/tests/support/bot.sh" $<TARGET_FILE:perihelion> 2400 --mode ace --players 4)
vernier_test(perihelion_whole_game_test slow "${CMAKE_CURRENT_SOURCE_DIR}/whole_game.sh"
  $<TARGET_FILE:perihelion> "${PROJECT_SOURCE_DIR}/games/perihelion")
vernier_test(perihelion_window_test window
  "${CMAKE_CURRENT_SOURCE_DIR}/real_window.sh" $<TARGET_FILE:perihelion>)
