# Install rules, the CMake package, pkg-config files and the .deb. Nothing installed holds the
# prefix, so an installation can be moved.
include(CMakePackageConfigHelpers)
get_property(libraries GLOBAL PROPERTY VERNIER_LIBRARIES)
set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/vernier")

install(TARGETS ${libraries} EXPORT vernier
  ARCHIVE DESTINATION "${CMAKE_INSTALL_LIBDIR}" INCLUDES DESTINATION include)
install(DIRECTORY include/vernier DESTINATION include)
install(FILES LICENSE DESTINATION share/doc/vernier RENAME copyright)
if(TARGET vernier_cli)
  install(TARGETS vernier_cli RUNTIME DESTINATION bin)
  install(DIRECTORY docs/ examples DESTINATION share/doc/vernier OPTIONAL
    PATTERN CMakeLists.txt EXCLUDE)
endif()

# A game's page and its releases are built from the engine's source, by its author's compilers.
install(FILES CMakeLists.txt LICENSE DESTINATION share/vernier)
install(PROGRAMS scripts/need DESTINATION share/vernier/scripts)
install(DIRECTORY scripts/release DESTINATION share/vernier/scripts USE_SOURCE_PERMISSIONS)
install(DIRECTORY cmake include src web DESTINATION share/vernier)

# The build folder is a package too, at the same place beside bin/ as an installed one.
write_basic_package_version_file("${PROJECT_BINARY_DIR}/${package_folder}/vernierConfigVersion.cmake"
  COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
export(EXPORT vernier NAMESPACE vernier::
  FILE "${PROJECT_BINARY_DIR}/${package_folder}/vernierTargets.cmake")
set(source_folder "${PROJECT_SOURCE_DIR}")
configure_file(cmake/vernierConfig.cmake.in "${package_folder}/vernierConfig.cmake" @ONLY)

file(RELATIVE_PATH up_to_prefix "/prefix/${package_folder}" /prefix)
set(source_folder "\${CMAKE_CURRENT_LIST_DIR}/${up_to_prefix}share/vernier")
configure_file(cmake/vernierConfig.cmake.in installed/vernierConfig.cmake @ONLY)
install(EXPORT vernier NAMESPACE vernier:: FILE vernierTargets.cmake DESTINATION "${package_folder}")
install(FILES "${PROJECT_BINARY_DIR}/installed/vernierConfig.cmake"
  "${PROJECT_BINARY_DIR}/${package_folder}/vernierConfigVersion.cmake" DESTINATION "${package_folder}")

# The libraries are static, so each file lists what its own library links.
function(vernier_pkg_config name description requires libs)
  file(RELATIVE_PATH up_to_prefix "/prefix/${CMAKE_INSTALL_LIBDIR}/pkgconfig" /prefix)
  string(REGEX REPLACE "/$" "" up_to_prefix "${up_to_prefix}")
  configure_file(cmake/vernier.pc.in installed/${name}.pc @ONLY)
  install(FILES "${PROJECT_BINARY_DIR}/installed/${name}.pc"
    DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
endfunction()

vernier_pkg_config(vernier-sim "Vernier's simulation alone" "" "-lvernier_sim -pthread -lm")
vernier_pkg_config(vernier-net "Vernier's session of online play" vernier-sim -lvernier_net)
if(TARGET vernier_import)
  list(JOIN VERNIER_IMPORT_LDFLAGS " " import_flags)
  if(VERNIER_PLATFORM STREQUAL "sdl")
    set(window sdl2)
  endif()
  vernier_pkg_config(vernier-import "Vernier's readers of scenes and assets" vernier-sim
    "-lvernier_import ${import_flags}")
  vernier_pkg_config(vernier-app "Vernier for a shipped game, which reads a pack"
    "vernier-net vernier-transport vernier-sim ${window}" -lvernier_app)
  vernier_pkg_config(vernier "${PROJECT_DESCRIPTION}" "vernier-net vernier-transport vernier-import ${window}"
    -lvernier_app)
endif()
if(TARGET vernier_transport)
  if(VERNIER_ONLINE)
    set(sodium libsodium)
  endif()
  vernier_pkg_config(vernier-transport "Vernier's UDP and rooms for online play"
    "vernier-sim ${sodium}" -lvernier_transport)
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The Vernier authors")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # Making a game needs all that building the engine does.
  set(job build)
  if(VERNIER_SIM_ONLY)
    set(job sim)
  endif()
  execute_process(COMMAND sh "${PROJECT_SOURCE_DIR}/scripts/need" --list ${job}
    OUTPUT_VARIABLE depends OUTPUT_STRIP_TRAILING_WHITESPACE)
  string(REPLACE "\n" ", " CPACK_DEBIAN_PACKAGE_DEPENDS "${depends}")
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS emscripten)
  include(CPack)
endif()
