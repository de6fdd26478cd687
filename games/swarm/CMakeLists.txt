vernier_add_game(swarm SOURCES main.c rules.c pilot.c horde.c bot.c hud.c TITLE "Swarm")
vernier_configure(swarm)
