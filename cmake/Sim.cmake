# vernier::sim: everything from the base to replays, on libc and threads alone.
vernier_library(sim base ecs content sim replay)
target_include_directories(vernier_sim PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
# A fused multiply-add rounds differently, in a game's own systems as much as in the engine.
target_compile_options(vernier_sim PUBLIC -ffp-contract=off)
if(NOT WIN32)
  target_link_libraries(vernier_sim PUBLIC m)
endif()
if(WIN32)
  target_compile_definitions(vernier_sim PRIVATE _CRT_SECURE_NO_WARNINGS)
elseif(NOT EMSCRIPTEN)
  find_package(Threads REQUIRED)
  target_link_libraries(vernier_sim PUBLIC Threads::Threads)
endif()

if(NOT EMSCRIPTEN)
  # Otherwise a change elsewhere can shift a hot loop within its cache lines, and cost a tick 6%.
  target_compile_options(vernier_sim PRIVATE $<$<CONFIG:Release>:-falign-functions=64>)
endif()

# The kernels are one set of plain loops, compiled once for each instruction set.
function(vernier_kernel name)
  set_property(SOURCE "${PROJECT_SOURCE_DIR}/src/sim/kernels/${name}.c" APPEND PROPERTY
    COMPILE_OPTIONS "$<$<NOT:$<CONFIG:Debug>>:-O3>" ${ARGN})
endfunction()

if(CMAKE_C_COMPILER_ID MATCHES "Clang")
  vernier_kernel(scalar -fno-vectorize -fno-slp-vectorize)
  # The loops join conditions with & on purpose: && would be a branch.
  target_compile_options(vernier_sim PRIVATE
    -Wno-unknown-warning-option -Wno-bitwise-instead-of-logical)
else()
  vernier_kernel(scalar -fno-tree-vectorize)
endif()
vernier_kernel(baseline)
if(EMSCRIPTEN)
  # Loops are vectorised, but not straight code: on some of that, clang 14 never finishes.
  target_compile_options(vernier_sim PRIVATE -msimd128 -fno-slp-vectorize)
elseif(WIN32 AND NOT MINGW)
  # Microsoft's runtime lacks what __builtin_cpu_supports needs, so there is only the baseline.
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$" AND CMAKE_SIZEOF_VOID_P EQUAL 8)
  target_compile_definitions(vernier_sim PRIVATE VNI_X86_KERNELS)
  vernier_kernel(avx2 -mavx2 -mbmi2 -mpopcnt)
  vernier_kernel(avx512
    -mavx512f -mavx512vl -mavx512bw -mavx512dq -mbmi2 -mpopcnt -mprefer-vector-width=512)
  if(MINGW AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
    # gcc cannot align Windows's stack past 16 bytes, yet spills wide vectors as if it had.
    vernier_kernel(avx2 -Wa,-muse-unaligned-vector-move)
    vernier_kernel(avx512 -Wa,-muse-unaligned-vector-move)
  endif()
endif()

# vernier::net: the session of online play, which owns no socket.
vernier_library(net net)
target_link_libraries(vernier_net PUBLIC vernier::sim)
