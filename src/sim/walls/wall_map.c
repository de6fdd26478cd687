// Walls and entities from a scene's Tiled map.
#include "base/hash.h"
#include "base/log.h"
#include "content/assets/asset.h"
#include "ecs/field.h"
#include "sim/entity/spawn.h"
#include "sim/walls/wall_state.h"
#include "sim/world.h"

VNI_DEFINE_TYPE(vni_map_setting, "map", NULL, "A Tiled map: walls, their art, and objects.",
                VN_NAME(file, .refers_to = "map", .doc = "A .tmx or .tmj file."),
                VN_F32(cell, .max = 1e5f, .doc = "A tile's width in units; 0 for a unit a pixel."),
                VN_VEC3(origin, .doc = "Where its lower left corner is."),
                VN_BOOL(centered, .doc = "The origin is its middle instead.", VNI_LAST_IN_V1));

// A map where its scene puts it. Without a map all is zero.
typedef struct placed_map {
    const vni_tilemap *map;
    vn_name file;
    vn_grid grid;
    float pixel; // in world units
} placed_map;

static placed_map map_of(const vn_content *content) {
    const vni_map_setting *setting = vni_content_record(content, VN_TYPE(vni_map_setting), 0);
    const vni_asset *asset =
        setting ? vni_content_asset(content, VNI_ASSET_MAP, setting->file) : NULL;
    if (!asset) return (placed_map){0};
    const vni_tilemap *map = &asset->map;
    float width = setting->cell > 0 ? setting->cell : (float)map->tile_width;
    float height = width * ((float)map->tile_height / (float)map->tile_width);
    vn_vec3 half = vn_xy((float)map->width * width / 2, (float)map->height * height / 2);
    vn_grid grid = {(int32_t)map->width, (int32_t)map->height, width, height,
                    setting->centered ? vn_minus(setting->origin, half) : setting->origin};
    return (placed_map){map, setting->file, grid, width / (float)map->tile_width};
}

// Copies the cells in which `map` differs from `before`, or all if that is NULL.
static vn_result take_map(vn_world *world, const placed_map *placed, const vni_tilemap *before) {
    vn_result result = vni_walls_set_grid(world, placed->grid, placed->file);
    if (result != VN_OK && result != VN_ERROR_MEMORY) {
        vni_error(&world->log, VNI_IN_FILE(vni_content_text(world->content, placed->file)),
                  "with this `cell` and `origin` the map does not fit: a cell is at least 0.001 "
                  "units, and the whole at most 1e9");
    }
    const vni_tilemap *map = placed->map;
    if (result != VN_OK || !map) return result;
    VNI_ASSERT(!before || (before->width == map->width && before->height == map->height));
    for (size_t row = 0; row < map->height; row++) {
        uint8_t *cells = vni_wall_cells(world) + (map->height - 1 - row) * map->width;
        for (size_t x = 0, at = row * map->width; x < map->width; x++, at++) {
            if (!before || before->solid[at] != map->solid[at]) cells[x] = map->solid[at];
        }
    }
    return VN_OK;
}

vn_result vn_reset_walls(vn_world *world) {
    placed_map placed = map_of(world->content);
    return take_map(world, &placed, NULL);
}

static bool same_size(const vn_grid *a, const vn_grid *b) {
    return a->columns == b->columns && a->rows == b->rows;
}

vn_result vni_walls_reload(vn_world *world, const vn_content *old) {
    placed_map before = map_of(old);
    placed_map now = map_of(world->content);
    vni_wall_grid walls = vni_walls_of(world);
    bool made_in_code = !walls.map && (before.map || walls.grid.columns);
    if (made_in_code) return VN_OK;
    bool edited = before.file == now.file && same_size(&before.grid, &now.grid) &&
                  same_size(&walls.grid, &now.grid);
    return take_map(world, &now, edited ? before.map : NULL);
}

static const vni_prefab *prefab_for(const vn_content *content, const vni_map_object *object) {
    const vni_prefab *prefab = vni_content_prefab(content, vn_name_of(object->type));
    return prefab ? prefab : vni_content_prefab(content, vn_name_of(object->name));
}

bool vni_walls_spawn_objects(vn_world *world) {
    placed_map placed = map_of(world->content);
    float top = (float)placed.grid.rows * placed.grid.cell_height;
    for (uint32_t i = 0; placed.map && i < placed.map->object_count; i++) {
        const vni_map_object *object = &placed.map->objects[i];
        const vni_prefab *prefab = prefab_for(world->content, object);
        if (!prefab) continue;
        vn_vec3 within = vn_xy(object->x * placed.pixel, top - object->y * placed.pixel);
        vn_spawn_desc desc = {.position = vn_plus(placed.grid.origin, within),
                              .heading = object->rotation};
        vni_ref ref = vni_living(&world->store, vni_spawn(world, prefab, &desc));
        vn_name name = vn_name_of(object->name);
        if (!ref.table || !vni_write(world, ref, VNI_NAME, &name, 1)) return false;
    }
    return true;
}

static uint64_t hash_object(uint64_t hash, const vni_map_object *object) {
    const float pose[] = {object->x, object->y, object->width, object->height, object->rotation};
    hash = vni_hash_floats(vni_hash_text(vni_hash_text(hash, object->name), object->type), pose, 5);
    for (uint32_t i = 0; i < object->property_count; i++) {
        hash = vni_hash_text(vni_hash_text(hash, object->properties[i].name),
                             object->properties[i].value);
    }
    return hash;
}

uint64_t vni_map_digest(uint64_t hash, const vn_content *content, const void *value) {
    vni_map_setting setting = *(const vni_map_setting *)value;
    const vni_asset *asset = vni_content_asset(content, VNI_ASSET_MAP, setting.file);
    if (!asset) return hash;
    setting.file = 0; // what the file holds counts, not its name
    hash = vni_value_hash(hash, VN_TYPE(vni_map_setting), &setting, VNI_DROP_ZERO_SIGN);
    const vni_tilemap *map = &asset->map;
    const uint32_t grid[] = {map->width,
                             map->height,
                             map->tile_width,
                             map->tile_height,
                             (uint32_t)map->first_column,
                             (uint32_t)map->first_row};
    hash = vni_hash_bytes(hash, grid, sizeof grid);
    hash = vni_hash_bytes(hash, map->solid, (size_t)map->width * map->height);
    for (uint32_t i = 0; i < map->object_count; i++) hash = hash_object(hash, &map->objects[i]);
    return hash;
}
