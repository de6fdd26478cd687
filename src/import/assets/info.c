// Describes an asset in JSON, for `vernier info`.
#include "import/assets/importer.h"

#include "content/behavior/bulletml.h"
#include "content/content.h"
#include "sim/features.h"

#include <jansson.h>
#include <string.h>
#include <vernier/import.h>

static void put(json_t *info, const char *key, uint64_t count) {
    json_object_set_new(info, key, json_integer((json_int_t)count));
}

static json_t *vector_of(const float v[3]) {
    return json_pack("[fff]", (double)v[0], (double)v[1], (double)v[2]);
}

static void describe_sheet(json_t *info, const vni_sheet *sheet) {
    put(info, "frames", sheet->frame_count - sheet->extra_count);
    put(info, "animations", sheet->animation_count);
    put(info, "width", sheet->images[0].width);
    put(info, "height", sheet->images[0].height);
    json_t *frames = json_array(), *animations = json_array();
    for (uint32_t i = 0; i < sheet->frame_count; i++) {
        json_array_append_new(frames, json_string(sheet->frames[i].name));
    }
    for (uint32_t i = 0; i < sheet->animation_count; i++) {
        json_array_append_new(animations, json_string(sheet->animations[i].name));
    }
    json_object_set_new(info, "animation_names", animations);
    json_object_set_new(info, "frame_names", frames);
}

static void describe_model(json_t *info, const vni_model *model) {
    uint64_t indices[3] = {0};
    for (uint32_t i = 0; i < model->mesh_count; i++) {
        indices[model->meshes[i].primitive] += model->meshes[i].index_count;
    }
    put(info, "triangles", indices[VNI_TRIANGLES] / 3);
    put(info, "lines", indices[VNI_LINES] / 2);
    put(info, "points", indices[VNI_POINTS]);
    put(info, "vertices", model->vertex_count);
    put(info, "meshes", model->mesh_count);
    put(info, "textures", model->texture_count);
    json_object_set_new(info, "radius", json_real(model->radius));
    json_object_set_new(info, "min", vector_of(model->min));
    json_object_set_new(info, "max", vector_of(model->max));
}

static void describe_map(json_t *info, const vni_tilemap *map) {
    uint32_t cell_count = map->width * map->height;
    uint64_t tiles = 0, objects = 0, solid = 0, shaped = 0;
    for (uint32_t i = 0; i < map->layer_count; i++) {
        const vni_map_layer *layer = &map->layers[i];
        for (uint32_t c = 0; layer->cells && c < cell_count; c++) tiles += layer->cells[c] != 0;
        if (!layer->is_image) objects += layer->object_count;
    }
    for (uint32_t i = 0; i < map->tile_count; i++) shaped += map->tiles[i].shape_count;
    for (uint32_t c = 0; c < cell_count; c++) solid += map->solid[c];
    put(info, "width", map->width);
    put(info, "height", map->height);
    put(info, "tiles", tiles);
    put(info, "objects", objects);
    put(info, "solid", solid);
    put(info, "layers", map->layer_count);
    put(info, "tile_width", map->tile_width);
    put(info, "tile_height", map->tile_height);
    if (shaped) put(info, "tile_shapes", shaped);
}

static void describe_pattern(json_t *info, const vni_pattern *pattern) {
    uint32_t counts[VNI_ELEMENT_KINDS] = {0};
    json_t *tops = json_array();
    for (uint32_t i = 0; i < pattern->element_count; i++) {
        const vni_element *element = &pattern->elements[i];
        counts[element->kind]++;
        if (vni_is_top_action(element)) json_array_append_new(tops, json_string(element->label));
    }
    json_object_set_new(info, "horizontal", json_boolean(pattern->horizontal));
    put(info, "elements", pattern->element_count);
    put(info, "actions", counts[VNI_ELEMENT_ACTION]);
    put(info, "bullets", counts[VNI_ELEMENT_BULLET]);
    put(info, "fires", counts[VNI_ELEMENT_FIRE]);
    json_object_set_new(info, "top_actions", tops);
}

static void describe_font(json_t *info, const vni_asset *asset) {
    vni_writer cooked = {0};
    vni_asset_write(&cooked, asset);
    put(info, "bytes", cooked.bytes.count);
    vni_writer_free(&cooked);
    put(info, "characters", asset->font.character_count);
    json_object_set_new(info, "kerned", json_boolean(asset->font.pair_count));
}

static void describe(json_t *info, const vni_asset *asset) {
    const char *kind = asset->kind == VNI_ASSET_SHEET ? "atlas" : vni_asset_kind_name(asset->kind);
    json_object_set_new(info, "kind", json_string(kind));
    switch (asset->kind) {
    case VNI_ASSET_NONE: break;
    case VNI_ASSET_SHEET: describe_sheet(info, &asset->sheet); break;
    case VNI_ASSET_MODEL: describe_model(info, &asset->model); break;
    case VNI_ASSET_MAP: describe_map(info, &asset->map); break;
    case VNI_ASSET_PATTERN: describe_pattern(info, &asset->pattern); break;
    case VNI_ASSET_FONT: describe_font(info, asset); break;
    case VNI_ASSET_IMAGE:
        put(info, "width", asset->image.width);
        put(info, "height", asset->image.height);
        break;
    case VNI_ASSET_SOUND:
        put(info, "rate", asset->sound.rate);
        put(info, "channels", asset->sound.channels);
        put(info, "frames", asset->sound.frame_count);
        json_object_set_new(info, "compressed", json_boolean(asset->sound.vorbis));
        if (!asset->sound.loop_to) break;
        put(info, "loop_start", asset->sound.loop_from);
        put(info, "loop_end", asset->sound.loop_to);
        break;
    }
}

vn_result vni_check_expressions(const vni_asset *pattern, const vn_log *log) {
    vn_content *content = vni_content_create(&(vn_content_desc){0}, vni_key_at);
    const vni_bulletml_key key = {.rank = -1, .scale = 1};
    vn_result result =
        content ? vni_compile_bulletml(content, vn_name_of("pattern"), pattern, &key, log)
                : VN_ERROR_MEMORY;
    if (result == VN_ERROR_MEMORY)
        vni_error(log, VNI_IN_FILE(pattern->path), "%s", vn_result_text(result));
    vn_content_free(content);
    return result;
}

vn_result vn_asset_info(const char *path, vn_bytes *json, const vn_log *log) {
    vni_arena arena = {0};
    vni_asset asset;
    *json = (vn_bytes){0};
    vn_result result =
        vni_import_asset(&(vni_import_desc){.file = path, .arena = &arena, .log = log}, &asset);
    if (result == VN_OK && asset.kind == VNI_ASSET_PATTERN)
        result = vni_check_expressions(&asset, log);
    if (result == VN_OK) {
        json_t *info = json_object();
        describe(info, &asset);
        char *text = json_dumps(info, JSON_REAL_PRECISION(7));
        json_decref(info);
        *json = (vn_bytes){text, text ? strlen(text) : 0};
        if (!text) result = VN_ERROR_MEMORY;
        if (!text) vni_error(log, VNI_IN_FILE(path), "%s", vn_result_text(result));
    }
    vni_arena_free(&arena);
    return result;
}
