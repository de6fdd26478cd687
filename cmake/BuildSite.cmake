# The script behind the target GAME-web: see Game.cmake.
cmake_minimum_required(VERSION 3.21)
include("${CMAKE_CURRENT_LIST_DIR}/Emscripten.cmake")

file(MAKE_DIRECTORY "${NATIVE_BUILD}/web")
execute_process(COMMAND "${PROGRAM}" --describe OUTPUT_FILE "${FACTS}" COMMAND_ERROR_IS_FATAL ANY)

# The index shows the bot's play. A game without a bot, or a machine without GL, gives no picture.
if("${NATIVE_BUILD}/packs/${GAME}.pack" IS_NEWER_THAN "${PICTURE}")
  execute_process(COMMAND "${PROGRAM}" --headless --autoplay --ticks 1500 --size 640x360
    --screenshot "${PICTURE}" OUTPUT_QUIET ERROR_QUIET)
endif()

set(folder "${NATIVE_BUILD}/wasm")
# The games of one project share the folder.
file(LOCK "${folder}" DIRECTORY)
if(NOT EXISTS "${folder}/configured-${ONLINE}")
  file(REMOVE "${folder}/configured-0" "${folder}/configured-1" "${folder}/libsodium.txt")
  execute_process(COMMAND "${EMCMAKE}" "${CMAKE_COMMAND}" -S "${SOURCE}" -B "${folder}"
    -G "${GENERATOR}" --no-warn-unused-cli --log-level=NOTICE -DCMAKE_BUILD_TYPE=Release
    "-DVERNIER_NATIVE_BUILD=${NATIVE_BUILD}" "-Dvernier_DIR=${PACKAGE}"
    "-DFETCHCONTENT_SOURCE_DIR_VERNIER=${FETCHED}" "-DVERNIER_ONLINE=${ONLINE}"
    COMMAND_ERROR_IS_FATAL ANY)
  # If libsodium could not be fetched, the next build tries again.
  if(NOT ONLINE OR EXISTS "${folder}/libsodium.txt")
    file(TOUCH "${folder}/configured-${ONLINE}")
  endif()
endif()
cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
execute_process(COMMAND "${CMAKE_COMMAND}" --build "${folder}" --parallel ${cores} --target ${GAME}-site
  COMMAND_ERROR_IS_FATAL ANY)
