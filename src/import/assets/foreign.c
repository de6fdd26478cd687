#include "import/assets/foreign.h"

#include <string.h>

// Of two that both fit, the first wins.
typedef struct signature {
    const char *name;
    size_t at;
    const char *magic;
    size_t second_at;
    const char *second; // or NULL
} signature;

static const signature binaries[] = {
    {"a WebP image", 0, "RIFF", 8, "WEBP"},
    {"a Photoshop (PSD) file", 0, "8BPS"},
    {"a GIMP (XCF) file", 0, "gimp xcf"},
    {"a Paint.NET file", 0, "PDN3"},
    {"a Krita file", 0, "PK\3\4", 38, "application/x-krita"},
    {"an OpenRaster image", 0, "PK\3\4", 38, "image/openraster"},
    {"Aseprite's own file, not its exported sheet", 4, "\xe0\xa5", 132, "\xfa\xf1"},
    {"a DDS texture", 0, "DDS "},
    {"a KTX texture", 0, "\xabKTX"},
    {"a PVR texture", 0, "PVR\3"},
    {"an ASTC texture", 0, "\x13\xab\xa1\x5c"},
    {"a TIFF image", 0, "II*"},
    {"a TIFF image", 0, "MM", 3, "*"},
    {"a QOI image", 0, "qoif"},
    {"an OpenEXR image", 0, "v/1\1"},
    {"a JPEG XL image", 0, "\xff\x0a"},
    {"a JPEG XL image", 4, "JXL "},
    {"a JPEG 2000 image", 4, "jP  "},
    {"an AVIF image", 4, "ftypavi"},
    {"a HEIF image", 4, "ftyphei"},
    {"a HEIF image", 4, "ftypmif1"},

    {"an AAC (M4A) sound", 4, "ftypM4"},
    {"an MP4 or QuickTime file", 4, "ftyp"},
    {"an AAC sound", 0, "\xff\xf1"},
    {"an AAC sound", 0, "\xff\xf9"},
    {"an AIFF sound", 0, "FORM", 8, "AIF"},
    {"a Core Audio (CAF) sound", 0, "caff"},
    {"a Sun (AU) sound", 0, ".snd"},
    {"an RF64 sound", 0, "RF64"},
    {"a Wave64 sound", 0, "riff"},
    {"a big-endian WAV (RIFX) sound", 0, "RIFX", 8, "WAVE"},
    {"a WavPack sound", 0, "wvpk"},
    {"a Windows Media (WMA) file", 0, "\x30\x26\xb2\x75"},
    {"a Matroska or WebM file", 0, "\x1a\x45\xdf\xa3"},
    {"an AVI video", 0, "RIFF", 8, "AVI "},
    {"a MIDI file", 0, "MThd"},
    {"a MIDI file", 0, "RIFF", 8, "RMID"},
    {"a SoundFont", 0, "RIFF", 8, "sfbk"},
    {"a tracker module (XM)", 0, "Extended Module:"},
    {"a tracker module (IT)", 0, "IMPM"},
    {"a tracker module (S3M)", 44, "SCRM"},
    {"a tracker module (MOD)", 1080, "M.K."},
    {"a tracker module (MOD)", 1080, "M!K!"},
    {"a tracker module (MOD)", 1080, "FLT"},
    {"a tracker module (MOD)", 1081, "CHN"},

    {"a WOFF font", 0, "wOFF"},
    {"a WOFF2 font", 0, "wOF2"},
    {"a BMFont bitmap font", 0, "BMF"},
    {"a PCF bitmap font", 0, "\1fcp"},
    {"a Type 1 font", 0, "\x80\1", 6, "%!"},

    {"an FBX model", 0, "Kaydara FBX"},
    {"a Blender file", 0, "BLENDER"},
    {"a MagicaVoxel model", 0, "VOX "},
    {"a USD model", 0, "PXR-USDC"},
    {"a 3DS model", 0, "MM", 6, "\2"},

    {"a ZIP archive", 0, "PK\3\4"},
    {"a 7-Zip archive", 0, "7z\xbc\xaf"},
    {"a RAR archive", 0, "Rar!"},
    {"a gzip archive, or a compressed Blender or SVG file", 0, "\x1f\x8b"},
    {"a Zstandard archive, or a compressed Blender file", 0, "\x28\xb5\x2f\xfd"},
};

// These start as text, whatever follows.
static const signature texts[] = {
    {"a Git LFS pointer to a file that was not fetched", 0, "version https://git-lfs"},
    {"a BMFont bitmap font", 0, "info face="},
    {"a BDF bitmap font", 0, "STARTFONT"},
    {"a Type 1 font", 0, "%!PS-AdobeFont"},
    {"a PDF or Illustrator file", 0, "%PDF-"},
    {"a Radiance (HDR) image", 0, "#?RADIANCE"},
    {"an XPM image", 0, "/* XPM */"},
    {"an FBX model", 0, "; FBX"},
    {"an STL model", 0, "solid "},
    {"a PLY model", 0, "ply\n"},
    {"a PLY model", 0, "ply\r"},
    {"a USD model", 0, "#usda"},
};

static const char *name_among(const signature *all, size_t count, const vni_file_data *data) {
    for (const signature *s = all; s < all + count; s++) {
        if (vni_has_magic(data, s->at, s->magic) &&
            (!s->second || vni_has_magic(data, s->second_at, s->second)))
            return s->name;
    }
    return NULL;
}

const char *vni_foreign_binary(const vni_file_data *data) {
    // A text may hold any word anywhere.
    bool utf16 = vni_has_magic(data, 0, "\xff\xfe") || vni_has_magic(data, 0, "\xfe\xff");
    if (utf16 || strlen(data->bytes) == data->size) return NULL;
    if (vni_is_icon(data)) return "a Windows icon or cursor";
    return name_among(binaries, VNI_COUNT_OF(binaries), data);
}

const char *vni_foreign_text(const vni_file_data *data) {
    const char *name = name_among(texts, VNI_COUNT_OF(texts), data);
    if (name) return name;
    if (vni_has_magic(data, 0, "newmtl ") || strstr(data->bytes, "\nnewmtl "))
        return "an MTL file, which is read through a model that uses it";
    return strstr(data->bytes, "\nfilter:") ? "a libGDX or Spine atlas" : NULL;
}

const char *vni_foreign_tree(const vni_tree *root) {
    static const struct {
        const char *name, *root, *child; // the root of JSON has no name
    } trees[] = {
        {"an SVG image", "svg|svg:svg"},
        {"a BMFont bitmap font", "font", "chars|common"},
        {"a BMFont bitmap font", "", "chars"},
        {"a COLLADA model", "COLLADA"},
        {"a property list, such as a Cocos2d atlas", "plist"},
        {"a web page", "html"},
        {"an LDtk project", "", "__header__|worldLayout"},
        {"an Ogmo level", "", "ogmoVersion"},
        {"a Tiled world", "", "onlyShowAdjacentMaps"},
        {"a Spine skeleton", "", "skeleton"},
        {"a Lottie animation", "", "ddd"},
    };
    for (size_t i = 0; i < VNI_COUNT_OF(trees); i++) {
        bool fits = trees[i].root[0] ? vni_tree_is(root, trees[i].root) : !root->name[0];
        if (fits && (!trees[i].child || vni_tree_child(root, trees[i].child))) return trees[i].name;
    }
    return NULL;
}
