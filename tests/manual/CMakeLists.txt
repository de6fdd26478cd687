vernier_tests(vernier::import)
foreach(check IN ITEMS cheat_sheet limits links versions)
  add_test(NAME ${check}_test COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/${check}.sh"
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
endforeach()
if(VERNIER_GAMES)
  add_test(NAME examples_test COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/examples.sh" "${PROJECT_BINARY_DIR}")
endif()
# A game outside the tree cannot link libraries that were built with a sanitizer.
if(VERNIER_INSTALL AND NOT VERNIER_SANITIZE)
  add_test(NAME tutorial_test COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/tutorial.sh" "${PROJECT_BINARY_DIR}")
endif()
