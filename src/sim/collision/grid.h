// The broad phase's index: the spheres around the paths of a body list, sorted into cells on each
// tick.
//
// It is a spatial hash: cells are numbered `x + y * stride`, modulo a table about as long as the
// list of spheres. So memory follows the number of bodies and never the size of the world, and
// neighbours along x still lie side by side. A cell lists its spheres as points of 16 bits an axis,
// so that one cache line, and one vector, tests sixteen. Spheres of very different sizes go into
// separate bands, each with cells to fit. In front of all that stands the sieve: one bit for each
// small cell that a sphere comes near. It fits in the cache, and turns most probes away.
//
// The grid only ever rules pairs out, with a margin for rounding. How it is laid out can change the
// speed of a tick, and never its result.
#ifndef VNI_GRID_H
#define VNI_GRID_H

#include "sim/collision/body_list.h"
#include "sim/motion/seam.h"
#include "sim/pages.h"

enum {
    VNI_MAX_BANDS = 8,
    VNI_SEARCH_WIDTH = 16,
    // A band counts in quanta. A cell is 2^6 of them wide, which is as wide as a usual search, and
    // 2^8 tall, so that most searches look at one row of cells.
    VNI_COLUMN_SHIFT = 6,
    VNI_ROW_SHIFT = 8,
};

// Maps the cells of an endless plane onto a table.
typedef struct vni_spatial_hash {
    float per_unit; // quanta in a band, and cells in the sieve
    uint32_t stride, mask;
    float low, high; // constants here would keep gcc from using its min and max instructions
} vni_spatial_hash;

typedef struct vni_band {
    vni_spatial_hash cell_hash;
    float largest; // radius
    uint32_t count, capacity;

    // In the order in which they were added. Their centres lie within the seam.
    vni_spheres spheres;
    uint32_t *ids, *points;
    uint32_t *cells; // a sphere that is left out has the one after the last
    uint32_t
        *sieve_bits; // the first of its four bits in the sieve, or VNI_MISSING if it needs others

    // Its entries, in the order of the cells: their points, and their indices in the above.
    uint32_t *sorted_points, *sorted_indices;
    VNI_ARRAY(uint32_t) starts;
} vni_band;

typedef struct vni_grid {
    vni_seam seam;
    float margin;            // for the rounding of a wrap
    float z_scale;           // 0 where z wraps, which leaves z to the narrow phase
    float probe_radius;      // the radius of the largest probe that the sieve can rule out
    float first_band_radius; // the largest radius that the first band takes
    vni_band bands[VNI_MAX_BANDS];

    vni_spatial_hash sieve_hash;
    VNI_ARRAY(uint32_t) sieve; // the bit after the last cell's is always set
} vni_grid;

// Rounds towards zero, in one instruction. That makes one step twice as wide, and does no harm.
static inline uint32_t vni_quantise(const vni_spatial_hash *cell_hash, float value) {
    float held = vni_min(vni_max(value * cell_hash->per_unit, cell_hash->low), cell_hash->high);
    return (uint32_t)(int32_t)held + (1u << 30);
}

static inline uint32_t vni_hash_cell(const vni_spatial_hash *cell_hash, uint32_t x, uint32_t y) {
    return (x + y * cell_hash->stride) & cell_hash->mask;
}

static inline uint32_t vni_entry_count(const vni_band *band) {
    return band->count ? band->starts.items[band->cell_hash.mask + 1] : 0;
}

static inline uint32_t vni_point_of(uint32_t x, uint32_t y) { return (x & 0xffff) | y << 16; }

static inline vni_sphere vni_sphere_at(const vni_spheres *spheres, size_t i) {
    return (vni_sphere){spheres->x[i], spheres->y[i], spheres->z[i], spheres->radius[i]};
}

static inline void vni_put_sphere(const vni_spheres *spheres, size_t i, vni_sphere sphere) {
    spheres->x[i] = sphere.x;
    spheres->y[i] = sphere.y;
    spheres->z[i] = sphere.z;
    spheres->radius[i] = sphere.radius;
}

// Whether a square lies between the seams. It has no branch, for the sake of the kernels.
static inline int vni_clear_of_seam(vni_range across, vni_range up, float x, float y, float half) {
    return (x - half >= across.low) & (x + half <= across.high) & (y - half >= up.low) &
           (y + half <= up.high);
}

// Room for as many probes as one search takes.
typedef struct vni_probes {
    float x[VNI_BATCH], y[VNI_BATCH], z[VNI_BATCH], radius[VNI_BATCH]; // within the seam
    int count;
    // Where a band is searched for its own entries, from this one less 1 on, each probe looks only
    // at those after itself. Otherwise 0.
    uint32_t after;
} vni_probes;

static inline uint32_t vni_first_entry_for(const vni_probes *probes, uint32_t probe) {
    return probes->after + (probes->after ? probe : 0);
}

static inline vni_spheres vni_probe_columns(vni_probes *probes) {
    return (vni_spheres){probes->x, probes->y, probes->z, probes->radius};
}

// Indexes a list for probes of about `probe_radius`. A probe is a sphere that is looked up. A grid
// that every probe will search needs no sieve. False if memory ran out.
bool vni_grid_build(vni_grid *grid, vn_world *world, const vni_body_list *list, float probe_radius,
                    bool with_sieve);

void vni_grid_free(vni_grid *grid, const vn_allocator *allocator);

// A spatial hash of at least `wanted` cells.
vni_spatial_hash vni_spatial_hash_for(uint64_t wanted, float per_unit);

// The first sizes the sieve for spheres of up to `radius`, and the second draws the bands into it.
bool vni_sieve_plan(vni_grid *grid, const vn_allocator *allocator, uint32_t count, float radius);
void vni_sieve_fill(vni_grid *grid);

// Searches one band for a probe of any size and place. Much slower than the kernel.
void vni_grid_query(vni_pairs *pairs, const vni_grid *grid, const vni_band *band,
                    const vni_probes *probes, uint32_t index);

#endif
