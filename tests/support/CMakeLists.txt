add_library(held_clock MODULE held_clock.c)
set_target_properties(held_clock PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
target_link_libraries(held_clock PRIVATE ${CMAKE_DL_LIBS})
vernier_configure(held_clock)
