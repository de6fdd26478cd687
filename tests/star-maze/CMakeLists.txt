if(NOT TARGET star-maze)
  return()
endif()

vernier_game_tests(star_maze_test star-maze)

add_test(NAME star_maze_bot_test
  COMMAND "${PROJECT_SOURCE_DIR}/tests/support/bot.sh" $<TARGET_FILE:star-maze> 600 --mode uncharted)
add_test(NAME star_maze_window_test
  COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/window.sh" $<TARGET_FILE:star-maze>)
