# Instruments every target, for VERNIER_SANITIZE and VERNIER_FUZZ.
if(VERNIER_FUZZ)
  set(VERNIER_SANITIZE address,undefined,fuzzer-no-link)
  # The readers then pass over checksums, which would hide all else from a fuzzer.
  add_compile_definitions(FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION)
endif()
if(VERNIER_SANITIZE)
  # Assertions are on whatever the build type.
  add_compile_options(-fsanitize=${VERNIER_SANITIZE} -fno-sanitize-recover=all
    -fno-omit-frame-pointer -g1 -UNDEBUG)
  add_link_options(-fsanitize=${VERNIER_SANITIZE} "${PROJECT_SOURCE_DIR}/tests/support/sanitizers.c")
endif()
