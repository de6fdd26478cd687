// The places at which a body of one size can stand among the walls. A node is the middle of a block
// of cells that holds the body, and is open if all of them are. So a path from node to open node
// fits the body, whatever its radius.
#ifndef VNI_LATTICE_H
#define VNI_LATTICE_H

#include "base/exact.h"
#include "sim/walls/walls.h"

enum { VNI_MAX_BLOCK = 32 }; // in cells; a wider body counts as this wide

// The marks of nodes. All values between belong to the lattice's user.
#define VNI_NODE_OPEN 0u
#define VNI_NODE_OUTSIDE (UINT32_MAX - 1)
#define VNI_NODE_WALL UINT32_MAX

typedef struct vni_lattice_axis {
    int32_t count; // of nodes
    int32_t block; // cells in a node's block
    int32_t first; // the first cell of node 0
    bool wraps;    // the last node is next to the first
    float origin;  // where node 0 is
    float cell, cells_a_unit;
    // Where the world wraps, a point stands for its ghost that is nearest to the middle node.
    float middle, lap, laps_a_unit;
} vni_lattice_axis;

// After the nodes of each row comes one that is outside, and after the last row a row of such.
typedef struct vni_lattice {
    vni_lattice_axis axes[2];
    VNI_ARRAY(uint32_t) marks;
} vni_lattice;

// How many cells a body's block has along an axis.
int32_t vni_block_for(float radius, float cell);

// The nodes cover the walls and a rim round them, but no more than the bounds.
void vni_lattice_axes(const vn_grid *grid, const vn_box *bounds, const int32_t block[2],
                      vni_lattice_axis axes[2]);

// Marks all nodes, for the axes that it has. False if memory ran out.
bool vni_lattice_fill(vni_lattice *lattice, const vni_wall_grid *walls,
                      const vn_allocator *allocator);

// Whether a square can slide from `from` by `way`, both in cells and from node 0. It must stay
// `reach` away from each node that is a wall: 1 if it fills its block, and less if it is smaller.
bool vni_lattice_clear(const vni_lattice *lattice, const float from[2], const float way[2],
                       const float reach[2]);

// A coordinate in cells from node 0.
static inline float vni_place_on(const vni_lattice_axis *axis, float value) {
    float offset = value - axis->origin;
    float laps = vni_rounded((offset - axis->middle) * axis->laps_a_unit);
    return (offset - laps * axis->lap) * axis->cells_a_unit;
}

// Any number of a node, wrapped if the axis does that. `count` stands for all that are outside.
static inline int32_t vni_node_on(const vni_lattice_axis *axis, int32_t node) {
    if ((uint32_t)node < (uint32_t)axis->count) return node;
    if (!axis->wraps || axis->count == 0) return axis->count;
    return (node % axis->count + axis->count) % axis->count;
}

static inline uint32_t *vni_mark_at(const vni_lattice *lattice, int32_t x, int32_t y) {
    size_t row = (size_t)vni_node_on(&lattice->axes[1], y);
    return &lattice->marks.items[row * (size_t)(lattice->axes[0].count + 1) +
                                 (size_t)vni_node_on(&lattice->axes[0], x)];
}

#endif
