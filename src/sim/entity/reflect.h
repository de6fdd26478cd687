// Any entity's data through field tables, for reports, saves, reloads and the inspector.
// A world's types are the properties, then the engine's components, then the game's.
#ifndef VNI_REFLECT_H
#define VNI_REFLECT_H

#include "sim/inspect.h"

int vni_type_count(const vn_world *world);
const vn_type *vni_type_at(const vn_world *world, int index);
int vni_type_index(const vn_world *world, const vn_type *type); // or -1

bool vni_has(vni_ref ref, int type_index);

// Copies a value out; false if the entity lacks it. A property is copied even then, as its blank,
// and never has a -0.
bool vni_read(vni_ref ref, int type_index, void *value);

// Writes a value as the public setter would, with its checks and with all that follows from it,
// and adds a component that is missing. NULL removes a component, or blanks a property.
// Properties that are `runtime` are refused, but for a part's mount.
vn_result vni_assign(vn_world *world, vn_entity entity, int type_index, const void *value);

#endif
