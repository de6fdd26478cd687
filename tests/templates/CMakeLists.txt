# Each template is built here, from what `vernier new` writes, so that it has the project's warnings
# and sanitizers.
foreach(template IN ITEMS arena shooter survivors)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${template}")
  add_custom_command(OUTPUT "${folder}/main.c"
    COMMAND "${CMAKE_COMMAND}" -E rm -rf "${folder}"
    COMMAND vernier_cli new "${folder}" --template ${template}
    DEPENDS vernier_cli VERBATIM)
  add_executable(template_${template} "${folder}/main.c")
  vernier_configure_test(template_${template} vernier::app vernier::import)
  vernier_test(${template}_template_test slow
    "${CMAKE_CURRENT_SOURCE_DIR}/play.sh" ${template} $<TARGET_FILE:template_${template}> "${folder}")
endforeach()
