# vernier::app is the view, one platform and the loop. It links no import library: only a program
# that calls vn_run_source needs vernier::import, after it.
if(EMSCRIPTEN)
  set(VERNIER_PLATFORM web CACHE STRING "sdl, web or none")
else()
  set(VERNIER_PLATFORM sdl CACHE STRING "sdl, web or none")
endif()

vernier_library(app app view backend)
target_link_libraries(vernier_app PUBLIC vernier::sim)

set(others sdl browser none)
string(REPLACE web browser chosen "${VERNIER_PLATFORM}")
if(NOT chosen IN_LIST others)
  message(FATAL_ERROR "VERNIER_PLATFORM is sdl, web or none, not '${VERNIER_PLATFORM}'")
endif()
list(REMOVE_ITEM others ${chosen})
list(JOIN others "|" others)
get_target_property(sources vernier_app SOURCES)
list(FILTER sources EXCLUDE REGEX "/src/backend/(${others})/[^/]+$")
set_target_properties(vernier_app PROPERTIES SOURCES "${sources}")

if(VERNIER_PLATFORM STREQUAL sdl)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(VERNIER_SDL REQUIRED sdl2)
  target_include_directories(vernier_app SYSTEM PRIVATE ${VERNIER_SDL_INCLUDE_DIRS})
  target_link_libraries(vernier_app PRIVATE ${VERNIER_SDL_LINK_LIBRARIES})
endif()

# Another system's compiler gets these header-only libraries, and none of this system's headers.
set(borrowed "${CMAKE_CURRENT_BINARY_DIR}/borrowed")
file(MAKE_DIRECTORY "${borrowed}")
foreach(header IN ITEMS stb/stb_truetype.h cglm/cglm.h GLES3/gl3.h KHR/khrplatform.h)
  cmake_path(GET header PARENT_PATH folder)
  find_path(VERNIER_${folder}_HEADERS ${header} HINTS /usr/include /usr/local/include
    NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  file(CREATE_LINK "${VERNIER_${folder}_HEADERS}/${folder}" "${borrowed}/${folder}" SYMBOLIC)
endforeach()
target_include_directories(vernier_app SYSTEM PRIVATE "${borrowed}")
