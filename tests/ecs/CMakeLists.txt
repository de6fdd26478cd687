vernier_tests(vernier::import)
