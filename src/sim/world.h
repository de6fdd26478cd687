// The inside of a world, for the simulation and for the layers above it.
//
// Its state is the store and the ledgers, and nothing else. Whatever else must decide the future
// goes in a ledger, and is then hashed, snapshotted, saved and compared with no more code.
#ifndef VNI_WORLD_H
#define VNI_WORLD_H

#include "base/sort.h"
#include "content/content.h"
#include "content/keys.h"
#include "content/lanes.h"
#include "ecs/store.h"

#include <vernier/event.h>
#include <vernier/system.h>
#include <vernier/world.h>

// Grows whenever the same content and inputs would give another hash than before.
enum { VNI_RULES_VERSION = 1 };

enum { VNI_MAX_SYSTEMS = 64, VNI_MAX_DEPTH = 1000 };

// A named array of typed records.
typedef struct vni_ledger {
    char name[96];
    const vn_type *type;
    void *items;
    uint32_t count, capacity;
    bool single; // it always has one record, which never moves
} vni_ledger;

typedef struct vni_globals {
    uint32_t tick;
    uint32_t age_clock; // an entity's age is this less its VNI_BORN
    uint64_t seed, random;
    uint64_t hits, deaths;
    vn_box bounds;
    vn_input input, previous_input;
    vn_name systems_off[VNI_MAX_SYSTEMS]; // in rising order, then zeroes
} vni_globals;

// An event with what the view needs to show it after its entities are gone.
typedef struct vni_event {
    vn_event event;
    vn_name look, other_look; // prefab ids
    vn_vec3 velocity;         // these two are those of event.entity
    float heading;
} vni_event;

// The bits of a table key's `roles`.
enum { VNI_ROLE_BODY = 1, VNI_ROLE_ATTACK = 2, VNI_ROLE_DEFENSE = 4, VNI_ROLE_PARENT = 8 };

struct vn_world {
    vni_store store;
    VNI_ARRAY(vni_ledger *) ledgers;
    vni_globals *globals; // the record of the ledger "world"
    void *state;          // that of the ledger "state", or NULL

    const vn_content *content; // never NULL
    vn_content *own_content;   // the empty one of a world that was made without
    float dt;
    vn_log log;
    void *user;

    VNI_ARRAY(vni_event) events;
    bool ticking;
    bool starved;    // an allocation failed in this tick
    uint64_t epoch;  // grows at each restore, load and reload, which void all caches
    uint64_t serial; // tells its snapshots from those of other worlds and other content

    VNI_ARRAY(uint32_t) corpses;               // slots, in the order of their deaths
    uint32_t buried;                           // how many of those have lost their parts
    VNI_ARRAY(uint32_t) unsettled;             // slots
    vni_keyed_list doomed, bequests, switched; // by serial: see life.c and thruster.c
    VNI_ARRAY(struct vni_rig) rigs;            // see rig.h
    VNI_ARRAY(float) root_positions;           // before motion: see follow.c
    vn_system systems[VNI_MAX_SYSTEMS];
    int system_count;

    double (*clock)(void);
    vn_timing timings[VNI_MAX_SYSTEMS + 16];
    int timing_count;
    double clocked_at;

    const struct vni_kernels *kernels;
    struct vni_workers *workers;

    // Each module's own caches and scratch memory, made on first use.
    struct vni_recipes *recipes;
    struct vni_orders *orders;
    struct vni_hits *hits;
    struct vni_solids *solids;
    struct vni_weapons *weapons;
    struct vni_walls *walls;
    struct vni_senses *senses;
    struct vni_sets *sets;
};

static inline const vn_allocator *vni_allocator_of(const vn_world *world) {
    return &world->store.allocator;
}

// Passes on whether an allocation succeeded, and notes a failure for vn_tick to return.
static inline bool vni_fed(vn_world *world, bool succeeded) {
    if (!succeeded) world->starved = true;
    return succeeded;
}

static inline int32_t vni_age_of(const vn_world *world, vni_ref ref) {
    return (int32_t)(world->globals->age_clock - vni_lane(ref, VNI_BORN).u);
}

static inline vni_ref vni_root_of(const vn_world *world, vni_ref ref) {
    uint32_t link = vni_lane(ref, VNI_ROOT_LINK).u;
    return link ? vni_ref_of(&world->store, link - 1) : ref;
}

static inline vn_entity vni_entity_of(const vn_world *world, vni_ref ref) {
    return vni_handle(&world->store, vni_ref_slot(ref));
}

// A root's mass with that of its parts. None at all counts as 1, so that forces stay finite.
static inline float vni_total_mass(float own, float parts) {
    float total = (own < 0 ? 1 : own) + parts;
    return total >= 1e-6f ? total : 1;
}

// The id of the prefab whose styles an entity shows.
static inline vn_name vni_look_of(vni_ref ref) {
    vn_name look = vni_lane(ref, VNI_LOOK).u;
    return look ? look : vni_lane(ref, VNI_DEFINITION).u;
}

// A step is how far a body moved in the last tick, jumps and wraps left out. Mostly it is
// velocity * dt. A table in which it can be anything else (parts, bodies at bounds or walls) keeps
// it in VNI_STEP, as the difference from velocity * dt, which the next motion clears.
static inline vn_vec3 vni_step_of(const vn_world *world, vni_ref ref) {
    return vn_plus(vn_times(vni_lanes3(ref, VNI_VELOCITY), world->dt), vni_lanes3(ref, VNI_STEP));
}

// Writes lanes as they are given, with no check and nothing derived.
static inline bool vni_write(vn_world *world, vni_ref ref, int lane, const void *cells, int count) {
    return vni_fed(world, vni_store_write(&world->store, ref, lane, cells, count));
}

// A new ledger is empty, or has one default record if it is single. NULL if memory ran out.
// Removing one frees it. A restore empties a ledger that the snapshot does not have.
vni_ledger *vni_ledger_add(vn_world *world, const char *name, const vn_type *type, bool single);
void vni_ledger_remove(vn_world *world, vni_ledger *ledger);
// Sets the count; new records are zeroed. False if memory ran out.
bool vni_ledger_resize(vn_world *world, vni_ledger *ledger, uint32_t count);

// Adds an event about an entity, at its position, for the caller to complete. NULL if memory ran
// out. The pointer lasts until the next event. vni_event_blame fills in all that concerns `other`.
vni_event *vni_event_add(vn_world *world, vn_event_type type, vni_ref about);
void vni_event_blame(const vn_world *world, vni_event *event, vni_ref other);

// The table for an entity with these lanes and components. NULL if memory ran out.
vni_table_key vni_key_of(const vni_row *row, uint64_t components);
vni_table *vni_table_for(vn_world *world, const vni_table_key *key, const vni_row *row);

// Moves an entity to the table for its lanes and these components, if that is another.
bool vni_rehouse(vn_world *world, uint32_t slot, uint64_t components);

// Notes that an entity may belong in another table, or that its parts' mass has changed.
// vni_settle acts on all such notes, between phases, when nobody holds a pointer.
void vni_unsettle(vn_world *world, uint32_t slot);
void vni_settle(vn_world *world);

// Settles, frees the corpses and closes the holes. It ends each tick and starts each snapshot.
void vni_sweep(vn_world *world);

#endif
