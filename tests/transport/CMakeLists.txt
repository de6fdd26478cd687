if(VERNIER_ONLINE)
  vernier_tests(vernier::transport SLOW room_test)
endif()
