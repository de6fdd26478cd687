// A game's component may have the name of a built-in key, which it then shadows: in a scene the key
// is the game's. The built-in still works from C. Where both need a name, it is `vn_NAME`.
#ifndef VNI_SHADOW_H
#define VNI_SHADOW_H

#include <vernier/component.h>

// Whether `type` is built in, and a component among `types` has its name. `types` may be NULL.
bool vni_is_shadowed(const vn_types *types, const vn_type *type);

typedef struct vni_name_buffer {
    char text[96];
} vni_name_buffer;

// What a shadowed built-in is called. The result lies in `buffer`.
const char *vni_shadowed_name(const char *name, vni_name_buffer *buffer);

// A type's name, or its vni_shadowed_name if `types` shadows it.
const char *vni_distinct_name(const vn_types *types, const vn_type *type, vni_name_buffer *buffer);

#endif
