// A scene as the runtime sees it. All its memory is in one arena, but for the maps and growing
// arrays.
#ifndef VNI_CONTENT_H
#define VNI_CONTENT_H

#include "base/map.h"
#include "base/memory.h"
#include "base/polygon.h"
#include "content/keys/keys.h"

#include <vernier/actor.h>
#include <vernier/content.h>
#include <vernier/input.h>

// The value of a property, a component or a style.
typedef struct vni_value {
    const vn_type *type;
    const void *bytes;
} vni_value;

// A number or a vector within one of a prefab's values, which each spawn draws anew.
// Whole numbers and durations (in ticks) include both ends.
typedef struct vni_random_range {
    const vn_type *type;
    uint32_t offset;
    vn_kind kind; // I32, U32, U8, DURATION, F32, VEC3 or ANGLES
    float low[3], high[3];
} vni_random_range;

// One entity's description, with all inheritance resolved: a named prefab, an entry of
// `entities`, or a part of either.
typedef struct vni_prefab {
    vn_name id;     // unique, and stable across edits of the file: "ship", "ship/aft", "@hero"
    vn_name prefab; // what reports count it under: its own name if it is a named prefab, or 0
    vn_name name;   // "hero" or "hero/aft", or 0
    vn_name part;   // its key in its parent's `parts`, or 0
    uint32_t count; // how many an entry of `entities` spawns
    const vni_value *values;
    const vni_random_range *random_ranges; // by their types' names, then by offset
    const uint32_t *parts; // indices into the content's prefabs, in the file's order
    uint32_t value_count, random_range_count, part_count;
    bool has_auto_collider; // it was fitted to the art, so the art must not be fitted to it
} vni_prefab;

typedef struct vni_script_step {
    uint32_t action; // an index into the content's actions
    int player;
    uint32_t from, to;
} vni_script_step;

typedef struct vni_control_binding {
    uint32_t action;
    int player;
    const char *control; // as in the file, and known to be valid: "w", "pad.a", "mouse.left"
} vni_control_binding;

// A top-level setting, whose name is 0; a stage's, under that name; or an entry of a library.
typedef struct vni_record {
    vn_name name;
    vni_value value;
} vni_record;

// Its corners are as vni_polygon_tidy leaves them.
typedef struct vni_polygon {
    uint64_t id;
    const vni_corner *corners;
    uint32_t count;
} vni_polygon;

#define VNI_DEFAULT_RANK 0.5f

struct vn_content {
    vni_arena arena;
    vn_types types;
    vni_key_source *key_at;
    uint64_t digest; // of all that the simulation reads: no art, sound, controls or comments

    int rate;
    uint64_t seed;
    vn_box bounds;
    float rank;
    vn_name first_stage; // 0 without stages

    vni_prefab *prefabs;
    uint32_t *entities; // indices into prefabs; after the scene's `entity_count` come the stages'
    vni_script_step *script;
    vni_control_binding *bindings;
    vni_record *records;
    struct vni_asset *assets; // see asset.h
    const char **files;       // every file that it was read from, for live reload
    uint32_t prefab_count, entity_count, script_count, binding_count, record_count, asset_count,
        file_count;

    vn_name actions[VN_MAX_ACTIONS];
    uint32_t action_count;

    vni_map prefab_by_id;
    vni_map prefab_by_object; // by the address of a map's object, if its properties change one
    VNI_ARRAY(const char *) texts;
    vni_map text_by_name;
    VNI_ARRAY(vni_polygon) polygons; // of colliders
    vni_map polygon_by_id;
    vni_map curve_by_name;                           // indices into records
    VNI_ARRAY(struct vni_behavior_program) programs; // see behavior/program.h
    vni_map program_by_name;
    uint64_t programs_digest;
};

// Empty content with the default settings.
vn_content *vni_content_create(const vn_content_desc *desc, vni_key_source *key_at);

// Keeps a text so that its name can be printed. VN_ERROR_DATA if another text has the same name.
vn_result vni_content_add_text(vn_content *content, const char *text);
const char *vni_content_text(const vn_content *content, vn_name name); // or ""

// Keeps a copy of a tidy polygon, and returns its id; 0 if memory ran out.
uint64_t vni_content_add_polygon(vn_content *content, const vni_corner *corners, uint32_t count);
const vni_polygon *vni_content_polygon(const vn_content *content, uint64_t id); // or NULL

// A name for a message: its text in quotes, or its number if the scene has no such text. `text` is
// what the name was made from, or NULL if the caller does not know.
typedef struct vni_quoted_name {
    char text[256];
} vni_quoted_name;
vni_quoted_name vni_quote_name(const vn_content *content, vn_name name, const char *text);

// Each gives NULL, or -1, where there is none.
const vni_prefab *vni_content_prefab(const vn_content *content, vn_name id);
const void *vni_content_record(const vn_content *content, const vn_type *type, vn_name name);
const vni_key *vni_content_key(const vn_content *content, const vn_type *type); // the engine's
int vni_content_action(const vn_content *content, vn_name action);
const void *vni_prefab_value(const vni_prefab *prefab, const vn_type *type);

#endif
