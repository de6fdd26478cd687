# How the project's own libraries, programs and tests are built.

# Gives one of the project's own targets its language and warnings.
function(vernier_configure target)
  set_target_properties(${target} PROPERTIES C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wvla
    -Wno-missing-field-initializers "$<$<BOOL:${VERNIER_WERROR}>:-Werror>"
    "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>")
  # gcc 12 can base a loop's addresses on zero, take that for a null access, and then drop calls to
  # the function as having no effect. The cross-check shows it on aarch64.
  target_compile_options(${target} PRIVATE
    "$<$<COMPILE_LANG_AND_ID:C,GNU>:-fno-delete-null-pointer-checks>")
endfunction()

# A library of all C files below the given folders of src/.
function(vernier_library name)
  list(TRANSFORM ARGN REPLACE "(.+)" "${PROJECT_SOURCE_DIR}/src/\\1/*.c")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
  add_library(vernier_${name} STATIC ${sources})
  add_library(vernier::${name} ALIAS vernier_${name})
  set_target_properties(vernier_${name} PROPERTIES EXPORT_NAME ${name})
  set_property(GLOBAL APPEND PROPERTY VERNIER_LIBRARIES vernier_${name})
  target_include_directories(vernier_${name} PRIVATE "${PROJECT_SOURCE_DIR}/src")
  target_compile_options(vernier_${name} PRIVATE
    -fno-math-errno -fno-trapping-math -fno-strict-aliasing)
  vernier_configure(vernier_${name})
endfunction()

# Lets a test see src/ and tests/, and links it with the given libraries.
function(vernier_configure_test target)
  set_target_properties(${target} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
  target_include_directories(${target} PRIVATE
    "${PROJECT_SOURCE_DIR}/src" "${PROJECT_SOURCE_DIR}/tests")
  target_compile_definitions(${target} PRIVATE
    "SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"" "BINARY_DIR=\"${PROJECT_BINARY_DIR}\"")
  target_link_libraries(${target} PRIVATE ${ARGN})
  vernier_configure(${target})
endfunction()

# vernier_test(NAME KIND COMMAND...)
# KIND is its label: `quick` for well under a second, `window` for a real window, or else `slow`.
function(vernier_test name kind)
  if(NOT kind MATCHES "^(quick|slow|window)$")
    message(FATAL_ERROR "The kind of the test ${name} must be quick, slow or window, not '${kind}'")
  endif()
  add_test(NAME ${name} COMMAND ${ARGN})
  file(RELATIVE_PATH folder "${PROJECT_SOURCE_DIR}/tests" "${CMAKE_CURRENT_SOURCE_DIR}")
  string(REGEX REPLACE "/.*" "" topic "${folder}")
  set_tests_properties(${name} PROPERTIES LABELS "${kind};${topic}")
  if(kind STREQUAL "window")
    set_tests_properties(${name} PROPERTIES
      ENVIRONMENT "HELD_CLOCK=$<TARGET_FILE:held_clock>" TIMEOUT 600)
  endif()
endfunction()

# vernier_tests(LIBRARY... [SLOW name...])
# One cmocka program, linked with the given libraries, for each *_test.c in the current folder
# and in those below it that have no CMakeLists.txt. All but the SLOW ones are quick.
function(vernier_tests)
  cmake_parse_arguments(PARSE_ARGV 0 tests "" "" SLOW)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.c)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    if(NOT folder STREQUAL CMAKE_CURRENT_SOURCE_DIR AND EXISTS "${folder}/CMakeLists.txt")
      continue()
    endif()
    cmake_path(GET source STEM name)
    add_executable(${name} "${source}")
    vernier_configure_test(${name} ${tests_UNPARSED_ARGUMENTS} cmocka)
    if(name IN_LIST tests_SLOW)
      vernier_test(${name} slow ${name})
    else()
      vernier_test(${name} quick ${name})
    endif()
  endforeach()
endfunction()

# Like vernier_tests, and gives the test `name` all but the main.c of the game in games/`folder`.
# SLOW may follow.
function(vernier_game_tests name folder)
  set(game "${PROJECT_SOURCE_DIR}/games/${folder}")
  vernier_tests(vernier::app vernier::import ${ARGN})
  get_target_property(sources ${folder} SOURCES)
  list(FILTER sources EXCLUDE REGEX "(^|/)main\\.c$")
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY "${game}")
    target_sources(${name} PRIVATE "${source}")
  endforeach()
  target_include_directories(${name} PRIVATE "${game}")
endfunction()

# Adds each folder that matches one of the patterns and has a CMakeLists.txt.
function(vernier_add_folders)
  foreach(pattern IN LISTS ARGN)
    file(GLOB lists CONFIGURE_DEPENDS "${pattern}/CMakeLists.txt")
    foreach(list IN LISTS lists)
      cmake_path(GET list PARENT_PATH folder)
      add_subdirectory("${folder}")
    endforeach()
  endforeach()
endfunction()
