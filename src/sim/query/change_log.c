#include "sim/query/change_log.h"

#include "sim/entity/reflect.h"
#include "sim/parts/hierarchy.h"
#include "sim/query/index.h"
#include "sim/query/loop.h"
#include "sim/world.h"

#include <string.h>

// The ways in which an entity can change. The last three come with a number: which one.
typedef enum change { MOVED = 1, TEAM, COMPONENT, PROPERTY, NEW_ANCESTOR } change;

typedef struct watched {
    vni_component_set components;
    bool lanes[VNI_LANES];
    bool any, moves, ancestors;
} watched;

struct vni_change_log {
    watched watched;
    uint64_t ends;        // how often all watches have been ended
    uint32_t clock;       // goes on by one as each watch begins
    uint32_t last_change; // a time
    vni_map times;        // of each entity's last change of each kind
    VNI_ARRAY(vni_move) moves;
};

static uint64_t key_of(uint32_t slot, change kind, uint32_t which) {
    _Static_assert(VNI_MAX_SLOTS <= 1 << 28, "a key holds two slots and a kind");
    return (uint64_t)kind << 56 | (uint64_t)which << 28 | slot;
}

// 0 if it never has.
static uint32_t time_of(const vn_world *world, uint32_t slot, change kind, uint32_t which) {
    uint32_t time = vni_map_get(&world->change_log->times, key_of(slot, kind, which));
    return time == VNI_MISSING ? 0 : time;
}

static void log_change(vn_world *world, vni_ref ref, change kind, uint32_t which) {
    struct vni_change_log *log = world->change_log;
    VNI_ASSERT(log->clock > 0);
    uint64_t key = key_of(vni_ref_slot(ref), kind, which);
    vni_check_alloc(world, vni_map_put(&log->times, vni_allocator_of(world), key, log->clock));
    log->last_change = log->clock;
}

void vni_end_watches(vn_world *world) {
    struct vni_change_log *log = world->change_log;
    if (!log->watched.any) return;
    log->watched = (watched){0};
    log->moves.count = 0;
    log->ends++;
    world->logs_writes = false;
    // Old times do no harm, so they stay until there are enough to be worth clearing.
    if (log->times.count > log->times.capacity / 8 || log->clock > INT32_MAX) {
        vni_map_clear(&log->times);
        log->clock = log->last_change = 0;
    }
}

static uint64_t period_of(const vn_world *world) { return world->epoch + world->change_log->ends; }

bool vni_watch_has_ended(const vn_world *world, const vni_watch *watch) {
    return watch->since && watch->period != period_of(world);
}

// The log is a cache, and no part of what a const world promises to keep.
vni_watch vni_watch_begin(const vn_world *reader, const vni_filter *filter, bool moves) {
    vn_world *world = (vn_world *)reader;
    struct vni_change_log *log = world->change_log;
    if (log->clock == VNI_MISSING - 1) vni_end_watches(world);
    watched *now = &log->watched;
    now->any = true;
    now->moves |= moves;
    now->ancestors |= filter->part_of != VN_NONE;
    now->components = vni_components_union(now->components, filter->with);
    now->components = vni_components_union(now->components, filter->without);
    now->lanes[VNI_TEAM] |= filter->team != 0;
    for (uint32_t i = 0; i < filter->term_count; i++) {
        const vni_property *property = &vni_properties[filter->terms[i].index];
        memset(now->lanes + property->lane, true, (size_t)vni_lane_count(property));
    }
    world->logs_writes |= filter->team || filter->term_count;
    return (vni_watch){period_of(world), ++log->clock, log->moves.count};
}

bool vni_matched_throughout(const vn_world *world, const vni_watch *watch, const vni_filter *filter,
                            uint32_t slot) {
    uint32_t since = watch->since;
    if (!since || world->change_log->last_change < since) return true;
    if (filter->team && time_of(world, slot, TEAM, 0) >= since) return false;
    if (filter->part_of &&
        time_of(world, slot, NEW_ANCESTOR, vni_slot_of(filter->part_of)) >= since)
        return false;
    for (uint32_t i = 0; i < filter->term_count; i++) {
        if (time_of(world, slot, PROPERTY, filter->terms[i].index) >= since) return false;
    }
    vni_component_set asked = vni_components_union(filter->with, filter->without);
    for (int id; (id = vni_components_pop(&asked)) >= 0;) {
        if (time_of(world, slot, COMPONENT, (uint32_t)id) >= since) return false;
    }
    return true;
}

bool vni_has_moved(const vn_world *world, const vni_watch *watch, uint32_t slot) {
    return world->change_log->last_change >= watch->since &&
           time_of(world, slot, MOVED, 0) >= watch->since;
}

const vni_move *vni_next_moved(const vn_world *world, vni_watch *watch) {
    while (watch->next_move < world->change_log->moves.count) {
        const vni_move *move = &world->change_log->moves.items[watch->next_move++];
        if (move->previous < watch->since) return move;
    }
    return NULL;
}

void vni_log_move(vn_world *world, uint32_t slot, vni_ref from) {
    vni_ref to = vni_ref_of(&world->store, slot);
    struct vni_change_log *log = world->change_log;
    if (from.table == to.table) return;
    vni_index_note(world, slot);
    vni_lists_note_move(world, from.table, to.table);
    if (!log->watched.any) return;
    vni_component_set asked = log->watched.components;
    for (int id; (id = vni_components_pop(&asked)) >= 0;) {
        if (vni_table_has(from.table, id) != vni_table_has(to.table, id)) {
            log_change(world, to, COMPONENT, (uint32_t)id);
        }
    }
    if (!log->watched.moves) return;
    vni_move move = {vni_entity_of(world, to), from.table->index, from.row,
                     time_of(world, slot, MOVED, 0)};
    vni_check_alloc(world, VNI_PUSH(vni_allocator_of(world), &log->moves, move));
    log_change(world, to, MOVED, 0);
}

void vni_log_attach(vn_world *world, vni_ref part, vni_ref parent) {
    if (!world->change_log->watched.ancestors) return;
    for (vni_ref above = parent;
         above.table && !vni_is_below(world, part, vni_entity_of(world, above));
         above = vni_parent_of(world, above)) {
        log_change(world, part, NEW_ANCESTOR, vni_ref_slot(above));
        VNI_EACH_BELOW(world, below, part)
            log_change(world, below, NEW_ANCESTOR, vni_ref_slot(above));
    }
}

bool vni_write_logged(vn_world *world, vni_ref ref, int lane, const void *cells, int count) {
    const bool *lanes = world->change_log->watched.lanes;
    struct {
        int index;
        bool had;
    } touched[VNI_MAX_WRITTEN_LANES];
    VNI_ASSERT(count <= VNI_MAX_WRITTEN_LANES);
    int touched_count = 0;
    for (int at = lane; at < lane + count && at < VNI_FIRST_DERIVED_LANE; at++) {
        if (!lanes[at]) continue;
        int index = (int)(vni_property_at(at) - vni_properties);
        touched[touched_count].index = index;
        touched[touched_count++].had = vni_has(ref, index);
    }
    vn_name team = vni_lane(ref, VNI_TEAM).u;
    if (!vni_store_write(&world->store, ref, lane, cells, count)) return false;
    if (lanes[VNI_TEAM] && vni_lane(ref, VNI_TEAM).u != team) log_change(world, ref, TEAM, 0);
    for (int i = 0; i < touched_count; i++) {
        if (vni_has(ref, touched[i].index) == touched[i].had) continue;
        log_change(world, ref, PROPERTY, (uint32_t)touched[i].index);
    }
    return true;
}

static void free_log(vn_world *world) {
    vni_map_free(&world->change_log->times, vni_allocator_of(world));
    vni_free(vni_allocator_of(world), world->change_log->moves.items);
}

const vni_feature vni_change_log_feature = {.data_size = sizeof(struct vni_change_log),
                                            .free = free_log};
