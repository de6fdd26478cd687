vernier_tests(vernier::app vernier::import)
