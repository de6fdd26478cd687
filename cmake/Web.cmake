# vernier_web_page(TARGET PACK file SITE folder TITLE text [ALONE])
#
# In a build with emscripten, makes building a game's program write its whole site, and the index
# of all the sites beside it. The page links back to that, unless it is released ALONE.
# Game.cmake calls it.
include_guard(GLOBAL)

function(vernier_web_page target)
  cmake_parse_arguments(PARSE_ARGV 1 page ALONE "PACK;SITE;TITLE" "")
  set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/WriteSite.cmake")
  file(GLOB page_files "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../web/*")

  # The title goes through a file, where no shell can read anything into it.
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}-page")
  file(WRITE "${folder}/title.txt" "${page_TITLE}")
  set_target_properties(${target} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${folder}" OUTPUT_NAME game SUFFIX .js)
  target_link_options(${target} PRIVATE -msimd128
    -sENVIRONMENT=web -sMODULARIZE=1 -sEXPORT_NAME=createGame -sINVOKE_RUN=0 -sEXIT_RUNTIME=1
    -sEXPORTED_RUNTIME_METHODS=FS,callMain -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2
    -sALLOW_MEMORY_GROWTH=1 -sTOTAL_STACK=4194304)

  # Linking is slow, so a new pack or title only writes the site again.
  add_custom_command(OUTPUT "${page_SITE}/index.html"
    COMMAND "${CMAKE_COMMAND}" "-DNAME=${target}" "-DPROGRAM=${folder}" "-DPACK=${page_PACK}"
      "-DSITE=${page_SITE}" "-DALONE=${page_ALONE}" -P "${script}"
    DEPENDS ${target} "${page_PACK}" "${folder}/title.txt" "${script}" ${page_files}
    COMMENT "Writing ${page_SITE}" VERBATIM)
  add_custom_target(${target}-site ALL DEPENDS "${page_SITE}/index.html")
endfunction()
