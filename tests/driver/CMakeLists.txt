# Objects, not an archive: nothing refers to an action's file, so a linker would leave it out.
file(GLOB sources CONFIGURE_DEPENDS *.c actions/*.c)
list(FILTER sources EXCLUDE REGEX "_test\\.c$")
add_library(driver OBJECT ${sources})
vernier_configure_test(driver vernier::import)

vernier_tests(driver vernier::import SLOW driver_test)
vernier_test(driver_coverage_test quick "${CMAKE_CURRENT_SOURCE_DIR}/coverage.sh"
  $<TARGET_FILE:vernier_sim> $<TARGET_OBJECTS:driver> COMMAND_EXPAND_LISTS)
