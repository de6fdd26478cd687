// The state of the binder, which turns a scene's trees into content, shared by its files.
//
// A vni_prefab_def is an entity's description while it is being read. It starts as a copy of its
// prefab's, and each map of keys that overrides it is then bound over that. A part only collects
// its overrides, because which prefab it starts from is known only after the last one.
#ifndef VNI_BINDER_H
#define VNI_BINDER_H

#include "content/assets/outline.h"
#include "content/keys/properties.h"
#include "content/scene/bind.h"
#include "content/scene/grammar.h"

enum {
    VNI_MAX_INHERITANCE = 256,
    VNI_MAX_PART_DEPTH = 256,
    VNI_MAX_PARTS = 10000,       // of one entity, at all depths
    VNI_MAX_EXPANSION_MIB = 512, // see vni_count_expansion
};

typedef struct vni_part_def {
    vni_node *key;
    vn_name name;
    uint32_t override_count;
    vni_node **overrides; // the inherited ones first
} vni_part_def;

typedef struct vni_prefab_def {
    VNI_ARRAY(vni_value) values;
    VNI_ARRAY(vni_random_range) random_ranges;
    VNI_ARRAY(vni_part_def) parts;
    vni_node *auto_radius, *auto_collider;
    vni_node *behavior; // compiled once all else is known
} vni_prefab_def;

typedef struct vni_named_prefab {
    vni_node *key, *node;
    vni_prefab_def def;
    bool started, finished;
    int ancestors; // how many prefabs it inherits from
} vni_named_prefab;

typedef struct vni_known_key {
    const vn_type *type; // NULL for a game's component that is left out
    vni_key_scope scope;
    bool needs_first_field;
} vni_known_key;

// A prefab whose id and name are still texts. See vni_assign_prefab_ids.
typedef struct vni_pending_prefab {
    vni_prefab prefab;
    const char *id, *name;
    vni_node *node;
} vni_pending_prefab;

typedef struct vni_fitted_art {
    vni_outline outline;
    vni_frame first_frame; // of a sprite, which sets the size of its pixels
} vni_fitted_art;

typedef struct vni_binder {
    vni_scene *scene;
    vn_content *content;
    const vn_allocator *allocator;
    const vni_asset_loader *loader;
    uint64_t expanded;
    int inheritance_depth;

    VNI_ARRAY(vni_known_key) keys;
    VNI_ARRAY(vni_named_prefab) named;
    VNI_ARRAY(vni_pending_prefab) prefabs;
    VNI_ARRAY(uint32_t) entities;
    VNI_ARRAY(vni_script_step) script;
    VNI_ARRAY(vni_control_binding) bindings;
    VNI_ARRAY(vni_record) records;
    VNI_ARRAY(vni_asset) assets;
    VNI_ARRAY(vni_node *) entity_references; // the first of each name
    uint64_t entity_total;
    vni_node *stage; // the name of the one that is being bound, or NULL

    VNI_ARRAY(vni_node *) behaviors;           // the name of each, and then its steps
    VNI_ARRAY(vni_node *) part_references;     // in their steps
    const char *kept_paths[VNI_MAX_DOCUMENTS]; // of the files, copied into the content

    VNI_ARRAY(vni_fitted_art) fits; // for `collider: auto`
    vni_map fit_by_art;

    vni_map symbols; // see vni_find_symbol
} vni_binder;

// binder.c

// One symbol table holds all that is looked up by its text. `space` is one of these, or a
// library's key. An undefined symbol is VNI_MISSING.
#define VNI_ENTITY_KEYS "an entity's key"
#define VNI_SCENE_KEYS "a scene's key"
#define VNI_PREFABS "a prefab"
#define VNI_BEHAVIORS "a behaviour"
#define VNI_ENTITY_NAMES "an entity's name"
#define VNI_BOUND_STAGES "a stage that is bound"
uint32_t vni_find_symbol(const vni_binder *binder, const char *space, const char *text);
bool vni_define_symbol(vni_binder *binder, const char *space, const char *text, uint32_t value);

#define VNI_APPEND(binder, array, ...)                                                             \
    vni_scene_check_alloc((binder)->scene, VNI_PUSH((binder)->allocator, array, __VA_ARGS__))

// A copy in the content's arena; NULL if memory ran out.
void *vni_content_copy(vni_binder *binder, const void *items, size_t count, size_t item_size);

// Inheritance and parts can multiply a small file many times over, so all such work is counted,
// in bytes. False once the scene has stopped.
bool vni_count_expansion(vni_binder *binder, vni_node *node, uint64_t bytes);

// Whether a node is a map. Nothing at all is false too, but is no error.
bool vni_expect_map(vni_binder *binder, vni_node *node, const char *key);

// bind.c

// The bytes of a setting, whose `name` is NULL or a stage's, or of an entry of a library. They are
// made, from the defaults, by the first file that has the record. NULL after an error.
unsigned char *vni_record_bytes(vni_binder *binder, const vn_type *type, vni_node *name);

// translations.c

// Binds one file's entry of `languages`.
void vni_bind_language(vni_binder *binder, vni_node *name, vni_node *node);

// stages.c

// Binds one file's `stages`, once the scene's own settings and entities are bound.
void vni_bind_stages(vni_binder *binder, vni_node *stages);
// Whether it is one of those that the top of a scene lacks, such as `scroll`.
bool vni_is_key_of_stage(const char *name);

// value.c

// The value that is being bound. Only with a `def` may it hold {random: ...}.
typedef struct vni_bind_target {
    vni_binder *binder;
    const vn_type *type;
    unsigned char *bytes;
    vni_prefab_def *def;
} vni_bind_target;

void vni_bind_value(const vni_bind_target *target, vni_node *node); // over what its bytes hold
void vni_bind_field(const vni_bind_target *target, const vn_field *field, vni_node *node);

// switch.c

// Whether a node spells `truth`, and so stands for a whole struct, as in `sensor: true`, and not
// for its `first` field, which may be NULL. The struct is of the type `key`, or is within that.
bool vni_is_switch(vni_binder *binder, const vn_type *key, const vn_field *first, vni_node *node,
                   bool truth);

// number.c

bool vni_read_number(vni_binder *binder, const vn_field *field, vni_node *node, double *number);
void vni_bind_numeric(const vni_bind_target *target, const vn_field *field, uint32_t offset,
                      vni_node *node);
void vni_drop_random_ranges(const vni_bind_target *target, uint32_t offset, uint32_t size);
bool vni_is_random(const vni_node *node);

// collider_key.c

void vni_bind_collider(const vni_bind_target *target, vni_node *node);
// Makes `bytes` the collider of a tidy polygon.
void vni_store_polygon(vni_binder *binder, unsigned char *bytes, const vni_corner *corners,
                       uint32_t count);

// curves.c

// Binds the `paths` of all files, once the `map` is bound.
void vni_bind_curves(vni_binder *binder);

// drawn_curve.c

// Gives `desc` the points of the map's object that `name` names. False after an error.
struct vni_curve_desc;
bool vni_trace_object(vni_binder *binder, vni_node *name, struct vni_curve_desc *desc);

// map_entities.c

// Makes a prefab for each object of a map whose properties change one, once all maps are bound.
void vni_bind_map_properties(vni_binder *binder);
// Keeps the texts of the names of maps' objects, once the scene's own have their numbers.
void vni_keep_object_names(vni_binder *binder);

// ../behavior/library.c

void vni_declare_behaviors(vni_binder *binder, vni_node *library);
// Compiles the `behaviors` of all files, once the entities are bound.
void vni_compile_named_behaviors(vni_binder *binder);
// Gives `def` the component that runs its `behavior` and its `bulletml`, if it has either.
void vni_compile_own_behavior(vni_binder *binder, vni_prefab_def *def, vni_node *node,
                              const char *id);

// auto_collider.c

// Fits the model, or else the sprite, or else the shape. `is_spawned` is as for vni_def_finalize.
void vni_fit_collider(vni_binder *binder, vni_prefab_def *def, bool is_spawned);

// reference.c. Those that return a name give 0 after an error.

vn_name vni_intern_name(vni_binder *binder, vni_node *node, const char *key);
vn_name vni_bind_name(vni_binder *binder, const vn_field *field, vni_node *node);
int vni_declare_action(vni_binder *binder, vni_node *node);            // or -1
vni_named_prefab *vni_find_prefab(vni_binder *binder, vni_node *node); // or NULL
const vni_asset *vni_bound_asset(const vni_binder *binder, vni_asset_kind kind, vn_name name);
// Warns of references to entities that name nothing in the scene, once all of it is bound.
void vni_check_entity_references(vni_binder *binder);

// prefab_def.c

// Starts `def` from the last `prefab` key among the overrides, and binds each of them over it.
// Returns that prefab's name, or 0.
vn_name vni_def_bind(vni_binder *binder, vni_prefab_def *def, vni_node *const *overrides,
                     uint32_t count, bool is_entry);
const vni_prefab_def *vni_def_of(vni_binder *binder, vni_named_prefab *prefab);
vni_value *vni_def_value(const vni_prefab_def *def, const vn_type *type); // or NULL
// Copies an inherited value, or the defaults, for `def` to change. NULL if memory ran out.
unsigned char *vni_def_write(vni_binder *binder, vni_prefab_def *def, const vn_type *type);
void vni_def_copy(vni_binder *binder, vni_prefab_def *def, const vni_prefab_def *source);
void vni_def_free(vni_binder *binder, vni_prefab_def *def);

// finalize.c

// Derives and checks what is known only after all inheritance. `is_spawned` if it is, or is a part
// of, an entry of `entities`: a named prefab may leave things to those that inherit from it.
void vni_def_finalize(vni_binder *binder, vni_prefab_def *def, vni_node *node, bool is_spawned);
// Warns of components that can do nothing as they are.
void vni_def_doubt(vni_binder *binder, const vni_prefab_def *def, vni_node *node, vni_key_use use);
// `is_final` if no later override can supply a missing corner.
void vni_check_bounds(vni_binder *binder, const vn_box *box, vni_node *node, bool is_final);

// expand.c

void vni_bind_prefabs(vni_binder *binder, vni_node *prefabs);
void vni_bind_entities(vni_binder *binder, vni_node *entities);
// Adds the entry that runs the `behavior` of the stage that is being bound.
void vni_bind_stage_entity(vni_binder *binder, vni_node *behavior);
// Adds a prefab for an entity that something else spawns. `entry` is as in `entities`.
void vni_bind_variant(vni_binder *binder, vni_node *entry, const char *id);

// prefab_ids.c

// Gives each prefab its id and name, and moves them all into the content.
void vni_assign_prefab_ids(vni_binder *binder);

// setting_checks.c

// Runs each setting's `check`, once all is in the content.
void vni_check_settings(vni_binder *binder, bool warns);

// actions.c

void vni_bind_controls(vni_binder *binder, vni_node *controls);
void vni_bind_script(vni_binder *binder, vni_node *script);

#endif
