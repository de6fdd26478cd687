// Content is a scene with all that it refers to, ready to run: settings, prefabs and assets.
// It never changes once made, so any number of worlds can share it. It must outlive them.
#ifndef VERNIER_CONTENT_H
#define VERNIER_CONTENT_H

#include <vernier/bytes.h>
#include <vernier/component.h>

typedef struct vn_content vn_content;

/// Learns the path of each file that an import reads or looks for, even if the import then fails.
/// Those are the files to watch for live reload. A path may come more than once.
typedef struct vn_file_watcher {
    void (*add)(void *user, const char *path);
    void *user;
} vn_file_watcher;

/// How to read a scene or a pack. Zero is a good default for each member.
typedef struct vn_content_desc {
    vn_types types;
    vn_allocator allocator;
    vn_log log;
    vn_file_watcher watcher;
} vn_content_desc;

/// Reads a pack that `vernier pack` wrote; `pack` may then be freed. `desc` may be NULL.
/// NULL, with the cause in the log, if it cannot. For scene files, see import.h.
VN_API vn_content *vn_content_create(const vn_bytes *pack, const vn_content_desc *desc);

/// Frees content. NULL is allowed.
VN_API void vn_content_free(vn_content *content);

#endif
