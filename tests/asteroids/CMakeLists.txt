if(TARGET asteroids)
  set(game "${PROJECT_SOURCE_DIR}/games/asteroids")
  vernier_game_tests(asteroids_test asteroids)

  set(bot "${PROJECT_SOURCE_DIR}/tests/support/bot.sh" $<TARGET_FILE:asteroids>)
  add_test(NAME asteroids_bot_test COMMAND ${bot} 2400)
  add_test(NAME asteroids_two_bots_test COMMAND ${bot} 1200 --mode two-players)
  add_test(NAME asteroids_keys_test
    COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/keys.sh" $<TARGET_FILE:asteroids>)
  add_test(NAME asteroids_models_test
    COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/models.sh" $<TARGET_FILE:asteroids-sculpt> "${game}/models")
endif()
