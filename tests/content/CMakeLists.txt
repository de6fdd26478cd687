add_subdirectory(scene)
