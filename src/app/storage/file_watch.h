// Notices that files have been saved. It polls by path, so a save by rename is seen like any other,
// on any file system.
#ifndef VNI_FILE_WATCH_H
#define VNI_FILE_WATCH_H

#include "base/memory.h"

#include <vernier/content.h>

// A zeroed watch has no files.
typedef struct vni_file_watch {
    VNI_ARRAY(struct vni_watched_file) files;
    vni_arena paths;
    double waited;
    bool changing;
} vni_file_watch;

// Forgets all files, and gives what an import needs to name the new ones.
vn_file_watcher vni_file_watch_restart(vni_file_watch *watch);

// True once after a change, when the files have been still for a tenth of a second.
bool vni_file_watch_poll(vni_file_watch *watch, double elapsed);

// A file that has been cut to nothing, as an editor does before it writes; or NULL.
const char *vni_file_watch_emptied(const vni_file_watch *watch);

void vni_file_watch_free(vni_file_watch *watch);

#endif
