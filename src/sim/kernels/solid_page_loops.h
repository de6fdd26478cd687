// The kernels that take solids from their pages, and bring the pushes back.
#ifndef VNI_SOLID_PAGE_LOOPS_H
#define VNI_SOLID_PAGE_LOOPS_H

#include "sim/kernels/wide.h"
#include "sim/solids/solids.h"

#include <vernier/hit.h>

// A vn_solid as two words, of which a loop can make vectors.
typedef union solid_words {
    vn_solid solid;
    struct {
        float bounce;
        uint32_t flags;
    };
} solid_words;

static const solid_words fixed_solid = {{.fixed = true}}, crowd_solid = {{.crowd = true}};

static inline const float *solid_lane(const vni_solid_page *page, int lane) {
    return vni_floats(page->table, lane, page->page);
}

static void interleave_lanes(float *restrict out, const float *a, const float *b, const float *c,
                             const float *d, int count) {
    size_t i = 0;
    for (; i + WIDTH <= (size_t)count; i += WIDTH) {
        wide_interleave(out + 4 * i, (quads){{wide_load(a + i), wide_load(b + i), wide_load(c + i),
                                              wide_load(d + i)}});
    }
    for (; i < (size_t)count; i++) memcpy(out + 4 * i, (float[]){a[i], b[i], c[i], d[i]}, 16);
}

// Returns whether any is in a crowd.
static bool read_matters(const struct vni_solids *solids, const vni_solid_page *page) {
    const solid_words *settings = page->table->components[VNI_SOLID].pages[page->page];
    const float *mass = solid_lane(page, VNI_MASS), *parts = solid_lane(page, VNI_PARTS_MASS);
    const vni_cell *serials = vni_page(page->table, VNI_SERIAL_LOW, page->page);
    const uint32_t salt = solids->salt;
    float inverse_masses[VNI_PAGE_ROWS], bounces[VNI_PAGE_ROWS], traits[VNI_PAGE_ROWS];
    uint32_t all = 0;
    for (int i = 0; i < page->count; i++) {
        uint32_t flags = settings[i].flags;
        float bounce = vni_min(vni_max(settings[i].bounce, 0), 1);
        uint32_t random = (serials[i].u ^ salt) * 0x9e3779b1u;
        inverse_masses[i] =
            vni_select((flags & fixed_solid.flags) == 0, 1 / vni_total_mass(mass[i], parts[i]), 0);
        bounces[i] = (float)(int32_t)(bounce * VNI_BOUNCE_UNIT) * (1 / VNI_BOUNCE_UNIT);
        uint32_t in_crowd = (flags & (fixed_solid.flags | crowd_solid.flags)) == crowd_solid.flags;
        traits[i] = vni_float_of(in_crowd * VNI_IN_CROWD | (random ^ random >> 15) * 0x85ebca6bu >> 16);
        all |= in_crowd;
    }
    interleave_lanes(&solids->matters.items[page->first].radius, solid_lane(page, VNI_RADIUS),
                     inverse_masses, bounces, traits, page->count);
    return all;
}

// A member of a crowd also minds where the one ahead of it has just been.
static void find_crowd_radii(float *restrict out, const struct vni_solids *solids,
                             const vni_solid_page *page) {
    const float *radius = solid_lane(page, VNI_RADIUS), *vx = solid_lane(page, VNI_VELOCITY);
    const float *vy = solid_lane(page, VNI_VELOCITY + 1), *vz = solid_lane(page, VNI_VELOCITY + 2);
    const float seconds = solids->dt * vni_tune[0];
    for (int i = 0; i < page->count; i++) {
        float headway = vn_length((vn_vec3){vx[i], vy[i], vz[i]}) * seconds;
        out[i] = radius[i] + 0.5f * vni_min(headway, radius[i]);
    }
}

static uint32_t find_bands(const struct vni_solids *solids, const vni_solid_page *page,
                           const float *radius) {
    const float *x = solid_lane(page, VNI_POSITION), *y = solid_lane(page, VNI_POSITION + 1);
    const float *z = solid_lane(page, VNI_POSITION + 2);
    const vni_cell *slots = vni_page(page->table, VNI_SLOT, page->page);
    float *restrict reaches = solids->reaches.items + page->first;
    uint8_t *restrict bands = solids->band_of.items + page->first;
    const float per_reach = solids->per_reach;
    uint32_t present = 0;
    for (int i = 0, count = page->count; i < count; i++) {
        // The margin is for the rounding of all that is computed at this distance from zero.
        float reach = radius[i] * 1.0001f + (fabsf(x[i]) + fabsf(y[i]) + fabsf(z[i]) + 1) * 1e-6f;
        float size = vni_min(vni_max(reach * per_reach, 1), 1 << (VNI_SIZES - 1));
        uint32_t takes_part = (slots[i].u < VNI_HOLE) & (radius[i] >= 0) & (reach < INFINITY);
        float power = vni_select(takes_part, size, 1 << VNI_NO_BAND);
        reaches[i] = reach;
        bands[i] = (uint8_t)((vni_bits_of(power) >> 23) - 127);
        present |= (uint32_t)(int32_t)vni_float_of(vni_bits_of(power) & 0x7f800000);
    }
    return present;
}

static void read_solids(const struct vni_solids *solids, vni_solid_page *page) {
    interleave_lanes(&solids->motions.items[page->first].x, solid_lane(page, VNI_POSITION),
                     solid_lane(page, VNI_POSITION + 1), solid_lane(page, VNI_VELOCITY),
                     solid_lane(page, VNI_VELOCITY + 1), page->count);
    if (!solids->flat) {
        const float *z = solid_lane(page, VNI_POSITION + 2);
        interleave_lanes(&solids->depths.items[page->first].z, z,
                         solid_lane(page, VNI_VELOCITY + 2), z, z, page->count);
    }
    float radii[VNI_PAGE_ROWS];
    page->has_crowd = read_matters(solids, page);
    if (page->has_crowd) find_crowd_radii(radii, solids, page);
    page->bands = find_bands(solids, page, page->has_crowd ? radii : solid_lane(page, VNI_RADIUS));
}

static void measure_band(struct vni_solids *solids, const vni_solid_page *page, int band) {
    const float *reaches = solids->reaches.items + page->first;
    const uint8_t *bands = solids->band_of.items + page->first;
    uint32_t count = 0, longest = vni_bits_of(solids->bands[band].reach);
    for (int i = 0; i < page->count; i++) {
        uint32_t reach = vni_bits_of(reaches[i]) & -(uint32_t)(bands[i] == band);
        count += bands[i] == band;
        longest = reach > longest ? reach : longest;
    }
    solids->bands[band].count += count;
    solids->bands[band].reach = vni_float_of(longest);
}

static void find_cells(const struct vni_solids *solids, const vni_solid_page *page, int index) {
    const vni_solid_band band = solids->bands[index];
    const uint8_t *bands = solids->band_of.items + page->first;
    uint32_t *restrict cells = solids->cell_of.items + page->first;
    const float *a = solid_lane(page, VNI_POSITION + band.axes[0].along);
    const float *b = solid_lane(page, VNI_POSITION + band.axes[1].along);
    const float *c = solid_lane(page, VNI_POSITION + band.axes[2].along);
    for (int i = 0, count = page->count; i < count; i++) {
        uint32_t cell = (uint32_t)(int32_t)vni_cells_along(band.axes[2], c[i]);
        cell = cell * band.axes[1].count + (uint32_t)(int32_t)vni_cells_along(band.axes[1], b[i]);
        cell = cell * band.axes[0].count + (uint32_t)(int32_t)vni_cells_along(band.axes[0], a[i]);
        cells[i] ^= (cells[i] ^ (band.first_cell + cell)) & -(uint32_t)(bands[i] == index);
    }
}

// Some overlap is left, so that solid bodies that ram each other still strike.
static const float correction_rate = 0.8f;

// Pushes from many sides at once would overshoot, and a crowd would shake.
static inline float position_scale_of(vni_push_counts counts) {
    float contacts = (float)(int32_t)counts.contacts * (1.0f / VNI_CONTACT_UNIT);
    return correction_rate * 2 / VNI_PUSH_UNIT / vni_max(contacts, 2);
}

static inline float velocity_scale_of(vni_push_counts counts) {
    return 1 / VNI_IMPACT_UNIT / vni_max((float)(int32_t)counts.impacts, 1);
}

static void take_pushes(const vni_page_pushes *out, const struct vni_solids *solids,
                        const vni_solid_page *page) {
    vni_push_counts *counts = solids->counts.items + page->first;
    uint32_t rows[VNI_PAGE_ROWS], pushed = 0;
    for (int i = 0, count = page->count; i < count; i++) {
        rows[pushed] = (uint32_t)i;
        pushed += (counts[i].contacts | counts[i].impacts) != 0;
    }
    for (int i = 0, count = page->count; i < count; i++) out->contacts[i] = counts[i].contacts;
    for (int axis = 0; axis < (solids->flat ? 2 : 3); axis++) {
        memset(out->position[axis], 0, (size_t)page->count * sizeof(float));
        memset(out->velocity[axis], 0, (size_t)page->count * sizeof(float));
    }
    const vni_page_pushes to = *out;
    vni_push_sums *plane = solids->plane_sums.items + page->first;
    for (uint32_t i = 0; i < pushed; i++) {
        uint32_t row = rows[i];
        float position = position_scale_of(counts[row]), velocity = velocity_scale_of(counts[row]);
        to.position[0][row] = (float)plane[row].terms[0] * position;
        to.position[1][row] = (float)plane[row].terms[1] * position;
        to.velocity[0][row] = (float)plane[row].terms[2] * velocity;
        to.velocity[1][row] = (float)plane[row].terms[3] * velocity;
        plane[row] = (vni_push_sums){0};
    }
    for (uint32_t i = 0; !solids->flat && i < pushed; i++) {
        vni_push_sums *depth = &solids->depth_sums.items[page->first + rows[i]];
        to.position[2][rows[i]] = (float)depth->terms[0] * position_scale_of(counts[rows[i]]);
        to.velocity[2][rows[i]] = (float)depth->terms[1] * velocity_scale_of(counts[rows[i]]);
        *depth = (vni_push_sums){0};
    }
    memset(counts, 0, (size_t)page->count * sizeof *counts);
}

#endif
