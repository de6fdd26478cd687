// Particles. Each is a formula of its age, so none is ever stepped, and time may run either way.
#ifndef VNI_PARTICLES_H
#define VNI_PARTICLES_H

#include "view/draw_list/draw_list.h"

enum { VNI_MAX_PARTICLES = 12000, VNI_EXPIRED_PARTICLES = 1 << 15 };

typedef struct vni_particle {
    vn_vec3 position, velocity;
    vn_vec3 drift;       // what it inherits, which no drag slows
    uint32_t tick;       // the tick count before the tick that made it
    uint32_t expired_at; // the tick count at which it went to the past
    float delay, life, drag;
    float size[2];
    float heading, spin;
    vn_color color[2];
    vni_emitter_kind kind;
    vn_name text;
    float number;
} vni_particle;

typedef struct vni_particles {
    VNI_ARRAY(vni_particle) all;
    // A ring of those that ended last, so that a rewind can gather an explosion together again.
    vni_particle *expired;
    uint32_t expired_end, expired_count;
    VNI_ARRAY(vni_instance) instances[VNI_EMIT_KINDS];
    uint64_t random;
} vni_particles;

// Where an effect starts.
typedef struct vni_effect_origin {
    vn_vec3 position, velocity;
    float heading;
    float level;  // 0 for a burst; else how hard it streams, for one tick
    float number; // the amount of its event
} vni_effect_origin;

void vni_particles_emit(vni_view *view, const vni_effect *effect, const vni_effect_origin *origin);

// Leaves in `all` those that are alive at a tick count, and forgets those that came after it.
void vni_particles_prune(vni_particles *particles, uint32_t tick, float dt);

void vni_particles_draw(vni_view *view);
void vni_particles_free(vni_particles *particles);

#endif
