// The kernels of `chase`.
#ifndef VNI_CHASE_KERNELS_H
#define VNI_CHASE_KERNELS_H

#include <vernier/chase.h>

enum { VNI_MAX_CHASERS = 256 };

// Some chasers, on their way from one kernel to the next.
typedef struct vni_chasers {
    int count;
    bool any_eases, any_faces;
    // From their components. The sign bit of a speed says that it flees.
    float speed[VNI_MAX_CHASERS], agility[VNI_MAX_CHASERS];
    float range[VNI_MAX_CHASERS], keep[VNI_MAX_CHASERS];
    uint32_t faces[VNI_MAX_CHASERS];

    // Where the target lies, and the square of how far that is: infinite without a target.
    float way[3][VNI_MAX_CHASERS], distance_squared[VNI_MAX_CHASERS];
    float receding[VNI_MAX_CHASERS]; // the dot product of the way and the target's velocity

    uint32_t steered[VNI_MAX_CHASERS]; // 1 if it had a target in range, and else 0
    float facing[2][VNI_MAX_CHASERS];  // zero if it has no reason to turn
} vni_chasers;

typedef struct vni_chase_target {
    vn_vec3 position, velocity;
    uint32_t root; // a slot
} vni_chase_target;

// Where chasers are, and the slots of the two hierarchies that each spares.
typedef struct vni_chaser_places {
    const float *position[3];
    const uint32_t *root, *shooter;
    float seam_size[3], seam_inverse[3];
} vni_chaser_places;

enum {
    VNI_ROUTED = 1,  // a flow field knows its way
    VNI_BY_WALL = 2, // its node is next to one
    VNI_OUTSIDE = 4, // it is beyond the rim of the field
    VNI_FLEES = 8,
    VNI_IN_SIGHT = 16,       // the straight way to its nearest target is open
    VNI_SIGHT_IN_DOUBT = 32, // that may be so although the field, which knows only nodes, says not
};

// What flow fields say of the nodes at which chasers stand: see sim/chase/flow.h.
typedef struct vni_routes {
    float cell[2];
    uint32_t state[VNI_MAX_CHASERS];
    uint32_t mark[VNI_MAX_CHASERS];   // the node's place in its lattice
    float offset[2][VNI_MAX_CHASERS]; // from the node, in cells
    int32_t bend[2][VNI_MAX_CHASERS], block[2][VNI_MAX_CHASERS];
    float beyond[VNI_MAX_CHASERS];
    float leg[VNI_MAX_CHASERS], length[VNI_MAX_CHASERS]; // in units: to the bend, and in all
} vni_routes;

struct vni_lattice;

typedef struct vni_chase_kernels {
    // Takes the components, or the first for all if they are `alike`, and leaves all without a
    // target.
    void (*unpack)(vni_chasers *chasers, const vn_chase *components, bool alike);
    // Gives the target to those to which it is nearer than the one that they have.
    void (*offer)(vni_chasers *chasers, const vni_chaser_places *places,
                  const vni_chase_target *target);
    void (*clear_routes)(vni_routes *routes, float cell_width, float cell_height, int count);
    // Finds the nearest node and the offset from it, for the rows from `first` up to `end`.
    void (*place)(vni_routes *routes, const struct vni_lattice *lattice, const float *x,
                  const float *y, int first, int end);
    // Measures the routes, and adds to the states of those that are VNI_ROUTED.
    void (*judge_routes)(vni_routes *routes, const vni_chasers *chasers);
    // Sends those that do not have their target in sight to their bends.
    void (*take_routes)(const vni_routes *routes, vni_chasers *chasers, float dt);
    // Changes the velocities of those whose `slot` is no hole.
    void (*steer)(vni_chasers *chasers, float *x, float *y, float *z, const uint32_t *slot,
                  float dt);
    // Adds to their speed what friction is about to take.
    void (*outrun_friction)(const vni_chasers *chasers, float *x, float *y, float *z,
                            const float *friction, float dt);
    // Turns those that have `face`.
    void (*face)(const vni_chasers *chasers, float *heading);
} vni_chase_kernels;

#endif
