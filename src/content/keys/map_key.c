#include "content/keys/map_key.h"

#include "ecs/field.h"

VNI_DEFINE_TYPE(vni_map_setting, "map", NULL, "A Tiled map: walls, their art, and objects.",
                VN_NAME(file, .refers_to = "map", .doc = "A .tmx or .tmj file."),
                VN_F32(cell, .max = 1e5f, .doc = "A tile's width in units; 0 for a unit a pixel."),
                VN_VEC3(origin, .doc = "Where its lower left corner is."),
                VN_BOOL(centered, .doc = "The origin is its middle instead.", VNI_LAST_IN_V1),
                VN_BOOL(shapes, .doc = "The shapes of its tiles and objects collide."),
                VN_BOOL(properties, .doc = "Its objects' properties are keys of their entities."));

vn_grid vni_map_grid(const vni_map_setting *setting, const vni_tilemap *map) {
    float width = setting->cell > 0 ? setting->cell : (float)map->tile_width;
    float height = width * ((float)map->tile_height / (float)map->tile_width);
    vn_vec3 half = vn_xy((float)map->width * width / 2, (float)map->height * height / 2);
    return (vn_grid){(int32_t)map->width, (int32_t)map->height, width, height,
                     setting->centered ? vn_minus(setting->origin, half) : setting->origin};
}

vni_placement vni_map_placement(const vni_tilemap *map, const vn_grid *grid) {
    double pixel = (double)grid->cell_width / map->tile_width;
    double top = grid->origin.y + (double)grid->rows * grid->cell_height;
    return vni_then(vni_scaled(pixel, -(double)grid->cell_height / map->tile_height),
                    vni_moved(grid->origin.x, top));
}
