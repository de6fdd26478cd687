vernier_tests(vernier::net vernier::import SLOW session_test presence_test)
add_subdirectory(processes)
