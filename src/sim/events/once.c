#include "sim/events/once.h"

#include "base/assert.h"
#include "base/exact.h"
#include "base/hash.h"
#include "sim/events/taken_back.h"
#include "sim/time/time.h"

#include <vernier/entity.h>

enum { MOST_DRIFT = VNI_ONCE_TICKS / 2 };
static const float drift_seconds = 0.2f; // by which a corrected input may move an event

typedef enum topic { EVENTS, SPAWNS, TOPICS } topic;

typedef struct history {
    bool used;
    uint32_t tick;
    uint64_t next_serial;        // after its latest run
    vni_once_keys given[TOPICS]; // in that run, or before it and claimed by it
    vni_taken_back taken_back[TOPICS];
} history;

typedef struct candidate {
    vni_once_key key;
    uint32_t event_index;
    vn_name look;
    vn_vec3 velocity;
} candidate;

struct vn_once {
    vn_allocator allocator;
    uint32_t newest;
    uint32_t given_until[TOPICS], taken_until[TOPICS]; // no tick from these on has such keys
    history ticks[VNI_ONCE_TICKS];
    VNI_ARRAY(candidate) candidates; // of the loop in progress
};

vn_once *vn_once_create(const vn_allocator *allocator) {
    vn_once *once = vni_alloc_zeroed(allocator, 1, sizeof *once);
    if (once && allocator) once->allocator = *allocator;
    return once;
}

void vn_once_free(vn_once *once) {
    if (!once) return;
    vn_allocator allocator = once->allocator;
    for (history *tick = once->ticks; tick < once->ticks + VNI_ONCE_TICKS; tick++) {
        for (topic of = 0; of < TOPICS; of++) {
            vni_free(&allocator, tick->given[of].items);
            vni_free(&allocator, tick->taken_back[of].keys.items);
        }
    }
    vni_free(&allocator, once->candidates.items);
    vni_free(&allocator, once);
}

// Forgets the ticks from one on, and all that was taken back.
static void forget_from(vn_once *once, uint32_t first) {
    for (history *tick = once->ticks; tick < once->ticks + VNI_ONCE_TICKS; tick++) {
        tick->used &= tick->tick < first;
        for (topic of = 0; of < TOPICS; of++) tick->taken_back[of].unclaimed = 0;
    }
    for (topic of = 0; of < TOPICS; of++) {
        once->given_until[of] = first;
        once->taken_until[of] = 0;
    }
}

void vn_once_forget(vn_once *once) {
    once->newest = 0;
    forget_from(once, 0);
}

// NULL if that tick is not remembered.
static history *history_of(vn_once *once, uint32_t count) {
    history *tick = &once->ticks[count % VNI_ONCE_TICKS];
    return tick->used && tick->tick == count ? tick : NULL;
}

// NULL if the world's tick is too old to be remembered.
static history *current_history(vn_once *once, const vn_world *world) {
    uint32_t now = vn_tick_count(world);
    if (now > once->newest) once->newest = now;
    if (once->newest - now >= VNI_ONCE_TICKS) return NULL;
    history *tick = &once->ticks[now % VNI_ONCE_TICKS];
    for (topic of = 0; of < TOPICS && !history_of(once, now); of++)
        tick->given[of].count = tick->taken_back[of].unclaimed = 0;
    tick->used = true;
    tick->tick = now;
    tick->next_serial = vni_store_of(world)->next_serial;
    return tick;
}

void vni_once_rewind(vn_once *once, const vn_world *world) {
    once->newest = vn_tick_count(world);
    forget_from(once, once->newest + 1);
    current_history(once, world); // so that the next tick knows which entities are not new
}

// A tick that runs again voids all that came of it and of those after it.
static void take_back_from(vn_once *once, topic of, uint32_t first) {
    for (uint32_t count = first; count < once->given_until[of]; count++) {
        history *tick = history_of(once, count);
        if (!tick || !tick->given[of].count) continue;
        vni_take_back(&tick->taken_back[of], &once->allocator, &tick->given[of]);
        tick->given[of].count = 0;
        if (count >= once->taken_until[of]) once->taken_until[of] = count + 1;
    }
    once->given_until[of] = first + 1;
}

// The ways in which an event can be one that was taken back, the surest first.
typedef struct likeness {
    enum { SAME_PLACE, NEARBY, ANYWHERE } place;
    bool same_entity, same_tick;
} likeness;

static const likeness likenesses[] = {
    {SAME_PLACE, true, true}, {SAME_PLACE, false, true}, {ANYWHERE, true, true},
    {NEARBY, false, false},   {ANYWHERE, true, false},   {ANYWHERE, false, true},
};

static float radius_of(const vni_prefab *prefab, const vn_type *radius) {
    const float *value = prefab ? vni_prefab_value(prefab, radius) : NULL;
    return value ? *value : 0;
}

// What a loop needs to know to look for like events.
typedef struct search {
    const vn_world *world;
    const vn_type *radius;
    float largest_radius; // stands in for the size of what has none, such as a cue
    struct nearby_tick {
        vni_taken_back *keys;
        uint32_t apart;
    } ticks[2 * MOST_DRIFT + 1]; // those with keys to claim, the nearest first
    uint32_t tick_count;
} search;

static void add_tick(search *near, history *tick, topic of, uint32_t apart) {
    if (tick && tick->taken_back[of].unclaimed)
        near->ticks[near->tick_count++] = (struct nearby_tick){&tick->taken_back[of], apart};
}

// False if there is nothing to find.
static bool start_search(search *near, vn_once *once, const vn_world *world, topic of) {
    uint32_t now = vn_tick_count(world);
    uint32_t drift = (uint32_t)vni_min((float)vn_ticks(world, drift_seconds), MOST_DRIFT);
    *near = (search){world, vn_builtin("radius")};
    for (uint32_t apart = 0; apart <= drift; apart++) {
        add_tick(near, history_of(once, now - apart), of, apart);
        if (apart) add_tick(near, history_of(once, now + apart), of, apart);
    }
    const vn_content *content = vni_content_of(world);
    for (uint32_t i = 0; near->tick_count && i < content->prefab_count; i++) {
        near->largest_radius =
            vni_max(near->largest_radius, radius_of(&content->prefabs[i], near->radius));
    }
    return near->tick_count > 0;
}

static float size_of(const search *near, vn_name look) {
    float radius = radius_of(vni_content_prefab(vni_content_of(near->world), look), near->radius);
    if (!(radius > 0)) radius = near->largest_radius;
    return radius > 0 ? 2 * radius : 1;
}

// Nearby is within its own size, and what it travels in the time between.
static bool claim_like(const search *near, const candidate *next, likeness like) {
    if (like.same_entity && !next->key.entity) return false;
    float reach = like.place == SAME_PLACE ? 0 : INFINITY;
    float size = like.place == NEARBY ? size_of(near, next->look) : 0;
    float step = like.place == NEARBY ? vn_length(next->velocity) * vn_dt(near->world) : 0;
    for (uint32_t i = 0; i < near->tick_count && !(like.same_tick && near->ticks[i].apart); i++) {
        if (like.place == NEARBY) reach = size + step * (float)(near->ticks[i].apart + 1);
        if (vni_claim(near->ticks[i].keys, &next->key, reach, like.same_entity)) return true;
    }
    return false;
}

static void drop_repeats(vn_once *once, const vn_world *world, topic of) {
    search near;
    if (!start_search(&near, once, world, of)) return;
    for (size_t way = 0; way < VNI_COUNT_OF(likenesses); way++) {
        uint32_t kept = 0;
        for (uint32_t i = 0; i < once->candidates.count; i++) {
            const candidate *next = &once->candidates.items[i];
            if (!claim_like(&near, next, likenesses[way])) once->candidates.items[kept++] = *next;
        }
        once->candidates.count = kept;
    }
}

// Remembers the candidates, and leaves those that are new. If memory runs out, none is.
static void keep_new(vn_once *once, const vn_world *world, history *tick, topic of) {
    VNI_ASSERT(tick->used && tick->tick <= once->newest);
    take_back_from(once, of, tick->tick);
    vni_once_keys *given = &tick->given[of];
    if (!VNI_RESERVE(&once->allocator, given, once->candidates.count)) once->candidates.count = 0;
    for (uint32_t i = 0; i < once->candidates.count; i++)
        given->items[i] = once->candidates.items[i].key;
    given->count = once->candidates.count;
    uint32_t until = once->taken_until[of];
    if (given->count && until && tick->tick < until + MOST_DRIFT) drop_repeats(once, world, of);
}

// A body explodes alike whoever has struck it, but one that ages away does not explode.
static uint64_t kind_of(const vni_event *full) {
    const vn_event *event = &full->event;
    uint64_t kind = vni_hash_word((uint64_t)event->type << 32 | event->label, 0);
    if (event->type != VN_EVENT_DEATH)
        return vni_hash_word(kind, (uint64_t)event->other_label << 32 | (uint32_t)event->player);
    return vni_hash_word(kind, full->violent ? VN_DEATH_DAMAGE : event->cause);
}

static void find_new_events(vn_once *once, const vn_world *world) {
    vni_events events = vni_events_of(world);
    history *tick = current_history(once, world);
    once->candidates.count = 0;
    if (!tick || !VNI_RESERVE(&once->allocator, &once->candidates, events.count)) return;
    for (uint32_t i = 0; i < events.count; i++) {
        const vni_event *next = &events.items[i];
        vni_once_key key = {kind_of(next), next->event.entity, next->event.position};
        once->candidates.items[i] = (candidate){key, i, next->look, next->velocity};
    }
    once->candidates.count = events.count;
    keep_new(once, world, tick, EVENTS);
}

const vni_event *vni_once_next_event(vn_once *once, const vn_world *world, int *index) {
    if (*index == 0) find_new_events(once, world);
    if ((uint32_t)*index >= once->candidates.count) return NULL;
    vni_events events = vni_events_of(world);
    uint32_t at = once->candidates.items[(*index)++].event_index;
    return at < events.count ? &events.items[at] : NULL;
}

bool vn_once_next(vn_once *once, const vn_world *world, int *index, vn_event *event) {
    const vni_event *next = vni_once_next_event(once, world, index);
    if (next) *event = vni_canonical_event(world, &next->event);
    return next != NULL;
}

// Entities below this serial were there after the tick before. 0 if that tick was not seen.
static uint64_t first_new_serial(vn_once *once, uint32_t tick) {
    const history *before = history_of(once, tick - 1);
    return before ? before->next_serial : 0;
}

static void find_new_spawns(vn_once *once, const vn_world *world, vni_look_filter filter) {
    history *tick = current_history(once, world);
    once->candidates.count = 0;
    // Nothing has aged since, so the young ones would all seem new again.
    if (!tick || (vni_pace_of(world) != VNI_PACE_MOVING && !first_new_serial(once, tick->tick)))
        return;
    const vni_store *store = vni_store_of(world);
    uint64_t first_serial = first_new_serial(once, tick->tick);
    uint32_t age_clock = vni_age_clock(world);
    for (uint32_t i = 0; i < store->tables.count && first_serial != store->next_serial; i++) {
        vni_ref ref = {store->tables.items[i], 0};
        if (ref.table->count == 0) continue;
        bool one_look =
            vni_lane_shared(ref.table, VNI_LOOK) && vni_lane_shared(ref.table, VNI_DEFINITION);
        if (one_look && !filter.accepts(filter.user, vni_look_of(ref))) continue;
        for (; ref.row < ref.table->count; ref.row++) {
            if (vni_age_at(age_clock, ref) > 1 || !vni_row_lives(ref.table, ref.row) ||
                vni_serial_at(ref.table, ref.row) < first_serial ||
                !filter.accepts(filter.user, vni_look_of(ref)))
                continue;
            candidate spawn = {
                {vni_look_of(ref), vni_entity_of(world, ref), vni_lanes3(ref, VNI_POSITION)},
                .look = vni_look_of(ref),
                .velocity = vni_lanes3(vni_root_of(world, ref), VNI_VELOCITY)};
            (void)VNI_PUSH(&once->allocator, &once->candidates, spawn);
        }
    }
    keep_new(once, world, tick, SPAWNS);
}

vni_ref vni_once_next_spawn(vn_once *once, const vn_world *world, vni_look_filter filter,
                            int *index) {
    if (*index == 0) find_new_spawns(once, world, filter);
    if ((uint32_t)*index >= once->candidates.count) return (vni_ref){0};
    return vni_living(vni_store_of(world), once->candidates.items[(*index)++].key.entity);
}
