// An asset of any kind in its cooked form.
#include "content/assets/asset.h"

#include <string.h>

// Version 2 adds the shapes of maps, patterns, sounds that have loops or stay compressed, and fonts
// as outlines.
enum { COOKED_VERSION = 2 };

static void code_element(vni_codec *c, vni_element *element, uint32_t index) {
    vni_code_bytes(c, &element->kind, 1);
    vni_code_bytes(c, &element->type, 1);
    vni_code_delta(c, &element->end, index);
    vni_code_u32(c, &element->target);
    vni_code_text(c, &element->label);
    vni_code_text(c, &element->text);
    vni_code_delta(c, &element->line, index ? element[-1].line : 0);
    vni_code_u32(c, &element->column);
}

static void code_pattern(vni_codec *c, vni_pattern *pattern) {
    vni_code_bool(c, &pattern->horizontal);
    vni_code_u32(c, &pattern->element_count);
    uint32_t count = pattern->element_count;
    if (c->reader) c->reader->failed |= c->version < 2 || count > VNI_MAX_PATTERN_ELEMENTS;
    vni_element *elements =
        vni_code_array(c, (void *)&pattern->elements, count, sizeof *elements, 1);
    for (uint32_t i = 0; elements && i < count; i++) code_element(c, &elements[i], i);
}

static void code_asset(vni_codec *c, vni_asset *asset) {
    vni_code_text(c, &asset->path);
    switch (asset->kind) {
    case VNI_ASSET_NONE: break;
    case VNI_ASSET_IMAGE: vni_code_image(c, &asset->image); break;
    case VNI_ASSET_SHEET: vni_code_sheet(c, &asset->sheet); break;
    case VNI_ASSET_MODEL: vni_code_model(c, &asset->model); break;
    case VNI_ASSET_SOUND: vni_code_sound(c, &asset->sound); break;
    case VNI_ASSET_MAP: vni_code_tilemap(c, &asset->map); break;
    case VNI_ASSET_PATTERN: code_pattern(c, &asset->pattern); break;
    case VNI_ASSET_FONT: vni_code_font(c, &asset->font); break;
    }
}

void vni_asset_write(vni_writer *writer, const vni_asset *asset) {
    vni_asset copy = *asset;
    vni_put_varint(writer, COOKED_VERSION);
    vni_put_varint(writer, asset->kind);
    code_asset(&(vni_codec){.writer = writer, .version = COOKED_VERSION}, &copy);
}

vn_result vni_asset_read(vni_reader *reader, vni_arena *arena, vni_asset *asset) {
    memset(asset, 0, sizeof *asset);
    uint64_t version = vni_take_varint(reader);
    reader->failed |= version < 1 || version > COOKED_VERSION;
    uint64_t kind = vni_take_varint(reader);
    asset->kind = kind <= VNI_ASSET_PATTERN ? (vni_asset_kind)kind : VNI_ASSET_NONE;
    vni_codec c = {.reader = reader, .arena = arena, .version = version};
    code_asset(&c, asset);
    if (!reader->failed && vni_asset_valid(asset)) {
        asset->name = vn_name_of(asset->path);
        return VN_OK;
    }
    reader->failed = true;
    memset(asset, 0, sizeof *asset);
    return c.out_of_memory ? VN_ERROR_MEMORY : VN_ERROR_DATA;
}
