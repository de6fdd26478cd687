if(TARGET vernier::import)
  vernier_tests(vernier::import vernier::sim)
endif()
