// The kernel that works out how pairs of solids push each other, and adds that to their sums.
#ifndef VNI_CONTACT_LOOPS_H
#define VNI_CONTACT_LOOPS_H

#include "sim/kernels/wide.h"
#include "sim/solids/solids.h"

enum { CONTACT_BATCH = 256 };

// Pairs of bodies. Past `count` are copies of the first, which only fill a vector.
typedef struct contact_batch {
    uint32_t bodies[2][CONTACT_BATCH + WIDTH];
    uint32_t count;
} contact_batch;

// For each body of each pair, what it adds to its sums.
typedef struct contact_terms {
    int32_t plane[2][CONTACT_BATCH + WIDTH][4];
    int32_t rest[2][CONTACT_BATCH + WIDTH][4]; // contacts, impacts, z and vz
} contact_terms;

typedef struct wide_solid {
    floats at[3], velocity[3], radius, inverse_mass, bounce;
    ints traits;
} wide_solid;

WIDE wide_solid gather_solids(const struct vni_solids *solids, const uint32_t *bodies, int axes) {
    quads motion = wide_gather(solids->motions.items, bodies);
    quads matter = wide_gather(solids->matters.items, bodies);
    quads depth = axes == 3 ? wide_gather(solids->depths.items, bodies) : (quads){0};
    return (wide_solid){{motion.of[0], motion.of[1], depth.of[0]},
                        {motion.of[2], motion.of[3], depth.of[1]},
                        matter.of[0],
                        matter.of[1],
                        matter.of[2],
                        (ints)matter.of[3]};
}

WIDE floats wide_dot(const floats a[3], const floats b[3], int axes) {
    floats dot = a[0] * b[0] + a[1] * b[1];
    return axes == 3 ? dot + a[2] * b[2] : dot;
}

// The whole laps in a distance along an axis. Ties round to even, alike for both bodies of a pair.
WIDE floats laps_in(floats distance, const vni_seam *seam, int axis) {
    return seam->size[axis] * (distance * seam->inverse[axis] + VNI_ROUNDER - VNI_ROUNDER);
}

WIDE floats across_seam(floats offset, const vni_seam *seam, int axis) {
    ints laps = (ints)laps_in(wide_abs(offset), seam, axis);
    return offset - (floats)(laps | ((ints)offset & INT32_MIN));
}

WIDE floats random_byte(ints traits, int shift) { return wide_floats(traits >> shift & 255); }

// Makes a unit vector of `normal`, and returns where there is one. Bodies at one point have no
// direction between them, so their random bytes pick it.
WIDE ints find_normal(floats normal[3], floats distance, const wide_solid pair[2], int axes) {
    ints together = distance <= 1e-6f;
    if (__builtin_expect(wide_bits(together) != 0, 0)) {
        for (int axis = 0; axis < axes; axis++) {
            floats random = random_byte(pair[0].traits, 8 * axis) - random_byte(pair[1].traits, 8 * axis);
            normal[axis] = wide_select(together, axis < 2 ? random : wide_of(0), normal[axis]);
        }
        distance = wide_sqrt(wide_dot(normal, normal, axes));
    }
    for (int axis = 0; axis < axes; axis++) normal[axis] /= distance;
    return distance > 0;
}

// What one body of a pair takes upon itself.
typedef struct wide_push {
    floats depth, impact;
    ints contacts;
} wide_push;

// In a crowd, whoever walks in gives way. Nobody is shoved by those behind, so no pressure builds.
WIDE void give_way(wide_push pushes[2], const wide_solid pair[2], const floats normal[3],
                   floats depth, floats impact, ints members, float dt, int axes) {
    const floats zero = {0};
    floats inward[2] = {-wide_dot(pair[0].velocity, normal, axes),
                        wide_dot(pair[1].velocity, normal, axes)};
    // One that follows another also keeps clear of where that one stood. Else it could only be held
    // back by an overlap as deep as its step.
    floats following = wide_min(wide_max(inward[0], inward[1]), -wide_min(inward[0], inward[1]));
    depth += wide_min(wide_max(following, zero) * (dt * vni_tune[0]), wide_min(pair[0].radius, pair[1].radius));
    members &= depth > 0;
    floats least = (wide_abs(inward[0]) + wide_abs(inward[1])) * vni_tune[1] + (pair[0].radius + pair[1].radius) * vni_tune[2] + 1e-9f;
    floats weights[2];
    for (int i = 0; i < 2; i++)
        weights[i] = (wide_max(inward[i], zero) + least) * pair[i].inverse_mass;
    floats per_weight = 1 / (weights[0] + weights[1]);
    members &= (per_weight > 0) & (per_weight < INFINITY);
    for (int i = 0; i < 2; i++) {
        floats share = wide_if(members, weights[i] * per_weight);
        floats stop = wide_max(impact * share, wide_min(inward[i], depth * share * (vni_tune[3] / dt)));
        ints contacts = wide_ints(share * (2 * VNI_CONTACT_UNIT - 1) * vni_tune[4]) + 1;
        pushes[i] = (wide_push){wide_select(members, depth * share * vni_tune[5], pushes[i].depth),
                                wide_select(members, stop, pushes[i].impact),
                                (contacts & members) | (pushes[i].contacts & ~members)};
    }
}

WIDE void put_terms(contact_terms *terms, int side, uint32_t index, const floats normal[3],
                    wide_push push, int axes) {
    const floats most = wide_of(2e9f);
    floats depth = wide_min(push.depth * VNI_PUSH_UNIT, most);
    floats impact = wide_min(push.impact * VNI_IMPACT_UNIT, most);
    quads rest = {{(floats)(push.contacts & (depth > 0)), (floats) - (impact > 0)}};
    if (side == 1) depth = -depth, impact = -impact;
    quads plane;
    for (int axis = 0; axis < 2; axis++) {
        plane.of[axis] = (floats)wide_ints(normal[axis] * depth);
        plane.of[2 + axis] = (floats)wide_ints(normal[axis] * impact);
    }
    if (axes == 3) {
        rest.of[2] = (floats)wide_ints(normal[2] * depth);
        rest.of[3] = (floats)wide_ints(normal[2] * impact);
    }
    wide_interleave(terms->plane[side][index], plane);
    wide_interleave(terms->rest[side][index], rest);
}

// Returns how many of the pairs overlap.
WIDE uint32_t solve_contacts(contact_terms *restrict terms, const struct vni_solids *solids,
                             const contact_batch *batch, int axes, bool has_crowd) {
    const vni_seam seam = solids->seam;
    uint32_t overlapping = 0;
    for (uint32_t i = 0; i < batch->count; i += WIDTH) {
        const wide_solid pair[2] = {gather_solids(solids, &batch->bodies[0][i], axes),
                                    gather_solids(solids, &batch->bodies[1][i], axes)};
        floats normal[3], closing[3];
        for (int axis = 0; axis < axes; axis++) {
            normal[axis] = across_seam(pair[0].at[axis] - pair[1].at[axis], &seam, axis);
            closing[axis] = pair[1].velocity[axis] - pair[0].velocity[axis];
        }
        floats distance = wide_sqrt(wide_dot(normal, normal, axes));
        floats depth = pair[0].radius + pair[1].radius - distance;
        uint32_t real = batch->count - i < WIDTH ? (1U << (batch->count - i)) - 1 : UINT32_MAX;
        overlapping += (uint32_t)__builtin_popcount(wide_bits(depth > 0) & real);

        floats inverse_mass = pair[0].inverse_mass + pair[1].inverse_mass;
        ints apart = find_normal(normal, distance, pair, axes) & (distance < INFINITY);
        ints touch = apart & (depth > 0) & (inverse_mass > 0);
        for (int axis = 0; axis < axes; axis++) normal[axis] = wide_if(apart, normal[axis]);
        floats speed = wide_dot(closing, normal, axes);
        floats impact =
            wide_if(touch & (speed > 0), speed * (1 + wide_max(pair[0].bounce, pair[1].bounce)));
        wide_push pushes[2];
        for (int side = 0; side < 2; side++) {
            floats share = wide_if(touch, pair[side].inverse_mass / inverse_mass);
            pushes[side] = (wide_push){wide_if(touch, depth) * share, impact * share,
                                       (ints){0} + VNI_CONTACT_UNIT};
        }
        if (has_crowd) {
            ints members = apart & ((pair[0].traits & pair[1].traits & VNI_IN_CROWD) != 0);
            give_way(pushes, pair, normal, depth, impact, members, solids->dt, axes);
        }
        for (int side = 0; side < 2; side++) put_terms(terms, side, i, normal, pushes[side], axes);
    }
    return overlapping;
}

static uint32_t solve_batch(contact_terms *terms, const struct vni_solids *solids,
                            const contact_batch *batch) {
    if (solids->flat) {
        return solids->has_crowd ? solve_contacts(terms, solids, batch, 2, true)
                                 : solve_contacts(terms, solids, batch, 2, false);
    }
    return solve_contacts(terms, solids, batch, 3, solids->has_crowd);
}

static inline void add_terms(int64_t *restrict sums, const int32_t *restrict terms) {
    typedef int32_t narrow __attribute__((vector_size(16), aligned(4)));
    typedef int64_t broad __attribute__((vector_size(32), aligned(8)));
#if WIDTH == 8
    *(broad *)sums += (broad)_mm256_cvtepi32_epi64((__m128i) * (const narrow *)terms);
#else
    *(broad *)sums += __builtin_convertvector(*(const narrow *)terms, broad);
#endif
}

// For a body that another task may be adding to.
static void add_foreign_terms(const struct vni_solids *solids, uint32_t body, const int32_t *plane,
                              const int32_t *rest) {
    const memory_order any = memory_order_relaxed;
    vni_foreign_sums *sums = &solids->foreign_sums.items[body];
    for (int i = 0; i < 4; i++) atomic_fetch_add_explicit(&sums->plane[i], plane[i], any);
    for (int i = 0; !solids->flat && i < 2; i++)
        atomic_fetch_add_explicit(&sums->depth[i], rest[2 + i], any);
    atomic_fetch_add_explicit(&sums->contacts, (uint32_t)rest[0], any);
    atomic_fetch_add_explicit(&sums->impacts, (uint32_t)rest[1], any);
    atomic_store_explicit(&solids->has_foreign.items[body], 1, any);
}

// The first body of each pair is the task's own, and so is the second unless they are `foreign`.
static void add_batch(const struct vni_solids *solids, const contact_batch *batch,
                      const contact_terms *terms, bool foreign) {
    vni_push_sums *plane = solids->plane_sums.items, *depth = solids->depth_sums.items;
    vni_push_counts *counts = solids->counts.items;
    const uint32_t count = batch->count;
    for (int side = 0; side < 2 - foreign; side++) {
        const uint32_t *bodies = batch->bodies[side];
        for (uint32_t i = 0; i < count; i++) {
            uint32_t body = bodies[i];
            add_terms(plane[body].terms, terms->plane[side][i]);
            counts[body].contacts += (uint32_t)terms->rest[side][i][0];
            counts[body].impacts += (uint32_t)terms->rest[side][i][1];
        }
        for (uint32_t i = 0; !solids->flat && i < count; i++) {
            depth[bodies[i]].terms[0] += terms->rest[side][i][2];
            depth[bodies[i]].terms[1] += terms->rest[side][i][3];
        }
    }
    for (uint32_t i = 0; foreign && i < count; i++)
        add_foreign_terms(solids, batch->bodies[1][i], terms->plane[1][i], terms->rest[1][i]);
}

// Empties a batch. False once the limit of pairs is passed: which pairs are near depends on the
// grid, so it counts only those that overlap.
static bool push_batch(struct vni_solids *solids, contact_batch *batch, bool foreign) {
    if (batch->count == 0) return true;
    for (uint32_t i = 0; i < WIDTH; i++) {
        for (int side = 0; side < 2; side++)
            batch->bodies[side][batch->count + i] = batch->bodies[side][0];
    }
    contact_terms terms;
    uint32_t overlapping = solve_batch(&terms, solids, batch);
    add_batch(solids, batch, &terms, foreign);
    batch->count = 0;
    uint32_t before = atomic_fetch_add(&solids->pair_count, overlapping);
    if (before + overlapping <= VNI_MAX_SOLID_PAIRS) return true;
    if (before <= VNI_MAX_SOLID_PAIRS) solids->crowded_body = batch->bodies[0][0];
    return false;
}

#endif
