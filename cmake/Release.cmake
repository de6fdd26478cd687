# A game's releases. The target NAME-release runs scripts/release/game, which configures this same
# project again for each system, with VERNIER_RELEASE naming the folder that they all work in.
include_guard(GLOBAL)

# Without a VERSION, a game has its project's.
function(_vernier_choose_version variable)
  set(version "${${variable}}")
  if(version STREQUAL "" AND NOT "${PROJECT_VERSION}" STREQUAL "")
    set(${variable} "${PROJECT_VERSION}" PARENT_SCOPE)
  elseif(version STREQUAL "")
    set(${variable} 1.0.0 PARENT_SCOPE)
  else()
    string(REPLACE "." ";" numbers "${version}")
    list(SORT numbers COMPARE NATURAL)
    list(GET numbers -1 largest)
    if(NOT version MATCHES "^[0-9]+(\\.[0-9]+)?(\\.[0-9]+)?(\\.[0-9]+)?$" OR largest GREATER 65535)
      message(FATAL_ERROR "VERSION is one to four numbers up to 65535, as in 1.2.3, not '${version}'")
    endif()
  endif()
endfunction()

# In the development build: _vernier_add_release(NAME OUTPUT_NAME ICON SYSTEM...)
function(_vernier_add_release name output_name icon)
  if(NOT CMAKE_C_COMPILER_LOADED)
    return() # a project in C++ alone cannot build icons.c
  endif()
  set(here "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
  if(NOT TARGET vernier_icons)
    add_executable(vernier_icons EXCLUDE_FROM_ALL "${here}/release/icons.c")
    set_target_properties(vernier_icons PROPERTIES
      RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/releasing")
    target_link_libraries(vernier_icons PRIVATE stb)
  endif()
  if(icon STREQUAL "")
    set(icon "${here}/release/icon.png")
  endif()
  cmake_path(ABSOLUTE_PATH icon)
  set(icons "${CMAKE_BINARY_DIR}/releasing/icons/${name}")
  add_custom_target(${name}-release
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${icons}"
    COMMAND vernier_icons "${icon}" "${icons}"
    COMMAND "${CMAKE_COMMAND}" -E env "GAME=${name}" "NAME=${output_name}"
      "GAME_FOLDER=${CMAKE_CURRENT_SOURCE_DIR}" "SOURCE=${CMAKE_SOURCE_DIR}"
      "NATIVE_BUILD=${CMAKE_BINARY_DIR}" "PACKAGE=${vernier_DIR}" "FETCHED=${vernier_SOURCE_DIR}"
      "PROGRAM=$<TARGET_FILE:${name}>" "ONLINE=$<BOOL:${VERNIER_ONLINE}>" sh "${here}/../scripts/release/game" ${ARGN}
    COMMENT "Releasing ${name}" USES_TERMINAL VERBATIM)
  add_dependencies(${name}-release ${name}-pack)
  _vernier_join(releases ${name}-release)
endfunction()

# In the build for one system, this makes a game's program the one that players get.
function(_vernier_make_released name output_name title version)
  target_compile_definitions(${name} PRIVATE "VN_GAME_RELEASE=\"${version}\"")
  # __FILE__ would name the author's folders.
  cmake_path(GET CMAKE_CURRENT_FUNCTION_LIST_DIR PARENT_PATH engine)
  target_compile_options(vernier_sim PUBLIC "-ffile-prefix-map=${CMAKE_SOURCE_DIR}=."
    "-ffile-prefix-map=${CMAKE_BINARY_DIR}=build" "-ffile-prefix-map=${engine}=vernier")
  if(EMSCRIPTEN)
    vernier_web_page(${name} PACK "${VERNIER_NATIVE_BUILD}/packs/${name}.pack"
      SITE "${CMAKE_BINARY_DIR}/sites/${name}" TITLE "${title}" ALONE)
    return()
  endif()
  set_target_properties(${name} PROPERTIES SKIP_BUILD_RPATH ON)
  target_link_options(${name} PRIVATE -s)
  if(WIN32)
    _vernier_add_resources(${name} "${output_name}" "${title}" ${version})
    target_sources(${name} PRIVATE "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/release/windows_start.c")
    target_link_options(${name} PRIVATE -mwindows -municode -Wl,--no-insert-timestamp)
  endif()
endfunction()

function(_vernier_add_resources name output_name title version)
  string(REPLACE "." ";" numbers "${version}.0.0.0")
  list(SUBLIST numbers 0 4 numbers)
  list(TRANSFORM numbers REPLACE "^0+([0-9]+)$" "\\1") # or they would be octal
  list(JOIN numbers "," numbers)
  foreach(text IN ITEMS title output_name)
    string(REPLACE "\\" "\\\\" ${text} "${${text}}")
    string(REPLACE "\"" "\"\"" ${text} "${${text}}")
    string(REPLACE "\n" " " ${text} "${${text}}")
  endforeach()

  # windres hands its paths to a shell, so it is given only plain names, within one folder.
  set(here "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/release")
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${name}-resources")
  set(icon "${VERNIER_RELEASE}/icons/${name}/icon.ico")
  configure_file("${here}/game.rc.in" "${folder}/game.rc" @ONLY)
  configure_file("${here}/game.manifest" "${folder}/game.manifest" COPYONLY)
  add_custom_command(OUTPUT "${folder}/resources.o"
    COMMAND "${CMAKE_COMMAND}" -E copy "${icon}" icon.ico
    COMMAND "${CMAKE_RC_COMPILER}" --codepage=65001 --preprocessor=cat game.rc resources.o
    DEPENDS "${icon}" "${folder}/game.rc" "${folder}/game.manifest"
    WORKING_DIRECTORY "${folder}" COMMENT "Compiling the resources of ${name}" VERBATIM)
  target_sources(${name} PRIVATE "${folder}/resources.o")
endfunction()
