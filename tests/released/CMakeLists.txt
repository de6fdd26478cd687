# Opens the files of each release in today's programs. See docs/compatibility.md.
add_executable(print_user_files print_user_files.c)
vernier_configure_test(print_user_files vernier::app)

vernier_test(released_files_unchanged_test quick "${CMAKE_CURRENT_SOURCE_DIR}/unchanged.sh")

add_custom_target(released_programs)

# released_tests(RELEASE FOLDER TARGET [ARGUMENT...])
function(released_tests release folder target)
  add_dependencies(released_programs ${target})
  set(files "${CMAKE_CURRENT_SOURCE_DIR}/${release}/${folder}")
  vernier_test(released_${release}_${folder}_test slow
    "${CMAKE_CURRENT_SOURCE_DIR}/open.sh" "${files}" $<TARGET_FILE:${target}> ${ARGN})
  if(EXISTS "${files}/data")
    vernier_test(released_${release}_${folder}_window_test window
      "${CMAKE_CURRENT_SOURCE_DIR}/user_files.sh" "${files}"
        $<TARGET_FILE:print_user_files> $<TARGET_FILE:${target}>)
  endif()
endfunction()

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS commits)
file(STRINGS commits commits)
list(TRANSFORM commits REPLACE "^(.......).*" "\\1" OUTPUT_VARIABLE releases)
foreach(release IN LISTS releases)
  set(files "${CMAKE_CURRENT_SOURCE_DIR}/${release}")

  # Today's template may be another game, so this is the one that the release wrote.
  add_executable(template_${release} ${release}/template/main.c)
  target_compile_definitions(template_${release} PRIVATE "VN_GAME_FOLDER=\"${files}/template\"")
  vernier_configure_test(template_${release} vernier::app vernier::import)
  released_tests(${release} template template_${release})
  released_tests(${release} tour vernier_cli run)
  released_tests(${release} arena arena)

  if(VERNIER_GAMES)
    file(GLOB games RELATIVE "${files}" "${files}/*")
    list(REMOVE_ITEM games template tour arena)
    foreach(game IN LISTS games)
      released_tests(${release} ${game} ${game})
    endforeach()
  endif()
endforeach()
