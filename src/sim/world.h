// The inside of a world, for src/sim alone. Its state is its rules, its store and its ledgers.
#ifndef VNI_WORLD_H
#define VNI_WORLD_H

#include "base/sort.h"
#include "content/content.h"
#include "content/keys/properties.h"
#include "ecs/store.h"
#include "sim/feature.h"
#include "sim/inspect.h"
#include "sim/rules.h"
#include "sim/state/ledger.h"

#include <vernier/event.h>
#include <vernier/system.h>
#include <vernier/world.h>

enum { VNI_MAX_SYSTEMS = 64 };

typedef struct vni_globals {
    uint32_t tick;
    uint32_t age_clock; // an entity's age is this less its VNI_BORN
    uint64_t seed, random;
    uint64_t hits, deaths;
    vn_box bounds;
    vn_input input, previous_input;
    vn_name systems_off[VNI_MAX_SYSTEMS]; // in rising order, then zeroes
    uint32_t still_ticks;                 // those in which the world did not move
    uint32_t more_players;                // than one
} vni_globals;

#define VNI_FEATURE_DATA(name) struct vni_##name *(name);

struct vn_world {
    vni_store store;
    VNI_ARRAY(vni_ledger *) ledgers;
    uint32_t rules;
    vni_globals *globals; // the record of the ledger "world"
    void *state;          // that of the ledger "state", or NULL
    void *profile;        // that of the ledger "profile", or NULL

    const vn_world_desc *making; // only during vn_world_create
    bool has_own_start;          // its seed alone does not give the world that it began as

    const vn_content *content; // never NULL
    vn_content *own_content;   // the empty one of a world that was made without
    float dt;
    vn_log log;
    void *user;

    VNI_ARRAY(vni_event) events;
    bool ticking;
    bool logs_writes;     // a loop depends on some lanes: see change_log.h
    bool has_trees;       // the spatial index must hear of changes: see index.h
    bool out_of_memory;   // an allocation failed in this tick
    bool past_limit;      // a limit was reached in this tick, or since the last one
    uint64_t tick_serial; // the store's next_serial when this tick began
    uint64_t epoch;       // grows at each restore, load and reload, which void all caches
    uint64_t serial;      // changes with its content
    uint64_t snapshots;   // how many it has made

    VNI_ARRAY(uint32_t) dead_slots;              // in the order of their deaths
    uint32_t finished_deaths;                    // how many of those have lost their parts
    VNI_ARRAY(uint32_t) pending_moves;           // slots that may belong in another table
    vni_keyed_list pending_deaths, death_spawns; // by serial: see death.c
    vn_system systems[VNI_MAX_SYSTEMS];
    int system_count;

    double (*clock)(void);
    vn_timing timings[VNI_MAX_SYSTEMS + VNI_FEATURE_COUNT + 3]; // and input, deaths and flush
    int timing_count;
    double clocked_at;

    const struct vni_kernels *kernels;
    struct vni_workers *workers;

    // Each feature's own data, as `world->hits` or `world->walls`.
    union {
        struct {
            VNI_FEATURES(VNI_FEATURE_DATA, VNI_SKIP)
        };
        void *feature_data[VNI_FEATURE_COUNT];
    };
    vni_removing_hook *removing_hooks[VNI_FEATURE_COUNT + 1]; // up to the first NULL
};

_Static_assert(offsetof(vn_world, store) == 0, "vni_store_of needs the store to come first");

_Static_assert(VNI_ENGINE_COMPONENTS + VNI_COUNT_OF(((vn_types *)0)->components) <=
                   VNI_MAX_COMPONENTS,
               "the engine's components and a game's must fit in a vni_component_set");

static inline bool vni_has_fix(const vn_world *world, vni_fix fix) {
    return world->rules >= (uint32_t)fix;
}

// A number from the lanes, as a game is shown it: adding 0 turns -0 into 0, and adding -0 does
// nothing.
static inline float vni_canonical(const vn_world *world, float number) {
    return number + (vni_has_fix(world, VNI_FIX_SIGNED_ZERO) ? 0.0f : -0.0f);
}

static inline vn_vec3 vni_canonical3(const vn_world *world, vn_vec3 v) {
    return (vn_vec3){vni_canonical(world, v.x), vni_canonical(world, v.y),
                     vni_canonical(world, v.z)};
}

// Passes on whether an allocation succeeded, and notes a failure for vn_tick to return.
static inline bool vni_check_alloc(vn_world *world, bool succeeded) {
    if (!succeeded) world->out_of_memory = true;
    return succeeded;
}

// Tells the features that an entity is about to lose a component, or VNI_WHOLE_ENTITY.
static inline void vni_note_removing(vn_world *world, vni_ref ref, int component) {
    for (vni_removing_hook **hook = world->removing_hooks; *hook; hook++)
        (*hook)(world, ref, component);
}

// The clock of all timers in the simulation. It is the number of a move that is running.
static inline uint32_t vni_world_age(const vn_world *world) {
    return world->globals->tick - world->globals->still_ticks;
}

static inline int32_t vni_age_of(const vn_world *world, vni_ref ref) {
    return vni_age_at(world->globals->age_clock, ref);
}

// A root's mass with that of its parts. None at all counts as 1, so that forces stay finite.
static inline float vni_total_mass(float own, float parts) {
    float total = (own < 0 ? 1 : own) + parts;
    return total >= 1e-6f ? total : 1;
}

static inline vn_vec3 vni_step_of(const vn_world *world, vni_ref ref) {
    return vni_step_at(world->dt, ref);
}

// vni_write while `logs_writes` is set, for at most so many lanes.
enum { VNI_MAX_WRITTEN_LANES = 8 };
bool vni_write_logged(vn_world *world, vni_ref ref, int lane, const void *cells, int count);

// How the spatial index and the index of names hear of a write.
void vni_index_note_write(vn_world *world, vni_ref ref, int lane, int count);
void vni_note_rename(vn_world *world, vni_ref ref, vn_name old);

static inline bool vni_spans_lane(int first, int count, int lane) {
    return lane >= first && lane < first + count;
}

// Writes lanes as they are given, with no check and nothing derived.
static inline bool vni_write(vn_world *world, vni_ref ref, int lane, const void *cells, int count) {
    bool renames = vni_spans_lane(lane, count, VNI_NAME);
    vn_name old_name = renames ? vni_lane(ref, VNI_NAME).u : 0;
    bool written = world->logs_writes ? vni_write_logged(world, ref, lane, cells, count)
                                      : vni_store_write(&world->store, ref, lane, cells, count);
    if (world->has_trees) vni_index_note_write(world, ref, lane, count);
    if (renames) vni_note_rename(world, ref, old_name);
    return vni_check_alloc(world, written);
}

#endif
