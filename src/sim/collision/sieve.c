// Draws each sphere of a grid, grown by the probes' radius, into a map of one bit a cell. A probe
// reads the bit under its centre and the VNI_SIEVE_SPLIT to its left, all with one load. So a
// sphere leaves out that many at the right end of each of its rows, and a usual one sets one bit a
// row.
#include "sim/collision/grid.h"

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "the sieve and the points of the grid need a little-endian processor"
#endif

enum { BITS_A_SPHERE = 48 * VNI_SIEVE_SPLIT, FEWEST_BITS = 1 << 15, SET_BYTES = 4 };

bool vni_sieve_plan(vni_grid *grid, const vn_allocator *allocator, uint32_t count, float radius) {
    // A usual sphere then covers two rows at most, and two planes.
    float cell_size = 2.01f * (radius + grid->probe_radius + grid->margin);
    uint64_t wanted = (uint64_t)count * BITS_A_SPHERE * (grid->deep ? 2 : 1);
    vni_spatial_hash *hash = &grid->sieve_hash;
    *hash = vni_spatial_hash_for(grid, wanted < FEWEST_BITS ? FEWEST_BITS : wanted, 1 / cell_size);
    hash->per_unit[0] *= VNI_SIEVE_SPLIT;
    hash->low = -VNI_ROUNDER / 3;
    grid->sieve.count = hash->mask / 8 + 1 + SET_BYTES;
    return VNI_RESERVE(allocator, &grid->sieve, grid->sieve.count);
}

void vni_sieve_clear(vni_grid *grid) {
    memset(grid->sieve.items, 0, grid->sieve.count - SET_BYTES);
    memset(grid->sieve.items + grid->sieve.count - SET_BYTES, 0xff, SET_BYTES);
    grid->sieve_full = false;
}

static void set_bit(uint8_t *bytes, uint32_t bit) { bytes[bit / 8] |= (uint8_t)(1u << bit % 8); }

static void set_run(uint8_t *bytes, uint32_t mask, uint32_t bit, uint32_t length) {
    while (length > 0) {
        uint32_t here = 8 - bit % 8 < length ? 8 - bit % 8 : length;
        bytes[bit / 8] |= (uint8_t)(0xffu >> (8 - here) << bit % 8);
        bit = (bit + here) & mask;
        length -= here;
    }
}

// Returns false if the box is so large that every bit might as well be set.
static bool draw_box(const vni_grid *grid, vn_vec3 centre, float half, uint32_t channel) {
    const vni_spatial_hash *hash = &grid->sieve_hash;
    const float middle[] = {centre.x, centre.y, centre.z};
    uint32_t low[3];
    uint32_t size[3];
    for (int axis = 0; axis < 3; axis++) {
        low[axis] = vni_sieve_cell(hash, axis, middle[axis] - half);
        size[axis] = vni_sieve_cell(hash, axis, middle[axis] + half) - low[axis] + 1;
    }
    if (!((float)size[0] * (float)size[1] * (float)size[2] < (float)hash->mask)) return false;
    uint32_t width = size[0] > VNI_SIEVE_SPLIT ? size[0] - VNI_SIEVE_SPLIT : 1;
    low[1] += vni_channel_offset(channel);
    for (uint32_t z = 0; z < size[2]; z++) {
        for (uint32_t y = 0; y < size[1]; y++) {
            set_run(grid->sieve.items, hash->mask,
                    vni_hash_cell(hash, low[0], low[1] + y, low[2] + z), width);
        }
    }
    return true;
}

static void draw_ghosts(vni_grid *grid, const vni_band *band, uint32_t index) {
    vni_sphere sphere = vni_sphere_at(&band->spheres, index);
    float half = sphere.radius + grid->probe_radius + grid->margin;
    vn_vec3 ghosts[VNI_MAX_GHOSTS];
    int count = vni_grid_ghosts(grid, sphere, half, ghosts);
    for (int i = 0; i < count && !grid->sieve_full; i++) {
        if (draw_box(grid, ghosts[i], half, grid->plain ? 0 : band->channels[index])) continue;
        memset(grid->sieve.items, 0xff, grid->sieve.count);
        grid->sieve_full = true;
    }
}

void vni_sieve_draw(vni_grid *grid, const vni_band *band, uint32_t first, uint32_t end) {
    const vni_spatial_hash hash = grid->sieve_hash;
    const uint32_t *bits = band->sieve_bits;
    uint8_t *bytes = grid->sieve.items;
    for (uint32_t i = first; i < end; i++) {
        uint32_t bit = bits[i];
        if (bit == VNI_MISSING) {
            draw_ghosts(grid, band, i);
            continue;
        }
        set_bit(bytes, bit);
        set_bit(bytes, vni_hash_cell(&hash, bit, 1, 0));
        if (hash.plane_stride == 0) continue;
        set_bit(bytes, vni_hash_cell(&hash, bit, 0, 1));
        set_bit(bytes, vni_hash_cell(&hash, bit, 1, 1));
    }
}
