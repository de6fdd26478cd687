// Where the rows of a page are in this frame, and which of them the camera sees.
#ifndef VNI_CULL_H
#define VNI_CULL_H

#include "view/entities/row_groups.h"

// The cull radius of a row to skip. It fails every culling test, so those need no branch.
#define VNI_NOT_DRAWN (-1e30f)

typedef struct vni_placed_rows {
    const float *at[3]; // the lanes, or else `moved`
    float moved[3][VNI_PAGE_ROWS], degrees[VNI_PAGE_ROWS], cull_radius[VNI_PAGE_ROWS];
    uint32_t heading[VNI_PAGE_ROWS], copies[VNI_PAGE_ROWS];
    bool some_show, all_show; // all: each just once, where it is
} vni_placed_rows;

// In a world that wraps, a body has three copies on each axis: a period lower, itself, and a period
// higher.
enum { VNI_MAX_SHOWN = 9 * VNI_PAGE_ROWS };

// The rows of a group that show, each once for each of its copies.
typedef struct vni_shown_rows {
    vni_row_group group;
    uint16_t rows[VNI_MAX_SHOWN];
    struct vni_shift {
        uint16_t index; // in `rows`
        int8_t x, y;    // in periods
    } shifts[VNI_MAX_SHOWN];
    uint32_t shift_count;
} vni_shown_rows;

// The angles about z that a lane has in this frame.
void vni_interpolate_angles(const vni_view *view, const vni_table *table, uint32_t page, int lane,
                            float *restrict degrees);

// Interpolates a page's rows, and gives each the cull radius of its own art.
void vni_place_rows(const vni_view *view, const vni_row_groups *groups, vni_placed_rows *placed);

// Finds the copies that show. Art that is `deep` reaches along z too.
void vni_cull_rows(const vni_view *view, const vni_table *table, uint32_t page, bool deep,
                   vni_placed_rows *placed);

void vni_list_shown_rows(const vni_row_group *group, const vni_placed_rows *placed,
                         vni_shown_rows *shown);

// Writes an instance for each row that shows, and its place in the spawn order.
void vni_make_instances(const vni_view *view, const vni_shown_rows *shown,
                        const vni_placed_rows *placed, const float *sizes,
                        vni_instance *restrict instances, uint32_t *restrict serials);

#endif
