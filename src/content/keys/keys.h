// The scene keys that are structs with field tables. Such a key is read, checked, packed
// and put in the schema with no more code.
//
// In a file, a value that is no map sets the struct's first field: `model: rock.obj`. An array
// field takes a list, or one item alone, and the rest of it stays zero. Each item of a nested
// struct starts from that struct's defaults. A name's `refers_to` is "prefab", "action", "entity",
// the key of a library, a kind of asset (see asset.h), or a library and a kind, as in
// "sounds|sound": a name in the library, or else a path.
#ifndef VNI_KEYS_H
#define VNI_KEYS_H

#include <vernier/content.h>

typedef enum vni_key_scope {
    VNI_KEY_COMPONENT, // of an entity, and stored in the world
    VNI_KEY_STYLE,     // of an entity, and left in its prefab: art, effects, sounds
    VNI_KEY_SETTING,   // at the top of a scene: one value
    VNI_KEY_LIBRARY,   // at the top of a scene: a map from names to values
} vni_key_scope;

typedef struct vni_key_use {
    const void *value;
    bool is_part, is_root; // a prefab that is not yet spawned is neither
    bool has_collider;
} vni_key_use;

typedef struct vni_key {
    const vn_type *(*type)(void);
    vni_key_scope scope;
    int component;          // its id, for VNI_KEY_COMPONENT
    bool needs_first_field; // a spawned entity must give the name in its first field
    // For a setting or library that the simulation reads: what a value adds to the content's
    // digest. Without it the key is for art and sound only.
    uint64_t (*digest)(uint64_t hash, const vn_content *content, const void *value);
    // For a setting or entry that can be checked only once the whole scene is bound. An error fails
    // the scene, and a warning shows only when it is checked or packed. A message about item N
    // of one of its lists, from 1, has the list's key as its file and N as its line.
    void (*check)(const vn_content *content, const void *value, const vn_log *log);
    // For a component: why its value can do nothing in a prefab, as a warning; or NULL.
    const char *(*doubt)(const vni_key_use *use);
    bool in_stages; // a setting that each stage may give anew: see stage_keys.h
} vni_key;

// Gives the engine's keys one by one, and NULL past the last. Content is told of them in this way
// because most belong to the features of the simulation, which lies above it.
typedef const vni_key *vni_key_source(int index);

// The keys that no feature owns. Each list ends in a zeroed key.
extern const vni_key vni_look_keys[], vni_scenery_keys[], vni_sound_keys[], vni_shell_keys[],
    vni_curve_keys[], vni_behavior_keys[], vni_stage_keys[];
extern const vni_key vni_hud_keys[], vni_online_keys[];

#endif
