// Finds the solid bodies that overlap, and adds up the pushes between them.
#include "base/hash.h"
#include "base/workers.h"
#include "sim/hits/solid.h"

// One thread looks at each pair once, and writes to both bodies. Several must each keep to their
// own, so they see each pair twice. The sums are the same.
typedef struct job {
    const vn_world *world;
    uint32_t tasks;
} job;

typedef struct batch {
    const struct vni_solids *solids;
    uint32_t first_probe, first_entry;
    bool both;
} batch;

static inline void add_fixed(uint64_t *sums, vn_vec3 direction, float amount) {
    vn_vec3 v = vn_times(direction, vni_min(amount, VNI_HUGE) * VNI_PUSH_UNIT);
    sums[0] += (uint64_t)(int64_t)v.x;
    sums[1] += (uint64_t)(int64_t)v.y;
    sums[2] += (uint64_t)(int64_t)v.z;
}

static inline void add_push(vni_push *push, vn_vec3 away, float share, float depth, float impact) {
    add_fixed(push->position, away, depth * share);
    add_fixed(push->velocity, away, impact * share);
    push->contacts += share > 0;
    push->impacts += (share > 0) & (impact > 0);
}

// Bodies at one point have no direction between them, so their ages pick one.
static vn_vec3 direction_by_age(const vni_side *side, uint32_t id, uint32_t other_id) {
    vni_ref refs[] = {vni_side_ref(side, id), vni_side_ref(side, other_id)};
    uint64_t self = vni_serial_at(refs[0].table, refs[0].row);
    uint64_t other = vni_serial_at(refs[1].table, refs[1].row);
    vn_vec3 direction = vn_direction((float)(vni_hash_word(self + other, self ^ other) % 360));
    return self < other ? direction : vn_times(direction, -1);
}

typedef struct touch {
    uint32_t self, other;
    vn_vec3 away;
} touch;

static void press(const batch *b, touch t) {
    const vni_solid_body *self = &b->solids->bodies.items[t.self];
    const vni_solid_body *other = &b->solids->bodies.items[t.other];
    float lightness = self->lightness + other->lightness;
    if (lightness == 0) return;
    float distance = vn_length(t.away);
    float depth = self->radius + other->radius - distance;
    vn_vec3 away = distance > 1e-6f ? vn_times(t.away, 1 / distance)
                                    : direction_by_age(&b->solids->side, self->id, other->id);
    float closing = vn_dot(vn_minus(other->velocity, self->velocity), away);
    float impact = (closing + fabsf(closing)) * 0.5f * (1 + vni_max(self->bounce, other->bounce));
    vni_push *pushes = b->solids->pushes.items;
    add_push(&pushes[t.self], away, self->lightness / lightness, depth, impact);
    if (!b->both) return;
    add_push(&pushes[t.other], vn_times(away, -1), other->lightness / lightness, depth, impact);
}

// The same size whichever body asks, which rounding to the nearest image would not promise.
static inline float across_seam(float offset, float size) {
    if (fabsf(offset) <= size / 2 || size <= 0) return offset;
    return offset > 0 ? vni_nearest_offset(offset, size) : -vni_nearest_offset(-offset, size);
}

static void press_pairs(void *context, const vni_pair *pairs, size_t count) {
    const batch *b = context;
    const vni_solid_body *bodies = b->solids->bodies.items;
    const vni_seam seam = b->solids->grid.seam;
    touch touches[VNI_MAX_PAIRS];
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t self = b->first_probe + pairs[i].probe;
        uint32_t other = b->first_entry + pairs[i].entry;
        vn_vec3 away = vn_minus(bodies[self].position, bodies[other].position);
        away = (vn_vec3){across_seam(away.x, seam.size[0]), across_seam(away.y, seam.size[1]),
                         across_seam(away.z, seam.size[2])};
        touches[kept] = (touch){self, other, away};
        kept += (self != other) & (vn_length(away) < bodies[self].radius + bodies[other].radius);
    }
    for (size_t i = 0; i < kept; i++) press(b, touches[i]);
}

static void search_from(const job *j, int own_band, uint32_t first, uint32_t count) {
    const struct vni_solids *solids = j->world->solids;
    vni_probes probes;
    const vni_spheres columns = vni_probe_columns(&probes);
    for (uint32_t i = 0; i < count; i++) {
        const vni_solid_body *body = &solids->bodies.items[first + i];
        vn_vec3 at = body->position;
        vni_put_sphere(&columns, i, (vni_sphere){at.x, at.y, at.z, body->radius});
    }
    for (uint32_t i = 0; i < count; i++) {
        probes.radius[i] =
            vni_padded(probes.radius[i], (vn_vec3){probes.x[i], probes.y[i], probes.z[i]});
    }
    probes.count = (int)count;
    j->world->kernels->bring_within(&columns, &solids->grid.seam, probes.count);
    batch b = {.solids = solids, .first_probe = first, .both = j->tasks == 1};
    vni_pairs pairs; // an initialiser would clear all its items
    pairs.visit = press_pairs;
    pairs.context = &b;
    for (int band = b.both ? own_band : 0; band < VNI_MAX_BANDS; band++) {
        if (solids->grid.bands[band].count == 0) continue;
        b.first_entry = solids->band_starts[band];
        probes.after = b.both && band == own_band ? first - b.first_entry + 1 : 0;
        j->world->kernels->search(&pairs, &solids->grid, &solids->grid.bands[band], &probes);
    }
}

static void sum_share(void *context, int task) {
    const job *j = context;
    const uint32_t *starts = j->world->solids->band_starts;
    for (int band = 0; band < VNI_MAX_BANDS; band++) {
        uint64_t count = starts[band + 1] - starts[band];
        uint32_t first = starts[band] + (uint32_t)(count * (uint32_t)task / j->tasks);
        uint32_t end = starts[band] + (uint32_t)(count * ((uint32_t)task + 1) / j->tasks);
        for (; first < end; first += VNI_BATCH) {
            search_from(j, band, first, end - first < VNI_BATCH ? end - first : VNI_BATCH);
        }
    }
}

void vni_sum_pushes(vn_world *world) {
    bool pays = vni_workers_threads(world->workers) > 2;
    job j = {world,
             pays ? (uint32_t)vni_task_count(world, (size_t)world->solids->side.rows * 8) : 1};
    vni_workers_run(world->workers, sum_share, &j, (int)j.tasks);
}
