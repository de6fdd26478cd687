// One walk over the shapes that a scene uses gives its terrain, their digest and their errors.
#include "sim/walls/map_shapes.h"

#include "base/hash.h"
#include "base/log.h"
#include "sim/walls/placed_map.h"
#include "sim/walls/wall_state.h"

typedef struct walk {
    const vn_content *content;
    // `placement` leads to world units. Returns false to stop.
    bool (*step)(struct walk *self, const vni_map_shape *shape, const vni_placement *placement);
    bool with_entities; // also the shapes that are no terrain, as entities take them
    vni_shape_visit *visit;
    void *context;
} walk;

static bool walk_cells(walk *self, const vni_placed_map *placed, const vni_map_layer *layer) {
    const vni_tilemap *map = placed->map;
    vni_placement to_world = vni_map_placement(map, &placed->grid);
    uint32_t plain = 0; // the last cell that was only a wall, as most are
    for (uint32_t at = 0; at < map->width * map->height; at++) {
        uint32_t cell = layer->cells[at];
        const vni_tile *tile = cell && cell != plain ? vni_tile_of(map, cell) : NULL;
        if (!tile || tile->shape_count == 0) continue;
        vni_placement in_cell = vni_cell_placement(map, layer, cell);
        uint32_t first = vni_fills_cell(map, &tile->shapes[0], &in_cell); // that one is a wall
        if (first == tile->shape_count) plain = cell;
        uint32_t x = at % map->width * map->tile_width, y = at / map->width * map->tile_height;
        vni_placement placement = vni_then(vni_then(in_cell, vni_moved(x, y)), to_world);
        for (uint32_t i = first; i < tile->shape_count; i++) {
            if (!self->step(self, &tile->shapes[i], &placement)) return false;
        }
    }
    return true;
}

static bool walk_object(walk *self, const vni_placed_map *placed, const vni_map_object *object) {
    const vni_prefab *prefab = vni_spawned_prefab(self->content, placed, object);
    if (!(prefab ? self->with_entities && vni_takes_shape(prefab) : object->solid)) return true;
    vni_object_shapes shapes = vni_shapes_of(placed, object);
    vni_placement center =
        vni_then(vni_moved(object->x, object->y), vni_map_placement(placed->map, &placed->grid));
    vni_placement placement = vni_then(vni_then(shapes.placement, vni_turned(object->rotation)),
                                       vni_moved(center.x, center.y));
    for (uint32_t i = 0; i < shapes.count; i++) {
        if (!self->step(self, &shapes.items[i], &placement)) return false;
    }
    return true;
}

static bool walk_map(walk *self, const vni_placed_map *placed) {
    if (!placed->shapes) return true;
    const vni_tilemap *map = placed->map;
    for (uint32_t i = 0; i < map->layer_count; i++) {
        if (map->layers[i].cells && !walk_cells(self, placed, &map->layers[i])) return false;
    }
    for (uint32_t i = 0; i < map->object_count; i++) {
        if (!walk_object(self, placed, &map->objects[i])) return false;
    }
    return true;
}

// Visits the segments that have a length, or else the one point.
static bool visit_line(const walk *self, const vni_corner *corners, uint32_t count, bool closed,
                       const vni_placement *placement) {
    vni_corner ends[2] = {vni_place(placement, corners[0])};
    bool visited = false;
    for (uint32_t i = 1; i < count + closed; i++, ends[0] = ends[1]) {
        ends[1] = vni_place(placement, corners[i % count]);
        if (ends[0].x == ends[1].x && ends[0].y == ends[1].y) continue;
        if (!self->visit(self->context, ends, 2, 0)) return false;
        visited = true;
    }
    return visited || self->visit(self->context, ends, 1, 0);
}

static bool visit_shape(walk *self, const vni_map_shape *shape, const vni_placement *placement) {
    if (shape->kind == VNI_MAP_LINE)
        return visit_line(self, shape->corners, shape->corner_count, false, placement);
    vni_map_figure figure;
    if (vni_round_figure(shape, placement, &figure)) {
        const vni_corner *ends = figure.corners;
        if (ends[0].x == ends[1].x && ends[0].y == ends[1].y) figure.count = 1;
    } else if (!vni_polygon_figure(shape, placement, &figure)) {
        // Far from the origin, rounding can flatten a sliver. Its edges still stop everything.
        const vni_placement in_place = vni_moved(0, 0);
        return visit_line(self, figure.corners, figure.count, figure.count > 2, &in_place);
    }
    return self->visit(self->context, figure.corners, figure.count, figure.radius);
}

bool vni_each_map_shape(const vn_content *content, const vni_placed_map *placed,
                        vni_shape_visit *visit, void *context) {
    return walk_map(&(walk){content, visit_shape, false, visit, context}, placed);
}

static bool hash_figure(void *context, const vni_corner *corners, uint32_t count, float radius) {
    uint64_t *hash = context;
    *hash = vni_hash_floats(vni_hash_word(*hash, count), &radius, 1);
    for (uint32_t i = 0; i < count; i++) {
        *hash = vni_hash_floats(*hash, (float[]){corners[i].x, corners[i].y}, 2);
    }
    return true;
}

uint64_t vni_hash_map_shapes(uint64_t hash, const vn_content *content,
                             const vni_placed_map *placed) {
    walk_map(&(walk){content, visit_shape, true, hash_figure, &hash}, placed);
    return hash;
}

typedef struct check {
    const vn_log *log;
    const char *file;
    uint32_t corner_count;
} check;

// Whether a shape lies within the range of the world's numbers.
static bool fits(const vni_map_shape *shape, const vni_placement *placement) {
    bool round = shape->kind == VNI_MAP_ROUND;
    const vni_corner *corners = shape->corners;
    float x = round ? fabsf(corners[2].x) + fabsf(corners[3].x) : 0;
    float y = round ? fabsf(corners[2].y) + fabsf(corners[3].y) : 0;
    for (uint32_t i = 0; i < (round ? 2 : shape->corner_count); i++) {
        vni_corner at = vni_place(placement, corners[i]);
        if (!(fabsf(at.x) + fabs(placement->xx * x) + fabs(placement->xy * y) <= VNI_HUGE &&
              fabsf(at.y) + fabs(placement->yx * x) + fabs(placement->yy * y) <= VNI_HUGE))
            return false;
    }
    return true;
}

static bool check_shape(walk *self, const vni_map_shape *shape, const vni_placement *placement) {
    check *found = self->context;
    found->corner_count += shape->kind == VNI_MAP_ROUND ? VNI_ELLIPSE_CORNERS : shape->corner_count;
    if (shape->kind == VNI_MAP_FAULTY) {
        vni_error(found->log, VNI_NOWHERE, "cannot use the shapes of '%s': %s", found->file,
                  shape->fault);
    } else if (found->corner_count > VNI_MAX_MAP_CORNERS) {
        vni_error(
            found->log, VNI_NOWHERE,
            "the shapes of '%s', over all cells and objects, are past the limit of %d corners",
            found->file, VNI_MAX_MAP_CORNERS);
    } else if (!fits(shape, placement)) {
        vni_error(found->log, VNI_NOWHERE,
                  "with this `cell` and `origin` a shape of '%s' lies beyond 1e9 units",
                  found->file);
    } else {
        return true;
    }
    return false;
}

// A collider is one figure, and has an area.
static void warn_of_dropped_shapes(const vn_content *content, const vni_placed_map *placed,
                                   const check *found) {
    for (uint32_t i = 0; i < placed->map->object_count; i++) {
        const vni_map_object *object = &placed->map->objects[i];
        const vni_prefab *prefab = vni_spawned_prefab(content, placed, object);
        if (!prefab || !vni_takes_shape(prefab)) continue;
        vni_object_shapes shapes = vni_shapes_of(placed, object);
        bool takes_one = vni_shape_to_take(&shapes) != NULL;
        bool is_point = shapes.count == 1 && shapes.items[0].corner_count == 1;
        if (is_point || shapes.count == takes_one) continue;
        vni_warning(found->log, VNI_NOWHERE, "in '%s', the '%s' around pixel %.0f, %.0f %s",
                    found->file, vni_content_text(content, prefab->prefab),
                    object->x + (double)placed->map->first_column * placed->map->tile_width,
                    object->y + (double)placed->map->first_row * placed->map->tile_height,
                    takes_one ? "takes only one of its tile's shapes as its collider"
                              : "gets no collider, as a line has no area");
    }
}

void vni_check_map(const vn_content *content, const void *setting, const vn_log *log) {
    vni_placed_map placed = vni_place_map(content, setting);
    if (!placed.map) return;
    check found = {log, vni_content_text(content, placed.file)};
    vni_check_map_objects(content, &placed, log);
    if (placed.shapes) {
        if (walk_map(&(walk){content, check_shape, true, .context = &found}, &placed))
            warn_of_dropped_shapes(content, &placed, &found);
    } else if (vni_has_tile_shapes(placed.map)) {
        vni_warning(log, VNI_NOWHERE,
                    "the collision shapes of the tiles in '%s' are unused; `shapes: true` in `map` "
                    "uses them",
                    found.file);
    }
}
