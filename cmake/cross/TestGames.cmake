# Adds the tests' own games to a build of the cross-check, once the project has been read.
cmake_language(DEFER CALL vernier_add_game arena
  SOURCES "${PROJECT_SOURCE_DIR}/tests/replay/arena/main.c" DESKTOP_ONLY)
cmake_language(DEFER CALL vernier_add_game scenes
  SOURCES "${PROJECT_SOURCE_DIR}/tests/cross/main.c" DESKTOP_ONLY)
