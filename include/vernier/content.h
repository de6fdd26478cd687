// Content is a scene with all that it refers to, ready to run: settings, prefabs and assets.
// It never changes once made, so any number of worlds can share it. It must outlive them.
#ifndef VERNIER_CONTENT_H
#define VERNIER_CONTENT_H

#include <vernier/component.h>

typedef struct vn_content vn_content;

/// How to read a scene or a pack. Zero is a good default for each member.
typedef struct vn_content_desc {
    vn_types types;
    vn_allocator allocator;
    vn_log log;
} vn_content_desc;

/// Frees content. NULL is allowed.
VN_API void vn_content_free(vn_content *content);

#endif
