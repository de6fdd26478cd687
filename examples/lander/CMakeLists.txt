vernier_add_game(lander SOURCES main.c DESKTOP_ONLY)
vernier_configure(lander)
