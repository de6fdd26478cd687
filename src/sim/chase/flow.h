// A flow field tells each node of a lattice the shortest way to the nearest of some goals. It gives
// no step to a neighbour, but the next bend in that way, so paths are straight and at any angle.
//
// It spreads from the goals only as far as it is asked to. Nodes are settled in a fixed order and
// never change, so an answer does not depend on what was asked before.
#ifndef VNI_FLOW_H
#define VNI_FLOW_H

#include "sim/chase/lattice.h"

enum { VNI_MAX_FLOW_NODES = 1 << 18, VNI_FLOW_QUEUES = 8 };

typedef struct vni_flow_node {
    int32_t at[2];
    int32_t bend[2]; // from here, in cells: a node that is in plain sight
    float beyond;    // the length of the way on from the bend; 0 if a goal is there
    float distance;  // the whole way
    uint32_t goal;
    uint32_t wave;  // in which it was settled, from 1 on; 0 while it waits
    uint32_t next;  // in its queue
    uint32_t walls; // which of the nodes round it are: see vni_wall_bit
} vni_flow_node;

typedef struct vni_flow {
    vni_lattice lattice;            // a node that has been met is marked with its index plus 1
    VNI_ARRAY(vni_flow_node) nodes; // in the order in which they were met
    float waves_a_unit;
    uint32_t wave, waiting;
    uint32_t heads[VNI_FLOW_QUEUES], tails[VNI_FLOW_QUEUES]; // a ring of waves, as marks
} vni_flow;

static inline uint32_t vni_wall_bit(int32_t x, int32_t y) { return 1u << (3 * y + x + 4); }

// Starts again without goals. The lattice must be filled.
void vni_flow_clear(vni_flow *flow);
// Makes goals of the open nodes that are nearest to a cell, if any are near. The cell is counted
// from the lattice's first. These two return false if memory ran out.
bool vni_flow_add_goal(vni_flow *flow, const vn_allocator *allocator, vn_cell cell, uint32_t goal);
// Spreads until it knows the node with this mark, or that the node comes after a wave.
bool vni_flow_spread(vni_flow *flow, const vn_allocator *allocator, const uint32_t *mark,
                     uint32_t last_wave);
void vni_flow_free(vni_flow *flow, const vn_allocator *allocator);

// The node with a mark, if it is settled.
static inline const vni_flow_node *vni_flow_node_of(const vni_flow *flow, uint32_t mark) {
    return mark - 1 < flow->nodes.count && flow->nodes.items[mark - 1].wave
               ? &flow->nodes.items[mark - 1]
               : NULL;
}

// Whether all nodes up to a wave are settled that ever will be.
static inline bool vni_flow_is_past(const vni_flow *flow, uint32_t wave) {
    return !flow->waiting || flow->wave > wave || flow->nodes.count >= VNI_MAX_FLOW_NODES;
}

#endif
