// Art, maps and sound as the runtime sees them, whatever file they came from. An asset never
// changes once it is made, and every index and rectangle in it is known to be in range.
#ifndef VNI_ASSET_H
#define VNI_ASSET_H

#include "content/assets/font.h"
#include "content/assets/model.h"
#include "content/assets/pattern.h"
#include "content/assets/sheet.h"
#include "content/assets/sound.h"
#include "content/assets/tilemap.h"

#include <vernier/content.h>

typedef enum vni_asset_kind {
    VNI_ASSET_NONE,
    VNI_ASSET_IMAGE,
    VNI_ASSET_SHEET,
    VNI_ASSET_MODEL,
    VNI_ASSET_SOUND,
    VNI_ASSET_FONT,
    VNI_ASSET_MAP,
    VNI_ASSET_PATTERN,
} vni_asset_kind;

typedef struct vni_asset {
    vn_name name; // of `path`
    vni_asset_kind kind;
    const char *path; // normalised, as the scene knows it
    union {
        vni_image image;
        vni_sheet sheet;
        vni_model model;
        vni_sound sound;
        vni_font font;
        vni_tilemap map;
        vni_pattern pattern;
    };
} vni_asset;

// By a field's refers_to: "image", "sheet", "model", "sound", "font", "map" or "pattern".
vni_asset_kind vni_asset_kind_of(const char *name); // or VNI_ASSET_NONE
const char *vni_asset_kind_name(vni_asset_kind kind);

// One file may be there as several kinds. NULL where there is none.
const vni_asset *vni_content_asset(const vn_content *content, vni_asset_kind kind, vn_name name);

// Whether every index, size and rectangle is in range, every number finite, and a pattern sound.
bool vni_asset_valid(const vni_asset *asset);

// The cooked form, for packs. Equal assets give equal bytes.
void vni_asset_write(vni_writer *writer, const vni_asset *asset);

// Copies all into the arena. VN_ERROR_DATA, with the reader failed, if anything is out of range.
vn_result vni_asset_read(vni_reader *reader, vni_arena *arena, vni_asset *asset);

#endif
