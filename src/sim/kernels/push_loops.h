// The kernel that adds up the pushes between solid bodies.
//
// Whole bodies are copied side by side, which is a few wide moves each. One loop without branches
// then works out every pair, touching or not, and the last adds each answer as one vector.
#ifndef VNI_PUSH_LOOPS_H
#define VNI_PUSH_LOOPS_H

#include "sim/solids/solids.h"

enum { PAIRS_AT_ONCE = 64 };

typedef struct pair_batch {
    vni_solid_body self[PAIRS_AT_ONCE], other[PAIRS_AT_ONCE];
    uint32_t self_bits[PAIRS_AT_ONCE], other_bits[PAIRS_AT_ONCE];
    int32_t on_self[PAIRS_AT_ONCE][VNI_PUSH_TERMS], on_other[PAIRS_AT_ONCE][VNI_PUSH_TERMS];
} pair_batch;

// Ties round to even, so both bodies of a pair get the same size.
static inline float across_seam(float offset, float size, float per_size) {
    return offset - copysignf(size * vni_rounded(fabsf(offset) * per_size), offset);
}

static inline float jitter_of(uint32_t bounce_and_jitter, int shift) {
    return (float)(int32_t)(bounce_and_jitter >> shift & 255);
}

static inline void put_push(int32_t *terms, vn_vec3 normal, float depth, float impact) {
    const float most = 2e9f;
    depth = vni_select(depth * VNI_PUSH_UNIT < most, depth * VNI_PUSH_UNIT, most);
    impact = vni_select(impact * VNI_IMPACT_UNIT < most, impact * VNI_IMPACT_UNIT, most);
    terms[VNI_PUSH_POSITION] = (int32_t)(normal.x * depth);
    terms[VNI_PUSH_POSITION + 1] = (int32_t)(normal.y * depth);
    terms[VNI_PUSH_POSITION + 2] = (int32_t)(normal.z * depth);
    terms[VNI_PUSH_CONTACTS] = depth > 0;
    terms[VNI_PUSH_VELOCITY] = (int32_t)(normal.x * impact);
    terms[VNI_PUSH_VELOCITY + 1] = (int32_t)(normal.y * impact);
    terms[VNI_PUSH_VELOCITY + 2] = (int32_t)(normal.z * impact);
    terms[VNI_PUSH_IMPACTS] = impact > 0;
}

// Returns how many of the first `count` overlap. The rest only fill the vectors.
static uint32_t solve_pairs(pair_batch *restrict c, const vni_seam *seam, int count) {
    uint32_t overlapping = 0;
    const vn_vec3 size = {seam->size[0], seam->size[1], seam->size[2]};
    const vn_vec3 per = {seam->inverse[0], seam->inverse[1], seam->inverse[2]};
    for (int i = 0; i < PAIRS_AT_ONCE; i++) {
        const vni_solid_body *self = &c->self[i];
        const vni_solid_body *other = &c->other[i];
        vn_vec3 normal = {across_seam(self->x - other->x, size.x, per.x),
                          across_seam(self->y - other->y, size.y, per.y),
                          across_seam(self->z - other->z, size.z, per.z)};
        float distance = vn_length(normal);
        float depth = self->radius + other->radius - distance;
        overlapping += (depth > 0) & (i < count);

        // Bodies at one point have no direction between them, so their jitter picks one.
        uint32_t apart = distance > 1e-6f;
        float jitter_x = jitter_of(c->self_bits[i], 0) - jitter_of(c->other_bits[i], 0);
        float jitter_y = jitter_of(c->self_bits[i], 8) - jitter_of(c->other_bits[i], 8);
        normal = (vn_vec3){vni_select(apart, normal.x, jitter_x),
                           vni_select(apart, normal.y, jitter_y), vni_select(apart, normal.z, 0)};
        float length = vn_length(normal);
        float inverse_mass = self->inverse_mass + other->inverse_mass;
        uint32_t touch = (depth > 0) & (length > 0) & (inverse_mass > 0);
        normal = (vn_vec3){vni_select(touch, normal.x / length, 0),
                           vni_select(touch, normal.y / length, 0),
                           vni_select(touch, normal.z / length, 0)};
        depth = vni_select(touch, depth, 0);

        float closing = (other->vx - self->vx) * normal.x + (other->vy - self->vy) * normal.y +
                        (other->vz - self->vz) * normal.z;
        uint32_t bounce_and_jitter =
            c->self_bits[i] > c->other_bits[i] ? c->self_bits[i] : c->other_bits[i];
        float bounce = (float)(int32_t)(bounce_and_jitter >> 16) * (1 / VNI_BOUNCE_UNIT);
        float impact = vni_select(closing > 0, closing * (1 + bounce), 0);
        float self_share = vni_select(touch, self->inverse_mass / inverse_mass, 0);
        float other_share = vni_select(touch, other->inverse_mass / inverse_mass, 0);
        put_push(c->on_self[i], normal, depth * self_share, impact * self_share);
        put_push(c->on_other[i], vn_times(normal, -1), depth * other_share, impact * other_share);
    }
    return overlapping;
}

static inline void add_push(int64_t *restrict sums, const int32_t *restrict terms) {
    for (int i = 0; i < VNI_PUSH_TERMS; i++) sums[i] += terms[i];
}

static uint32_t sum_pushes(const vni_push_job *p, const vni_pair *pairs, size_t count) {
    const vni_solid_body *bodies = p->solids->bodies.items;
    const uint32_t *bounce_and_jitter = p->solids->bounce_and_jitter.items;
    vni_push *selves = p->sums + p->first_probe;
    vni_push *others = p->sums + p->first_entry;
    pair_batch c;
    uint32_t overlapping = 0;
    for (size_t i = 0; i < count; i++) __builtin_prefetch(&bodies[p->first_entry + pairs[i].entry]);
    for (; count > 0; pairs += PAIRS_AT_ONCE) {
        size_t here = count < PAIRS_AT_ONCE ? count : PAIRS_AT_ONCE;
        for (size_t i = 0; i < PAIRS_AT_ONCE; i++) {
            vni_pair pair = pairs[i < here ? i : 0];
            __builtin_prefetch(&selves[pair.probe], 1);
            __builtin_prefetch(&others[pair.entry], 1);
            c.self[i] = bodies[p->first_probe + pair.probe];
            c.other[i] = bodies[p->first_entry + pair.entry];
            c.self_bits[i] = bounce_and_jitter[p->first_probe + pair.probe];
            c.other_bits[i] = bounce_and_jitter[p->first_entry + pair.entry];
        }
        overlapping += solve_pairs(&c, &p->solids->grid.seam, (int)here);
        for (size_t i = 0; i < here; i++) {
            add_push(selves[pairs[i].probe].terms, c.on_self[i]);
            add_push(others[pairs[i].entry].terms, c.on_other[i]);
        }
        count -= here;
    }
    return overlapping;
}

#define VNI_PUSH_KERNELS                                                                           \
    { sum_pushes }

#endif
