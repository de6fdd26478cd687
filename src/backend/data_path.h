// The part of vni_platform_data_path that the platforms share.
#ifndef VNI_DATA_PATH_H
#define VNI_DATA_PATH_H

#include <vernier/base.h>

// Writes "root/GAME/name", where GAME is a safe spelling of `game`, and makes its folders.
bool vni_data_path_below(const char *root, const char *game, const char *name, char *path,
                         size_t size);

// Writes the path of a game's file in the user's data folder, and makes its folders.
bool vni_data_path_at_home(const char *game, const char *name, char *path, size_t size);

#endif
