// Tells a file's format by its content, and hands it to the right reader.
#include "import/assets/tree.h"

#include <string.h>

typedef enum format { UNKNOWN, IMAGE, ATLAS, MAP, OBJ, GLTF, GLB, GLO, SOUND, FONT } format;

static const vni_asset_kind kind_of_format[] = {
    [IMAGE] = VNI_ASSET_IMAGE, [ATLAS] = VNI_ASSET_SHEET, [MAP] = VNI_ASSET_MAP,
    [OBJ] = VNI_ASSET_MODEL,   [GLTF] = VNI_ASSET_MODEL,  [GLB] = VNI_ASSET_MODEL,
    [GLO] = VNI_ASSET_MODEL,   [SOUND] = VNI_ASSET_SOUND, [FONT] = VNI_ASSET_FONT};

static const char *const kind_phrases[] = {
    [VNI_ASSET_NONE] = "an image, atlas, model, sound, font or map in a supported format",
    [VNI_ASSET_IMAGE] = "an image (PNG, JPEG, BMP, GIF or TGA)",
    [VNI_ASSET_SHEET] = "an atlas (Starling XML, TexturePacker or Aseprite JSON) or an image",
    [VNI_ASSET_MODEL] = "a model (OBJ, glTF, GLB or .glo)",
    [VNI_ASSET_SOUND] = "a sound (WAV or Ogg)",
    [VNI_ASSET_FONT] = "a font (TrueType or OpenType)",
    [VNI_ASSET_MAP] = "a Tiled map"};

// Formats that people may well try, so that the refusal can name them.
static const struct {
    size_t at;
    const char *magic, *name;
} unsupported[] = {
    {0, "ID3", "an MP3 file"},
    {0, "\xff\xfb", "an MP3 file"},
    {0, "fLaC", "a FLAC file"},
    {8, "AIFF", "an AIFF file"},
    {8, "WEBP", "a WebP image"},
    {0, "8BPS", "a Photoshop file"},
    {4, "\xe0\xa5", "Aseprite's own file, not its exported sheet"},
    {0, "Kaydara FBX", "an FBX file"},
    {0, "BLENDER", "a Blender file"},
    {0, "wOF", "a WOFF font"},
    {0, "ttcf", "a collection of fonts"},
    {0, "PK\3\4", "a ZIP archive"},
    {0, "\x1f\x8b", "a gzip archive"},
    {0, "version https://git-lfs", "a Git LFS pointer to a file that was not fetched"},
};

typedef struct identity {
    format format;
    const char *name;     // of an unsupported format, or NULL
    const vni_tree *tree; // of XML and JSON
} identity;

static format format_by_magic(const vni_source *source) {
    if (vni_starts_with(source, 0, "glTF")) return GLB;
    if (vni_starts_with(source, 0, "OggS")) return SOUND;
    if (vni_starts_with(source, 0, "RIFF") && vni_starts_with(source, 8, "WAVE")) return SOUND;
    if (vni_starts_with(source, 0, "OTTO")) return FONT;
    // Few fonts have 256 tables, so the fifth byte tells one from text.
    bool true_type =
        source->size > 4 && !source->bytes[4] &&
        (memcmp(source->bytes, "\0\1\0\0", 4) == 0 || vni_starts_with(source, 0, "true"));
    return true_type ? FONT : vni_is_image(source) ? IMAGE : UNKNOWN;
}

static identity identify_tree(const vni_tree *root) {
    identity found = {.tree = root};
    if (!root) return found;
    bool json = !root->name[0];
    const vni_tree type = {.name = json ? vni_tree_text(root, "type", "") : root->name};
    if (vni_tree_is(&type, "TextureAtlas") || (json && vni_tree_child(root, "frames"))) {
        found.format = ATLAS;
    } else if (vni_tree_is(&type, "map") || (json && vni_tree_child(root, "orientation|layers"))) {
        found.format = MAP;
    } else if (json && vni_tree_child(root, "asset")) {
        found.format = GLTF;
    } else if (vni_tree_is(&type, "tileset") || vni_tree_child(root, "tilewidth")) {
        found.name = "a Tiled tileset, which is read through a map that uses it";
    } else if (vni_tree_is(&type, "template")) {
        found.name = "a Tiled template, which is read through a map that uses it";
    } else if (vni_tree_child(vni_tree_child(root, "textures"), "frames")) {
        found.name = "a Phaser multi-atlas";
    }
    return found;
}

// The first line that only one of the two formats can have decides.
static format format_by_lines(const char *text) {
    for (; *(text += strspn(text, " \t\r\n")); text += strcspn(text, "\r\n")) {
        char word[32] = "";
        size_t length = strcspn(text, " \t\r\n");
        if (length >= sizeof word || text[0] == '#') continue;
        memcpy(word, text, length);
        const vni_tree first = {.name = word};
        if (vni_tree_is(&first, "v|vn|vt|mtllib")) return OBJ;
        if (vni_tree_is(&first, "GENTEXTURES|COMPILE|COLOR3F|SCALE|BLENDON|USERCS") ||
            strncmp(word, "BEGIN_", 6) == 0) {
            return GLO;
        }
    }
    return UNKNOWN;
}

static identity identify(vni_importer *im, vni_source *source) {
    for (size_t i = 0; i < VNI_COUNT_OF(unsupported); i++) {
        if (vni_starts_with(source, unsupported[i].at, unsupported[i].magic)) {
            return (identity){.name = unsupported[i].name};
        }
    }
    identity found = {format_by_magic(source)};
    if (found.format || !vni_make_utf8(im, source)) return found;
    char first = source->bytes[strspn(source->bytes, " \t\r\n")];
    if (first == '<' || first == '{') return identify_tree(vni_parse_tree(im, source));
    if (first == '/' || first == '`') {
        return (identity){
            .name = "text that starts with a comment or a code fence, which JSON does not allow"};
    }
    if (strlen(source->bytes) < source->size) return (identity){.name = "binary or damaged"};
    return (identity){format_by_lines(source->bytes), first ? NULL : "empty"};
}

static bool read_plain_sheet(vni_importer *im, const vni_source *source, vni_sheet *sheet) {
    vni_image image;
    if (!vni_decode_image(im, source, &image)) return false;
    vni_frame frame = vni_plain_frame(0, 0, 0, image.width, image.height);
    *sheet =
        (vni_sheet){vni_retain(im, &image, 1, sizeof image),
                    vni_retain(im, &frame, 1, sizeof frame), .image_count = 1, .frame_count = 1};
    return !im->result;
}

static bool read_font(vni_importer *im, const vni_source *source, vni_font *font) {
    *font = (vni_font){vni_retain(im, source->bytes, source->size, 1), (uint32_t)source->size};
    const char *fault = font->bytes ? vni_font_fault(font) : NULL;
    if (fault) vni_reject(im, VNI_IN_FILE(source->file), "the font cannot be used: %s", fault);
    return !im->result;
}

static bool read_as(vni_importer *im, const vni_source *source, identity is, vni_asset *asset) {
    vni_model *model = &asset->model;
    switch (is.format) {
    case UNKNOWN: break;
    case IMAGE:
        return asset->kind == VNI_ASSET_SHEET ? read_plain_sheet(im, source, &asset->sheet)
                                              : vni_decode_image(im, source, &asset->image);
    case ATLAS: return vni_read_atlas(im, is.tree, &asset->sheet);
    case MAP: return vni_read_map(im, is.tree, &asset->map);
    case OBJ: return vni_check_obj(im, source) && vni_read_model(im, source, "obj", model);
    case GLTF: return vni_check_gltf(im, is.tree) && vni_read_model(im, source, "gltf", model);
    case GLB: return vni_check_glb(im, source) && vni_read_model(im, source, "glb", model);
    case GLO: return vni_read_glo(im, source, model);
    case SOUND: return vni_read_sound(im, source, &asset->sound);
    case FONT: return read_font(im, source, &asset->font);
    }
    return false;
}

static bool import_source(vni_importer *im, vni_source *source, vni_asset *asset) {
    vni_place place = VNI_IN_FILE(source->file);
    identity is = identify(im, source);
    vni_asset_kind found = kind_of_format[is.format];
    asset->kind = im->desc->kind ? im->desc->kind : found;
    const char *wanted = kind_phrases[asset->kind];
    if (!found && !is.name) return vni_reject(im, place, "this is not %s", wanted);
    if (!found ||
        (found != asset->kind && !(is.format == IMAGE && asset->kind == VNI_ASSET_SHEET))) {
        return vni_reject(im, place, "this file is %s; expected %s",
                          found ? kind_phrases[found] : is.name, wanted);
    }
    asset->path = vni_retain_text(im, im->desc->path ? im->desc->path : im->desc->file);
    asset->name = vn_name_of(asset->path);
    if (im->result || !read_as(im, source, is, asset)) return false;
    return vni_asset_valid(asset) ||
           vni_reject(im, place, "the file holds a number that is not finite, or is out of range");
}

static vni_importer begin(const vni_import_desc *desc) {
    return (vni_importer){desc, desc->arena, {desc->arena->allocator}, desc->file};
}

static vn_result finish(vni_importer *im, vni_source *source, vni_asset *asset) {
    memset(asset, 0, sizeof *asset);
    if (im->result || !import_source(im, source, asset)) memset(asset, 0, sizeof *asset);
    vni_arena_free(&im->scratch);
    return im->result;
}

static bool load_main(vni_importer *im, vni_source *source) {
    const char *found = vni_find_file(im, NULL, im->file);
    if (found) im->file = found;
    return vni_load(im, im->file, source);
}

vn_result vni_import_asset(const vni_import_desc *desc, vni_asset *asset) {
    vni_importer im = begin(desc);
    vni_source source = {0};
    load_main(&im, &source);
    return finish(&im, &source, asset);
}

vn_result vni_import_bytes(const vni_import_desc *desc, const void *bytes, size_t size,
                           vni_asset *asset) {
    vni_importer im = begin(desc);
    vni_source source = {desc->file, vni_arena_copy(&im.scratch, bytes, size), size};
    if (!source.bytes) vni_reject_memory(&im);
    return finish(&im, &source, asset);
}

static void ignore(void *user, const vn_message *message) { (void)user, (void)message; }

vni_asset_kind vni_asset_kind_of_file(const char *file) {
    const vn_log silent = {ignore};
    vni_arena unused = {0};
    const vni_import_desc desc = {.file = file, .arena = &unused, .log = &silent};
    vni_importer im = begin(&desc);
    vni_source source;
    format found = load_main(&im, &source) ? identify(&im, &source).format : UNKNOWN;
    vni_arena_free(&im.scratch);
    return kind_of_format[found];
}
