// The scene keys that are structs with field tables. A key listed here is read, checked, packed
// and put in the schema with no more code.
//
// In a file, a value that is no map sets the struct's first field: `model: rock.obj`. An array
// field takes a list, or one item alone, and the rest of it stays zero. Each item of a nested
// struct starts from that struct's defaults. A name's `refers_to` is "prefab", "action", the key of
// a library, a kind of asset (see asset.h), or a library and a kind, as in "sounds|sound": a name
// in the library, or else a path.
#ifndef VNI_KEYS_H
#define VNI_KEYS_H

#include <vernier/component.h>

typedef enum vni_key_scope {
    VNI_KEY_COMPONENT, // of an entity, and stored in the world
    VNI_KEY_STYLE,     // of an entity, and left in its prefab: art, effects, sounds
    VNI_KEY_SETTING,   // at the top of a scene: one value
    VNI_KEY_LIBRARY,   // at the top of a scene: a map from names to values
} vni_key_scope;

typedef struct vni_key {
    const vn_type *(*type)(void);
    vni_key_scope scope;
} vni_key;

// Each list ends in a zeroed key.
extern const vni_key vni_body_keys[], vni_weapon_keys[], vni_wall_keys[], vni_look_keys[],
    vni_sound_keys[], vni_shell_keys[];

// All of those lists as one; NULL past its end.
const vni_key *vni_key_at(int index);

// Components get their ids in the order of vni_key_at, so those of vni_body_keys are constants.
enum { VNI_THRUSTER, VNI_HAZARD, VNI_SENSOR, VNI_SOLID };

#endif
