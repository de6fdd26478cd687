// The kernels of `chase`.
#ifndef VNI_CHASE_KERNELS_H
#define VNI_CHASE_KERNELS_H

#include <vernier/chase.h>

enum { VNI_MAX_CHASERS = 256 };

// Some chasers, on their way from one kernel to the next.
typedef struct vni_chasers {
    int count;
    // From their components. The sign bit of a speed says that it flees.
    float speed[VNI_MAX_CHASERS], agility[VNI_MAX_CHASERS];
    float range[VNI_MAX_CHASERS], keep[VNI_MAX_CHASERS];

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

typedef struct vni_chase_kernels {
    // Takes the components, and leaves all without a target. Returns whether any has `face`.
    bool (*unpack)(vni_chasers *chasers, const vn_chase *components);
    // Gives the target to those to which it is nearer than the one that they have.
    void (*offer)(vni_chasers *chasers, const vni_chaser_places *places,
                  const vni_chase_target *target);
    // Changes the velocities of those whose `slot` is no hole.
    void (*steer)(vni_chasers *chasers, float *x, float *y, float *z, const uint32_t *slot,
                  float dt);
    // Adds to their speed what friction is about to take.
    void (*outrun_friction)(const vni_chasers *chasers, float *x, float *y, float *z,
                            const float *friction, float dt);
} vni_chase_kernels;

#endif
