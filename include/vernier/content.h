// Content is a scene with all that it refers to, ready to run: settings, prefabs and assets.
// It never changes once made, so any number of worlds can share it. It must outlive them.
#ifndef VERNIER_CONTENT_H
#define VERNIER_CONTENT_H

#include <vernier/bytes.h>
#include <vernier/component.h>

/// A loaded scene: its settings, prefabs and assets. It is immutable, and must outlive its worlds.
typedef struct vn_content vn_content;

/// Receives the path of each file that an import reads or looks for, even if the import then fails.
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

/// Loads content from a pack that `vernier pack` wrote; `pack` may then be freed. `desc` may be
/// NULL. Returns NULL on failure, with the cause in the log. For scene files, see vn_import_scene.
VN_API vn_content *vn_content_create(const vn_bytes *pack, const vn_content_desc *desc);

/// Frees content, which no world may be using. NULL is allowed.
VN_API void vn_content_free(vn_content *content);

#endif
