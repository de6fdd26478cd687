add_test(NAME check_includes_test COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/check_includes.sh")
add_test(NAME check_comments_test COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/check_comments.sh")
# Sanitizers add names of their own.
if(NOT VERNIER_SANITIZE)
  add_test(NAME exports_test COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/exports.sh"
    $<TARGET_FILE:vernier_sim> $<TARGET_FILE:vernier_import> $<TARGET_FILE:vernier_app>)
endif()
# A game outside the tree cannot link libraries that were built with a sanitizer.
if(VERNIER_INSTALL AND NOT VERNIER_SANITIZE)
  add_test(NAME new_test COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/new.sh" $<TARGET_FILE:vernier_cli>)
endif()
add_test(NAME field_types_test
  COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/field_types.sh" "${CMAKE_C_COMPILER}" -std=c11)
