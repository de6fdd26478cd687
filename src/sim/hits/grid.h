// The broad phase's index: spheres, sorted into cells anew on each tick.
//
// Cells are numbered `x + y * stride` and folded into a table about as long as the list of spheres.
// So memory follows the number of bodies and never the size of the world, and neighbours along x
// still lie side by side, where one vector tests eight of them. Spheres of very different sizes go
// into separate bands, each with cells to fit. In front of all that stands the sieve: one bit for
// each small cell that a sphere comes near. It fits in the cache, and turns most probes away.
//
// The grid only ever rules pairs out, with a margin for rounding. How it is laid out can change the
// speed of a tick, and never its result.
#ifndef VNI_GRID_H
#define VNI_GRID_H

#include "sim/kernels/kernels.h"
#include "sim/seam.h"
#include "sim/world.h"

enum { VNI_MAX_BANDS = 8, VNI_SEARCH_WIDTH = 8 };

// A folded plane of cells.
typedef struct vni_lattice {
    float per_x, per_y; // cells a unit
    uint32_t stride, mask;
} vni_lattice;

typedef struct vni_band {
    vni_lattice cells;
    float largest;  // radius
    uint32_t count; // of spheres
    uint32_t first_cell;
} vni_band;

typedef struct vni_sphere_list {
    vni_spheres columns;
    uint32_t count, capacity;
} vni_sphere_list;

typedef struct vni_grid {
    vni_seam seam;
    float margin;  // for the rounding of a wrap
    float z_scale; // 0 where z wraps, which leaves z to the narrow phase
    float reach;   // the largest probe that the sieve can judge

    vni_sphere_list spheres; // as they were added; their centres lie within the seam
    vni_sphere_list sorted;  // by band and cell
    vni_band bands[VNI_MAX_BANDS];
    int band_count;
    VNI_ARRAY(uint32_t) starts; // where each cell begins in `sorted`
    VNI_ARRAY(uint32_t) cells;  // of each of `spheres`

    vni_lattice sieve_cells;
    VNI_ARRAY(uint32_t) sieve; // the bit after the last cell's is always set
} vni_grid;

// Rounds towards zero, in one instruction. That makes cell 0 twice as wide, and does no harm.
static inline int32_t vni_cell_of(float value, float per_unit) {
    return (int32_t)vni_min(vni_max(value * per_unit, -1e9f), 1e9f);
}

static inline uint32_t vni_fold(const vni_lattice *lattice, int32_t x, int32_t y) {
    return ((uint32_t)x + (uint32_t)y * lattice->stride) & lattice->mask;
}

// A radius with the margin for the rounding of all that was computed at this distance from zero.
static inline float vni_padded(float radius, float x, float y, float z) {
    return radius * 1.0001f + (fabsf(x) + fabsf(y) + fabsf(z) + 1) * 1e-6f;
}

static inline vni_sphere vni_enclose(vn_vec3 end, vn_vec3 step, float radius) {
    vn_vec3 half = vn_times(step, 0.5f);
    float extent = vni_max(radius, 0) + vn_length(half);
    return (vni_sphere){end.x - half.x, end.y - half.y, end.z - half.z,
                        vni_padded(extent, end.x, end.y, end.z)};
}

// Empties the grid, for a world with these bounds.
void vni_grid_start(vni_grid *grid, const vn_box *bounds);

// Makes room for `more` spheres, and returns the columns from the first free place on.
bool vni_grid_room(vni_grid *grid, const vn_allocator *allocator, uint32_t more, vni_spheres *room);

static inline void vni_grid_put(const vni_grid *grid, const vni_spheres *room, uint32_t at,
                                vni_sphere sphere, uint32_t id) {
    room->x[at] = vni_within_seam(&grid->seam, 0, sphere.x);
    room->y[at] = vni_within_seam(&grid->seam, 1, sphere.y);
    room->z[at] = sphere.z;
    room->radius[at] = sphere.radius;
    room->id[at] = id;
}

// Sorts the spheres. `typical` is their usual radius, and `reach` that of the probes. A grid that
// is only searched needs no sieve. False if memory ran out.
bool vni_grid_build(vni_grid *grid, vn_world *world, float typical, float reach, bool with_sieve);

void vni_grid_free(vni_grid *grid, const vn_allocator *allocator);

// In sieve.c: sizes the sieve, and then stamps the spheres into it.
bool vni_sieve_plan(vni_grid *grid, const vn_allocator *allocator, float typical);
void vni_sieve_stamp(vni_grid *grid);

// A lattice of at least `wanted` cells of the given size.
vni_lattice vni_lattice_for(uint64_t wanted, float width, float height);

#endif
