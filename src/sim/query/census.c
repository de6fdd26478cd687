#include "sim/query/census.h"

bool vni_census_take(vn_world *world, vni_census *census) {
    const vni_store *store = &world->store;
    bool room = VNI_RESERVE(&store->allocator, &census->rows, store->tables.count);
    census->serial = store->next_serial;
    census->rows.count = room ? store->tables.count : 0;
    for (uint32_t t = 0; t < census->rows.count; t++) {
        census->rows.items[t] = store->tables.items[t]->count;
    }
    return room;
}

// Each spawn has one row, dead or alive, so counting them proves that none was missed.
bool vni_census_update(vn_world *world, vni_census *census, vni_newcomer_visit *visit) {
    const vni_store *store = &world->store;
    uint64_t missing = store->next_serial - census->serial;
    for (uint32_t t = 0; t < store->tables.count; t++) {
        vni_ref ref = {store->tables.items[t], t < census->rows.count ? census->rows.items[t] : 0};
        for (; ref.row < ref.table->count; ref.row++) {
            uint32_t slot = vni_lane(ref, VNI_SLOT).u;
            if (slot == VNI_VACATED || vni_serial_at(ref.table, ref.row) < census->serial) continue;
            missing--;
            if (slot < VNI_HOLE) visit(world, ref);
        }
    }
    if (missing) return false;
    vni_census_take(world, census);
    return true;
}
