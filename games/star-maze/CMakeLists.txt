vernier_add_game(star-maze SOURCES main.c rules.c maze.c pilot.c bot.c hud.c TITLE "Star Maze")
vernier_configure(star-maze)

# The target star-maze-art paints the pictures again.
if(TARGET vernier::import)
  find_package(ZLIB REQUIRED)
  add_executable(star-maze-painter EXCLUDE_FROM_ALL art/brush.c art/paint.c)
  target_link_libraries(star-maze-painter PRIVATE ZLIB::ZLIB m)
  vernier_configure(star-maze-painter)
  add_custom_target(star-maze-art COMMAND star-maze-painter
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/art")
endif()
