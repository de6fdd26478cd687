// Ageing: one clock moves on, and the entities that are too old or out of bounds die.
#include "sim/entity/death.h"
#include "sim/motion/bounds.h"
#include "sim/world.h"

#include <string.h>

static bool has_limit(const vni_table *table, int lane) {
    return !vni_lane_shared(table, lane) || table->shared.lanes[lane].i >= 0;
}

static void kill_flagged(vn_world *world, vni_table *table, uint32_t page, const uint8_t *flags,
                         vn_death_cause cause) {
    const uint8_t *end = flags + vni_page_rows(table, page);
    for (const uint8_t *at = flags; (at = memchr(at, 1, (size_t)(end - at))) != NULL; at++) {
        vni_ref ref = {table, (page << VNI_PAGE_SHIFT) + (uint32_t)(at - flags)};
        if (vni_row_lives(table, ref.row)) vni_defer_death(world, ref, cause);
    }
}

static void kill_expired(vn_world *world, vni_table *table, uint32_t page) {
    uint8_t flags[VNI_PAGE_ROWS] = {0};
    world->kernels->motion.flag_expired(flags, &vni_page(table, VNI_BORN, page)->u,
                                        &vni_page(table, VNI_LIFETIME, page)->i,
                                        &vni_page(table, VNI_MAX_AGE, page)->i,
                                        world->globals->age_clock, (int)vni_page_rows(table, page));
    kill_flagged(world, table, page, flags, VN_DEATH_AGE);
}

static void flag_out_of_bounds(const vn_world *world, const vni_table *table, uint32_t page,
                               const vn_box *bounds, uint8_t *flags, uint32_t first,
                               uint32_t count) {
    for (int axis = 0; bounds->mode == VN_BOUNDS_DESTROY && axis < 3; axis++) {
        vni_range range = vni_bounds_range(bounds, axis);
        if (range.period == 0) continue;
        world->kernels->motion.flag_outside(
            flags + first, vni_floats(table, VNI_POSITION + axis, page) + first, range, (int)count);
    }
}

// `common` is NULL where the bounds differ from row to row.
static void kill_out_of_bounds(vn_world *world, vni_table *table, uint32_t page,
                               const vn_box *common) {
    uint8_t flags[VNI_PAGE_ROWS] = {0};
    uint32_t rows = vni_page_rows(table, page);
    if (common) flag_out_of_bounds(world, table, page, common, flags, 0, rows);
    for (uint32_t row = 0; !common && row < rows; row++) {
        vn_box own = vni_bounds_of(world, (vni_ref){table, (page << VNI_PAGE_SHIFT) + row});
        flag_out_of_bounds(world, table, page, &own, flags, row, 1);
    }
    kill_flagged(world, table, page, flags, VN_DEATH_BOUNDS);
}

static void age_all(vn_world *world) {
    world->globals->age_clock++;
    for (uint32_t i = 0; i < world->store.tables.count; i++) {
        vni_table *table = world->store.tables.items[i];
        if (table->count == 0) continue;
        bool expires = has_limit(table, VNI_LIFETIME) || has_limit(table, VNI_MAX_AGE);
        vn_box bounds;
        bool common = vni_table_bounds(world, table, &bounds);
        bool dies_at_bounds =
            table->key.depth == 0 && (!common || bounds.mode == VN_BOUNDS_DESTROY);
        for (uint32_t page = 0; (expires || dies_at_bounds) && page < vni_table_pages(table);
             page++) {
            if (expires) kill_expired(world, table, page);
            if (dies_at_bounds) kill_out_of_bounds(world, table, page, common ? &bounds : NULL);
        }
    }
    vni_kill_pending(world);
}

const vni_feature vni_ageing_feature = {.timing = "ageing", .phases[VNI_PHASE_EXPIRE] = age_all};
