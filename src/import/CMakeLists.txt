# vernier::import holds every file-format library, so that nothing else needs one.
if(VERNIER_SIM_ONLY OR EMSCRIPTEN)
  return()
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(VERNIER_IMPORT REQUIRED yaml-0.1 jansson expat zlib libzstd sndfile assimp
  freetype2 harfbuzz)

vernier_library(import import vorbis)
target_include_directories(vernier_import SYSTEM PRIVATE ${VERNIER_IMPORT_INCLUDE_DIRS})
target_link_libraries(vernier_import PUBLIC vernier::sim PRIVATE ${VERNIER_IMPORT_LINK_LIBRARIES})
