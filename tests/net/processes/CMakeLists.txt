add_executable(duel duel.c)
vernier_configure_test(duel vernier::app vernier::import)
target_compile_definitions(duel PRIVATE "VN_GAME_FOLDER=\"${CMAKE_CURRENT_SOURCE_DIR}\"")
target_link_options(duel PRIVATE -Wl,--wrap=vni_platform_clock)
add_executable(bad_network bad_network.c)
vernier_configure_test(bad_network vernier::sim)
vernier_test(online_processes_test slow "${PROJECT_SOURCE_DIR}/scripts/broker"
  "${CMAKE_CURRENT_SOURCE_DIR}/run.sh" $<TARGET_FILE:duel> $<TARGET_FILE:bad_network>)
