#include "sim/colliders/collider.h"

#include "base/exact.h"
#include "base/log.h"
#include "ecs/field.h"
#include "sim/entity/deferred.h"

static VNI_DEFINE_TYPE(vni_polygon_corner, "corner", NULL, NULL, VN_U64(polygon), VN_F32(x),
                       VN_F32(y));

const vni_polygon_corner *vni_find_polygon(const vn_world *world, uint64_t id, uint32_t *count) {
    const vni_ledger *ledger = world->colliders->corners;
    const vni_polygon_corner *corners = ledger->items;
    uint32_t first = vni_ledger_search(ledger, id);
    uint32_t end = first;
    while (end < ledger->count && corners[end].polygon == id) end++;
    *count = end - first;
    return *count ? corners + first : NULL;
}

static bool add_polygon(vn_world *world, const vni_polygon *polygon) {
    vni_ledger *ledger = world->colliders->corners;
    uint32_t at = vni_ledger_search(ledger, polygon->id);
    uint32_t later = ledger->count - at;
    if (later && ((vni_polygon_corner *)ledger->items)[at].polygon == polygon->id) return true;
    if (!vni_ledger_resize(world, ledger, ledger->count + polygon->count)) return false;
    vni_polygon_corner *first = vni_ledger_record(ledger, at);
    memmove(first + polygon->count, first, later * sizeof *first);
    for (uint32_t i = 0; i < polygon->count; i++) {
        first[i] = (vni_polygon_corner){polygon->id, polygon->corners[i].x, polygon->corners[i].y};
    }
    world->colliders->may_have_unused = true;
    return true;
}

static float extent_of(const vn_world *world, const vni_collider_value *value) {
    double squared =
        ((double)value->box[0] * value->box[0] + (double)value->box[1] * value->box[1] +
         (double)value->capsule * value->capsule) /
        4;
    uint32_t count = 0;
    uint64_t id = vni_polygon_in(value);
    const vni_polygon_corner *corners = id ? vni_find_polygon(world, id, &count) : NULL;
    for (uint32_t i = 0; i < count; i++) {
        double own = (double)corners[i].x * corners[i].x + (double)corners[i].y * corners[i].y;
        if (own > squared) squared = own;
    }
    return (float)sqrt(squared);
}

vni_figure vni_figure_of(const vn_world *world, vni_ref ref, vni_corners *room) {
    vni_figure figure = {room->items, 1, vni_max(vni_lane(ref, VNI_RADIUS).f, 0)};
    room->items[0] = (vni_vec2){0, 0};
    if (!(vni_lane(ref, VNI_EXTENT).f > 0)) return figure;
    vni_collider_value value = vni_collider_at(ref);
    if (value.capsule > 0) {
        room->items[0].y = -0.5 * value.capsule;
        room->items[1] = (vni_vec2){0, 0.5 * value.capsule};
        figure.count = 2;
    } else if (value.box[0] > 0) {
        vni_vec2 half = {0.5 * value.box[0], 0.5 * value.box[1]};
        figure.count = vni_box_figure((vni_aabb){vni_scale2(half, -1), half}, room).count;
    } else {
        const vni_polygon_corner *corners =
            vni_find_polygon(world, vni_polygon_in(&value), &figure.count);
        VNI_ASSERT(figure.count > 2 && figure.count <= VN_MAX_CORNERS);
        for (uint32_t i = 0; i < figure.count; i++) {
            room->items[i] = (vni_vec2){corners[i].x, corners[i].y};
        }
    }
    return figure;
}

vn_result vni_admit_collider(vn_world *world, const vni_collider_value *value, float *extent) {
    uint64_t id = vni_polygon_in(value);
    const vni_polygon *polygon = id ? vni_content_polygon(world->content, id) : NULL;
    if (polygon && !add_polygon(world, polygon)) return VN_ERROR_MEMORY;
    *extent = extent_of(world, value);
    world->colliders->in_use |= *extent > 0;
    return id && *extent == 0 ? VN_ERROR_ARGUMENT : VN_OK;
}

vn_result vni_write_collider(vn_world *world, vni_ref ref, const vni_collider_value *value) {
    float extent;
    vn_result result = vni_admit_collider(world, value, &extent);
    if (result != VN_OK) return result;
    float before = vni_lane(ref, VNI_EXTENT).f;
    if (!vni_write(world, ref, VNI_EXTENT, &extent, 1)) return VN_ERROR_MEMORY;
    if (!vni_write(world, ref, VNI_COLLIDER, value, sizeof *value / sizeof(vni_cell))) {
        vni_write(world, ref, VNI_EXTENT, &before, 1); // it has its page by now
        return VN_ERROR_MEMORY;
    }
    world->colliders->may_have_unused = true;
    if ((extent > 0) != (before > 0)) vni_defer_table_move(world, vni_ref_slot(ref));
    return VN_OK;
}

vn_collider vn_collider_of(const vn_world *world, vn_entity entity) {
    vni_ref ref = vni_readable(&world->store, entity);
    if (!ref.table) return (vn_collider){0};
    vni_collider_value value = vni_collider_at(ref);
    vn_collider collider = {value.capsule + 0.0f, {value.box[0] + 0.0f, value.box[1] + 0.0f}};
    uint32_t count;
    const vni_polygon_corner *corners = vni_find_polygon(world, vni_polygon_in(&value), &count);
    for (uint32_t i = 0; i < count; i++) {
        collider.polygon[collider.corner_count++] = vn_xy(corners[i].x, corners[i].y);
    }
    return collider;
}

static const char *tidy_polygon_of(const vn_collider *collider, vni_corner *corners,
                                   uint32_t *count) {
    *count = (uint32_t)collider->corner_count;
    if (*count > VN_MAX_CORNERS) return "has more corners than VN_MAX_CORNERS";
    for (uint32_t i = 0; i < *count; i++) {
        corners[i] = (vni_corner){collider->polygon[i].x, collider->polygon[i].y};
    }
    return vni_polygon_tidy(corners, count);
}

vn_result vn_set_collider(vn_world *world, vn_entity entity, const vn_collider *collider) {
    static const vn_collider none;
    if (!collider) collider = &none;
    vni_ref ref = vni_living(&world->store, entity);
    if (!ref.table) return VN_ERROR_DEAD;
    vni_corner corners[VN_MAX_CORNERS];
    vni_polygon polygon = {.corners = corners};
    if (collider->corner_count) {
        const char *fault = tidy_polygon_of(collider, corners, &polygon.count);
        if (fault) {
            vni_error(&world->log, VNI_NOWHERE, "cannot set a polygon that %s", fault);
            return VN_ERROR_ARGUMENT;
        }
        polygon.id = vni_polygon_id(corners, polygon.count);
    }
    vni_collider_value value = {{(uint32_t)polygon.id, (uint32_t)(polygon.id >> 32)},
                                collider->capsule,
                                {collider->box[0], collider->box[1]}};
    const char *fault = vni_collider_fault(&value);
    if (fault) {
        vni_error(&world->log, VNI_NOWHERE, "cannot set a collider that %s", fault);
        return VN_ERROR_ARGUMENT;
    }
    if (polygon.id && !add_polygon(world, &polygon)) return VN_ERROR_MEMORY;
    return vni_write_collider(world, ref, &value);
}

static bool polygons_valid(const vni_ledger *ledger) {
    const vni_polygon_corner *stored = ledger->items;
    uint64_t last = 0;
    for (uint32_t at = 0; at < ledger->count;) {
        vni_corner corners[VN_MAX_CORNERS];
        uint64_t id = stored[at].polygon;
        uint32_t count = 0;
        for (; at < ledger->count && stored[at].polygon == id && count < VN_MAX_CORNERS; at++) {
            corners[count++] = (vni_corner){stored[at].x, stored[at].y};
        }
        if (id <= last || vni_polygon_id(corners, count) != id || vni_polygon_tidy(corners, &count))
            return false;
        last = id;
    }
    return true;
}

// Derives the extents.
static const char *load_colliders(vn_world *world) {
    if (!polygons_valid(world->colliders->corners)) return "a polygon is damaged";
    for (uint32_t t = 0; t < world->store.tables.count; t++) {
        vni_table *table = world->store.tables.items[t];
        if (vni_lanes_zero(table, VNI_COLLIDER, VNI_BOX + 2 - VNI_COLLIDER)) continue;
        for (vni_ref ref = {table, 0}; ref.row < table->count; ref.row++) {
            vni_collider_value value = vni_collider_at(ref);
            vn_result result = vni_write_collider(world, ref, &value);
            if (result == VN_ERROR_MEMORY) return "out of memory";
            if (result != VN_OK) return "an entity's polygon is missing";
        }
    }
    return NULL;
}

// The dead can still be read, so they count.
static void mark_polygons(vn_world *world, vni_table *table) {
    struct vni_colliders *colliders = world->colliders;
    uint64_t last = 0;
    for (vni_ref ref = {table, 0}; ref.row < table->count; ref.row++) {
        uint64_t id = vni_lane_entity(ref, VNI_POLYGON);
        if (id == last || !id || vni_lane(ref, VNI_SLOT).u == VNI_VACATED) continue;
        colliders->used.items[vni_ledger_search(colliders->corners, last = id)] = true;
        colliders->may_have_unused |= !vni_row_lives(table, ref.row);
    }
}

static void drop_unused_polygons(vn_world *world) {
    struct vni_colliders *colliders = world->colliders;
    uint32_t count = colliders->corners->count;
    if (count == 0 || (!colliders->may_have_unused && colliders->epoch == world->epoch)) return;
    if (!vni_check_alloc(world, VNI_RESERVE(vni_allocator_of(world), &colliders->used, count + 1)))
        return;
    colliders->may_have_unused = false;
    colliders->epoch = world->epoch;
    memset(colliders->used.items, 0, count * sizeof(bool));
    for (uint32_t t = 0; t < world->store.tables.count; t++) {
        vni_table *table = world->store.tables.items[t];
        if (!vni_lanes_zero(table, VNI_POLYGON, 2)) mark_polygons(world, table);
    }
    vni_polygon_corner *corners = colliders->corners->items;
    uint32_t kept = 0;
    uint64_t keeping = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (colliders->used.items[i]) keeping = corners[i].polygon;
        if (corners[i].polygon == keeping) corners[kept++] = corners[i];
    }
    colliders->corners->count = kept;
}

static void note_removing(vn_world *world, vni_ref ref, int component) {
    if (!world->colliders->in_use || component != VNI_WHOLE_ENTITY) return;
    world->colliders->may_have_unused |= vni_lane_entity(ref, VNI_POLYGON) != 0;
}

static bool create_colliders(vn_world *world) {
    world->colliders->corners =
        vni_ledger_add(world, "polygons", VN_TYPE(vni_polygon_corner), false);
    return world->colliders->corners != NULL;
}

static void free_colliders(vn_world *world) {
    vni_free(vni_allocator_of(world), world->colliders->used.items);
}

const vni_feature vni_colliders_feature = {
    .loaded = load_colliders,
    .data_size = sizeof(struct vni_colliders),
    .create = create_colliders,
    .free = free_colliders,
    .phases[VNI_PHASE_ACT] = drop_unused_polygons,
    .removing = note_removing,
};
