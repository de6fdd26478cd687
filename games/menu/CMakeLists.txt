# It starts other programs, which only a desktop can.
if(TARGET vernier::import AND UNIX)
  vernier_add_game(menu SOURCES menu.c DESKTOP_ONLY)
  vernier_configure(menu)
endif()
