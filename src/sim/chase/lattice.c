#include "sim/chase/lattice.h"

#include "sim/motion/seam.h"

// A world that wraps gets nodes all the way round, unless it is more than twice its walls and this.
enum { SPARE_CELLS = 256 };
// No flow has a longer line, and a chaser's own is at most half a lap.
enum { LONGEST_LINE = 2 * VN_MAX_CELLS };

int32_t vni_block_for(float radius, float cell) {
    int32_t block = vni_floor_int(2 * radius / cell - 1e-4f) + 1;
    return block < 1 ? 1 : block > VNI_MAX_BLOCK ? VNI_MAX_BLOCK : block;
}

// `low` and `high` are the bounds, in cells from the grid's origin.
static vni_lattice_axis axis_of(int32_t cells, int32_t block, int32_t mode, float low, float high) {
    vni_lattice_axis axis = {.block = block, .first = -block};
    int32_t last = cells;
    if (high > low && mode == VN_BOUNDS_WRAP) {
        int32_t period = vni_floor_int(high - low + 0.5f);
        axis.wraps = period > 0 && period <= 2 * cells + SPARE_CELLS;
        if (axis.wraps) {
            axis.first = vni_floor_int(low + 0.5f);
            last = axis.first + period - 1;
        }
    } else if (high > low && mode != VN_BOUNDS_NONE && mode != VN_BOUNDS_INHERIT) {
        int32_t first_within = -vni_floor_int((float)block / 2 - low);
        int32_t last_within = vni_floor_int(high - (float)block / 2);
        if (first_within > axis.first) axis.first = first_within;
        if (last_within < last) last = last_within;
    }
    axis.count = last >= axis.first ? last - axis.first + 1 : 0;
    return axis;
}

void vni_lattice_axes(const vn_grid *grid, const vn_box *bounds, const int32_t block[2],
                      vni_lattice_axis axes[2]) {
    vni_seam seam = vni_seam_of(bounds);
    for (int i = 0; i < 2; i++) {
        float cell = i ? grid->cell_height : grid->cell_width;
        float origin = i ? grid->origin.y : grid->origin.x;
        axes[i] = axis_of(i ? grid->rows : grid->columns, block[i], bounds->mode,
                          ((i ? bounds->min.y : bounds->min.x) - origin) / cell,
                          ((i ? bounds->max.y : bounds->max.x) - origin) / cell);
        axes[i].origin = origin + ((float)axes[i].first + (float)block[i] / 2) * cell;
        axes[i].cell = cell;
        axes[i].cells_a_unit = 1 / cell;
        axes[i].middle = (float)(axes[i].count - 1) / 2 * cell;
        axes[i].lap = seam.size[i];
        axes[i].laps_a_unit = seam.inverse[i];
    }
}

// The first cell of a node's block, or for a greater number a later cell of the last block.
static int32_t cell_of(const vni_lattice_axis *axis, int32_t node) {
    return axis->first + (axis->wraps ? vni_node_on(axis, node) : node);
}

bool vni_lattice_fill(vni_lattice *lattice, const vni_wall_grid *walls,
                      const vn_allocator *allocator) {
    const vni_lattice_axis across = lattice->axes[0];
    const vni_lattice_axis up = lattice->axes[1];
    size_t stride = (size_t)across.count + 1;
    size_t total = stride * ((size_t)up.count + 1);
    if (!VNI_RESERVE(allocator, &lattice->marks, total)) return false;
    uint32_t *marks = lattice->marks.items;
    memset(marks, 0, total * sizeof *marks);
    for (int32_t y = 0; y < up.count + up.block - 1; y++) {
        int32_t row = cell_of(&up, y);
        int32_t open = across.block; // cells since the last wall
        for (int32_t x = 0; x < across.count + across.block - 1; x++) {
            open = vni_wall_at(walls, cell_of(&across, x), row) ? 0 : open + 1;
            if (open >= across.block || x < across.block - 1) continue;
            for (int32_t node = y < up.count ? y : up.count - 1; node >= 0 && node > y - up.block;
                 node--) {
                marks[(size_t)node * stride + (size_t)(x - across.block + 1)] = VNI_NODE_WALL;
            }
        }
    }
    for (size_t at = stride - 1; at < total; at += stride) marks[at] = VNI_NODE_OUTSIDE;
    for (size_t at = total - stride; at < total; at++) marks[at] = VNI_NODE_OUTSIDE;
    return true;
}

// Coordinates with 32 bits after the point. None is near the limit, so their sums cannot overflow.
static int64_t fixed(double value) {
    return (int64_t)((value > 1e8 ? 1e8 : value > -1e8 ? value : -1e8) * 0x1p32);
}

static int32_t floor_of(int64_t value) {
    return (int32_t)((value + (1LL << 62)) >> 32) - (1 << 30);
}

// Goes along the longer axis, and at each node looks across the width of the path.
bool vni_lattice_clear(const vni_lattice *lattice, const float from[2], const float way[2],
                       const float reach[2]) {
    int u = fabsf(way[1]) > fabsf(way[0]);
    int v = !u;
    const vni_lattice_axis along = lattice->axes[u];
    const vni_lattice_axis across = lattice->axes[v];
    const size_t strides[2] = {1, (size_t)lattice->axes[0].count + 1};
    int32_t first = floor_of(fixed((double)from[u] + vni_min(way[u], 0) - reach[u])) + 1;
    int32_t last = floor_of(fixed((double)from[u] + vni_max(way[u], 0) + reach[u]));
    if (!along.wraps && first < 0) first = 0;
    int32_t limit = along.wraps ? first + LONGEST_LINE : along.count - 1;
    if (last > limit) last = limit;

    double slope = fabsf(way[v]) < fabsf(way[u]) ? (double)way[v] / way[u]
                                                 : (way[u] * way[v] > 0) - (way[u] * way[v] < 0);
    int64_t middle = fixed(from[v] + ((double)first - from[u]) * slope);
    int64_t step = fixed(slope);
    int64_t width = fixed(fabs(slope) * reach[u] + reach[v]);
    int64_t lowest = fixed((double)from[v] + vni_min(way[v], 0) - reach[v]);
    int64_t highest = fixed((double)from[v] + vni_max(way[v], 0) + reach[v]);
    for (int32_t i = first; i <= last; i++, middle += step) {
        const uint32_t *line = lattice->marks.items + (size_t)vni_node_on(&along, i) * strides[u];
        int32_t low = floor_of(middle - width > lowest ? middle - width : lowest) + 1;
        int32_t high = floor_of(middle + width < highest ? middle + width : highest);
        for (int32_t j = low; j <= high; j++) {
            if (line[(size_t)vni_node_on(&across, j) * strides[v]] == VNI_NODE_WALL) return false;
        }
    }
    return true;
}
