// The kernels that take solids from their pages, and bring the pushes back.
#ifndef VNI_SOLID_PAGE_LOOPS_H
#define VNI_SOLID_PAGE_LOOPS_H

#include "sim/kernels/contact_loops.h"
#include "sim/solids/solids.h"

// A vn_solid as two words, of which a loop can make vectors.
typedef union solid_words {
    vn_solid solid;
    uint32_t words[2];
} solid_words;

static const solid_words fixed_solid = {{.fixed = true}}, crowd_solid = {{.crowd = true}};

static inline uint32_t is_in_crowd(uint32_t flags) {
    return (flags & (fixed_solid.words[1] | crowd_solid.words[1])) == crowd_solid.words[1];
}

static bool has_crowd(const vni_solid_page *page) {
    const uint32_t *settings = (const void *)vni_solid_settings(page);
    uint32_t any = 0;
    for (size_t i = 0, count = (size_t)page->count; i < count; i++)
        any |= is_in_crowd(settings[2 * i + 1]);
    return any;
}

// Each of a pair reaches out by half of the headway between them.
static void find_crowd_radii(float *restrict out, const struct vni_solids *solids,
                             const vni_solid_page *page) {
    const float *radius = vni_solid_lane(page, VNI_RADIUS),
                *vx = vni_solid_lane(page, VNI_VELOCITY);
    const float *vy = vni_solid_lane(page, VNI_VELOCITY + 1),
                *vz = vni_solid_lane(page, VNI_VELOCITY + 2);
    const float seconds = solids->dt * VNI_HEADWAY;
    for (int i = 0; i < page->count; i++) {
        float headway = vn_length((vn_vec3){vx[i], vy[i], vz[i]}) * seconds;
        out[i] = radius[i] + 0.5f * vni_min(headway, radius[i]);
    }
}

static uint32_t find_sizes(uint8_t *restrict bands, float *restrict reaches,
                           const vni_solid_page *page, const float *radius, float per_reach) {
    const float *x = vni_solid_lane(page, VNI_POSITION),
                *y = vni_solid_lane(page, VNI_POSITION + 1);
    const float *z = vni_solid_lane(page, VNI_POSITION + 2);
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

static void find_bands(const struct vni_solids *solids, vni_solid_page *page) {
    float radii[VNI_PAGE_ROWS];
    page->has_crowd = has_crowd(page);
    if (page->has_crowd) find_crowd_radii(radii, solids, page);
    page->bands =
        find_sizes(solids->band_of.items + page->first, solids->reaches.items + page->first, page,
                   page->has_crowd ? radii : vni_solid_lane(page, VNI_RADIUS), solids->per_reach);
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
    uint32_t *restrict cells = solids->entry_of.items + page->first;
    const float *a = vni_solid_lane(page, VNI_POSITION + band.axes[0].along);
    const float *b = vni_solid_lane(page, VNI_POSITION + band.axes[1].along);
    const float *c = vni_solid_lane(page, VNI_POSITION + band.axes[2].along);
    for (int i = 0, count = page->count; i < count; i++) {
        uint32_t cell = (uint32_t)(int32_t)vni_cells_along(band.axes[2], c[i]);
        cell = cell * band.axes[1].count + (uint32_t)(int32_t)vni_cells_along(band.axes[1], b[i]);
        cell = cell * band.axes[0].count + (uint32_t)(int32_t)vni_cells_along(band.axes[0], a[i]);
        cells[i] ^= (cells[i] ^ (band.first_cell + cell)) & -(uint32_t)(bands[i] == index);
    }
}

// Records are written all over a band of the grid, so their lines are asked for this far ahead.
enum { AHEAD = 32 };

// Makes the records that `indices` pick from columns, which come in fours.
WIDE void scatter_records(float *out, const uint32_t *indices, const float *const *columns,
                          size_t stride, size_t count) {
    size_t i = 0;
    for (; i + WIDTH <= count; i += WIDTH) {
        for (size_t j = 0; i + AHEAD + WIDTH <= count && j < WIDTH; j++)
            __builtin_prefetch(out + indices[i + AHEAD + j] * stride, 1);
        uint32_t picked[WIDTH];
        memcpy(picked, indices + i, sizeof picked);
        for (size_t j = 0; j < stride; j += 4) {
            quads four;
            for (size_t k = 0; k < 4; k++) four.of[k] = wide_load(columns[j + k] + i);
            wide_scatter(out + j, stride, picked, four);
        }
    }
    for (; i < count; i++) {
        for (size_t j = 0; j < stride; j++)
            memcpy(&out[indices[i] * stride + j], &columns[j][i], 4);
    }
}

static void fill_entries(const struct vni_solids *solids, const vni_solid_page *page) {
    const uint32_t *settings = (const void *)vni_solid_settings(page);
    const float *mass = vni_solid_lane(page, VNI_MASS),
                *parts = vni_solid_lane(page, VNI_PARTS_MASS);
    const uint32_t *serials = &vni_page(page->table, VNI_SERIAL_LOW, page->page)->u;
    const uint32_t salt = solids->salt, *entries = solids->entry_of.items + page->first;
    const size_t count = (size_t)page->count;
    float inverse_masses[VNI_PAGE_ROWS], traits[VNI_PAGE_ROWS];
    for (size_t i = 0; i < count; i++) {
        float bounce = vni_float_of(settings[2 * i]);
        bounce = vni_select(bounce > 0, bounce, 0);
        bounce = vni_select(bounce < 1, bounce, 1);
        uint32_t random = (serials[i] ^ salt) * 0x9e3779b1u, flags = settings[2 * i + 1];
        traits[i] = vni_float_of((uint32_t)(int32_t)(bounce * VNI_BOUNCE_UNIT) << 16 |
                                 (random ^ random >> 15) * 0x85ebca6bu >> 16);
        float total = vni_select(mass[i] < 0, 1, mass[i]) + parts[i]; // as vni_total_mass
        float inverse = vni_select(!(flags & fixed_solid.words[1]),
                                   1 / vni_select(total >= 1e-6f, total, 1), 0);
        inverse_masses[i] = vni_float_of(vni_bits_of(inverse) | is_in_crowd(flags) << 31);
    }
    const float *plane[] = {vni_solid_lane(page, VNI_POSITION),
                            vni_solid_lane(page, VNI_POSITION + 1),
                            solids->reaches.items + page->first,
                            vni_solid_lane(page, VNI_RADIUS),
                            vni_solid_lane(page, VNI_VELOCITY),
                            vni_solid_lane(page, VNI_VELOCITY + 1),
                            inverse_masses,
                            traits};
    scatter_records((float *)solids->entries.items, entries, plane, 8, count);
    if (solids->flat) return;
    const float *z = vni_solid_lane(page, VNI_POSITION + 2);
    const float *depth[] = {z, vni_solid_lane(page, VNI_VELOCITY + 2), z, z};
    scatter_records((float *)solids->depths.items, entries, depth, 4, count);
}

// The range is of whole vectors.
static void prepare_entries(const struct vni_solids *solids, uint32_t first, uint32_t end) {
    const vni_seam seam = solids->seam;
    const vni_solid_entry *entries = solids->entries.items;
    float *x = solids->entry_places[0].items, *y = solids->entry_places[1].items;
    float *reaches = solids->entry_reaches.items;
    for (size_t i = first; i < end; i += WIDTH) {
        quads four = wide_gather(entries + i, 8, in_turn);
        wide_store(x + i, four.of[0] - laps_in(four.of[0], &seam, 0));
        wide_store(y + i, four.of[1] - laps_in(four.of[1], &seam, 1));
        wide_store(reaches + i, four.of[2]);
    }
    memset(solids->plane_sums.items + first, 0, (end - first) * sizeof(vni_plane_sums));
    memset(solids->tallies.items + first, 0, (end - first) * sizeof(uint32_t));
    if (solids->flat) return;
    for (size_t i = first; i < end; i += WIDTH) {
        floats z = wide_gather(solids->depths.items + i, 4, in_turn).of[0];
        wide_store(solids->entry_places[2].items + i, z - laps_in(z, &seam, 2));
    }
    memset(solids->depth_sums.items + first, 0, (end - first) * sizeof(vni_depth_sums));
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

static void take_long_sums(vni_page_pushes *out, const struct vni_solids *solids, size_t entry,
                           size_t row) {
    vni_long_sums *sums = &solids->long_sums.items[entry];
    vni_plane_sums plane = solids->plane_sums.items[entry];
    vni_depth_sums depth = solids->flat ? (vni_depth_sums){0} : solids->depth_sums.items[entry];
    const int32_t position[3] = {plane.x, plane.y, depth.z};
    const int32_t velocity[3] = {plane.vx, plane.vy, depth.vz};
    uint32_t tally = solids->tallies.items[entry];
    float position_scale = position_scale_of(sums->contacts + vni_contacts_of(tally));
    float velocity_scale = velocity_scale_of(sums->impacts + vni_impacts_of(tally));
    for (int axis = 0; axis < 3; axis++) {
        out->position[axis][row] = (float)(sums->position[axis] + position[axis]) * position_scale;
        out->velocity[axis][row] = (float)(sums->velocity[axis] + velocity[axis]) * velocity_scale;
    }
}

static void take_pushes(vni_page_pushes *restrict out, const struct vni_solids *solids,
                        const vni_solid_page *page) {
    const size_t count = (size_t)page->count;
    const uint32_t *entries = solids->entry_of.items + page->first;
    const vni_plane_sums *plane_sums = solids->plane_sums.items;
    const uint32_t *all_tallies = solids->tallies.items;
    vni_plane_sums plane[VNI_PAGE_ROWS];
    uint32_t tallies[VNI_PAGE_ROWS], any = 0;
    for (size_t i = 0; i < count; i++) {
        plane[i] = plane_sums[entries[i]];
        tallies[i] = all_tallies[entries[i]];
    }
    for (size_t i = 0; i < count; i++) {
        float position = position_scale_of(vni_contacts_of(tallies[i]));
        float velocity = velocity_scale_of(vni_impacts_of(tallies[i]));
        out->position[0][i] = (float)plane[i].x * position;
        out->position[1][i] = (float)plane[i].y * position;
        out->velocity[0][i] = (float)plane[i].vx * velocity;
        out->velocity[1][i] = (float)plane[i].vy * velocity;
        any |= tallies[i];
    }
    for (size_t i = 0; !solids->flat && i < count; i++) {
        vni_depth_sums depth = solids->depth_sums.items[entries[i]];
        out->position[2][i] = (float)depth.z * position_scale_of(vni_contacts_of(tallies[i]));
        out->velocity[2][i] = (float)depth.vz * velocity_scale_of(vni_impacts_of(tallies[i]));
    }
    for (size_t i = 0; any & VNI_TALLY_LONG && i < count; i++) {
        if (tallies[i] & VNI_TALLY_LONG) take_long_sums(out, solids, entries[i], i);
    }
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
