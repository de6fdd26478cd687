// What the layers above the simulation may use of a world, beyond the public API.
// `struct vn_world` itself is known only within src/sim.
#ifndef VNI_INSPECT_H
#define VNI_INSPECT_H

#include "content/content.h"
#include "content/keys/properties.h"
#include "ecs/field.h"
#include "ecs/store.h"
#include "sim/features.h"

#include <vernier/event.h>
#include <vernier/world.h>

enum { VNI_MAX_DEPTH = 1000 }; // of a part below its root

// The bits of a table key's `roles`.
enum {
    VNI_ROLE_BODY = 1,
    VNI_ROLE_ATTACK = 2,
    VNI_ROLE_DEFENSE = 4,
    VNI_ROLE_PARENT = 8,
    VNI_ROLE_COLLIDER = 16, // always with VNI_ROLE_BODY
};

// A world begins with its store, so that a loop over entities reaches it without a call.
static inline const vni_store *vni_store_of(const vn_world *world) {
    return (const vni_store *)world;
}

static inline const vn_allocator *vni_allocator_of(const vn_world *world) {
    return &vni_store_of(world)->allocator;
}

const vn_content *vni_content_of(const vn_world *world); // never NULL
const vn_log *vni_log_of(const vn_world *world);
void *vni_game_state(const vn_world *world); // of the content's `types.state`, or NULL

// Whether a world was made with a stage, a profile or players, which a replay must then carry.
bool vni_has_own_start(const vn_world *world);

// Whether the hash and saves tell a component's -0 from 0.
vni_zero_sign vni_zero_sign_of(const vn_world *world);

// Finishes deaths, applies deferred table moves, frees dead slots and compacts the tables. It ends
// each tick, starts each snapshot and save, and changes no hash.
void vni_flush_deferred(vn_world *world);

// For a replay's start. `rules` is from 1 to VN_RULES_VERSION.
void vni_set_rules(vn_world *world, uint32_t rules);

// An event as a game is shown it, with no -0.
vn_event vni_canonical_event(const vn_world *world, const vn_event *event);
void vni_clear_events(vn_world *world);

bool vni_is_ticking(const vn_world *world);
bool vni_is_past_limit(const vn_world *world); // in this tick, or since the last one

// Grows at each restore, load and reload, which void all that was derived from the world.
uint64_t vni_epoch(const vn_world *world);

// Whether some entities wait to change tables. Until they have, a table's key may not fit its rows.
bool vni_has_pending_moves(const vn_world *world);

// Since the world began.
typedef struct vni_totals {
    uint64_t hits, deaths;
} vni_totals;

vni_totals vni_totals_of(const vn_world *world);

// An event with what the view needs to show it after its entities are gone.
typedef struct vni_event {
    vn_event event;
    vn_name look, other_look; // prefab ids
    vn_vec3 velocity;         // these two are those of event.entity
    float heading;
    bool violent; // a death that has an effect and a sound
} vni_event;

typedef struct vni_events {
    const vni_event *items;
    uint32_t count;
} vni_events;

// The last tick's events, of all types. The list lasts until the world changes.
vni_events vni_events_of(const vn_world *world);

// An entity's age is this clock less its VNI_BORN, so ageing writes to no entity.
uint32_t vni_age_clock(const vn_world *world);

static inline int32_t vni_age_at(uint32_t age_clock, vni_ref ref) {
    return (int32_t)(age_clock - vni_lane(ref, VNI_BORN).u);
}

// The ticks since an entity's animation began. Its prefab's own began with the entity.
static inline int32_t vni_animation_age(uint32_t age_clock, vni_ref ref) {
    uint32_t start = vni_lane(ref, VNI_ANIMATION).u ? vni_lane(ref, VNI_ANIMATION_START).u : 0;
    return vni_age_at(age_clock - start, ref);
}

// A step is how far a body moved in the last tick, jumps and wraps left out. Mostly it is
// velocity * dt. A table in which it can be anything else (parts, bodies at bounds or walls) keeps
// it in VNI_STEP, as the difference from velocity * dt, which the next motion clears.
static inline vn_vec3 vni_step_at(float dt, vni_ref ref) {
    return vn_plus(vn_times(vni_lanes3(ref, VNI_VELOCITY), dt), vni_lanes3(ref, VNI_STEP));
}

// The radius of the sphere around a body's position that holds it; negative if it is no body.
static inline float vni_reach(float radius, float extent) {
    return extent > 0 ? extent + (radius > 0 ? radius : 0) : radius;
}

static inline float vni_reach_of(vni_ref ref) {
    return vni_reach(vni_lane(ref, VNI_RADIUS).f, vni_lane(ref, VNI_EXTENT).f);
}

static inline vn_entity vni_entity_of(const vn_world *world, vni_ref ref) {
    return vni_handle(vni_store_of(world), vni_ref_slot(ref));
}

static inline vni_ref vni_root_of(const vn_world *world, vni_ref ref) {
    uint32_t link = vni_lane(ref, VNI_ROOT_LINK).u;
    return link ? vni_ref_of(vni_store_of(world), link - 1) : ref;
}

// The id of the prefab whose styles an entity shows.
static inline vn_name vni_look_of(vni_ref ref) {
    vn_name look = vni_lane(ref, VNI_LOOK).u;
    return look ? look : vni_lane(ref, VNI_DEFINITION).u;
}

#endif
