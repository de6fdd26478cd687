if(VERNIER_GAMES)
  vernier_add_folders(*)
endif()
