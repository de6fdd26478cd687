vernier_tests(vernier::app vernier::import)

if(VERNIER_PLATFORM STREQUAL "sdl")
  add_subdirectory(sdl)
endif()
