// Filling a world from outside, where nothing can be taken on trust.
#include "sim/state/load.h"

#include "base/exact.h"
#include "ecs/field.h"
#include "sim/entity/assign.h"
#include "sim/entity/deferred.h"
#include "sim/parts/hierarchy.h"
#include "sim/world.h"

void vni_load_begin(vn_world *world, uint32_t rules) {
    vni_set_rules(world, rules);
    vni_store *store = &world->store;
    for (uint32_t i = 0; i < store->tables.count; i++) {
        vni_table *table = store->tables.items[i];
        table->count = table->holes.count = 0;
        table->version++;
    }
    store->slots.count = store->living = 0;
    store->first_free = VNI_MISSING;
    world->events.count = world->dead_slots.count = world->pending_moves.count =
        world->finished_deaths = 0;
    world->out_of_memory = world->past_limit = false;
    world->epoch++;
}

vni_slot *vni_load_slots(vn_world *world, uint32_t count, uint32_t first_free,
                         uint64_t next_serial) {
    vni_store *store = &world->store;
    if (!VNI_RESERVE(&store->allocator, &store->slots, (size_t)count + 1)) return NULL;
    store->slots.count = count;
    store->first_free = first_free;
    store->next_serial = next_serial;
    return store->slots.items;
}

vni_ref vni_load_entity(vn_world *world, const vni_row *row, vni_component_set components) {
    vni_row root = *row;
    for (int lane = VNI_FIRST_DERIVED_LANE; lane < VNI_LANES; lane++) root.lanes[lane].u = 0;
    root.lanes[VNI_SLOT].u &= ~VNI_HOLE;
    root.lanes[VNI_TEAM] = root.lanes[VNI_OWN_TEAM];
    vni_table_key key = vni_table_key_of(&root, components);
    vni_table *table = vni_table_for(world, &key, &root);
    if (!table ||
        !vni_check_alloc(world, vni_table_append(table, vni_allocator_of(world), &root))) {
        return (vni_ref){0};
    }
    vni_ref ref = {table, table->count - 1};
    for (int i = 0; i < table->component_count; i++) {
        int id = table->component_ids[i];
        vni_value_reset(world->store.types[id], vni_component(ref, id));
    }
    return ref;
}

static bool is_vector(const vni_property *property) {
    vn_kind kind = property->type.fields->kind;
    return property->type.field_count == 1 && (kind == VN_KIND_VEC3 || kind == VN_KIND_ANGLES);
}

// Motion may carry a vector past what a setter takes, so for those it is enough to be finite.
static bool row_valid(vni_ref ref) {
    vni_row row;
    vni_table_read_row(ref.table, ref.row, &row);
    for (int i = 0; i < vni_property_count; i++) {
        const vni_property *property = &vni_properties[i];
        const vni_cell *cells = &row.lanes[property->lane];
        bool valid = is_vector(property)
                         ? isfinite(cells[0].f) && isfinite(cells[1].f) && isfinite(cells[2].f)
                         : vni_property_valid(property, cells);
        if (!valid) return false;
    }
    return true;
}

// Points the slots at the rows, and lists the entities by age.
static const char *claim_slots(vn_world *world, vni_keyed_list *by_age) {
    vni_store *store = &world->store;
    for (uint32_t slot = 0; slot < store->slots.count; slot++) {
        store->slots.items[slot].table_id = store->slots.items[slot].flags = 0;
        if (store->slots.items[slot].generation == 0) return "a slot has no generation";
    }
    for (uint32_t i = 0; i < store->tables.count; i++) {
        for (vni_ref ref = {store->tables.items[i], 0}; ref.row < ref.table->count; ref.row++) {
            uint32_t slot = vni_ref_slot(ref);
            if (slot >= store->slots.count || store->slots.items[slot].flags) {
                return "an entity's slot is missing or taken";
            }
            if (!row_valid(ref)) return "an entity has a number that is out of range";
            vni_slot *entry = &store->slots.items[slot];
            *entry = (vni_slot){entry->generation, ref.row, ref.table->id, VNI_SLOT_USED};
            vni_keyed entity = {vni_serial_at(ref.table, ref.row), slot};
            if (!VNI_PUSH(&store->allocator, by_age, entity)) return "out of memory";
        }
    }
    store->living = by_age->count;
    return vni_sort_list(by_age, &store->allocator) ? NULL : "out of memory";
}

static bool free_list_valid(const vni_store *store) {
    uint32_t length = 0;
    for (uint32_t slot = store->first_free; slot != VNI_MISSING;) {
        if (slot >= store->slots.count || store->slots.items[slot].flags) return false;
        if (++length > store->slots.count) return false;
        slot = store->slots.items[slot].row;
    }
    return true;
}

static const char *link_parts(vn_world *world, const vni_keyed_list *by_age) {
    for (uint32_t i = 0; i < by_age->count; i++) {
        uint64_t next = i + 1 < by_age->count ? by_age->items[i + 1].key : world->store.next_serial;
        if (by_age->items[i].key >= next) return "the order of spawning is broken";
        vni_ref ref = vni_ref_of(&world->store, (uint32_t)by_age->items[i].value);
        if (!vni_lane_entity(ref, VNI_PARENT)) continue;
        vni_ref parent = vni_parent_of(world, ref);
        if (!parent.table) return "a part's parent is missing";
        int depth = 0;
        for (vni_ref above = parent; above.table; above = vni_parent_of(world, above)) {
            if (++depth > VNI_MAX_DEPTH) return "a hierarchy is circular or too deep";
        }
        if (!vni_own_links(world, ref.table) || !vni_own_links(world, parent.table)) {
            return "out of memory";
        }
        vni_link_part(world, ref, parent);
    }
    for (uint32_t i = 0; i < by_age->count; i++) {
        vni_ref ref = vni_ref_of(&world->store, (uint32_t)by_age->items[i].value);
        if (vni_lane(ref, VNI_FIRST_PART_LINK).u && !vni_lane_entity(ref, VNI_PARENT)) {
            vni_derive_below(world, ref);
        }
    }
    return NULL;
}

const char *vni_load_finish(vn_world *world) {
    vni_store *store = &world->store;
    if (store->slots.count > VNI_MAX_SLOTS) return "it has more entities than the limit";
    if (store->next_serial > UINT64_MAX / 2) return "the order of spawning is broken";
    if (!vni_bounds_valid(&world->globals->bounds)) return "the world's bounds are out of range";
    if (!VNI_RESERVE(&store->allocator, &world->dead_slots, store->slots.count))
        return "out of memory";
    vni_keyed_list by_age = {0};
    const char *fault = claim_slots(world, &by_age);
    if (!fault && !free_list_valid(store)) fault = "the list of free slots is broken";
    if (!fault) fault = link_parts(world, &by_age);
    for (int i = 0; !fault && i < VNI_FEATURE_COUNT; i++) {
        if (vni_features[i]->loaded) fault = vni_features[i]->loaded(world);
    }
    vni_free(&store->allocator, by_age.items);
    if (fault) return fault;
    vni_flush_deferred(world);
    if (world->past_limit) return vn_result_text(VN_ERROR_LIMIT);
    return world->out_of_memory ? "out of memory" : NULL;
}
