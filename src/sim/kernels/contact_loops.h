// The kernel that works out how pairs of solids push each other, and adds that to their sums.
#ifndef VNI_CONTACT_LOOPS_H
#define VNI_CONTACT_LOOPS_H

#include "sim/kernels/wide.h"
#include "sim/solids/solids.h"

enum { CONTACT_BATCH = 128 };

// Pairs of entries. Past `count` are copies of the first, which only fill a vector.
typedef struct contact_batch {
    uint32_t entries[2][CONTACT_BATCH + WIDTH];
    uint32_t count;
} contact_batch;

// For each body of each pair, what it adds to its sums.
typedef struct contact_terms {
    vni_plane_sums plane[2][CONTACT_BATCH + WIDTH];
    int32_t z[2][CONTACT_BATCH + WIDTH], vz[2][CONTACT_BATCH + WIDTH];
    uint32_t tallies[2][CONTACT_BATCH + WIDTH];
    bool any_large;
} contact_terms;

typedef struct wide_solid {
    floats at[3], velocity[3], radius, inverse_mass;
    ints traits;
} wide_solid;

WIDE void gather_solids(wide_solid *out, const struct vni_solids *solids, const uint32_t *entries,
                        int axes) {
    quads place = wide_gather(solids->entries.items, 8, entries);
    quads motion = wide_gather((const float *)solids->entries.items + 4, 8, entries);
    for (int axis = 0; axis < 2; axis++) {
        out->at[axis] = place.of[axis];
        out->velocity[axis] = motion.of[axis];
    }
    out->radius = place.of[3];
    out->inverse_mass = motion.of[2];
    out->traits = (ints)motion.of[3];
    if (axes == 2) return;
    quads depth = wide_gather(solids->depths.items, 4, entries);
    out->at[2] = depth.of[0];
    out->velocity[2] = depth.of[1];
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

WIDE floats bounce_of(const wide_solid *solid) {
    return wide_floats(solid->traits >> 16 & 0xffff) * (1 / VNI_BOUNCE_UNIT);
}

WIDE floats random_byte(ints traits, int shift) { return wide_floats(traits >> shift & 255); }

// Makes a unit vector of `normal`, and returns where there is one. Bodies at one point have no
// direction between them, so their random bytes pick it.
WIDE ints find_normal(floats normal[3], floats distance, const wide_solid pair[2], int axes) {
    ints together = distance <= 1e-6f;
    if (__builtin_expect(wide_bits(together) != 0, 0)) {
        for (int axis = 0; axis < axes; axis++) {
            floats random =
                random_byte(pair[0].traits, 8 * axis) - random_byte(pair[1].traits, 8 * axis);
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
    // Without a headway, a follower could only be held back by an overlap as deep as its step.
    floats following = wide_min(wide_max(inward[0], inward[1]), -wide_min(inward[0], inward[1]));
    depth += wide_min(wide_max(following, zero) * (dt * VNI_HEADWAY),
                      wide_min(pair[0].radius, pair[1].radius));
    // Two that stand side by side, or still, share by their masses alone.
    floats least =
        ((wide_abs(inward[0]) + wide_abs(inward[1])) + (pair[0].radius + pair[1].radius)) * 0.01f;
    floats weights[2];
    for (int i = 0; i < 2; i++)
        weights[i] = (wide_max(inward[i], zero) + least) * -pair[i].inverse_mass;
    floats per_weight = 1 / (weights[0] + weights[1]);
    members &= (depth > 0) & (per_weight > 0) & (per_weight < INFINITY);
    for (int i = 0; i < 2; i++) {
        floats share = wide_if(members, weights[i] * per_weight);
        // It loses as much speed as it is pushed back, or the deep ranks would gain speed for ever.
        floats stop = wide_max(impact * share, wide_min(inward[i], depth * share * (1 / dt)));
        // Its pushes are softer, and are scaled down only when they are many, so the crowd is
        // stiff.
        ints contacts = wide_ints(share * (VNI_CONTACT_UNIT / 2.0f - 0.25f)) + 1;
        pushes[i] = (wide_push){wide_select(members, depth * share * 0.75f, pushes[i].depth),
                                wide_select(members, stop, pushes[i].impact),
                                (contacts & members) | (pushes[i].contacts & ~members)};
    }
}

// Returns the larger of the two lengths, in fixed point.
WIDE floats put_terms(contact_terms *terms, int side, uint32_t index, const floats normal[3],
                      wide_push push, int axes) {
    const floats most = wide_of(2e9f);
    floats depth = wide_min(push.depth * VNI_PUSH_UNIT, most);
    floats impact = wide_min(push.impact * VNI_IMPACT_UNIT, most);
    ints tally = (push.contacts & (depth > 0)) | (VNI_TALLY_IMPACT & (impact > 0)) | VNI_TALLY_TERM;
    ints moves[3], stops[3];
    for (int axis = 0; axis < axes; axis++) {
        moves[axis] = wide_ints(normal[axis] * (side ? -depth : depth));
        stops[axis] = wide_ints(normal[axis] * (side ? -impact : impact));
    }
    wide_scatter(&terms->plane[side][index], 4, in_turn,
                 (quads){{(floats)moves[0], (floats)moves[1], (floats)stops[0], (floats)stops[1]}});
    memcpy(&terms->tallies[side][index], &tally, sizeof tally);
    if (axes == 3) {
        memcpy(&terms->z[side][index], &moves[2], sizeof(ints));
        memcpy(&terms->vz[side][index], &stops[2], sizeof(ints));
    }
    return wide_max(depth, impact);
}

typedef struct wide_contact {
    wide_solid pair[2];
    floats normal[3], distance;
    ints apart; // where there is a normal
} wide_contact;

// Returns how many of the pairs overlap. A processor looks only so far ahead, so three short loops
// overlap their roots and divisions better than one long one.
WIDE uint32_t solve_contacts(contact_terms *restrict terms, const struct vni_solids *solids,
                             const contact_batch *batch, int axes, bool has_crowd) {
    const vni_seam seam = solids->seam;
    wide_contact contacts[CONTACT_BATCH / WIDTH];
    const size_t count = (batch->count + WIDTH - 1) / WIDTH;
    for (size_t i = 0; i < count; i++) {
        for (int side = 0; side < 2; side++)
            gather_solids(&contacts[i].pair[side], solids, &batch->entries[side][i * WIDTH], axes);
    }
    for (wide_contact *c = contacts; c < contacts + count; c++) {
        for (int axis = 0; axis < axes; axis++)
            c->normal[axis] = across_seam(c->pair[0].at[axis] - c->pair[1].at[axis], &seam, axis);
        c->distance = wide_sqrt(wide_dot(c->normal, c->normal, axes));
        c->apart = find_normal(c->normal, c->distance, c->pair, axes) & (c->distance < INFINITY);
    }
    uint32_t overlapping = 0;
    floats largest = {0};
    for (uint32_t i = 0; i < batch->count; i += WIDTH) {
        const wide_contact *c = &contacts[i / WIDTH];
        const wide_solid *pair = c->pair;
        floats normal[3], closing[3];
        for (int axis = 0; axis < axes; axis++) {
            normal[axis] = wide_if(c->apart, c->normal[axis]);
            closing[axis] = pair[1].velocity[axis] - pair[0].velocity[axis];
        }
        floats depth = pair[0].radius + pair[1].radius - c->distance;
        uint32_t real = batch->count - i < WIDTH ? (1U << (batch->count - i)) - 1 : UINT32_MAX;
        overlapping += (uint32_t)__builtin_popcount(wide_bits(depth > 0) & real);

        floats inverse_mass = wide_abs(pair[0].inverse_mass) + wide_abs(pair[1].inverse_mass);
        ints touch = c->apart & (depth > 0) & (inverse_mass > 0);
        floats speed = wide_dot(closing, normal, axes);
        floats impact = wide_if(touch & (speed > 0),
                                speed * (1 + wide_max(bounce_of(&pair[0]), bounce_of(&pair[1]))));
        wide_push pushes[2];
        for (int side = 0; side < 2; side++) {
            floats share = wide_if(touch, wide_abs(pair[side].inverse_mass) / inverse_mass);
            pushes[side] = (wide_push){wide_if(touch, depth) * share, impact * share,
                                       (ints){0} + VNI_CONTACT_UNIT};
        }
        if (has_crowd) {
            ints members = c->apart & (pair[0].inverse_mass < 0) & (pair[1].inverse_mass < 0);
            give_way(pushes, pair, normal, depth, impact, members, solids->dt, axes);
        }
        for (int side = 0; side < 2; side++)
            largest = wide_max(largest, put_terms(terms, side, i, normal, pushes[side], axes));
    }
    terms->any_large = wide_bits(largest > (float)VNI_LARGEST_SHORT_TERM);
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

// Any task may call this for any body.
static void add_long(const struct vni_solids *solids, uint32_t entry, vni_plane_sums plane,
                     vni_depth_sums depth, uint32_t tally) {
    const memory_order any = memory_order_relaxed;
    const int32_t position[3] = {plane.x, plane.y, depth.z};
    const int32_t velocity[3] = {plane.vx, plane.vy, depth.vz};
    vni_long_sums *sums = &solids->long_sums.items[entry];
    for (int axis = 0; axis < (solids->flat ? 2 : 3); axis++) {
        atomic_fetch_add_explicit(&sums->position[axis], position[axis], any);
        atomic_fetch_add_explicit(&sums->velocity[axis], velocity[axis], any);
    }
    atomic_fetch_add_explicit(&sums->contacts, vni_contacts_of(tally), any);
    atomic_fetch_add_explicit(&sums->impacts, vni_impacts_of(tally), any);
    atomic_store_explicit(&solids->has_long_sums.items[entry], 1, any);
}

static void spill(const struct vni_solids *solids, uint32_t entry) {
    vni_depth_sums none = {0}, *depth = solids->flat ? &none : &solids->depth_sums.items[entry];
    add_long(solids, entry, solids->plane_sums.items[entry], *depth, solids->tallies.items[entry]);
    solids->plane_sums.items[entry] = (vni_plane_sums){0};
    *depth = (vni_depth_sums){0};
    solids->tallies.items[entry] = 0;
}

WIDE void add_short(const struct vni_solids *solids, const contact_batch *batch,
                    const contact_terms *terms, int side, int axes) {
    typedef int32_t four_ints __attribute__((vector_size(16), aligned(4)));
    vni_plane_sums *plane = solids->plane_sums.items;
    vni_depth_sums *depth = solids->depth_sums.items;
    uint32_t *tallies = solids->tallies.items;
    for (size_t i = 0, count = batch->count; i < count; i++) {
        uint32_t entry = batch->entries[side][i];
        *(four_ints *)&plane[entry] += *(const four_ints *)&terms->plane[side][i];
        if (axes == 3) {
            depth[entry].z += terms->z[side][i];
            depth[entry].vz += terms->vz[side][i];
        }
        tallies[entry] += terms->tallies[side][i];
        if (__builtin_expect(tallies[entry] > INT32_MAX, 0)) spill(solids, entry);
    }
}

// The first body of each pair is the task's own, and so is the second unless they are `foreign`.
static void add_batch(const struct vni_solids *solids, const contact_batch *batch,
                      const contact_terms *terms, bool foreign) {
    for (int side = 0; side < 2; side++) {
        if (terms->any_large || (side == 1 && foreign)) {
            for (uint32_t i = 0; i < batch->count; i++) {
                vni_depth_sums depth = {0};
                if (!solids->flat) depth = (vni_depth_sums){terms->z[side][i], terms->vz[side][i]};
                add_long(solids, batch->entries[side][i], terms->plane[side][i], depth,
                         terms->tallies[side][i]);
            }
        } else if (solids->flat) {
            add_short(solids, batch, terms, side, 2);
        } else {
            add_short(solids, batch, terms, side, 3);
        }
    }
}

// Empties a batch. False once the limit of pairs is passed: which pairs are near depends on the
// grid, so it counts only those that overlap.
static bool push_batch(struct vni_solids *solids, contact_batch *batch, bool foreign) {
    if (batch->count == 0) return true;
    for (uint32_t i = 0; i < WIDTH; i++) {
        for (int side = 0; side < 2; side++)
            batch->entries[side][batch->count + i] = batch->entries[side][0];
    }
    contact_terms terms;
    uint32_t overlapping = solve_batch(&terms, solids, batch);
    add_batch(solids, batch, &terms, foreign);
    batch->count = 0;
    uint32_t before = atomic_fetch_add(&solids->pair_count, overlapping);
    if (before + overlapping <= VNI_MAX_SOLID_PAIRS) return true;
    if (before <= VNI_MAX_SOLID_PAIRS) solids->crowded_entry = batch->entries[0][0];
    return false;
}

#endif
