vernier_tests(vernier::import jansson)
add_test(NAME scene_commands COMMAND
  "${CMAKE_CURRENT_SOURCE_DIR}/commands.sh" $<TARGET_FILE:vernier_cli> "${CMAKE_CURRENT_SOURCE_DIR}/sample")
