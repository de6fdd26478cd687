vernier_tests(vernier::import)
vernier_test(scene_commands slow
  "${CMAKE_CURRENT_SOURCE_DIR}/commands.sh" $<TARGET_FILE:vernier_cli> "${CMAKE_CURRENT_SOURCE_DIR}/sample")
