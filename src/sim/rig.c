#include "sim/rig.h"

bool vni_lay_out_rigs(vn_world *world) {
    const vn_allocator *allocator = vni_allocator_of(world);
    world->rigs.count = 0;
    uint32_t tables = world->store.tables.count;
    if (!vni_fed(world, VNI_RESERVE(allocator, &world->first_rigs, tables))) return false;
    uint32_t rigs = 0;
    for (uint32_t i = 0; i < tables; i++) {
        const vni_table *table = world->store.tables.items[i];
        bool rigged = table->key.roles & VNI_ROLE_PARENT ||
                      (table->key.depth == 0 && vni_table_has(table, VNI_THRUSTER));
        world->first_rigs.items[i] = rigged ? rigs : VNI_MISSING;
        if (rigged) rigs += table->count;
    }
    if (vni_fed(world, VNI_RESERVE(allocator, &world->rigs, rigs))) world->rigs.count = rigs;
    return world->rigs.count > 0;
}
