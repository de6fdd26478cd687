// All entities of a frame: culled a page at a time, gathered by look, then drawn by layer.
//
// A look's instances go to the renderer as one batch with one quad. Its entities are visited one by
// one only if they differ by more than an instance: in parts, animation or models.
#include "base/assert.h"
#include "view/entities/entity_art.h"

#include <string.h>

// In a world that wraps, a body has three copies on each axis: a period lower, itself, and a period
// higher. A mask of the visible ones has three bits for x, then three for y.
enum { ONLY_ITSELF = 2 | 2 << 3 };

// The cull radius of a row to skip. It fails every culling test, so those need no branch.
#define NOT_DRAWN (-1e30f)

typedef struct row_scratch {
    const float *at[3], *size; // the lanes, or else the arrays below
    float moved[3][VNI_PAGE_ROWS], scaled[VNI_PAGE_ROWS], cull_radius[VNI_PAGE_ROWS];
    uint32_t heading[VNI_PAGE_ROWS], copies[VNI_PAGE_ROWS];
} row_scratch;

static const vni_cell *cells(const vni_row_range *range, int lane) {
    VNI_ASSERT(range->first < range->end);
    VNI_ASSERT(range->first >> VNI_PAGE_SHIFT == (range->end - 1) >> VNI_PAGE_SHIFT);
    return vni_page(range->table, lane, range->first >> VNI_PAGE_SHIFT) +
           (range->first & (VNI_PAGE_ROWS - 1));
}

// These loops have no branches and no dependence between rows, so that they vectorise.
static const float *interpolate_axis(const vni_view *view, const vni_row_range *range, int axis,
                                     float *restrict out) {
    const vni_cell *position = cells(range, VNI_POSITION + axis), *born = cells(range, VNI_BORN);
    const vni_cell *velocity = cells(range, VNI_VELOCITY + axis),
                   *step = cells(range, VNI_STEP + axis);
    float lag = view->frame.lag, dt = view->dt;
    bool still = vni_lanes_zero(range->table, VNI_VELOCITY + axis, 1) &&
                 vni_lanes_zero(range->table, VNI_STEP + axis, 1);
    if (still || lag == 0) return &position->f;
    uint32_t now = view->age_clock;
    for (size_t i = 0, count = range->end - range->first; i < count; i++)
        out[i] = position[i].f - (velocity[i].f * dt + step[i].f) * (born[i].u == now ? 0 : lag);
    return out;
}

static void interpolate_headings(const vni_view *view, const vni_row_range *range,
                                 uint32_t *restrict out) {
    const vni_cell *heading = cells(range, VNI_ROTATION + 2), *spin = cells(range, VNI_SPIN + 2);
    const vni_cell *born = cells(range, VNI_BORN);
    float seconds = view->frame.lag * view->dt;
    uint32_t now = view->age_clock;
    for (size_t i = 0, count = range->end - range->first; i < count; i++)
        out[i] = vni_pack_angle(heading[i].f - spin[i].f * (born[i].u == now ? 0 : seconds));
}

static void compute_sizes(const vni_row_range *range, row_scratch *restrict out) {
    const vni_cell *scale = cells(range, VNI_SCALE), *radius = cells(range, VNI_RADIUS);
    const vni_cell *slot = cells(range, VNI_SLOT);
    const vni_look *look = range->look;
    float unset = look->has_art ? 1 : 0, cull_radius = look->cull_radius;
    size_t count = range->end - range->first;
    for (size_t i = 0; look->by_radius && i < count; i++)
        out->scaled[i] = scale[i].f * (radius[i].f >= 0 ? radius[i].f : unset);
    const float *size = out->size = look->by_radius ? out->scaled : &scale->f;
    for (size_t i = 0; i < count; i++)
        out->cull_radius[i] =
            ((slot[i].i >= 0) & (size[i] > 0)) ? size[i] * cull_radius : NOT_DRAWN;
}

static vni_world_rect visible_box(const vni_view *view, const vni_row_range *range,
                                  const row_scratch *rows, bool hierarchies) {
    const vni_table *table = range->table;
    bool deep = hierarchies || range->look->model;
    bool level = !deep && vni_lane_shared(table, VNI_POSITION + 2) &&
                 vni_lanes_zero(table, VNI_VELOCITY + 2, 1);
    float low = rows->at[2][0], high = low;
    for (size_t i = 0, count = range->end - range->first; !level && i < count; i++) {
        float cull_radius = deep ? vni_max(rows->cull_radius[i], 0) : 0;
        low = vni_min(low, rows->at[2][i] - cull_radius);
        high = vni_max(high, rows->at[2][i] + cull_radius);
    }
    vni_world_rect box = vni_frustum_bounds(&view->camera.frustum, low, high);
    float slack = view->camera.frustum.half_height * (0.05f * vni_shake_now(view) + 0.005f);
    for (int axis = 0; axis < 2; axis++) {
        box.min[axis] = vni_max(box.min[axis] - slack, view->camera.drawable.min[axis]);
        box.max[axis] = vni_min(box.max[axis] + slack, view->camera.drawable.max[axis]);
    }
    return box;
}

static void cull(const vni_view *view, const vni_row_range *range, vni_world_rect box,
                 row_scratch *rows) {
    size_t count = range->end - range->first;
    const vni_cell *own_bounds = cells(range, VNI_BOUNDS_MODE);
    const float *x = rows->at[0], *y = rows->at[1], *cull_radius = rows->cull_radius;
    const float middle[2] = {(box.min[0] + box.max[0]) / 2, (box.min[1] + box.max[1]) / 2};
    const float half[2] = {(box.max[0] - box.min[0]) / 2, (box.max[1] - box.min[1]) / 2};
    uint32_t *restrict copies = rows->copies;
    for (size_t i = 0; i < count; i++) {
        copies[i] = (fabsf(x[i] - middle[0]) - cull_radius[i] <= half[0] ? 2u : 0) |
                    (fabsf(y[i] - middle[1]) - cull_radius[i] <= half[1] ? 2u << 3 : 0);
    }
    for (int axis = 0; axis < 2; axis++) {
        const float *at = rows->at[axis];
        float period = view->camera.period[axis], limit = half[axis];
        float above = middle[axis] + period, below = middle[axis] - period;
        uint32_t down = 1u << 3 * axis, up = 4u << 3 * axis;
        for (size_t i = 0; period > 0 && i < count; i++) {
            uint32_t more = (fabsf(at[i] - above) - cull_radius[i] <= limit ? down : 0) |
                            (fabsf(at[i] - below) - cull_radius[i] <= limit ? up : 0);
            copies[i] |= own_bounds[i].u == VN_BOUNDS_INHERIT ? more : 0;
        }
    }
}

static bool make_room(vni_look *look, size_t more) {
    return VNI_RESERVE(NULL, &look->instances, look->instances.count + more) &&
           VNI_RESERVE(NULL, &look->keys, look->instances.count + more);
}

static void add_copies(const vni_view *view, vni_look *look, uint32_t copies, vni_instance instance,
                       uint64_t key) {
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            if (!(copies >> column & copies >> (3 + row) & 1)) continue;
            vni_instance *copy = &look->instances.items[look->instances.count];
            *copy = instance;
            copy->x += (float)(column - 1) * view->camera.period[0];
            copy->y += (float)(row - 1) * view->camera.period[1];
            look->keys.items[look->instances.count++] = key;
        }
    }
}

static bool out_of_order(const vni_row_range *range, uint32_t newest) {
    const vni_cell *serial = cells(range, VNI_SERIAL_LOW);
    const vni_look *look = range->look;
    uint32_t faults = look->instances.count &&
                      look->keys.items[look->instances.count - 1] >> 32 > serial->u - newest;
    for (size_t i = 1, count = range->end - range->first; i < count; i++)
        faults |= (serial[i].u - serial[i - 1].u) >> 31;
    return faults;
}

// Every row is written, and kept only if it shows: a branch on that would be mispredicted.
static void gather(const vni_view *view, const vni_row_range *range, const row_scratch *rows) {
    vni_look *look = range->look;
    size_t count = range->end - range->first;
    if (!make_room(look, 9 * count)) return;
    const vni_cell *tint = cells(range, VNI_TINT), *slot = cells(range, VNI_SLOT);
    const vni_cell *serial = cells(range, VNI_SERIAL_LOW);
    const float *x = rows->at[0], *y = rows->at[1], *z = rows->at[2], *size = rows->size;
    uint32_t newest = (uint32_t)view->store->next_serial;
    look->unsorted = look->unsorted || out_of_order(range, newest);
    vni_instance *instances = look->instances.items;
    uint64_t *keys = look->keys.items;
    size_t at = look->instances.count;
    for (size_t i = 0; i < count; i++) {
        uint32_t copies = rows->copies[i];
        instances[at] =
            (vni_instance){x[i], y[i], z[i], size[i], (uint16_t)rows->heading[i], 0, tint[i].u};
        keys[at] = (uint64_t)(serial[i].u - newest) << 32 | slot[i].u;
        if (copies & ~(uint32_t)ONLY_ITSELF) {
            look->instances.count = (uint32_t)at;
            add_copies(view, look, copies, instances[at], keys[at]);
            at = look->instances.count;
        } else {
            at += copies == ONLY_ITSELF;
        }
    }
    look->instances.count = (uint32_t)at;
}

// Skips parts, which their roots draw, and gives each root the cull radius of its hierarchy.
// Returns whether any root has parts.
static bool merge_hierarchies(const vni_view *view, const vni_row_range *range, row_scratch *rows) {
    if (vni_lanes_zero(range->table, VNI_ROOT_LINK, 2)) return false;
    const vni_cell *root = cells(range, VNI_ROOT_LINK), *first = cells(range, VNI_FIRST_PART_LINK);
    bool any = false;
    for (uint32_t i = 0; i < range->end - range->first; i++) {
        if (root[i].u || !vni_row_lives(range->table, range->first + i)) {
            rows->cull_radius[i] = NOT_DRAWN;
        } else if (first[i].u) {
            rows->cull_radius[i] =
                vni_hierarchy_radius(view, range->look, (vni_ref){range->table, range->first + i});
            any = true;
        }
    }
    return any;
}

static void gather_range(const vni_view *view, const vni_row_range *range) {
    vni_look *look = range->look;
    const vni_table *table = range->table;
    bool childless = vni_lanes_zero(table, VNI_FIRST_PART_LINK, 1);
    if (table->key.depth > 0 && !vni_has_pending_moves(view->world)) return;
    if (look->show == VNI_SHOW_NEVER && childless) return;

    row_scratch rows;
    for (int axis = 0; axis < 3; axis++)
        rows.at[axis] = interpolate_axis(view, range, axis, rows.moved[axis]);
    interpolate_headings(view, range, rows.heading);
    compute_sizes(range, &rows);
    bool hierarchies = merge_hierarchies(view, range, &rows);
    cull(view, range, visible_box(view, range, &rows, hierarchies), &rows);
    gather(view, range, &rows);
    look->one_by_one |= hierarchies || look->model || look->animated ||
                        look->show != VNI_SHOW_ALWAYS ||
                        (look->sprite && !vni_lanes_zero(table, VNI_ANIMATION, 1));
}

// Rows move when others die, which would make overlapping art flicker. Spawn order is stable.
static void sort_by_age(vni_view *view, vni_look *look) {
    uint32_t count = look->instances.count;
    vni_keyed_list *order = &view->sort_order;
    if (!VNI_RESERVE(NULL, order, count) || !VNI_RESERVE(NULL, &view->sort_instances, count))
        return;
    for (uint32_t i = 0; i < count; i++) {
        uint64_t key = look->keys.items[i];
        order->items[i] = (vni_keyed){key >> 32, key << 32 | i};
    }
    order->count = count;
    if (!vni_sort_list(order, NULL)) return;
    memcpy(view->sort_instances.items, look->instances.items, count * sizeof(vni_instance));
    for (uint32_t i = 0; i < count; i++) {
        vni_keyed item = order->items[i];
        look->keys.items[i] = item.key << 32 | item.value >> 32;
        look->instances.items[i] = view->sort_instances.items[(uint32_t)item.value];
    }
}

static void draw_look(vni_view *view, vni_look *look) {
    vni_pass pass = look->layer < 0 ? VNI_PASS_UNDER : VNI_PASS_OVER;
    vni_instance *instances = look->instances.items;
    uint32_t count = look->instances.count;
    if (look->unsorted && (look->one_by_one || !look->unordered)) sort_by_age(view, look);
    if (look->one_by_one) {
        for (uint32_t i = 0; i < count; i++) {
            vni_ref root = vni_ref_of(view->store, (uint32_t)look->keys.items[i]);
            vni_draw_hierarchy(view, pass, root,
                               (vn_vec3){instances[i].x, instances[i].y, instances[i].z});
        }
        return;
    }
    for (uint32_t i = 0; look->flash > 0 && i < count; i++)
        instances[i].flash =
            (uint16_t)(vni_flash_of(view, look, (uint32_t)look->keys.items[i]) * UINT16_MAX);
    if (look->has_shape)
        vni_push_instances(&view->list, pass, VNI_NO_INDEX, instances, count, &look->shape_quad);
    if (look->sprite) {
        vni_quad quad = {0};
        uint32_t texture = vni_sprite_quad(view, look, 0, 0, &quad);
        vni_push_instances(&view->list, pass, texture, instances, count, &quad);
    }
}

void vni_draw_entities(vni_view *view) {
    for (vni_row_range range = {0}; vni_next_row_range(view, &range);) gather_range(view, &range);
    for (uint32_t i = 0; i < view->look_count; i++) {
        vni_look *look = &view->looks[view->look_order[i]];
        if (look->instances.count) draw_look(view, look);
        look->instances.count = 0;
        look->unsorted = look->one_by_one = false;
    }
    vni_mesh_cache_flush(&view->mesh_cache, &view->list);
}
