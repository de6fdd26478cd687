// The binder's state, shared by its files.
//
// Inheritance is done by layers. A description starts as a copy of its prefab's draft, and its own
// keys are then bound over that. A part only collects its layers, because which prefab it starts
// from is known only after the last one.
#ifndef VNI_BINDER_H
#define VNI_BINDER_H

#include "content/scene/bind.h"
#include "content/scene/grammar.h"

enum {
    VNI_MAX_INHERITANCE = 256,
    VNI_MAX_PART_DEPTH = 256,
    VNI_MAX_PARTS = 10000,       // of one entity, at all depths
    VNI_MAX_EXPANSION_MIB = 512, // see vni_charge_expansion
};

typedef struct vni_part_draft {
    vni_node *key;
    vn_name name;
    uint32_t layer_count;
    vni_node **layers; // the inherited ones first
} vni_part_draft;

typedef struct vni_draft {
    VNI_ARRAY(vni_value) values;
    VNI_ARRAY(vni_random_range) random_ranges;
    VNI_ARRAY(vni_part_draft) parts;
    vni_node *auto_radius;
} vni_draft;

typedef struct vni_named_prefab {
    vni_node *key, *body;
    vni_draft draft;
    bool begun, done;
    int generation; // how many prefabs it inherits from
} vni_named_prefab;

typedef struct vni_typed_key {
    const vn_type *type; // NULL for a game's component that is left out
    vni_key_scope scope;
    bool needs_first_field;
} vni_typed_key;

// A prefab with the texts of its id and name, which get their numbers last.
typedef struct vni_new_prefab {
    vni_prefab prefab;
    const char *id, *name;
    vni_node *node;
} vni_new_prefab;

typedef struct vni_binder {
    vni_scene *scene;
    vn_content *content;
    const vn_allocator *allocator;
    const vni_asset_loader *loader;
    uint64_t expanded;
    int inheritance_depth;

    VNI_ARRAY(vni_typed_key) keys;
    VNI_ARRAY(vni_named_prefab) named;
    VNI_ARRAY(vni_new_prefab) prefabs;
    VNI_ARRAY(uint32_t) entities;
    VNI_ARRAY(vni_script_step) script;
    VNI_ARRAY(vni_binding) bindings;
    VNI_ARRAY(vni_record) records;
    VNI_ARRAY(vni_asset) assets;
    uint64_t entity_total;

    vni_map symbols; // see vni_symbol
} vni_binder;

// binder.c

// One table holds all that is looked up by its text. Libraries use their keys as `space`.
#define VNI_ENTITY_KEYS "an entity's key"
#define VNI_TOP_KEYS "a scene's key"
#define VNI_PREFABS "a prefab"
uint32_t vni_symbol(const vni_binder *binder, const char *space, const char *text); // VNI_MISSING
bool vni_define(vni_binder *binder, const char *space, const char *text, uint32_t value);

#define VNI_APPEND(binder, array, ...)                                                             \
    vni_scene_check_alloc((binder)->scene, VNI_PUSH((binder)->allocator, array, __VA_ARGS__))

// A copy in the content's arena; NULL if memory ran out.
void *vni_content_copy(vni_binder *binder, const void *items, size_t count, size_t item_size);

// Inheritance and parts can multiply a small file many times over, so all such work is counted,
// in bytes. False once the scene has stopped.
bool vni_charge_expansion(vni_binder *binder, vni_node *node, uint64_t bytes);

// Whether a node is a map. Nothing at all is false too, but is no fault.
bool vni_expect_map(vni_binder *binder, vni_node *node, const char *key);

// value.c

// The value that is being bound. With a draft, it may hold {random: ...}.
typedef struct vni_target {
    vni_binder *binder;
    const vn_type *type;
    unsigned char *bytes;
    vni_draft *draft;
} vni_target;

void vni_bind_value(const vni_target *target, vni_node *node); // over what its bytes hold

// number.c

bool vni_read_number(vni_binder *binder, const vn_field *field, vni_node *node, double *number);
void vni_bind_numeric(const vni_target *target, const vn_field *field, uint32_t offset,
                      vni_node *node);
void vni_drop_random_ranges(const vni_target *target, uint32_t offset, uint32_t size);
bool vni_is_random(const vni_node *node);

// reference.c. Those that return a name give 0 after a fault.

vn_name vni_intern_name(vni_binder *binder, vni_node *node, const char *key);
vn_name vni_bind_name(vni_binder *binder, const vn_field *field, vni_node *node);
int vni_declare_action(vni_binder *binder, vni_node *node);            // or -1
vni_named_prefab *vni_find_prefab(vni_binder *binder, vni_node *node); // or NULL
const vni_asset *vni_bound_asset(const vni_binder *binder, vni_asset_kind kind, vn_name name);

// draft.c

// Starts a draft from the prefab that the last of the layers to name one names, and binds each
// layer over it. Returns that prefab's name, or 0.
vn_name vni_draft_layers(vni_binder *binder, vni_draft *draft, vni_node *const *layers,
                         uint32_t count, bool is_entry);
const vni_draft *vni_draft_of(vni_binder *binder, vni_named_prefab *prefab);
vni_value *vni_draft_value(const vni_draft *draft, const vn_type *type); // or NULL
// Gives the draft a value of its own, in place of one that it shares. NULL if memory ran out.
unsigned char *vni_draft_write(vni_binder *binder, vni_draft *draft, const vn_type *type);
void vni_draft_copy(vni_binder *binder, vni_draft *draft, const vni_draft *source);
void vni_draft_free(vni_binder *binder, vni_draft *draft);

// complete.c

// What can only be worked out or checked after all inheritance. `spawns` if it is, or is a part
// of, an entry of `entities`: a named prefab may leave things to those that inherit from it.
void vni_complete(vni_binder *binder, vni_draft *draft, vni_node *node, bool spawns);
void vni_check_bounds(vni_binder *binder, const vn_box *box, vni_node *node, bool whole);

// expand.c

void vni_bind_prefabs(vni_binder *binder, vni_node *prefabs);
void vni_bind_entities(vni_binder *binder, vni_node *entities);

// identity.c

// Gives each prefab its id and name, and moves them all into the content.
void vni_identify_prefabs(vni_binder *binder);

// actions.c

void vni_bind_controls(vni_binder *binder, vni_node *controls);
void vni_bind_script(vni_binder *binder, vni_node *script);

#endif
