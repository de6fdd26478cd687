// Finds each pair of solid bodies that may overlap, once, and adds up the pushes between them.
#include "base/workers.h"
#include "sim/solids/solids.h"
#include "sim/world.h"

// Some overlap is left, so that solid bodies that ram each other still strike.
static const float correction_rate = 0.8f;

static bool within_limit(struct vni_solids *solids) {
    return atomic_load(&solids->pair_count) <= VNI_MAX_SOLID_PAIRS;
}

// Which pairs are near depends on the grid, so the limit counts only those that overlap.
static bool push_pairs(void *context, const vni_pair *pairs, size_t count) {
    const vni_push_job *job = context;
    uint32_t overlapping = job->kernels->push.sum_pushes(job, pairs, count);
    uint32_t before = atomic_fetch_add(&job->solids->pair_count, overlapping);
    if (before + overlapping <= VNI_MAX_SOLID_PAIRS) return true;
    if (before <= VNI_MAX_SOLID_PAIRS)
        job->solids->crowded_body = job->first_probe + pairs[0].probe;
    return false;
}

static void search_from(vni_push_job job, int own_band, uint32_t count) {
    const struct vni_solids *solids = job.solids;
    const vni_solid_body *bodies = &solids->bodies.items[job.first_probe];
    vni_probes probes;
    const vni_spheres columns = vni_probe_columns(&probes);
    for (uint32_t i = 0; i < count; i++) {
        const vni_solid_body *b = &bodies[i];
        vni_put_sphere(
            &columns, i,
            (vni_sphere){b->x, b->y, b->z, vni_padded(b->radius, (vn_vec3){b->x, b->y, b->z})});
    }
    probes.count = (int)count;
    job.kernels->grid.wrap_spheres(&columns, &solids->grid.seam, probes.count);
    vni_pairs pairs; // an initialiser would clear all its items
    pairs.visit = push_pairs;
    pairs.context = &job;
    // The few large bodies look for the many small ones, and not the other way round.
    for (int band = 0; band <= own_band; band++) {
        if (solids->grid.bands[band].count == 0) continue;
        job.first_entry = solids->band_starts[band];
        probes.after = band == own_band ? job.first_probe - job.first_entry + 1 : 0;
        job.kernels->grid.search(&pairs, &solids->grid, &solids->grid.bands[band], &probes);
    }
}

// An entry looks only at later ones, so the first have the most to do. Tasks take turns.
static void sum_task(void *context, int task) {
    const vn_world *world = context;
    struct vni_solids *solids = world->solids;
    vni_push_job job = {solids, world->kernels, solids->sums + (size_t)task * solids->list.rows};
    for (int band = 0; band < VNI_MAX_BANDS; band++) {
        uint32_t end = solids->band_starts[band + 1];
        for (uint32_t first = solids->band_starts[band] + (uint32_t)task * VNI_BATCH;
             first < end && within_limit(solids); first += solids->task_count * VNI_BATCH) {
            job.first_probe = first;
            search_from(job, band, end - first < VNI_BATCH ? end - first : VNI_BATCH);
        }
    }
}

static void finish_task(void *context, int task) {
    const struct vni_solids *solids = context;
    uint64_t count = solids->band_starts[VNI_MAX_BANDS];
    uint64_t end = count * ((uint32_t)task + 1) / solids->task_count;
    for (uint64_t i = count * (uint32_t)task / solids->task_count; i < end; i++) {
        int64_t terms[VNI_PUSH_TERMS] = {0};
        for (size_t from = 0; from < solids->task_count; from++) {
            vni_push *sum = &solids->sums[from * solids->list.rows + i];
            for (int term = 0; term < VNI_PUSH_TERMS; term++) terms[term] += sum->terms[term];
            *sum = (vni_push){0};
        }
        // Pushes from many sides at once would overshoot, and a crowd would shake.
        int64_t contacts = terms[VNI_PUSH_CONTACTS];
        VNI_ASSERT(contacts >= 0 && contacts < (int64_t)count);
        float position_scale =
            correction_rate * 2 / VNI_PUSH_UNIT / (float)(contacts < 2 ? 2 : contacts);
        float velocity_scale = 1 / VNI_IMPACT_UNIT /
                               (float)(terms[VNI_PUSH_IMPACTS] < 1 ? 1 : terms[VNI_PUSH_IMPACTS]);
        solids->bodies.items[i] =
            (vni_solid_body){(float)terms[VNI_PUSH_POSITION] * position_scale,
                             (float)terms[VNI_PUSH_POSITION + 1] * position_scale,
                             (float)terms[VNI_PUSH_POSITION + 2] * position_scale,
                             (float)contacts,
                             (float)terms[VNI_PUSH_VELOCITY] * velocity_scale,
                             (float)terms[VNI_PUSH_VELOCITY + 1] * velocity_scale,
                             (float)terms[VNI_PUSH_VELOCITY + 2] * velocity_scale,
                             0};
    }
}

bool vni_sum_pushes(vn_world *world) {
    atomic_store(&world->solids->pair_count, 0);
    vni_workers_run(world->workers, sum_task, world, (int)world->solids->task_count);
    vni_workers_run(world->workers, finish_task, world->solids, (int)world->solids->task_count);
    return within_limit(world->solids);
}
