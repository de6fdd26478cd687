vernier_tests(vernier::import jansson)
