#include "sim/state/validate.h"

#include "sim/entity/deferred.h"
#include "sim/parts/hierarchy.h"
#include "sim/world.h"

#include <string.h>

#ifdef NDEBUG

void vni_validate_world(const vn_world *world) { (void)world; }

#else

static void validate_hierarchy(const vn_world *world, vni_ref ref) {
    vni_ref parent = vni_parent_of(world, ref);
    vn_name team = vni_lane(ref, VNI_OWN_TEAM).u;
    if (!parent.table) {
        VNI_ASSERT(!vni_lane_entity(ref, VNI_PARENT) && !vni_lane(ref, VNI_ROOT_LINK).u);
        VNI_ASSERT(vni_lane(ref, VNI_DEPTH).u == 0 && vni_lane(ref, VNI_TEAM).u == team);
        return;
    }
    VNI_ASSERT(vni_lane(parent, VNI_FIRST_PART_LINK).u);
    VNI_ASSERT(vni_lane(ref, VNI_DEPTH).u == vni_lane(parent, VNI_DEPTH).u + 1);
    VNI_ASSERT(vni_lane(ref, VNI_TEAM).u == (team ? team : vni_lane(parent, VNI_TEAM).u));
    VNI_ASSERT(vni_lane(ref, VNI_ROOT_LINK).u == vni_ref_slot(vni_root_of(world, parent)) + 1);
}

static void validate_entity(const vn_world *world, vni_ref ref) {
    const vni_store *store = &world->store;
    VNI_ASSERT(vni_row_lives(ref.table, ref.row) && vni_ref_slot(ref) < store->slots.count);
    const vni_slot *slot = &store->slots.items[vni_ref_slot(ref)];
    VNI_ASSERT(slot->flags == VNI_SLOT_USED);
    VNI_ASSERT(slot->table_id == ref.table->id && slot->row == ref.row);
    VNI_ASSERT(vni_serial_at(ref.table, ref.row) < store->next_serial);
    vni_row row;
    vni_table_read_row(ref.table, ref.row, &row);
    vni_table_key key = vni_table_key_of(&row, ref.table->key.components);
    VNI_ASSERT(memcmp(&key, &ref.table->key, sizeof key) == 0);
    validate_hierarchy(world, ref);
}

void vni_validate_world(const vn_world *world) {
    // So that checking a large world does not take many times as long as its tick.
    enum { ROWS_A_TABLE = 64 };
    if (world->pending_moves.count || world->out_of_memory || world->past_limit) return;
    VNI_ASSERT(!world->dead_slots.count && !world->pending_deaths.count &&
               !world->death_spawns.count);
    uint32_t rows = 0;
    for (uint32_t i = 0; i < world->store.tables.count; i++) {
        vni_table *table = world->store.tables.items[i];
        VNI_ASSERT(table->index == i && table->holes.count == 0);
        VNI_ASSERT(table->count > 0 || world->store.keeps_tables);
        VNI_ASSERT(world->store.table_by_id.items[table->id] == table);
        rows += table->count;
        uint32_t stride = table->count / ROWS_A_TABLE + 1;
        for (uint32_t row = world->globals->tick % stride; row < table->count; row += stride) {
            validate_entity(world, (vni_ref){table, row});
        }
    }
    VNI_ASSERT(rows == world->store.living);
}

#endif
