// From the pairs that the grid could not rule out, to collisions.
//
// The bodies of a pair lie anywhere in memory. So each step is a loop over many pairs, without a
// branch to guess at, in which the cache misses overlap.
#include "sim/collision/body.h"
#include "sim/collision/friends.h"
#include "sim/collision/narrow_phase.h"
#include "sim/collision/probe.h"
#include "sim/kernels/box_test.h"

enum { GROUP = 64 };

typedef struct candidate {
    uint32_t probe, entry; // ids
} candidate;

typedef struct paths {
    float end[3][GROUP], step[3][GROUP], radius[GROUP];
} paths;

static void put_path(paths *out, size_t i, vni_path path) {
    const float end[] = {path.end.x, path.end.y, path.end.z};
    const float step[] = {path.step.x, path.step.y, path.step.z};
    for (int axis = 0; axis < 3; axis++) {
        out->end[axis][i] = end[axis];
        out->step[axis][i] = step[axis];
    }
    out->radius[i] = path.radius;
}

static vni_path path_in(const paths *in, size_t i) {
    return (vni_path){{in->end[0][i], in->end[1][i], in->end[2][i]},
                      {in->step[0][i], in->step[1][i], in->step[2][i]},
                      in->radius[i]};
}

static inline vni_path path_of(const vni_body_list *list, uint32_t id) {
    return vni_path_at(&vni_page_of(list, id)->bodies, vni_row_of(id));
}

// Whether the sphere around a relative path holds the origin, in any copy of the world.
static uint32_t comes_near(const vni_seam *seam, float margin, vni_path path) {
    vni_sphere sphere = vni_bounding_sphere(path);
    vn_vec3 offset = vni_wrap_offset(seam, (vn_vec3){sphere.x, sphere.y, sphere.z});
    return vn_dot(offset, offset) <= (sphere.radius + margin) * (sphere.radius + margin);
}

__attribute__((always_inline)) static inline void prefetch_body(const vni_body_list *list,
                                                                uint32_t id) {
    vni_ref ref = vni_body_ref(list, id);
    if (vni_page_of(list, id)->covered) vni_prefetch_cell(ref.table, VNI_ROTATION + 2, ref.row);
    uint32_t page = ref.row >> VNI_PAGE_SHIFT;
    __builtin_prefetch(vni_page(ref.table, VNI_SLOT, page) + vni_row_of(ref.row));
    __builtin_prefetch(vni_page(ref.table, VNI_SERIAL_LOW, page) + vni_row_of(ref.row));
}

// Probes are searched one at a time for this, so that those of one pair come together.
static bool is_repeat(const vni_pair_search *search, candidate pair) {
    uint32_t row = vni_page_of(search->indexed, pair.entry)->before + vni_row_of(pair.entry);
    uint32_t *last = &search->broad_phase->last_probe.items[row];
    if (*last == pair.probe) return true;
    *last = pair.probe;
    return false;
}

// When a sphere stands for its body. The chord of a broken path never does.
static vni_interval time_covered(const vni_pair_search *search, const vni_body_list *list,
                                 uint32_t id) {
    const vni_body_page *page = vni_page_of(list, id);
    if (page->legs) return page->legs[vni_row_of(id)].time;
    bool broken = search->broad_phase->covers.broken.count &&
                  vni_path_under(search->world, vni_body_ref(list, id));
    return (vni_interval){0, broken ? 0 : 1};
}

// From the time at which two spheres collide to that at which their bodies do, or -1.
static float true_time(const vni_pair_search *search, candidate pair, vni_ref a, vni_ref b,
                       float time) {
    vni_interval when = vni_intersect(time_covered(search, search->probes, pair.probe),
                                      time_covered(search, search->indexed, pair.entry));
    if (!(when.from < when.to)) return -1;
    bool covered = vni_page_of(search->probes, pair.probe)->covered ||
                   vni_page_of(search->indexed, pair.entry)->covered;
    if (!covered || search->broad_phase->covers_only) return time;
    return vni_entities_meet(search->world, &search->seam, a, b, when);
}

static void add_collision(const vni_prober *p, candidate pair, float time) {
    const vni_pair_search *search = p->search;
    vni_ref a = vni_body_ref(search->probes, pair.probe);
    vni_ref b = vni_body_ref(search->indexed, pair.entry);
    // A shot does collide with its shooter, which may strike or sense it.
    if (!vni_row_lives(a.table, a.row) || vni_root_slot(a) == vni_root_slot(b) ||
        vni_channel_of(search->probes, pair.probe) != vni_channel_of(search->indexed, pair.entry)) {
        return;
    }
    time = true_time(search, pair, a, b, time);
    if (time < 0) return;
    VNI_ASSERT(vni_row_lives(b.table, b.row) && time >= 0 && time <= 1);
    vni_collision collision = vni_collision_of(a, b, time);
    if (search->broad_phase->distinct) {
        if (is_repeat(search, pair)) return;
        search->broad_phase->last_found = collision;
    }
    if (p->found->count < p->found->capacity) p->found->items[p->found->count] = collision;
    p->found->count++;
}

static void test_group(const vni_prober *p, const candidate *near, size_t count) {
    const vni_pair_search *search = p->search;
    paths relative;
    for (size_t i = 0; i < count; i++) {
        put_path(&relative, i,
                 vni_relative_path(path_of(search->probes, near[i].probe),
                                   path_of(search->indexed, near[i].entry)));
    }
    const vni_seam seam = search->seam;
    const float margin = search->broad_phase->grid.margin;
    uint32_t close[GROUP];
    for (size_t i = 0; i < count; i++) close[i] = comes_near(&seam, margin, path_in(&relative, i));
    uint8_t flags[GROUP] = {0};
    for (size_t i = 0; i < count; i++) flags[i] = (uint8_t)close[i];

    float times[GROUP];
    uint64_t met = 0;
    for (uint64_t left = bits_of_flags(flags); left; left &= left - 1) {
        size_t i = (size_t)__builtin_ctzll(left);
        prefetch_body(search->probes, near[i].probe);
        prefetch_body(search->indexed, near[i].entry);
        vni_path path = path_in(&relative, i);
        times[i] = vni_time_of_impact(&seam, path.end, path.step, path.radius);
        met |= (uint64_t)(times[i] >= 0) << i;
    }
    for (; met; met &= met - 1) {
        size_t i = (size_t)__builtin_ctzll(met);
        add_collision(p, near[i], times[i]);
    }
}

bool vni_test_pairs(void *prober, const vni_pair *pairs, size_t count) {
    const vni_prober *p = prober;
    uint32_t found_before = p->found->count;
    const vni_band *band = p->band;
    candidate near[VNI_MAX_PAIRS];
    size_t admitted = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t index = band->sorted_indices[pairs[i].entry];
        near[admitted] = (candidate){p->ids[pairs[i].probe], band->ids[index]};
        admitted += index < band->admitted;
    }
    for (size_t from = 0; from < admitted; from += GROUP) {
        test_group(p, near + from, admitted - from < GROUP ? admitted - from : GROUP);
    }
    if (p->found->count == found_before) return true;
    atomic_fetch_add(&p->search->broad_phase->found, p->found->count - found_before);
    return vni_within_limit(p->search->broad_phase);
}
