// All entities of a frame: culled a page at a time, gathered by look, then drawn by layer.
//
// A look's poses go to the renderer as they are, with one stamp for all. Only where its entities
// differ by more than a pose (parts, animation, models) are they then visited one by one.
#include "view/entities/entity_art.h"

#include <string.h>

// For each axis, which of a body's three images show: shifted down by a period, as it is, and up.
enum { ONLY_ITSELF = 2 | 2 << 3 };

// The reach of what is not to be drawn. It fails every test of culling, so those need no branch.
#define NOWHERE (-1e30f)

typedef struct span {
    const float *at[3], *size; // the lanes themselves where they will do, or else the arrays below
    float moved[3][VNI_PAGE_ROWS], scaled[VNI_PAGE_ROWS], reach[VNI_PAGE_ROWS];
    uint32_t heading[VNI_PAGE_ROWS], images[VNI_PAGE_ROWS];
} span;

static const vni_cell *cells(const vni_run *run, int lane) {
    return vni_page(run->table, lane, run->first >> VNI_PAGE_SHIFT) +
           (run->first & (VNI_PAGE_ROWS - 1));
}

// These loops have no branches and no dependence between rows, so that they vectorise.
static const float *step_back(const vni_view *view, const vni_run *run, int axis,
                              float *restrict out) {
    const vni_cell *position = cells(run, VNI_POSITION + axis), *born = cells(run, VNI_BORN);
    const vni_cell *velocity = cells(run, VNI_VELOCITY + axis), *step = cells(run, VNI_STEP + axis);
    float lag = view->frame.lag, dt = view->dt;
    bool still = vni_lanes_zero(run->table, VNI_VELOCITY + axis, 1) &&
                 vni_lanes_zero(run->table, VNI_STEP + axis, 1);
    if (still || lag == 0) return &position->f;
    uint32_t now = view->age_clock;
    for (size_t i = 0, count = run->end - run->first; i < count; i++)
        out[i] = position[i].f - (velocity[i].f * dt + step[i].f) * (born[i].u == now ? 0 : lag);
    return out;
}

static void turn_back(const vni_view *view, const vni_run *run, uint32_t *restrict out) {
    const vni_cell *heading = cells(run, VNI_ROTATION + 2), *spin = cells(run, VNI_SPIN + 2);
    const vni_cell *born = cells(run, VNI_BORN);
    float seconds = view->frame.lag * view->dt;
    uint32_t now = view->age_clock;
    for (size_t i = 0, count = run->end - run->first; i < count; i++)
        out[i] = vni_turn_of(heading[i].f - spin[i].f * (born[i].u == now ? 0 : seconds));
}

static void measure(const vni_run *run, span *restrict out) {
    const vni_cell *scale = cells(run, VNI_SCALE), *radius = cells(run, VNI_RADIUS);
    const vni_cell *slot = cells(run, VNI_SLOT);
    const vni_look *look = run->look;
    float unset = look->has_art ? 1 : 0, reach = look->reach;
    size_t count = run->end - run->first;
    for (size_t i = 0; look->by_radius && i < count; i++)
        out->scaled[i] = scale[i].f * (radius[i].f >= 0 ? radius[i].f : unset);
    const float *size = out->size = look->by_radius ? out->scaled : &scale->f;
    for (size_t i = 0; i < count; i++)
        out->reach[i] = ((slot[i].i >= 0) & (size[i] > 0)) ? size[i] * reach : NOWHERE;
}

static vni_rect visible_box(const vni_view *view, const vni_run *run, const span *rows,
                            bool families) {
    const vni_table *table = run->table;
    bool deep = families || run->look->model;
    bool level = !deep && vni_lane_shared(table, VNI_POSITION + 2) &&
                 vni_lanes_zero(table, VNI_VELOCITY + 2, 1);
    float low = rows->at[2][0], high = low;
    for (size_t i = 0, count = run->end - run->first; !level && i < count; i++) {
        float reach = deep ? vni_max(rows->reach[i], 0) : 0;
        low = vni_min(low, rows->at[2][i] - reach);
        high = vni_max(high, rows->at[2][i] + reach);
    }
    vni_rect box = vni_lens_sees(&view->rig.lens, low, high);
    float slack = view->rig.lens.half_height * (0.05f * vni_shake_now(view) + 0.005f);
    for (int axis = 0; axis < 2; axis++) {
        box.min[axis] = vni_max(box.min[axis] - slack, view->rig.field.min[axis]);
        box.max[axis] = vni_min(box.max[axis] + slack, view->rig.field.max[axis]);
    }
    return box;
}

static void cull(const vni_view *view, const vni_run *run, vni_rect box, span *rows) {
    size_t count = run->end - run->first;
    const vni_cell *own_bounds = cells(run, VNI_BOUNDS_MODE);
    const float *x = rows->at[0], *y = rows->at[1], *reach = rows->reach;
    const float middle[2] = {(box.min[0] + box.max[0]) / 2, (box.min[1] + box.max[1]) / 2};
    const float half[2] = {(box.max[0] - box.min[0]) / 2, (box.max[1] - box.min[1]) / 2};
    uint32_t *restrict images = rows->images;
    for (size_t i = 0; i < count; i++) {
        images[i] = (fabsf(x[i] - middle[0]) - reach[i] <= half[0] ? 2u : 0) |
                    (fabsf(y[i] - middle[1]) - reach[i] <= half[1] ? 2u << 3 : 0);
    }
    for (int axis = 0; axis < 2; axis++) {
        const float *at = rows->at[axis];
        float period = view->rig.period[axis], limit = half[axis];
        float above = middle[axis] + period, below = middle[axis] - period;
        uint32_t down = 1u << 3 * axis, up = 4u << 3 * axis;
        for (size_t i = 0; period > 0 && i < count; i++) {
            uint32_t more = (fabsf(at[i] - above) - reach[i] <= limit ? down : 0) |
                            (fabsf(at[i] - below) - reach[i] <= limit ? up : 0);
            images[i] |= own_bounds[i].u == VN_BOUNDS_INHERIT ? more : 0;
        }
    }
}

static bool make_room(vni_look *look, size_t more) {
    return VNI_RESERVE(NULL, &look->poses, look->poses.count + more) &&
           VNI_RESERVE(NULL, &look->keys, look->poses.count + more);
}

static void add_images(const vni_view *view, vni_look *look, uint32_t images, vni_pose pose,
                       uint64_t key) {
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            if (!(images >> column & images >> (3 + row) & 1)) continue;
            vni_pose *image = &look->poses.items[look->poses.count];
            *image = pose;
            image->x += (float)(column - 1) * view->rig.period[0];
            image->y += (float)(row - 1) * view->rig.period[1];
            look->keys.items[look->poses.count++] = key;
        }
    }
}

static bool out_of_order(const vni_run *run, uint32_t newest) {
    const vni_cell *serial = cells(run, VNI_SERIAL_LOW);
    const vni_look *look = run->look;
    uint32_t faults =
        look->poses.count && look->keys.items[look->poses.count - 1] >> 32 > serial->u - newest;
    for (size_t i = 1, count = run->end - run->first; i < count; i++)
        faults |= (serial[i].u - serial[i - 1].u) >> 31;
    return faults;
}

// Every row is written, and kept only if it shows: a branch on that would be mispredicted.
static void gather(const vni_view *view, const vni_run *run, const span *rows) {
    vni_look *look = run->look;
    size_t count = run->end - run->first;
    if (!make_room(look, 9 * count)) return;
    const vni_cell *tint = cells(run, VNI_TINT), *slot = cells(run, VNI_SLOT);
    const vni_cell *serial = cells(run, VNI_SERIAL_LOW);
    const float *x = rows->at[0], *y = rows->at[1], *z = rows->at[2], *size = rows->size;
    uint32_t newest = (uint32_t)view->store->next_serial;
    look->unsorted = look->unsorted || out_of_order(run, newest);
    vni_pose *poses = look->poses.items;
    uint64_t *keys = look->keys.items;
    size_t at = look->poses.count;
    for (size_t i = 0; i < count; i++) {
        uint32_t images = rows->images[i];
        poses[at] = (vni_pose){x[i], y[i], z[i], size[i], (uint16_t)rows->heading[i], 0, tint[i].u};
        keys[at] = (uint64_t)(serial[i].u - newest) << 32 | slot[i].u;
        if (images & ~(uint32_t)ONLY_ITSELF) {
            look->poses.count = (uint32_t)at;
            add_images(view, look, images, poses[at], keys[at]);
            at = look->poses.count;
        } else {
            at += images == ONLY_ITSELF;
        }
    }
    look->poses.count = (uint32_t)at;
}

// Leaves out the parts, which their roots draw, and gives each root the reach of its hierarchy.
static bool consider_families(const vni_view *view, const vni_run *run, span *rows) {
    if (vni_lanes_zero(run->table, VNI_ROOT_LINK, 2)) return false;
    const vni_cell *root = cells(run, VNI_ROOT_LINK), *first = cells(run, VNI_FIRST_PART_LINK);
    bool any = false;
    for (uint32_t i = 0; i < run->end - run->first; i++) {
        if (root[i].u || !vni_row_lives(run->table, run->first + i)) {
            rows->reach[i] = NOWHERE;
        } else if (first[i].u) {
            rows->reach[i] =
                vni_family_reach(view, run->look, (vni_ref){run->table, run->first + i});
            any = true;
        }
    }
    return any;
}

static void gather_run(const vni_view *view, const vni_run *run) {
    vni_look *look = run->look;
    const vni_table *table = run->table;
    bool childless = vni_lanes_zero(table, VNI_FIRST_PART_LINK, 1);
    if (table->key.depth > 0 && !vni_has_pending_moves(view->world)) return;
    if (look->show == VNI_SHOW_NEVER && childless) return;

    span rows;
    for (int axis = 0; axis < 3; axis++)
        rows.at[axis] = step_back(view, run, axis, rows.moved[axis]);
    turn_back(view, run, rows.heading);
    measure(run, &rows);
    bool families = consider_families(view, run, &rows);
    cull(view, run, visible_box(view, run, &rows, families), &rows);
    gather(view, run, &rows);
    look->one_by_one |= families || look->model || look->animated ||
                        look->show != VNI_SHOW_ALWAYS ||
                        (look->sprite && !vni_lanes_zero(table, VNI_ANIMATION, 1));
}

// Rows move when others die, so their order is no order to draw in. That of age never changes.
static void sort_by_age(vni_view *view, vni_look *look) {
    uint32_t count = look->poses.count;
    vni_keyed_list *order = &view->sort_order;
    if (!VNI_RESERVE(NULL, order, count) || !VNI_RESERVE(NULL, &view->sort_poses, count)) return;
    for (uint32_t i = 0; i < count; i++) {
        uint64_t key = look->keys.items[i];
        order->items[i] = (vni_keyed){key >> 32, key << 32 | i};
    }
    order->count = count;
    if (!vni_sort_list(order, NULL)) return;
    memcpy(view->sort_poses.items, look->poses.items, count * sizeof(vni_pose));
    for (uint32_t i = 0; i < count; i++) {
        vni_keyed item = order->items[i];
        look->keys.items[i] = item.key << 32 | item.value >> 32;
        look->poses.items[i] = view->sort_poses.items[(uint32_t)item.value];
    }
}

static void draw_look(vni_view *view, vni_look *look) {
    vni_stage stage = look->layer < 0 ? VNI_STAGE_UNDER : VNI_STAGE_OVER;
    vni_pose *poses = look->poses.items;
    uint32_t count = look->poses.count;
    if (look->unsorted && (look->one_by_one || !look->unordered)) sort_by_age(view, look);
    if (look->one_by_one) {
        for (uint32_t i = 0; i < count; i++) {
            vni_ref root = vni_ref_of(view->store, (uint32_t)look->keys.items[i]);
            vni_draw_family(view, stage, root, (vn_vec3){poses[i].x, poses[i].y, poses[i].z});
        }
        return;
    }
    for (uint32_t i = 0; look->flash > 0 && i < count; i++)
        poses[i].flash =
            (uint16_t)(vni_flash_of(view, look, (uint32_t)look->keys.items[i]) * UINT16_MAX);
    if (look->has_shape)
        vni_list_crowd(&view->list, stage, VNI_NO_INDEX, poses, count, &look->shape);
    if (look->sprite) {
        vni_stamp stamp = {0};
        uint32_t texture = vni_sprite_stamp(view, look, 0, 0, &stamp);
        vni_list_crowd(&view->list, stage, texture, poses, count, &stamp);
    }
}

void vni_draw_entities(vni_view *view) {
    for (vni_run run = {0}; vni_next_run(view, &run);) gather_run(view, &run);
    for (uint32_t i = 0; i < view->look_count; i++) {
        vni_look *look = &view->looks[view->look_order[i]];
        if (look->poses.count) draw_look(view, look);
        look->poses.count = 0;
        look->unsorted = look->one_by_one = false;
    }
    vni_castings_flush(&view->castings, &view->list);
}
