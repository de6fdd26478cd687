find_package(SDL2 REQUIRED)
vernier_tests(vernier::app SDL2::SDL2)
