cmake_minimum_required(VERSION 3.21)
project(drift LANGUAGES C)

find_package(vernier 1.0 REQUIRED)
add_executable(drift drift.c)
target_link_libraries(drift PRIVATE vernier::sim)
