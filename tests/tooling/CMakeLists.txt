vernier_test(check_includes_test quick "${CMAKE_CURRENT_SOURCE_DIR}/check_includes.sh")
vernier_test(check_comments_test quick "${CMAKE_CURRENT_SOURCE_DIR}/check_comments.sh")
# Sanitizers add names of their own.
if(NOT VERNIER_SANITIZE)
  vernier_test(exports_test quick "${CMAKE_CURRENT_SOURCE_DIR}/exports.sh"
    $<TARGET_FILE:vernier_sim> $<TARGET_FILE:vernier_import> $<TARGET_FILE:vernier_app>
    $<TARGET_FILE:vernier_net> $<TARGET_FILE:vernier_transport>)
endif()
# A game outside the tree cannot link libraries that were built with a sanitizer.
if(VERNIER_INSTALL AND NOT VERNIER_SANITIZE)
  vernier_test(new_test slow "${CMAKE_CURRENT_SOURCE_DIR}/new.sh" $<TARGET_FILE:vernier_cli>)
  vernier_test(rebuild_test slow "${CMAKE_CURRENT_SOURCE_DIR}/rebuild.sh" $<TARGET_FILE:vernier_cli>)
endif()
vernier_test(field_types_test quick
  "${CMAKE_CURRENT_SOURCE_DIR}/field_types.sh" "${CMAKE_C_COMPILER}" -std=c11)
vernier_test(private_headers_test quick
  "${CMAKE_CURRENT_SOURCE_DIR}/private_headers.sh" "${CMAKE_C_COMPILER}" -std=c11)
