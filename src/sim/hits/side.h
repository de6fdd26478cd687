// A side is a set of bodies that the broad phase takes together: some tables, page by page.
#ifndef VNI_SIDE_H
#define VNI_SIDE_H

#include "base/exact.h"
#include "sim/kernels/kernels.h"
#include "sim/seam.h"
#include "sim/world.h"

typedef struct vni_side_page {
    vni_bodies bodies;
    vni_ref first;
    uint32_t before; // the side's rows on earlier pages
} vni_side_page;

// A body's id is its page's place in this list and its row on that page, as in a table.
typedef struct vni_side {
    VNI_ARRAY(vni_side_page) pages;
    uint32_t rows; // holes included
} vni_side;

static inline void vni_side_clear(vni_side *side) { side->pages.count = side->rows = 0; }

// Bodies that are not `swept` count as standing still where they are.
void vni_side_add(vn_world *world, vni_side *side, vni_table *table, bool swept);

static inline const vni_side_page *vni_page_of(const vni_side *side, uint32_t id) {
    return &side->pages.items[id >> VNI_PAGE_SHIFT];
}

static inline uint32_t vni_row_of(uint32_t id) { return id & (VNI_PAGE_ROWS - 1); }

static inline vni_ref vni_side_ref(const vni_side *side, uint32_t id) {
    vni_ref first = vni_page_of(side, id)->first;
    return (vni_ref){first.table, first.row + vni_row_of(id)};
}

static inline vn_vec3 vni_vector_at(const float *const columns[3], size_t row) {
    return (vn_vec3){columns[0][row], columns[1][row], columns[2][row]};
}

// A body's straight way through the last tick.
typedef struct vni_path {
    vn_vec3 end, step;
    float radius;
} vni_path;

static inline vni_path vni_path_at(const vni_bodies *b, size_t row) {
    vn_vec3 flown = vn_times(vni_vector_at(b->velocity, row), b->dt);
    return (vni_path){vni_vector_at(b->position, row), vn_plus(flown, vni_vector_at(b->step, row)),
                      b->radius[row]};
}

// A radius with the margin for the rounding of all that was computed at this distance from zero.
static inline float vni_padded(float radius, vn_vec3 at) {
    return radius * 1.0001f + (fabsf(at.x) + fabsf(at.y) + fabsf(at.z) + 1) * 1e-6f;
}

static inline vni_sphere vni_enclose(vni_path path) {
    vn_vec3 half = vn_times(path.step, 0.5f);
    return (vni_sphere){path.end.x - half.x, path.end.y - half.y, path.end.z - half.z,
                        vni_padded(vni_max(path.radius, 0) + vn_length(half), path.end)};
}

// A body far faster than the rest would have a sphere that holds thousands that it never meets.
// Its path is covered by a row of small spheres instead, each about `length` across.
int vni_piece_count(vni_path path, float length, const vni_seam *seam);
vni_sphere vni_enclose_piece(vni_path path, int index, int count);

// The radii of a side's spheres, from a few of them: the usual one, and one that few exceed.
typedef struct vni_sizes {
    float median, ample;
} vni_sizes;

vni_sizes vni_sample_sizes(const vni_side *side);

#endif
