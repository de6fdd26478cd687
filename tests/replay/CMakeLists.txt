vernier_tests(vernier::import)

# The game of these tests as a program, which writes the samples and the fuzzers' seeds.
add_executable(arena arena/main.c)
set_target_properties(arena PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
target_compile_definitions(arena PRIVATE "VN_GAME_FOLDER=\"${CMAKE_CURRENT_SOURCE_DIR}/arena\"")
target_link_libraries(arena PRIVATE vernier::app vernier::import)
vernier_configure(arena)
