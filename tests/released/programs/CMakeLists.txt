# Builds the games and examples in RELEASE, by their own CMakeLists.txt, with an installed engine.
cmake_minimum_required(VERSION 3.21)
project(released LANGUAGES C)
find_package(vernier 1.0 REQUIRED)
set(VERNIER_PLATFORM sdl)

# Old compilers only warn of a function that is gone, or of a pointer whose type has changed.
function(vernier_configure target)
  set_target_properties(${target} PROPERTIES C_STANDARD 11 C_EXTENSIONS OFF)
  target_compile_options(${target} PRIVATE -pedantic-errors)
endfunction()

file(GLOB games RELATIVE "${RELEASE}" "${RELEASE}/games/*")
foreach(folder IN LISTS games ITEMS examples)
  if(EXISTS "${RELEASE}/${folder}/CMakeLists.txt")
    add_subdirectory("${RELEASE}/${folder}" ${folder})
  endif()
endforeach()
