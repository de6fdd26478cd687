cmake_minimum_required(VERSION 3.21)
project(vernier VERSION 1.0.0 LANGUAGES C)

if(NOT CMAKE_BUILD_TYPE AND PROJECT_IS_TOP_LEVEL)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
option(VERNIER_SIM_ONLY "Build only vernier::sim, which needs nothing but a C compiler" OFF)
option(VERNIER_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Gives one of the project's own targets its language and warnings.
function(vernier_configure target)
  set_target_properties(${target} PROPERTIES C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion
    -Wstrict-prototypes -Wmissing-prototypes -Wvla -Wno-missing-field-initializers)
endfunction()

# A library of all C files below the given folders of src/.
function(vernier_library name)
  list(TRANSFORM ARGN REPLACE "(.+)" "${PROJECT_SOURCE_DIR}/src/\\1/*.c")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
  add_library(vernier_${name} STATIC ${sources})
  add_library(vernier::${name} ALIAS vernier_${name})
  target_include_directories(vernier_${name} PRIVATE "${PROJECT_SOURCE_DIR}/src")
  target_compile_options(vernier_${name} PRIVATE -fno-math-errno -fno-trapping-math -fno-strict-aliasing)
  vernier_configure(vernier_${name})
endfunction()

# One cmocka program, linked with the given libraries, for each *_test.c in the current folder.
function(vernier_tests)
  file(GLOB sources CONFIGURE_DEPENDS *_test.c)
  foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    add_executable(${name} "${source}")
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
    target_include_directories(${name} PRIVATE "${PROJECT_SOURCE_DIR}/src" "${PROJECT_SOURCE_DIR}/tests")
    target_compile_definitions(${name} PRIVATE
      "SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"" "BINARY_DIR=\"${PROJECT_BINARY_DIR}\"")
    target_link_libraries(${name} PRIVATE ${ARGN} cmocka)
    vernier_configure(${name})
    add_test(NAME ${name} COMMAND ${name})
  endforeach()
endfunction()

find_package(Threads REQUIRED)
vernier_library(sim base ecs content sim replay)
target_include_directories(vernier_sim PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
target_compile_options(vernier_sim PUBLIC -ffp-contract=off)
target_link_libraries(vernier_sim PUBLIC Threads::Threads m)

enable_testing()
file(GLOB lists CONFIGURE_DEPENDS src/*/CMakeLists.txt cli/CMakeLists.txt)
file(GLOB later CONFIGURE_DEPENDS games/*/CMakeLists.txt examples/CMakeLists.txt bench/CMakeLists.txt tests/*/CMakeLists.txt)
foreach(list IN LISTS lists later)
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory("${folder}")
endforeach()
