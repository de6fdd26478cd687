vernier_add_game(asteroids SOURCES main.c rules.c bot.c hud.c TITLE "Asteroids")
vernier_configure(asteroids)

# `asteroids-sculpt FOLDER` writes the models.
if(TARGET vernier::import)
  add_executable(asteroids-sculpt models/sculpt.c)
  set_target_properties(asteroids-sculpt PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tools")
  target_link_libraries(asteroids-sculpt PRIVATE vernier::sim)
  vernier_configure(asteroids-sculpt)
endif()
