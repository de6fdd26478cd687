// An asset's facts as JSON.
#include "import/assets/importer.h"

#include <jansson.h>
#include <string.h>
#include <vernier/import.h>

static void put(json_t *facts, const char *key, uint64_t count) {
    json_object_set_new(facts, key, json_integer((json_int_t)count));
}

static json_t *vector_of(const float v[3]) {
    return json_pack("[fff]", (double)v[0], (double)v[1], (double)v[2]);
}

static void describe_sheet(json_t *facts, const vni_sheet *sheet) {
    put(facts, "frames", sheet->frame_count);
    put(facts, "animations", sheet->animation_count);
    put(facts, "width", sheet->images[0].width);
    put(facts, "height", sheet->images[0].height);
    json_t *frames = json_array(), *animations = json_array();
    for (uint32_t i = 0; i < sheet->frame_count; i++) {
        json_array_append_new(frames, json_string(sheet->frames[i].name));
    }
    for (uint32_t i = 0; i < sheet->animation_count; i++) {
        json_array_append_new(animations, json_string(sheet->animations[i].name));
    }
    json_object_set_new(facts, "animation_names", animations);
    json_object_set_new(facts, "frame_names", frames);
}

static void describe_model(json_t *facts, const vni_model *model) {
    uint64_t indices[3] = {0};
    for (uint32_t i = 0; i < model->mesh_count; i++) {
        indices[model->meshes[i].primitive] += model->meshes[i].index_count;
    }
    put(facts, "triangles", indices[VNI_TRIANGLES] / 3);
    put(facts, "lines", indices[VNI_LINES] / 2);
    put(facts, "points", indices[VNI_POINTS]);
    put(facts, "vertices", model->vertex_count);
    put(facts, "meshes", model->mesh_count);
    put(facts, "textures", model->texture_count);
    json_object_set_new(facts, "radius", json_real(model->radius));
    json_object_set_new(facts, "min", vector_of(model->min));
    json_object_set_new(facts, "max", vector_of(model->max));
}

static void describe_map(json_t *facts, const vni_tilemap *map) {
    uint32_t cell_count = map->width * map->height;
    uint64_t tiles = 0, objects = 0, solid = 0;
    for (uint32_t i = 0; i < map->layer_count; i++) {
        const vni_map_layer *layer = &map->layers[i];
        for (uint32_t c = 0; layer->cells && c < cell_count; c++) tiles += layer->cells[c] != 0;
        if (!layer->is_image) objects += layer->object_count;
    }
    for (uint32_t c = 0; c < cell_count; c++) solid += map->solid[c];
    put(facts, "width", map->width);
    put(facts, "height", map->height);
    put(facts, "tiles", tiles);
    put(facts, "objects", objects);
    put(facts, "solid", solid);
    put(facts, "layers", map->layer_count);
    put(facts, "tile_width", map->tile_width);
    put(facts, "tile_height", map->tile_height);
}

static void describe(json_t *facts, const vni_asset *asset) {
    const char *kind = asset->kind == VNI_ASSET_SHEET ? "atlas" : vni_asset_word(asset->kind);
    json_object_set_new(facts, "kind", json_string(kind));
    switch (asset->kind) {
    case VNI_ASSET_NONE: break;
    case VNI_ASSET_SHEET: describe_sheet(facts, &asset->sheet); break;
    case VNI_ASSET_MODEL: describe_model(facts, &asset->model); break;
    case VNI_ASSET_MAP: describe_map(facts, &asset->map); break;
    case VNI_ASSET_FONT: put(facts, "bytes", asset->font.size); break;
    case VNI_ASSET_IMAGE:
        put(facts, "width", asset->image.width);
        put(facts, "height", asset->image.height);
        break;
    case VNI_ASSET_SOUND:
        put(facts, "rate", asset->sound.rate);
        put(facts, "channels", asset->sound.channels);
        put(facts, "frames", asset->sound.frame_count);
        break;
    }
}

vn_result vn_asset_info(const char *path, vn_bytes *json, const vn_log *log) {
    vni_arena arena = {0};
    vni_asset asset;
    *json = (vn_bytes){0};
    vn_result result =
        vni_import_asset(&(vni_import_desc){.file = path, .arena = &arena, .log = log}, &asset);
    if (result == VN_OK) {
        json_t *facts = json_object();
        describe(facts, &asset);
        char *text = json_dumps(facts, JSON_REAL_PRECISION(7));
        json_decref(facts);
        *json = (vn_bytes){text, text ? strlen(text) : 0};
        if (!text) result = VN_ERROR_MEMORY;
        if (!text) vni_error(log, VNI_IN_FILE(path), "%s", vn_result_text(result));
    }
    vni_arena_free(&arena);
    return result;
}
