add_test(NAME check_includes_test COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/check_includes.sh")
# A game outside the tree cannot link libraries that were built with a sanitizer.
if(VERNIER_INSTALL AND NOT VERNIER_SANITIZE)
  add_test(NAME new_test COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/new.sh" $<TARGET_FILE:vernier_cli>)
endif()
