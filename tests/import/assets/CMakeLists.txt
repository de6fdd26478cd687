if(NOT TARGET vernier_import)
  return()
endif()
vernier_tests(vernier::import SLOW corpus_test)

# Few build machines have a locale with a decimal comma, so one is made where glibc's tool is found.
execute_process(COMMAND localedef -c -i "${CMAKE_CURRENT_SOURCE_DIR}/comma.locale"
  "${CMAKE_CURRENT_BINARY_DIR}/comma" OUTPUT_QUIET ERROR_QUIET)
set_property(TEST asset_files_test APPEND PROPERTY ENVIRONMENT "LOCPATH=${CMAKE_CURRENT_BINARY_DIR}")
