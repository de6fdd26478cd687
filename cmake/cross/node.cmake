# WebAssembly as a command-line program for Node, with the host's files.
find_program(VERNIER_EMCC emcc REQUIRED)
execute_process(COMMAND em-config EMSCRIPTEN_ROOT
  OUTPUT_VARIABLE emscripten OUTPUT_STRIP_TRAILING_WHITESPACE)
include("${emscripten}/cmake/Modules/Platform/Emscripten.cmake")
set(CMAKE_EXE_LINKER_FLAGS_INIT
  "-sNODERAWFS=1 -sEXIT_RUNTIME=1 -sWASM_ASYNC_COMPILATION=0 -sALLOW_MEMORY_GROWTH=1")
