vernier_tests(vernier::import)
add_subdirectory(assets)
