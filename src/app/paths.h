// Finding a program's own files, whatever folder it is started from.
#ifndef VNI_PATHS_H
#define VNI_PATHS_H

#include <vernier/base.h>

enum { VNI_MAX_PATH = 4096 };

const char *vni_base_name(const char *path);

// The ending of a path from the last dot of its base name on; "" if it has none.
const char *vni_extension(const char *path);

bool vni_file_exists(const char *path);

// Whether a file could be written there. If not, errno says why.
bool vni_can_write(const char *path);

// Where `name` is: in `folder` if there is one, else beside the program, else in the current one.
void vni_locate(const char *name, const char *folder, const char *argv0, char path[VNI_MAX_PATH]);

#endif
