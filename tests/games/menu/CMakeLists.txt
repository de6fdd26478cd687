if(TARGET menu)
  vernier_test(menu_window_test window "${CMAKE_CURRENT_SOURCE_DIR}/real_window.sh" $<TARGET_FILE:menu>)
endif()
