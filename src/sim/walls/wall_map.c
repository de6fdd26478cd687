// Walls from a scene's Tiled map.
#include "base/hash.h"
#include "base/log.h"
#include "ecs/field.h"
#include "sim/stages/stages.h"
#include "sim/walls/map_shapes.h"
#include "sim/walls/placed_map.h"
#include "sim/walls/wall_state.h"
#include "sim/world.h"

vni_placed_map vni_place_map(const vn_content *content, const vni_map_setting *setting) {
    const vni_asset *asset =
        setting ? vni_content_asset(content, VNI_ASSET_MAP, setting->file) : NULL;
    if (!asset) return (vni_placed_map){0};
    const vni_tilemap *map = &asset->map;
    vn_grid grid = vni_map_grid(setting, map);
    const uint8_t *solid = setting->shapes ? map->solid_with_shapes : map->solid;
    float pixel = grid.cell_width / (float)map->tile_width;
    return (vni_placed_map){map,   solid,           setting->file,      grid,
                            pixel, setting->shapes, setting->properties};
}

vni_placed_map vni_map_of(const vn_world *world) {
    return vni_place_map(world->content, vni_setting_of(world, VN_TYPE(vni_map_setting)));
}

const uint8_t *vni_map_walls(const vn_world *world, const vni_tilemap *map) {
    vni_placed_map placed = vni_map_of(world);
    return placed.map == map ? placed.solid : map->solid;
}

// Copies the cells in which the map differs from `before`, or all if that is NULL.
static vn_result take_map(vn_world *world, const vni_placed_map *placed, const uint8_t *before) {
    vn_result result = vni_walls_set_grid(world, placed->grid, placed->file);
    if (result != VN_OK && result != VN_ERROR_MEMORY) {
        vni_error(&world->log, VNI_IN_FILE(vni_content_text(world->content, placed->file)),
                  "with this `cell` and `origin` the map does not fit: a cell is at least 0.001 "
                  "units, and the whole at most 1e9");
    }
    const vni_tilemap *map = placed->map;
    if (result != VN_OK || !map) return result;
    for (size_t row = 0; row < map->height; row++) {
        uint8_t *cells = vni_wall_cells(world) + (map->height - 1 - row) * map->width;
        for (size_t x = 0, at = row * map->width; x < map->width; x++, at++) {
            if (!before || before[at] != placed->solid[at]) cells[x] = placed->solid[at];
        }
    }
    return VN_OK;
}

vn_result vn_reset_walls(vn_world *world) {
    vni_placed_map placed = vni_map_of(world);
    return take_map(world, &placed, NULL);
}

static bool same_size(const vn_grid *a, const vn_grid *b) {
    return a->columns == b->columns && a->rows == b->rows;
}

vn_result vni_walls_reload(vn_world *world, const vn_content *old) {
    vni_placed_map before =
        vni_place_map(old, vni_stage_setting(old, vn_stage(world), VN_TYPE(vni_map_setting)));
    vni_placed_map now = vni_map_of(world);
    vni_wall_grid walls = vni_walls_of(world);
    bool made_in_code = !walls.map && (before.map || walls.grid.columns);
    if (made_in_code) return VN_OK;
    bool edited = before.file == now.file && same_size(&before.grid, &now.grid) &&
                  same_size(&walls.grid, &now.grid);
    return take_map(world, &now, edited ? before.solid : NULL);
}

static uint64_t hash_object(uint64_t hash, const vni_map_object *object) {
    const float pose[] = {object->x, object->y, object->width, object->height, object->rotation};
    hash = vni_hash_floats(vni_hash_text(vni_hash_text(hash, object->name), object->type), pose, 5);
    for (uint32_t i = 0; i < object->property_count; i++) {
        if (object->properties[i].is_member) continue; // it counts in the prefab that it changes
        hash = vni_hash_text(vni_hash_text(hash, object->properties[i].name),
                             object->properties[i].value);
    }
    return hash;
}

uint64_t vni_map_digest(uint64_t hash, const vn_content *content, const void *value) {
    vni_placed_map placed = vni_place_map(content, value);
    if (!placed.map) return hash;
    vni_map_setting setting = *(const vni_map_setting *)value;
    setting.file = 0; // what the file holds counts, not its name
    hash = vni_value_hash(hash, VN_TYPE(vni_map_setting), &setting, VNI_DROP_ZERO_SIGN);
    const vni_tilemap *map = placed.map;
    const uint32_t grid[] = {map->width,
                             map->height,
                             map->tile_width,
                             map->tile_height,
                             (uint32_t)map->first_column,
                             (uint32_t)map->first_row};
    hash = vni_hash_bytes(hash, grid, sizeof grid);
    hash = vni_hash_bytes(hash, placed.solid, (size_t)map->width * map->height);
    for (uint32_t i = 0; i < map->object_count; i++) hash = hash_object(hash, &map->objects[i]);
    return vni_hash_map_shapes(hash, content, &placed);
}
