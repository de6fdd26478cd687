# vernier::app is the view, the audio, one platform and the loop. It links no import library: only
# a program that calls vn_run_source needs vernier::import, after it.
vernier_library(app app view audio vorbis backend/gl)
target_link_libraries(vernier_app PUBLIC vernier::net vernier::transport)
include(../backend/Platform.cmake)
vernier_add_platform(vernier_app)

# Another system's compiler gets these header-only libraries, and none of this system's headers.
set(borrowed "${CMAKE_CURRENT_BINARY_DIR}/borrowed")
file(MAKE_DIRECTORY "${borrowed}")
foreach(header IN ITEMS stb/stb_truetype.h cglm/cglm.h GLES3/gl3.h KHR/khrplatform.h)
  cmake_path(GET header PARENT_PATH folder)
  find_path(VERNIER_${folder}_HEADERS ${header} HINTS /usr/include /usr/local/include
    NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  file(CREATE_LINK "${VERNIER_${folder}_HEADERS}/${folder}" "${borrowed}/${folder}"
    SYMBOLIC RESULT failure)
  if(failure) # Windows lets few users make links
    file(COPY "${VERNIER_${folder}_HEADERS}/${folder}" DESTINATION "${borrowed}")
  endif()
endforeach()
target_include_directories(vernier_app SYSTEM PRIVATE "${borrowed}")
