// The course of one chaser, from what a flow field says of the node at which it stands. All is in
// cells.
#ifndef VNI_COURSE_H
#define VNI_COURSE_H

#include "sim/chase/flow.h"

typedef struct vni_stand {
    const vni_flow *flow;
    const vni_flow_node *node;
    float offset[2]; // from the node; half a cell at the most, unless it is outside or in a corner
    float slack[2];  // how much offset its block has room for
} vni_stand;

// A point to head for, from the chaser.
typedef struct vni_course {
    float x, y;
    bool ends; // it must not go past that point in one tick
} vni_course;

// Whether a chaser can go all along a way without touching a wall.
bool vni_is_clear(const vni_lattice *lattice, const float from[2], const float way[2],
                  const float slack[2]);
bool vni_can_go(const vni_stand *stand, vni_course course);
// The same, but quicker if a wall near its node's bend is in the way.
bool vni_sees_past_bend(const vni_stand *stand, vni_course course);

// Turns a course past the walls next to the chaser. `line` is the same course from the node, along
// which there are none.
vni_course vni_course_past_walls(const vni_stand *stand, vni_course course, const int32_t line[2]);

// The course on which to flee from what lies along `threat`. The open nodes that can be reached in
// one step must be settled.
vni_course vni_course_of_flight(const vni_stand *stand, vni_course threat);

#endif
