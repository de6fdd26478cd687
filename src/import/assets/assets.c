// Detects a file's format by its content, and hands it to the right reader.
#include "base/assert.h"
#include "import/assets/foreign.h"

#include <string.h>

typedef enum format {
    UNKNOWN,
    IMAGE,
    ATLAS,
    MAP,
    OBJ,
    GLTF,
    GLB,
    GLO,
    SOUND,
    FONT,
    BULLETML,
} format;

static const vni_asset_kind kind_of_format[] = {
    [IMAGE] = VNI_ASSET_IMAGE,     [ATLAS] = VNI_ASSET_SHEET, [MAP] = VNI_ASSET_MAP,
    [OBJ] = VNI_ASSET_MODEL,       [GLTF] = VNI_ASSET_MODEL,  [GLB] = VNI_ASSET_MODEL,
    [GLO] = VNI_ASSET_MODEL,       [SOUND] = VNI_ASSET_SOUND, [FONT] = VNI_ASSET_FONT,
    [BULLETML] = VNI_ASSET_PATTERN};

static const char *const kind_descriptions[] = {
    [VNI_ASSET_NONE] = "an image, atlas, model, sound, font, map or pattern in a supported format",
    [VNI_ASSET_IMAGE] = "an image (PNG, JPEG, BMP, GIF or TGA)",
    [VNI_ASSET_SHEET] = "an atlas (Starling XML, TexturePacker or Aseprite JSON) or an image",
    [VNI_ASSET_MODEL] = "a model (OBJ, glTF, GLB or .glo)",
    [VNI_ASSET_SOUND] = "a sound (WAV, Ogg, FLAC or MP3)",
    [VNI_ASSET_FONT] = "a font (TrueType or OpenType)",
    [VNI_ASSET_MAP] = "a Tiled map",
    [VNI_ASSET_PATTERN] = "a BulletML pattern"};

typedef struct detection {
    format format;
    const char *name;     // of an unsupported format, or NULL
    const vni_tree *tree; // of XML and JSON
} detection;

static bool is_font(const vni_file_data *data) {
    // Few fonts have 256 tables, so the fifth byte tells one from text.
    return data->size > 4 && !data->bytes[4] &&
           (memcmp(data->bytes, "\0\1\0\0", 4) == 0 || vni_has_magic(data, 0, "true") ||
            vni_has_magic(data, 0, "OTTO") || vni_has_magic(data, 0, "ttcf"));
}

static format format_by_magic(const vni_file_data *data) {
    if (vni_has_magic(data, 0, "glTF")) return GLB;
    return vni_is_sound(data) ? SOUND : is_font(data) ? FONT : vni_is_image(data) ? IMAGE : UNKNOWN;
}

static detection detect_tree_format(const vni_tree *root) {
    detection found = {.tree = root};
    if (!root) return found;
    bool json = !root->name[0];
    const vni_tree type = {.name = json ? vni_tree_text(root, "type", "") : root->name};
    // Other tools' JSON has "layers" too.
    if (!vni_tree_child(root, "frames|orientation|asset")) found.name = vni_foreign_tree(root);
    if (found.name) return found;
    bool has_frames = vni_tree_child(root, "frames") ||
                      vni_tree_child(vni_tree_child(root, "textures"), "frames");
    if (vni_tree_is(&type, "TextureAtlas") || (json && has_frames)) {
        found.format = ATLAS;
    } else if (vni_tree_is(&type, "map") || (json && vni_tree_child(root, "orientation|layers"))) {
        found.format = MAP;
    } else if (vni_is_bulletml(root)) {
        found.format = BULLETML;
    } else if (json && vni_tree_child(root, "asset")) {
        found.format = GLTF;
    } else if (vni_tree_is(&type, "tileset") || vni_tree_child(root, "tilewidth")) {
        found.name = "a Tiled tileset, which is read through a map that uses it";
    } else if (vni_tree_is(&type, "template")) {
        found.name = "a Tiled template, which is read through a map that uses it";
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

static detection detect_text_format(const vni_file_data *data) {
    char first = data->bytes[strspn(data->bytes, " \t\r\n")];
    bool binary = strlen(data->bytes) < data->size, fenced = first == '/' || first == '`';
    format found = binary || fenced ? UNKNOWN : format_by_lines(data->bytes);
    if (found) return (detection){found};
    const char *name = vni_foreign_text(data);
    if (name) return (detection){.name = name};
    if (fenced) name = "text that starts with a comment or a code fence, which JSON does not allow";
    return (detection){.name = name ? name : binary ? "binary or damaged" : first ? NULL : "empty"};
}

static detection detect_format(vni_importer *im, vni_file_data *data) {
    detection found = {format_by_magic(data)};
    if (found.format) return found;
    vni_file_data untagged = vni_without_id3(data);
    found.name = vni_foreign_binary(&untagged);
    if (found.name || !vni_convert_to_utf8(im, data)) return found;
    char first = data->bytes[strspn(data->bytes, " \t\r\n")];
    return first == '<' || first == '{' ? detect_tree_format(vni_parse_tree(im, data))
                                        : detect_text_format(data);
}

static bool read_image_as_sheet(vni_importer *im, const vni_file_data *data, vni_sheet *sheet) {
    vni_image image;
    if (!vni_decode_upright_image(im, data, &image)) return false;
    vni_frame frame = vni_untrimmed_frame(0, 0, 0, image.width, image.height);
    *sheet = (vni_sheet){vni_import_copy(im, &image, 1, sizeof image),
                         vni_import_copy(im, &frame, 1, sizeof frame), .image_count = 1,
                         .frame_count = 1};
    return !im->result;
}

static bool read_format(vni_importer *im, const vni_file_data *data, detection detected,
                        vni_asset *asset) {
    vni_model *model = &asset->model;
    switch (detected.format) {
    case UNKNOWN: break;
    case IMAGE:
        return asset->kind == VNI_ASSET_SHEET ? read_image_as_sheet(im, data, &asset->sheet)
                                              : vni_decode_upright_image(im, data, &asset->image);
    case ATLAS: return vni_read_atlas(im, detected.tree, &asset->sheet);
    case MAP: return vni_read_map(im, detected.tree, &asset->map);
    case OBJ: return vni_read_obj(im, data, model);
    case GLTF: return vni_read_gltf(im, data, detected.tree, model);
    case GLB: return vni_read_glb(im, data, model);
    case GLO: return vni_read_glo(im, data, model);
    case SOUND: return vni_read_sound(im, data, &asset->sound);
    case FONT: return vni_read_font(im, data, &asset->font);
    case BULLETML: return vni_read_bulletml(im, detected.tree, &asset->pattern);
    }
    return false;
}

static bool import_data(vni_importer *im, vni_file_data *data, vni_asset *asset) {
    vni_location location = VNI_IN_FILE(data->file);
    detection detected = detect_format(im, data);
    vni_asset_kind found = kind_of_format[detected.format];
    asset->kind = im->desc->kind ? im->desc->kind : found;
    const char *wanted = kind_descriptions[asset->kind];
    if (!found && !detected.name) return vni_import_error(im, location, "this is not %s", wanted);
    if (!found ||
        (found != asset->kind && !(detected.format == IMAGE && asset->kind == VNI_ASSET_SHEET))) {
        return vni_import_error(im, location, "this file is %s; expected %s",
                                found ? kind_descriptions[found] : detected.name, wanted);
    }
    asset->path = vni_import_copy_text(im, im->desc->path ? im->desc->path : im->desc->file);
    asset->name = vn_name_of(asset->path);
    if (im->result || !read_format(im, data, detected, asset)) return false;
    return vni_asset_valid(asset) ||
           vni_import_error(im, location,
                            "the file holds a number that is not finite, or is out of range");
}

static vni_importer begin(const vni_import_desc *desc) {
    return (vni_importer){desc, desc->arena, {desc->arena->allocator}, desc->file};
}

static vn_result finish(vni_importer *im, vni_file_data *data, vni_asset *asset) {
    memset(asset, 0, sizeof *asset);
    bool imported = !im->result && import_data(im, data, asset);
    VNI_ASSERT(imported == (im->result == VN_OK)); // a reader that fails must say why
    if (!imported) memset(asset, 0, sizeof *asset);
    vni_arena_free(&im->scratch);
    return im->result;
}

static bool load_main(vni_importer *im, vni_file_data *data) {
    const char *fragment = vni_font_fragment(im->file);
    if (fragment) {
        const char *file = vni_arena_copy(&im->scratch, im->file, (size_t)(fragment - im->file));
        if (!file) return vni_import_memory_error(im);
        im->file = file;
    }
    const char *found = vni_find_file(im, NULL, im->file);
    if (found) im->file = found;
    return vni_load_asset_file(im, im->file, data);
}

vn_result vni_import_asset(const vni_import_desc *desc, vni_asset *asset) {
    vni_importer im = begin(desc);
    vni_file_data data = {0};
    load_main(&im, &data);
    return finish(&im, &data, asset);
}

vn_result vni_import_bytes(const vni_import_desc *desc, const void *bytes, size_t size,
                           vni_asset *asset) {
    vni_importer im = begin(desc);
    vni_file_data data = {desc->file, vni_arena_copy(&im.scratch, bytes, size), size};
    if (!data.bytes) vni_import_memory_error(&im);
    return finish(&im, &data, asset);
}

const char *vni_import_text(const vni_import_desc *desc) {
    vni_importer im = begin(desc);
    vni_file_data data = {0};
    bool read = load_main(&im, &data) && vni_convert_to_utf8(&im, &data);
    const char *text = read ? vni_import_copy_text(&im, data.bytes) : NULL;
    vni_arena_free(&im.scratch);
    return text;
}

vni_asset_kind vni_asset_kind_of_file(const char *file) {
    const vn_log silent = {vni_ignore_message};
    vni_arena unused = {0};
    const vni_import_desc desc = {.file = file, .arena = &unused, .log = &silent};
    vni_importer im = begin(&desc);
    vni_file_data data = {0};
    format found = load_main(&im, &data) ? detect_format(&im, &data).format : UNKNOWN;
    vni_arena_free(&im.scratch);
    return kind_of_format[found];
}
