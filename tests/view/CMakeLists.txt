if(TARGET vernier_import AND VERNIER_PLATFORM STREQUAL sdl)
  add_library(view_fixture STATIC fixture.c)
  target_include_directories(view_fixture PRIVATE
    "${PROJECT_SOURCE_DIR}/src" "${PROJECT_SOURCE_DIR}/tests")
  target_compile_definitions(view_fixture PRIVATE "FOLDER=\"${CMAKE_CURRENT_BINARY_DIR}\"")
  target_link_libraries(view_fixture PUBLIC vernier::app vernier::import)
  vernier_configure(view_fixture)
  vernier_tests(view_fixture)
endif()
