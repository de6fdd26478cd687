// Rasterises each sphere of a grid, grown by the probes' radius, into a map of one bit a cell.
// A probe then needs to look at the one bit under its centre.
#include "sim/collision/grid.h"

enum { BITS_A_SPHERE = 64, FEWEST_BITS = 1 << 15 };

bool vni_sieve_plan(vni_grid *grid, const vn_allocator *allocator, uint32_t count, float radius) {
    // A usual sphere then covers two cells by two at most, which takes no loop to set.
    float cell_size = 2.01f * (radius + grid->probe_radius + grid->margin);
    uint64_t wanted = (uint64_t)count * BITS_A_SPHERE;
    grid->sieve_hash =
        vni_spatial_hash_for(wanted < FEWEST_BITS ? FEWEST_BITS : wanted, 1 / cell_size);
    grid->sieve.count = grid->sieve_hash.mask / 32 + 2;
    return VNI_RESERVE(allocator, &grid->sieve, grid->sieve.count);
}

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "the sieve and the points of the grid need a little-endian processor"
#endif

static void set_two_bits(uint32_t *words, uint32_t bit) {
    unsigned char *at = (unsigned char *)words + bit / 8;
    uint16_t bits;
    memcpy(&bits, at, sizeof bits);
    bits |= (uint16_t)(3u << bit % 8);
    memcpy(at, &bits, sizeof bits);
}

static void set_run(uint32_t *words, uint32_t mask, uint32_t bit, uint32_t length) {
    while (length > 0) {
        uint32_t here = 32 - bit % 32 < length ? 32 - bit % 32 : length;
        words[bit / 32] |= UINT32_MAX >> (32 - here) << bit % 32;
        bit = (bit + here) & mask;
        length -= here;
    }
}

// Returns false if the square is so large that every bit might as well be set.
static bool rasterise_square(const vni_grid *grid, float x, float y, float half) {
    const vni_spatial_hash *cell_hash = &grid->sieve_hash;
    uint32_t left = vni_quantise(cell_hash, x - half);
    uint32_t width = vni_quantise(cell_hash, x + half) - left + 1;
    uint32_t bottom = vni_quantise(cell_hash, y - half);
    uint32_t height = vni_quantise(cell_hash, y + half) - bottom + 1;
    if ((uint64_t)width * height > cell_hash->mask) return false;
    for (uint32_t row = bottom; row < bottom + height; row++) {
        set_run(grid->sieve.items, cell_hash->mask, vni_hash_cell(cell_hash, left, row), width);
    }
    return true;
}

static bool rasterise_ghosts(const vni_grid *grid, vni_sphere sphere) {
    float half = sphere.radius + grid->probe_radius + grid->margin;
    float xs[3];
    float ys[3];
    int x_count = vni_ghosts(&grid->seam, 0, sphere.x, half, xs);
    int y_count = vni_ghosts(&grid->seam, 1, sphere.y, half, ys);
    for (int i = 0; i < x_count * y_count; i++) {
        if (!rasterise_square(grid, xs[i % x_count], ys[i / x_count], half)) return false;
    }
    return true;
}

static bool rasterise_band(const vni_grid *grid, const vni_band *band) {
    const vni_spatial_hash cell_hash = grid->sieve_hash;
    const uint32_t *sieve_bits = band->sieve_bits;
    uint32_t *words = grid->sieve.items;
    for (uint32_t i = 0, count = band->count; i < count; i++) {
        uint32_t bit = sieve_bits[i];
        if (bit != VNI_MISSING) {
            set_two_bits(words, bit);
            set_two_bits(words, vni_hash_cell(&cell_hash, bit, 1));
        } else if (!rasterise_ghosts(grid, vni_sphere_at(&band->spheres, i))) {
            return false;
        }
    }
    return true;
}

void vni_sieve_fill(vni_grid *grid) {
    uint32_t *words = grid->sieve.items;
    memset(words, 0, grid->sieve.count * sizeof *words);
    // Two bits that start in the last cell should go on in the first.
    words[0] = words[grid->sieve.count - 1] = 1;
    for (int i = 0; i < VNI_MAX_BANDS; i++) {
        if (rasterise_band(grid, &grid->bands[i])) continue;
        memset(words, 0xff, grid->sieve.count * sizeof *words);
        return;
    }
}
