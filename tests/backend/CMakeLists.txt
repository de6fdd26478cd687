if(VERNIER_PLATFORM STREQUAL "sdl")
  add_subdirectory(sdl)
endif()
