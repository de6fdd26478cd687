// To sort a whole table would stall a frame. So a tick sorts at most one *slice* of it, every
// eighth block of rows, among those same rows. Each slice is a fair sample of the bodies, so once
// all are sorted, rows that are close hold bodies that are close.
#include "sim/motion/place_order.h"

#include "base/exact.h"
#include "ecs/reorder.h"
#include "sim/world.h"

enum { BLOCK_ROWS = 16, SLICES = 8, TICKS_A_SLICE = 2, SAMPLES = 32, ROWS_IN_REACH = 1024 };

struct vni_place_order {
    VNI_ARRAY(uint32_t) memory;
};

typedef struct slice {
    vni_table *table;
    uint32_t index, count;
    int lane;          // of the axis to sort along
    float low, extent; // of nearly all its bodies along that axis
} slice;

static uint32_t row_of(const slice *s, uint32_t i) {
    return (i / BLOCK_ROWS * SLICES + s->index) * BLOCK_ROWS + i % BLOCK_ROWS;
}

static uint32_t count_rows(const vni_table *table, uint32_t index) {
    uint32_t left = table->count % (SLICES * BLOCK_ROWS), before = index * BLOCK_ROWS;
    left = left > before ? left - before : 0;
    return table->count / (SLICES * BLOCK_ROWS) * BLOCK_ROWS +
           (left < BLOCK_ROWS ? left : BLOCK_ROWS);
}

// The first row of a block.
static uint32_t sample_row(const slice *s, uint32_t sample) {
    return row_of(s, (2 * sample + 1) * (s->count / BLOCK_ROWS) / (2 * SAMPLES) * BLOCK_ROWS);
}

// Grids have z as their slowest axis, and then y. So the last is best, unless it is short.
static void choose_axis(slice *s) {
    for (int lane = VNI_POSITION; lane < VNI_POSITION + 3; lane++) {
        if (vni_lane_shared(s->table, lane)) continue;
        float low[2] = {INFINITY, INFINITY}, high[2] = {-INFINITY, -INFINITY};
        for (uint32_t i = 0; i < SAMPLES; i++) {
            float at = vni_cell_at(s->table, lane, sample_row(s, i)).f;
            low[1] = vni_min(vni_max(low[0], at), low[1]);
            low[0] = vni_min(at, low[0]);
            high[1] = vni_max(vni_min(high[0], at), high[1]);
            high[0] = vni_max(at, high[0]);
        }
        float extent = high[1] - low[1];
        if (!(4 * extent > s->extent)) continue;
        *s = (slice){s->table, s->index, s->count, lane, low[1] - extent / 2, 2 * extent};
    }
}

// Whether many rows have drifted from the next by more than the cache can bridge.
static bool is_disordered(const slice *s) {
    float share = vni_min(vni_max(ROWS_IN_REACH / (float)s->table->count, 1.0f / 128), 1.0f / 16);
    int far = 0;
    for (uint32_t i = 0; i < SAMPLES; i++) {
        uint32_t row = sample_row(s, i);
        float gap =
            vni_cell_at(s->table, s->lane, row).f - vni_cell_at(s->table, s->lane, row + 1).f;
        far += fabsf(gap) > share * s->extent / 2;
    }
    return far > SAMPLES / 3;
}

static void sort_slice(vn_world *world, const slice *s) {
    const uint32_t count = s->count, buckets = count / 2;
    size_t words = (size_t)count * (2 + VNI_REORDER_BYTES / sizeof(uint32_t));
    if (!VNI_RESERVE(vni_allocator_of(world), &world->place_order->memory, words)) return;
    uint32_t *from = world->place_order->memory.items, *to = from + count, *scratch = to + count;
    uint32_t *keys = scratch, *starts = memset(keys + count, 0, (buckets + 1) * sizeof *starts);
    const float per_bucket = (float)buckets / s->extent;
    for (uint32_t i = 0; i < count; i++) {
        to[i] = row_of(s, i);
        float place = (vni_cell_at(s->table, s->lane, to[i]).f - s->low) * per_bucket;
        keys[i] = (uint32_t)(int32_t)vni_min(vni_max(place, 0), (float)buckets);
        starts[keys[i]]++;
    }
    for (uint32_t i = 0, sum = 0; i <= buckets; i++) starts[i] = sum += starts[i];
    for (uint32_t i = count; i-- > 0;) from[--starts[keys[i]]] = to[i];
    vni_store_reorder(&world->store, s->table, from, to, count, scratch);
}

void vni_order_by_place(vn_world *world) {
    if (world->globals->tick % TICKS_A_SLICE) return;
    uint32_t index = world->globals->tick / TICKS_A_SLICE % SLICES;
    for (uint32_t i = 0; i < world->store.tables.count; i++) {
        vni_table *table = world->store.tables.items[i];
        if (table->count < VNI_FEWEST_ORDERED_ROWS || !(table->key.roles & VNI_ROLE_BODY) ||
            table->key.depth > 0) {
            continue;
        }
        slice s = {table, index, count_rows(table, index)};
        choose_axis(&s);
        if (s.extent > 0 && is_disordered(&s)) sort_slice(world, &s);
    }
}

static void free_place_order(vn_world *world) {
    vni_free(vni_allocator_of(world), world->place_order->memory.items);
}

const vni_feature vni_place_order_feature = {.data_size = sizeof(struct vni_place_order),
                                             .free = free_place_order};
