if(NOT TARGET star-maze)
  return()
endif()

file(GLOB rules CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/games/star-maze/*.c")
list(FILTER rules EXCLUDE REGEX "/main\\.c$")
vernier_tests(vernier::app vernier::import)
target_sources(star_maze_test PRIVATE ${rules})
target_include_directories(star_maze_test PRIVATE "${PROJECT_SOURCE_DIR}/games")

add_test(NAME star_maze_bot_test
  COMMAND "${PROJECT_SOURCE_DIR}/tests/support/bot.sh" $<TARGET_FILE:star-maze> 600 --mode uncharted)
add_test(NAME star_maze_window_test
  COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/window.sh" $<TARGET_FILE:star-maze>)
