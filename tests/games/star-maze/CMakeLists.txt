vernier_game_tests(star_maze_test star-maze)

vernier_test(star_maze_bot_test slow
  "${PROJECT_SOURCE_DIR}/tests/support/bot.sh" $<TARGET_FILE:star-maze> 600 --mode uncharted)
vernier_test(star_maze_window_test window
  "${CMAKE_CURRENT_SOURCE_DIR}/real_window.sh" $<TARGET_FILE:star-maze>)
