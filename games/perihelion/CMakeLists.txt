vernier_add_game(perihelion SOURCES main.c rules.c bot.c hud.c TITLE "Perihelion" ICON art/icon.png)
vernier_configure(perihelion)
