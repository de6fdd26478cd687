// Checks a scene's documents against the keys' field tables, and fills in a vn_content.
#ifndef VNI_BIND_H
#define VNI_BIND_H

#include "content/assets/asset.h"
#include "content/content.h"
#include "content/scene/document.h"

// Reads the assets that a scene names. A pack has none of this: it brings its assets along.
typedef struct vni_asset_loader {
    // The path that `node` gives, from the folder of the main file. NULL if memory ran out.
    const char *(*locate)(void *user, const vni_node *node);
    // Reads the asset of `asset->kind` at `asset->path` into the content's arena, or reports an
    // error at `node`.
    bool (*read)(void *user, vni_node *node, vni_asset *asset);
    void *user;
} vni_asset_loader;

// Errors are left in the scene, and `content` is fit for use only if there are none. Without the
// game's types, the keys that the scene lists in `components` are left out: with a warning, unless
// `only_checking`.
void vni_bind(vni_scene *scene, vn_content *content, const vni_asset_loader *loader,
              bool only_checking);

// The digest of all that the simulation reads.
uint64_t vni_content_digest(const vn_content *content);

#endif
