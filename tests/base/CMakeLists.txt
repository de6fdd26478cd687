vernier_tests(vernier::sim)
