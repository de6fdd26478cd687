file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(vernier_cli ${sources})
set_target_properties(vernier_cli PROPERTIES OUTPUT_NAME vernier)
target_link_libraries(vernier_cli PRIVATE vernier::app vernier::import)
vernier_configure(vernier_cli)

file(GLOB additions CONFIGURE_DEPENDS *.cmake)
foreach(addition IN LISTS additions)
  include("${addition}")
endforeach()

# Until every library has landed.
target_link_options(vernier_cli PRIVATE -no-pie -Wl,--warn-unresolved-symbols)
