// These loops have no branches and no dependence between rows, so that they vectorise.
#include "view/entities/cull.h"

// A mask of the copies that show has three bits for x, then three for y.
enum { ONLY_ITSELF = 2 | 2 << 3 };

static const float *interpolate_axis(const vni_view *view, const vni_table *table, uint32_t page,
                                     int axis, float *restrict out) {
    const vni_cell *position = vni_page(table, VNI_POSITION + axis, page);
    const vni_cell *velocity = vni_page(table, VNI_VELOCITY + axis, page);
    const vni_cell *step = vni_page(table, VNI_STEP + axis, page);
    const vni_cell *born = vni_page(table, VNI_BORN, page);
    float lag = view->frame.lag, dt = view->dt;
    bool still =
        vni_lanes_zero(table, VNI_VELOCITY + axis, 1) && vni_lanes_zero(table, VNI_STEP + axis, 1);
    if (still || lag == 0) return &position->f;
    uint32_t now = view->age_clock;
    for (size_t i = 0, count = vni_page_rows(table, page); i < count; i++)
        out[i] = position[i].f - (velocity[i].f * dt + step[i].f) * (born[i].u == now ? 0 : lag);
    return out;
}

void vni_interpolate_angles(const vni_view *view, const vni_table *table, uint32_t page, int lane,
                            float *restrict degrees) {
    const vni_cell *angle = vni_page(table, lane, page), *born = vni_page(table, VNI_BORN, page);
    const vni_cell *spin = vni_page(table, VNI_SPIN + 2, page);
    float seconds = view->frame.lag * view->dt;
    uint32_t now = view->age_clock;
    for (size_t i = 0, count = vni_page_rows(table, page); i < count; i++)
        degrees[i] = angle[i].f - spin[i].f * (born[i].u == now ? 0 : seconds);
}

static void add_glides(const vni_view *view, const vni_table *table, uint32_t page,
                       vni_placed_rows *placed) {
    const vni_cell *slot = vni_page(table, VNI_SLOT, page);
    for (size_t i = 0, count = vni_page_rows(table, page); i < count; i++) {
        const vni_pose *offset = vni_glide_in_slot(&view->glides, slot[i].u);
        if (!offset) continue;
        const float way[3] = {offset->position.x, offset->position.y, offset->position.z};
        for (int axis = 0; axis < 3; axis++) {
            if (placed->at[axis] != placed->moved[axis])
                placed->at[axis] =
                    memcpy(placed->moved[axis], placed->at[axis], count * sizeof(float));
            placed->moved[axis][i] += way[axis];
        }
        placed->degrees[i] += offset->rotation.z;
    }
}

void vni_place_rows(const vni_view *view, const vni_row_groups *groups, vni_placed_rows *placed) {
    const vni_table *table = groups->items[0].table;
    uint32_t page = groups->items[0].page;
    for (int axis = 0; axis < 3; axis++)
        placed->at[axis] = interpolate_axis(view, table, page, axis, placed->moved[axis]);
    vni_interpolate_angles(view, table, page, VNI_ROTATION + 2, placed->degrees);
    if (vni_page_may_glide(&view->glides, table, page)) add_glides(view, table, page, placed);
    const vni_cell *slot = vni_page(table, VNI_SLOT, page);
    float *restrict cull_radius = placed->cull_radius;
    for (size_t i = 0, count = vni_page_rows(table, page); i < count; i++) {
        placed->heading[i] = vni_pack_angle(placed->degrees[i]);
        cull_radius[i] =
            vni_select((slot[i].i >= 0) & (groups->sizes[i] > 0), groups->radii[i], VNI_NOT_DRAWN);
    }
}

// Positive floats are in the order of their bits, and a maximum of integers vectorises.
static float largest_radius(const vni_placed_rows *placed, size_t count) {
    int32_t largest = 0;
    for (size_t i = 0; i < count; i++) {
        int32_t bits = (int32_t)vni_bits_of(placed->cull_radius[i]);
        largest = bits > largest ? bits : largest;
    }
    return vni_float_of((uint32_t)largest);
}

static vni_world_rect visible_box(const vni_view *view, const vni_table *table, size_t count,
                                  bool deep, const vni_placed_rows *placed) {
    bool level =
        vni_lane_shared(table, VNI_POSITION + 2) && vni_lanes_zero(table, VNI_VELOCITY + 2, 1);
    float low = placed->at[2][0], high = low;
    for (size_t i = 0; !level && i < count; i++) {
        low = vni_min(low, placed->at[2][i]);
        high = vni_max(high, placed->at[2][i]);
    }
    float depth = deep ? largest_radius(placed, count) : 0;
    vni_world_rect box = vni_frustum_bounds(&view->camera.frustum, low - depth, high + depth);
    float slack = view->camera.frustum.half_height * (0.05f * vni_shake_now(view) + 0.005f);
    for (int axis = 0; axis < 2; axis++) {
        box.min[axis] = vni_max(box.min[axis] - slack, view->camera.drawable.min[axis]);
        box.max[axis] = vni_min(box.max[axis] + slack, view->camera.drawable.max[axis]);
    }
    return box;
}

void vni_cull_rows(const vni_view *view, const vni_table *table, uint32_t page, bool deep,
                   vni_placed_rows *placed) {
    size_t count = vni_page_rows(table, page);
    vni_world_rect box = visible_box(view, table, count, deep, placed);
    const vni_cell *own_bounds = vni_page(table, VNI_BOUNDS_MODE, page);
    const float *x = placed->at[0], *y = placed->at[1], *cull_radius = placed->cull_radius;
    const float middle[2] = {(box.min[0] + box.max[0]) / 2, (box.min[1] + box.max[1]) / 2};
    const float half[2] = {(box.max[0] - box.min[0]) / 2, (box.max[1] - box.min[1]) / 2};
    uint32_t *restrict copies = placed->copies;
    for (size_t i = 0; i < count; i++) {
        copies[i] = (fabsf(x[i] - middle[0]) - cull_radius[i] <= half[0] ? 2u : 0) |
                    (fabsf(y[i] - middle[1]) - cull_radius[i] <= half[1] ? 2u << 3 : 0);
    }
    for (int axis = 0; axis < 2; axis++) {
        const float *at = placed->at[axis];
        float period = view->camera.period[axis], limit = half[axis];
        float above = middle[axis] + period, below = middle[axis] - period;
        uint32_t down = 1u << 3 * axis, up = 4u << 3 * axis;
        for (size_t i = 0; period > 0 && i < count; i++) {
            uint32_t more = (fabsf(at[i] - above) - cull_radius[i] <= limit ? down : 0) |
                            (fabsf(at[i] - below) - cull_radius[i] <= limit ? up : 0);
            copies[i] |= own_bounds[i].u == VN_BOUNDS_INHERIT ? more : 0;
        }
    }
    uint32_t some = 0, others = 0;
    for (size_t i = 0; i < count; i++) {
        some |= copies[i];
        others |= copies[i] ^ ONLY_ITSELF;
    }
    placed->some_show = some & 7 && some >> 3;
    placed->all_show = !others;
}

static size_t list_copies(vni_shown_rows *shown, size_t count, uint16_t row, uint32_t copies) {
    for (int y = 0; y < 3; y++) {
        for (int x = 0; x < 3; x++) {
            if (!(copies >> x & copies >> (3 + y) & 1)) continue;
            shown->shifts[shown->shift_count++] =
                (struct vni_shift){(uint16_t)count, (int8_t)(x - 1), (int8_t)(y - 1)};
            shown->rows[count++] = row;
        }
    }
    return count;
}

// Every row is written, and kept only if it shows: a branch on that would be mispredicted.
static size_t list_rows(const vni_row_group *group, const vni_placed_rows *placed,
                        vni_shown_rows *shown) {
    size_t count = 0;
    for (const uint16_t *row = group->rows, *end = row + group->count; row < end; row++) {
        uint32_t copies = placed->copies[*row];
        shown->rows[count] = *row;
        if (copies & ~(uint32_t)ONLY_ITSELF) {
            count = list_copies(shown, count, *row, copies);
        } else {
            count += copies == ONLY_ITSELF;
        }
    }
    return count;
}

void vni_list_shown_rows(const vni_row_group *group, const vni_placed_rows *placed,
                         vni_shown_rows *shown) {
    shown->group = *group;
    shown->shift_count = 0;
    if (placed->all_show) return;
    shown->group.rows = shown->rows;
    shown->group.count = placed->some_show ? (uint32_t)list_rows(group, placed, shown) : 0;
}

void vni_make_instances(const vni_view *view, const vni_shown_rows *shown,
                        const vni_placed_rows *placed, const float *sizes,
                        vni_instance *restrict instances, uint32_t *restrict serials) {
    const vni_cell *tint = vni_group_cells(&shown->group, VNI_TINT);
    const vni_cell *serial = vni_group_cells(&shown->group, VNI_SERIAL_LOW);
    const float *x = placed->at[0], *y = placed->at[1], *z = placed->at[2];
    const uint16_t *rows = shown->group.rows;
    uint32_t newest = (uint32_t)view->store->next_serial;
    for (size_t i = 0, count = shown->group.count; i < count; i++) {
        size_t row = rows[i];
        instances[i] = (vni_instance){
            x[row], y[row], z[row], sizes[row], (uint16_t)placed->heading[row], 0, tint[row].u};
        serials[i] = serial[row].u - newest;
    }
    for (uint32_t i = 0; i < shown->shift_count; i++) {
        struct vni_shift shift = shown->shifts[i];
        instances[shift.index].x += (float)shift.x * view->camera.period[0];
        instances[shift.index].y += (float)shift.y * view->camera.period[1];
    }
    vni_flash_rows(view, &shown->group, instances);
}
