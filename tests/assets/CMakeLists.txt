if(TARGET vernier_import)
  vernier_tests(vernier::import)
endif()
