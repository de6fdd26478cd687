if(TARGET menu)
  add_test(NAME menu_window_test COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/real_window.sh" $<TARGET_FILE:menu>)
  set_tests_properties(menu_window_test PROPERTIES TIMEOUT 600)
endif()
