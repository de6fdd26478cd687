vernier_add_game(perihelion SOURCES main.c rules.c bot.c hud.c TITLE "Perihelion")
vernier_configure(perihelion)
