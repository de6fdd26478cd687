// The kernels that take solids from their pages, and bring the pushes back.
#ifndef VNI_SOLID_PAGE_LOOPS_H
#define VNI_SOLID_PAGE_LOOPS_H

#include "sim/kernels/wide.h"
#include "sim/solids/solids.h"

#include <vernier/hit.h>

// A vn_solid as two words, of which a loop can make vectors.
typedef union solid_words {
    vn_solid solid;
    uint32_t words[2];
} solid_words;

static const solid_words fixed_solid = {{.fixed = true}}, crowd_solid = {{.crowd = true}};

static inline const float *solid_lane(const vni_solid_page *page, int lane) {
    return vni_floats(page->table, lane, page->page);
}

// Makes records from columns, which come in fours.
WIDE void interleave(float *restrict out, const float *const *columns, size_t stride, int count) {
    size_t i = 0;
    for (; i + WIDTH <= (size_t)count; i += WIDTH) {
        for (size_t j = 0; j < stride; j += 4) {
            quads four;
            for (size_t k = 0; k < 4; k++) four.of[k] = wide_load(columns[j + k] + i);
            wide_scatter(out + i * stride + j, stride, four);
        }
    }
    for (; i < (size_t)count; i++) {
        for (size_t j = 0; j < stride; j++) out[i * stride + j] = columns[j][i];
    }
}

// Returns whether any is in a crowd.
static bool read_records(const struct vni_solids *solids, const vni_solid_page *page) {
    const uint32_t *settings = page->table->components[VNI_SOLID].pages[page->page];
    const float *mass = solid_lane(page, VNI_MASS), *parts = solid_lane(page, VNI_PARTS_MASS);
    const uint32_t *serials = &vni_page(page->table, VNI_SERIAL_LOW, page->page)->u;
    const uint32_t salt = solids->salt, fixed = fixed_solid.words[1], crowd = crowd_solid.words[1];
    float inverse_masses[VNI_PAGE_ROWS], bounces[VNI_PAGE_ROWS], traits[VNI_PAGE_ROWS];
    uint32_t all = 0;
    for (size_t i = 0, count = (size_t)page->count; i < count; i++) {
        float bounce = vni_float_of(settings[2 * i]);
        bounce = vni_select(bounce > 0, bounce, 0);
        bounce = vni_select(bounce < 1, bounce, 1);
        bounces[i] = (float)(int32_t)(bounce * VNI_BOUNCE_UNIT) * (1 / VNI_BOUNCE_UNIT);
        uint32_t flags = settings[2 * i + 1];
        float total = vni_select(mass[i] < 0, 1, mass[i]) + parts[i]; // as vni_total_mass
        inverse_masses[i] =
            vni_select(!(flags & fixed), 1 / vni_select(total >= 1e-6f, total, 1), 0);
        uint32_t random = (serials[i] ^ salt) * 0x9e3779b1u;
        uint32_t in_crowd = VNI_IN_CROWD & -(uint32_t)((flags & (fixed | crowd)) == crowd);
        traits[i] = vni_float_of(in_crowd | (random ^ random >> 15) * 0x85ebca6bu >> 16);
        all |= in_crowd;
    }
    const float *columns[] = {solid_lane(page, VNI_POSITION),
                              solid_lane(page, VNI_POSITION + 1),
                              solid_lane(page, VNI_VELOCITY),
                              solid_lane(page, VNI_VELOCITY + 1),
                              solid_lane(page, VNI_RADIUS),
                              inverse_masses,
                              bounces,
                              traits};
    interleave(&solids->bodies.items[page->first].x, columns, 8, page->count);
    return all;
}

// Each of a pair reaches out by half of the headway between them.
static void find_crowd_radii(float *restrict out, const struct vni_solids *solids,
                             const vni_solid_page *page) {
    const float *radius = solid_lane(page, VNI_RADIUS), *vx = solid_lane(page, VNI_VELOCITY);
    const float *vy = solid_lane(page, VNI_VELOCITY + 1), *vz = solid_lane(page, VNI_VELOCITY + 2);
    const float seconds = solids->dt * VNI_HEADWAY;
    for (int i = 0; i < page->count; i++) {
        float headway = vn_length((vn_vec3){vx[i], vy[i], vz[i]}) * seconds;
        out[i] = radius[i] + 0.5f * vni_min(headway, radius[i]);
    }
}

static uint32_t find_bands(uint8_t *restrict bands, float *restrict reaches,
                           const vni_solid_page *page, const float *radius, float per_reach) {
    const float *x = solid_lane(page, VNI_POSITION), *y = solid_lane(page, VNI_POSITION + 1);
    const float *z = solid_lane(page, VNI_POSITION + 2);
    const uint32_t *slots = &vni_page(page->table, VNI_SLOT, page->page)->u;
    uint32_t present = 0;
    for (int i = 0, count = page->count; i < count; i++) {
        // The margin is for the rounding of all that is computed at this distance from zero.
        float reach = radius[i] * 1.0001f + (fabsf(x[i]) + fabsf(y[i]) + fabsf(z[i]) + 1) * 1e-6f;
        float size = reach * per_reach;
        size = vni_select(size > 1, size, 1);
        size = vni_select(size < 1 << VNI_SIZES, size, 1 << (VNI_SIZES - 1));
        uint32_t takes_part = (slots[i] < VNI_HOLE) & (radius[i] >= 0) & (reach < INFINITY);
        uint32_t power = vni_bits_of(vni_select(takes_part, size, 1 << VNI_NO_BAND));
        reaches[i] = reach;
        bands[i] = (uint8_t)((power >> 23) - 127);
        present |= (uint32_t)(int32_t)vni_float_of(power & 0x7f800000);
    }
    return present;
}

static void read_solids(const struct vni_solids *solids, vni_solid_page *page) {
    if (!solids->flat) {
        const float *z = solid_lane(page, VNI_POSITION + 2);
        const float *columns[] = {z, solid_lane(page, VNI_VELOCITY + 2), z, z};
        interleave(&solids->depths.items[page->first].z, columns, 4, page->count);
    }
    float radii[VNI_PAGE_ROWS];
    page->has_crowd = read_records(solids, page);
    if (page->has_crowd) find_crowd_radii(radii, solids, page);
    page->bands =
        find_bands(solids->band_of.items + page->first, solids->reaches.items + page->first, page,
                   page->has_crowd ? radii : solid_lane(page, VNI_RADIUS), solids->per_reach);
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
static inline float position_scale_of(uint32_t contacts) {
    float whole = (float)(int32_t)contacts * (1.0f / VNI_CONTACT_UNIT);
    return correction_rate * 2 / VNI_PUSH_UNIT / vni_max(whole, 2);
}

static inline float velocity_scale_of(uint32_t impacts) {
    return 1 / VNI_IMPACT_UNIT / vni_max((float)(int32_t)impacts, 1);
}

static void take_long_sums(vni_page_pushes *out, const struct vni_solids *solids, size_t body,
                           size_t row) {
    vni_long_sums *sums = &solids->long_sums.items[body];
    vni_plane_sums plane = solids->plane_sums.items[body];
    vni_depth_sums depth = solids->flat ? (vni_depth_sums){0} : solids->depth_sums.items[body];
    const int32_t position[3] = {plane.x, plane.y, depth.z};
    const int32_t velocity[3] = {plane.vx, plane.vy, depth.vz};
    uint32_t tally = solids->tallies.items[body];
    out->contacts[row] = sums->contacts + vni_contacts_of(tally);
    float position_scale = position_scale_of(out->contacts[row]);
    float velocity_scale = velocity_scale_of(sums->impacts + vni_impacts_of(tally));
    for (int axis = 0; axis < 3; axis++) {
        out->position[axis][row] = (float)(sums->position[axis] + position[axis]) * position_scale;
        out->velocity[axis][row] = (float)(sums->velocity[axis] + velocity[axis]) * velocity_scale;
    }
    memset(sums, 0, sizeof *sums);
}

static void take_pushes(vni_page_pushes *restrict out, const struct vni_solids *solids,
                        const vni_solid_page *page) {
    const size_t count = (size_t)page->count;
    uint32_t *tallies = solids->tallies.items + page->first;
    vni_plane_sums *plane = solids->plane_sums.items + page->first;
    vni_depth_sums *depth = solids->flat ? NULL : solids->depth_sums.items + page->first;
    for (size_t i = 0; i < count; i++) {
        out->contacts[i] = vni_contacts_of(tallies[i]);
        float position = position_scale_of(vni_contacts_of(tallies[i]));
        float velocity = velocity_scale_of(vni_impacts_of(tallies[i]));
        out->position[0][i] = (float)plane[i].x * position;
        out->position[1][i] = (float)plane[i].y * position;
        out->velocity[0][i] = (float)plane[i].vx * velocity;
        out->velocity[1][i] = (float)plane[i].vy * velocity;
    }
    for (size_t i = 0; depth && i < count; i++) {
        out->position[2][i] = (float)depth[i].z * position_scale_of(vni_contacts_of(tallies[i]));
        out->velocity[2][i] = (float)depth[i].vz * velocity_scale_of(vni_impacts_of(tallies[i]));
    }
    atomic_uchar *flags = solids->has_long_sums.items + page->first;
    for (atomic_uchar *at = flags; (at = memchr(at, 1, count - (size_t)(at - flags))); at++) {
        take_long_sums(out, solids, page->first + (size_t)(at - flags), (size_t)(at - flags));
        atomic_store_explicit(at, 0, memory_order_relaxed);
    }
    memset(tallies, 0, count * sizeof *tallies);
    memset(plane, 0, count * sizeof *plane);
    if (depth) memset(depth, 0, count * sizeof *depth);
}

// The step is what the body did in this tick, beyond what its velocity tells.
static bool apply_pushes(float *restrict position, float *restrict velocity, float *restrict step,
                         const vni_axis_pushes *pushes) {
    const vni_axis_pushes p = *pushes;
    uint32_t outside = 0;
    for (int i = 0; i < p.count; i++) {
        position[i] += p.position[i];
        velocity[i] += p.velocity[i];
        step[i] = step[i] + p.position[i] + p.velocity[i] * -p.dt;
        outside |= !((position[i] >= p.range.low) & (position[i] <= p.range.high));
    }
    return outside;
}

#endif
