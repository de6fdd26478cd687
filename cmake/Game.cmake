# vernier_add_game(NAME SOURCES file.c... [TITLE text] [OUTPUT_NAME name] [VERSION 1.2.3]
#                  [ICON file.png] [DESKTOP_ONLY])
#
# Makes a game from C files that call vn_run. Its scene is relative to the current source folder.
#
#   target         result, in the build folder
#   NAME           bin/NAME, which reads the scene's source and reloads it live
#   NAME-pack      packs/NAME.pack
#   NAME-ship      ship/NAME/, a program with its pack, which links no import library
#   NAME-web       web/NAME/, a static site; not with DESKTOP_ONLY
#   NAME-release   release/NAME-linux.tar.gz, NAME-windows.zip and, unless DESKTOP_ONLY, NAME-web.zip
#
# The targets `packs`, `ship`, `web` and `releases` make those of all games. OUTPUT_NAME names the
# programs, folders and archives in place of NAME, and TITLE the page. VERSION and ICON are a
# release's. Libraries, include folders and definitions that are given to NAME reach them all.
include_guard(GLOBAL)
include("${CMAKE_CURRENT_LIST_DIR}/Web.cmake" OPTIONAL)
include("${CMAKE_CURRENT_LIST_DIR}/Release.cmake")

function(vernier_add_game name)
  cmake_parse_arguments(PARSE_ARGV 1 game DESKTOP_ONLY "TITLE;OUTPUT_NAME;VERSION;ICON" SOURCES)
  if(game_UNPARSED_ARGUMENTS OR NOT game_SOURCES)
    message(FATAL_ERROR "Usage: vernier_add_game(NAME SOURCES file.c... [TITLE text] "
      "[OUTPUT_NAME name] [VERSION 1.2.3] [ICON file.png] [DESKTOP_ONLY])")
  endif()
  if(NOT DEFINED game_OUTPUT_NAME)
    set(game_OUTPUT_NAME "${name}")
  endif()
  if(NOT DEFINED game_TITLE)
    set(game_TITLE "${game_OUTPUT_NAME}")
  endif()
  _vernier_choose_version(game_VERSION)

  add_executable(${name} ${game_SOURCES})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/bin")
  target_link_libraries(${name} PRIVATE vernier::app)
  if(TARGET vernier::import)
    set_property(TARGET ${name} PROPERTY OUTPUT_NAME "${game_OUTPUT_NAME}")
    _vernier_reads_source(${name})
    if(CMAKE_BINARY_DIR MATCHES "#")
      message(WARNING "CMake allows no custom targets below a '#', so ${name} cannot be packed, "
        "shipped or built for the web in ${CMAKE_BINARY_DIR}. Another build folder will do.")
      return()
    endif()
    _vernier_add_pack(${name})
    _vernier_add_shipped(${name} "${game_OUTPUT_NAME}" ${game_SOURCES})
    set(systems linux windows)
    if(NOT game_DESKTOP_ONLY)
      _vernier_add_site(${name} "${game_OUTPUT_NAME}")
      list(APPEND systems web)
    endif()
    _vernier_add_release(${name} "${game_OUTPUT_NAME}" "${game_ICON}" ${systems})
  else()
    # A build for another system cannot import, so its games read packs that were cooked here.
    target_compile_definitions(${name} PRIVATE "VN_GAME_PACK=\"${name}.pack\"")
    if(VERNIER_RELEASE)
      _vernier_make_released(${name} "${game_OUTPUT_NAME}" "${game_TITLE}" ${game_VERSION})
    elseif(EMSCRIPTEN AND VERNIER_NATIVE_BUILD AND NOT game_DESKTOP_ONLY)
      vernier_web_page(${name} PACK "${VERNIER_NATIVE_BUILD}/packs/${name}.pack"
        SITE "${VERNIER_NATIVE_BUILD}/web/${game_OUTPUT_NAME}" TITLE "${game_TITLE}")
    endif()
  endif()
endfunction()

# What only the development program has is tied to a property that the shipped one lacks.
function(_vernier_reads_source name)
  set(developing "$<BOOL:$<TARGET_PROPERTY:VERNIER_READS_SOURCE>>")
  set_target_properties(${name} PROPERTIES VERNIER_READS_SOURCE ON)
  # A header carries the folder, because a definition cannot hold every character of a path.
  string(REGEX REPLACE "([\\\"?])" "\\\\\\1" folder "${CMAKE_CURRENT_SOURCE_DIR}")
  set(header "${CMAKE_CURRENT_BINARY_DIR}/${name}-folder.h")
  file(CONFIGURE OUTPUT "${header}" CONTENT "#define VN_GAME_FOLDER \"@folder@\"\n" @ONLY)
  target_compile_options(${name} PRIVATE "$<${developing}:-include${header}>")
  target_link_libraries(${name} PRIVATE vernier::import)
endfunction()

# Only the game knows its components and the files that its scene names, so it cooks each time.
function(_vernier_add_pack name)
  set(pack "${CMAKE_BINARY_DIR}/packs/${name}.pack")
  add_custom_target(${name}-pack
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${CMAKE_BINARY_DIR}/packs"
    COMMAND ${name} --pack "${pack}.new"
    COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${pack}.new" "${pack}"
    COMMAND "${CMAKE_COMMAND}" -E rm "${pack}.new"
    COMMENT "Cooking ${name}.pack" VERBATIM)
  _vernier_join(packs ${name}-pack)
endfunction()

function(_vernier_add_shipped name output_name)
  set(folder "${CMAKE_BINARY_DIR}/ship/${output_name}")
  add_executable(${name}-shipped EXCLUDE_FROM_ALL ${ARGN})
  set_target_properties(${name}-shipped PROPERTIES
    OUTPUT_NAME "${output_name}" RUNTIME_OUTPUT_DIRECTORY "${folder}" EXPORT_COMPILE_COMMANDS OFF)
  cmake_language(EVAL CODE "cmake_language(DEFER CALL _vernier_mirror [[${name}]])")
  add_custom_target(${name}-ship
    COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${CMAKE_BINARY_DIR}/packs/${name}.pack" "${folder}"
    COMMENT "Shipping ${name}" VERBATIM)
  add_dependencies(${name}-ship ${name}-shipped ${name}-pack)
  _vernier_join(ship ${name}-ship)
endfunction()

# Runs once the game's CMakeLists.txt is read, and copies what it gave the development program.
function(_vernier_mirror name)
  foreach(property IN ITEMS SOURCES INCLUDE_DIRECTORIES COMPILE_DEFINITIONS COMPILE_OPTIONS
      COMPILE_FEATURES C_STANDARD C_EXTENSIONS LINK_DIRECTORIES LINK_OPTIONS LINK_LIBRARIES)
    get_property(value TARGET ${name} PROPERTY ${property})
    if(NOT "${value}" STREQUAL "")
      list(REMOVE_ITEM value vernier::import)
      set_property(TARGET ${name}-shipped PROPERTY ${property} "${value}")
    endif()
  endforeach()
  target_compile_definitions(${name}-shipped PRIVATE "VN_GAME_PACK=\"${name}.pack\"")
endfunction()

# The site comes from building this same project again, with emscripten, in a folder of its own.
function(_vernier_add_site name output_name)
  add_custom_target(${name}-web
    COMMAND "${CMAKE_COMMAND}" "-DSOURCE=${CMAKE_SOURCE_DIR}" "-DNATIVE_BUILD=${CMAKE_BINARY_DIR}"
      "-DGENERATOR=${CMAKE_GENERATOR}" "-DPACKAGE=${vernier_DIR}" "-DGAME=${name}"
      "-DFETCHED=${vernier_SOURCE_DIR}" "-DPROGRAM=$<TARGET_FILE:${name}>"
      "-DFACTS=${CMAKE_BINARY_DIR}/web/${output_name}.json"
      "-DPICTURE=${CMAKE_BINARY_DIR}/web/${output_name}.png"
      "-DONLINE=$<BOOL:${VERNIER_ONLINE}>" -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/BuildSite.cmake"
    COMMENT "Building the site of ${name}" USES_TERMINAL VERBATIM)
  add_dependencies(${name}-web ${name}-pack)
  _vernier_join(web ${name}-web)
endfunction()

function(_vernier_join group target)
  if(NOT TARGET ${group})
    add_custom_target(${group})
  endif()
  add_dependencies(${group} ${target})
endfunction()
