vernier_tests(vernier::import jansson)
add_subdirectory(scene)
