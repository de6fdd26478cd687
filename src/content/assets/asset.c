#include "content/assets/asset.h"

#include "base/assert.h"
#include "content/content.h"

#include <string.h>

static const char *const kind_names[] = {"",      "image", "sheet", "model",
                                         "sound", "font",  "map",   "pattern"};
_Static_assert(VNI_COUNT_OF(kind_names) == VNI_ASSET_PATTERN + 1,
               "each kind of asset needs a name");

vni_asset_kind vni_asset_kind_of(const char *name) {
    for (size_t i = 1; name && i < VNI_COUNT_OF(kind_names); i++) {
        if (strcmp(kind_names[i], name) == 0) return (vni_asset_kind)i;
    }
    return VNI_ASSET_NONE;
}

const char *vni_asset_kind_name(vni_asset_kind kind) {
    VNI_ASSERT((size_t)kind < VNI_COUNT_OF(kind_names));
    return kind_names[kind];
}

const vni_asset *vni_content_asset(const vn_content *content, vni_asset_kind kind, vn_name name) {
    for (uint32_t i = 0; i < content->asset_count; i++) {
        const vni_asset *asset = &content->assets[i];
        if (asset->name == name && asset->kind == kind) return asset;
    }
    return NULL;
}

bool vni_asset_valid(const vni_asset *asset) {
    switch (asset->kind) {
    case VNI_ASSET_NONE: break;
    case VNI_ASSET_IMAGE: return vni_images_valid(&asset->image, 1);
    case VNI_ASSET_SHEET: return asset->sheet.frame_count > 0 && vni_sheet_valid(&asset->sheet);
    case VNI_ASSET_MODEL: return vni_model_valid(&asset->model);
    case VNI_ASSET_SOUND: return vni_sound_valid(&asset->sound);
    case VNI_ASSET_FONT: return vni_font_valid(&asset->font);
    case VNI_ASSET_MAP: return vni_tilemap_valid(&asset->map);
    case VNI_ASSET_PATTERN: return vni_check_pattern(&asset->pattern, &(vni_pattern_fault){0});
    }
    return false;
}
