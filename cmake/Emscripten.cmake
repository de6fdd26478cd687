# For scripts: finds emscripten's `emcmake`, and mends the environment that Debian's needs.
if(DEFINED ENV{VERNIER_INSTALL_MISSING})
  execute_process(COMMAND sh "${CMAKE_CURRENT_LIST_DIR}/../scripts/need" web)
endif()
find_program(EMCMAKE emcmake)
if(NOT EMCMAKE)
  message(FATAL_ERROR "A build for the browser needs emscripten (on Debian: apt install emscripten)")
endif()
# Its optimiser loads acorn, which a Node from outside Debian would not find.
set(ENV{NODE_PATH} "$ENV{NODE_PATH}:/usr/share/nodejs")
# The native compiler's settings mean nothing to emcc.
foreach(variable IN ITEMS CC CXX CFLAGS CXXFLAGS LDFLAGS MAKEFLAGS)
  unset(ENV{${variable}})
endforeach()
