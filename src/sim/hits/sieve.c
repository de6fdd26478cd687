// Stamps each sphere of a grid, grown by the probes' reach, into a map of one bit a cell.
// A probe then needs to look at the one bit under its centre.
#include "sim/hits/grid.h"

enum { BITS_A_SPHERE = 64 };

bool vni_sieve_plan(vni_grid *grid, const vn_allocator *allocator, float typical) {
    // A usual sphere then covers two cells by two at most, which takes no loop to stamp.
    float side = 2.1f * (typical + grid->reach + grid->margin);
    uint64_t wanted = (uint64_t)grid->spheres.count * BITS_A_SPHERE;
    grid->sieve_cells = vni_lattice_for(wanted < 1 << 15 ? 1 << 15 : wanted, side, side);
    uint32_t words = grid->sieve_cells.mask / 32 + 2;
    if (!VNI_RESERVE(allocator, &grid->sieve, words)) return false;
    grid->sieve.count = words;
    return true;
}

static void set_bit(uint32_t *words, uint32_t bit) { words[bit / 32] |= 1u << bit % 32; }

static void set_run(uint32_t *words, uint32_t mask, uint32_t bit, uint32_t length) {
    while (length > 0) {
        uint32_t here = 32 - bit % 32 < length ? 32 - bit % 32 : length;
        words[bit / 32] |= UINT32_MAX >> (32 - here) << bit % 32;
        bit = (bit + here) & mask;
        length -= here;
    }
}

// Returns false if the square is so large that every bit might as well be set.
static inline bool stamp(uint32_t *words, const vni_lattice *cells, float x, float y, float half) {
    int32_t left = vni_cell_of(x - half, cells->per_x);
    int32_t right = vni_cell_of(x + half, cells->per_x);
    int32_t bottom = vni_cell_of(y - half, cells->per_y);
    int32_t top = vni_cell_of(y + half, cells->per_y);
    if (((right - left) | (top - bottom)) <= 1) {
        set_bit(words, vni_fold(cells, left, bottom));
        set_bit(words, vni_fold(cells, right, bottom));
        set_bit(words, vni_fold(cells, left, top));
        set_bit(words, vni_fold(cells, right, top));
        return true;
    }
    if ((uint64_t)(right - left + 1) * (uint64_t)(top - bottom + 1) > cells->mask) return false;
    for (int32_t row = bottom; row <= top; row++) {
        set_run(words, cells->mask, vni_fold(cells, left, row), (uint32_t)(right - left + 1));
    }
    return true;
}

static bool stamp_images(uint32_t *words, const vni_grid *grid, float x, float y, float half) {
    float xs[3];
    float ys[3];
    int x_count = vni_images(&grid->seam, 0, x, half, xs);
    int y_count = vni_images(&grid->seam, 1, y, half, ys);
    for (int i = 0; i < x_count * y_count; i++) {
        if (!stamp(words, &grid->sieve_cells, xs[i % x_count], ys[i / x_count], half)) return false;
    }
    return true;
}

void vni_sieve_stamp(vni_grid *grid) {
    const vni_spheres spheres = grid->spheres.columns;
    const vni_lattice cells = grid->sieve_cells;
    const vni_range across = vni_seam_range(&grid->seam, 0);
    const vni_range up = vni_seam_range(&grid->seam, 1);
    const float grown = grid->reach + grid->margin;
    uint32_t *words = grid->sieve.items;
    memset(words, 0, grid->sieve.count * sizeof *words);
    set_bit(words, cells.mask + 1);
    bool useful = true;
    for (uint32_t i = 0, count = grid->spheres.count; useful && i < count; i++) {
        float x = spheres.x[i];
        float y = spheres.y[i];
        float half = spheres.radius[i] + grown;
        bool clear = x - half >= across.low && x + half <= across.high && y - half >= up.low &&
                     y + half <= up.high;
        useful = clear ? stamp(words, &cells, x, y, half) : stamp_images(words, grid, x, y, half);
    }
    if (!useful) memset(words, 0xff, grid->sieve.count * sizeof *words);
}
