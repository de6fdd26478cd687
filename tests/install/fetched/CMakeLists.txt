cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES C)

include(FetchContent)
FetchContent_Declare(vernier GIT_REPOSITORY "${URL}" GIT_TAG "${TAG}")
FetchContent_MakeAvailable(vernier)

vernier_add_game(game SOURCES main.c)
