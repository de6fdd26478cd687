vernier_add_game(invaders SOURCES main.c rules.c ship.c fleet.c bot.c hud.c TITLE "Invaders")
vernier_configure(invaders)

# The target invaders-models writes models/ again.
if(TARGET vernier::import)
  add_executable(invaders-sculptor art/models.c art/sculpt.c)
  set_target_properties(invaders-sculptor PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tools")
  target_link_libraries(invaders-sculptor PRIVATE vernier::sim)
  vernier_configure(invaders-sculptor)
  add_custom_target(invaders-models COMMAND invaders-sculptor
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/models")
endif()
