// The kernels of a search tree. Each measures all entries of one node at once.
#ifndef VNI_TREE_LOOPS_H
#define VNI_TREE_LOOPS_H

#include "sim/kernels/tree_kernels.h"

// The offsets from a probe to both ends of an entry on one axis, each by its shortest way.
typedef struct tree_span {
    float low, high;
    float low_laps, high_laps;
} tree_span;

static inline tree_span span_of(const vni_tree_probe *probe, int axis, float low, float high,
                                bool wraps) {
    low -= probe->point[axis];
    high -= probe->point[axis];
    if (!wraps) return (tree_span){low, high, 0, 0};
    float low_laps = vni_rounded(low * probe->inverse[axis]);
    float high_laps = vni_rounded(high * probe->inverse[axis]);
    return (tree_span){low - probe->size[axis] * low_laps, high - probe->size[axis] * high_laps,
                       low_laps, high_laps};
}

// A span takes the steps of vni_distance_squared, and rounding keeps the order of numbers at each.
// So the gap to a box needs no margin: it is never more than that to a point in it.
static inline float gap_of(tree_span span, bool wraps) {
    if (!wraps) return vni_max(vni_max(span.low, -span.high), 0);
    // The first and the last of the probe's ghosts that the span holds.
    float first = span.low_laps + vni_select(span.low > 0, 1, 0);
    float last = span.high_laps - vni_select(span.high < 0, 1, 0);
    return vni_select(first > last, vni_min(fabsf(span.low), fabsf(span.high)), 0);
}

// Narrows the stretch of a ray to that between two planes. A span that the seam splits has none.
static inline void clip_ray(tree_span span, float margin, float slope, float *enter, float *leave) {
    float one = (span.low - margin) * slope;
    float other = (span.high + margin) * slope;
    uint32_t whole = span.low_laps == span.high_laps;
    *enter = vni_select(whole, vni_max(vni_min(one, other), *enter), *enter);
    *leave = vni_select(whole, vni_min(vni_max(one, other), *leave), *leave);
}

__attribute__((always_inline)) static inline vni_tree_choice
measure_entries(const vni_tree_node *node, const vni_tree_probe *probe, float *keys, bool is_leaf,
                bool wraps, bool is_ray) {
    static const uint32_t bits[VNI_TREE_WIDTH] = {1,   2,   4,    8,    16,   32,   64,    128,
                                                  256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    const float(*high)[VNI_TREE_WIDTH] = is_leaf ? node->low : node->high;
    const uint32_t spares = probe->spared != 0;
    const int count = (int)node->count;
    uint32_t entries = 0;
    int32_t least = INT32_MAX;
    for (int i = 0; i < VNI_TREE_WIDTH; i++) {
        tree_span x = span_of(probe, 0, node->low[0][i], high[0][i], wraps);
        tree_span y = span_of(probe, 1, node->low[1][i], high[1][i], wraps);
        tree_span z = span_of(probe, 2, node->low[2][i], high[2][i], wraps);
        vn_vec3 gap = is_leaf ? (vn_vec3){x.low, y.low, z.low}
                              : (vn_vec3){gap_of(x, wraps), gap_of(y, wraps), gap_of(z, wraps)};
        float key = vn_dot(gap, gap);
        uint32_t taken = (i < count) & !(spares & (node->team[i] == probe->spared)) &
                         vni_in_reach(key, probe->reach, node->radius[i] * probe->radius_share);
        if (is_ray) {
            float margin = node->radius[i] * 1.001f + probe->width;
            float enter = -probe->half;
            float leave = probe->half;
            clip_ray(x, margin, probe->slope[0], &enter, &leave);
            clip_ray(y, margin, probe->slope[1], &enter, &leave);
            clip_ray(z, margin, probe->slope[2], &enter, &leave);
            taken &= (enter <= leave) & (node->radius[i] >= 0);
            key = enter + probe->half;
        }
        keys[i] = key;
        entries |= bits[i] & -taken;
        // The bits of a key are in the order of its value, and the lowest make room for `i`.
        uint32_t rank = (vni_bits_of(key) & -(uint32_t)VNI_TREE_WIDTH) | (uint32_t)i;
        int32_t ranked = (int32_t)((rank | (taken - 1)) & INT32_MAX);
        least = ranked < least ? ranked : least;
    }
    return (vni_tree_choice){entries, (uint32_t)least % VNI_TREE_WIDTH};
}

// A loop for each case, so that none of them has a branch.
__attribute__((always_inline)) static inline vni_tree_choice
measure_node(const vni_tree_node *node, const vni_tree_probe *probe, float *keys, bool is_ray) {
    if (probe->reach < probe->straight_reach) {
        return node->is_leaf ? measure_entries(node, probe, keys, true, false, is_ray)
                             : measure_entries(node, probe, keys, false, false, is_ray);
    }
    return node->is_leaf ? measure_entries(node, probe, keys, true, true, is_ray)
                         : measure_entries(node, probe, keys, false, true, is_ray);
}

static vni_tree_choice measure_by_distance(const vni_tree_node *restrict node,
                                           const vni_tree_probe *restrict probe,
                                           float *restrict keys) {
    return measure_node(node, probe, keys, false);
}

static vni_tree_choice measure_by_ray(const vni_tree_node *restrict node,
                                      const vni_tree_probe *restrict probe, float *restrict keys) {
    return measure_node(node, probe, keys, true);
}

__attribute__((always_inline)) static inline void measure_bodies(float *restrict distances,
                                                                 uint8_t *restrict in_reach,
                                                                 vni_bodies b, vni_tree_probe probe,
                                                                 bool wraps) {
    for (int i = 0; i < b.count; i++) {
        float offset[3];
        for (int axis = 0; axis < 3; axis++)
            offset[axis] = span_of(&probe, axis, b.position[axis][i], 0, wraps).low;
        distances[i] = offset[0] * offset[0] + offset[1] * offset[1] + offset[2] * offset[2];
        in_reach[i] = vni_in_reach(distances[i], probe.reach, b.radius[i] * probe.radius_share);
    }
}

static void scan_bodies(float *distances, uint8_t *in_reach, const vni_bodies *bodies,
                        const vni_tree_probe *probe) {
    if (probe->inverse[0] + probe->inverse[1] + probe->inverse[2] > 0) {
        measure_bodies(distances, in_reach, *bodies, *probe, true);
    } else {
        measure_bodies(distances, in_reach, *bodies, *probe, false);
    }
}

#define VNI_TREE_KERNELS                                                                           \
    { measure_by_distance, measure_by_ray, scan_bodies }

#endif
