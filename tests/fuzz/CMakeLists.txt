# One libFuzzer program for each NAME_fuzz.c; its seeds are in NAME/, and NAME.dict may list words.
# Other builds only compile them.
file(GLOB sources CONFIGURE_DEPENDS *_fuzz.c)
if(NOT VERNIER_ONLINE)
  list(FILTER sources EXCLUDE REGEX "transport_fuzz\\.c$")
endif()
add_custom_target(fuzzers)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  if(VERNIER_FUZZ)
    add_executable(${name} "${source}")
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(${name} OBJECT "${source}")
  endif()
  vernier_configure_test(${name} vernier::import vernier::net vernier::transport)
  target_compile_options(${name} PRIVATE -Wno-missing-prototypes)
  add_dependencies(fuzzers ${name})
endforeach()

# A stored save would restart its behaviours once their steps compile differently, so this seed is
# made anew.
if(VERNIER_FUZZ)
  add_executable(write_save write_save.c)
  vernier_configure_test(write_save vernier::import)
  set(corpus "${PROJECT_BINARY_DIR}/corpus/save")
  add_custom_target(save_seed
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${corpus}"
    COMMAND write_save "${corpus}/behaviors.save")
  add_dependencies(save_fuzz save_seed)
endif()
