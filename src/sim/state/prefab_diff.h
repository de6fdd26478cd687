// What an edit of a scene did to one prefab's values.
#ifndef VNI_PREFAB_DIFF_H
#define VNI_PREFAB_DIFF_H

#include "sim/world.h"

typedef struct vni_prefab_diff {
    const vni_prefab *before, *after;
} vni_prefab_diff;

// Whether the edit added, removed or changed the value of a type, or a random range within it.
bool vni_prefab_diff_changes(vni_prefab_diff diff, const vn_type *type);

// Writes into `value` each item that the edit changed, and leaves the others. A random range that
// changed is drawn anew. A value that the edit removed counts as the type's defaults.
void vni_prefab_diff_apply(vn_world *world, vni_prefab_diff diff, const vn_type *type, void *value);

#endif
