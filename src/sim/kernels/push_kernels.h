// The kernels that push solids apart.
#ifndef VNI_PUSH_KERNELS_H
#define VNI_PUSH_KERNELS_H

#include "sim/kernels/motion_kernels.h"

struct vni_solids;
struct vni_solid_page;
struct vni_page_pushes;

typedef struct vni_axis_pushes {
    const float *position, *velocity;
    int count;
    float dt;
    vni_range range;
} vni_axis_pushes;

typedef struct vni_push_kernels {
    // Finds the reaches and bands of a page's bodies.
    void (*find_bands)(const struct vni_solids *solids, struct vni_solid_page *page);
    // Adds those of a page's bodies that are in a band to its count and its reach.
    void (*measure_band)(struct vni_solids *solids, const struct vni_solid_page *page, int band);
    // And gives them their cells.
    void (*find_cells)(const struct vni_solids *solids, const struct vni_solid_page *page,
                       int band);
    // Copies a page's bodies to their entries.
    void (*fill_entries)(const struct vni_solids *solids, const struct vni_solid_page *page);
    // Makes the columns of some entries, and clears their sums.
    void (*prepare_entries)(const struct vni_solids *solids, uint32_t first, uint32_t end);
    // Adds up the pushes of each pair that the entries from `first` to `end` are to find.
    void (*sum_pushes)(struct vni_solids *solids, uint32_t first, uint32_t end);
    // Turns the sums of a page into changes.
    void (*take_pushes)(struct vni_page_pushes *out, const struct vni_solids *solids,
                        const struct vni_solid_page *page);
    // Says whether any position ends outside the range.
    bool (*apply_pushes)(float *position, float *velocity, float *step,
                         const vni_axis_pushes *pushes);
} vni_push_kernels;

#endif
