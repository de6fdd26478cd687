// What the readers of all asset formats share. Errors are sticky, and only the first is logged, so
// a reader may take several values and then look at `result` once.
#ifndef VNI_IMPORTER_H
#define VNI_IMPORTER_H

#include "base/log.h"
#include "import/assets/assets.h"

enum {
    VNI_MAX_ASSET_FILE = 64 << 20,   // bytes
    VNI_MAX_ASSET_INPUT = 256 << 20, // bytes, of all the files of one asset
    VNI_MAX_ASSET_PIXELS = 128 << 20,
    VNI_MAX_VERTICES = 4 << 20,
};

typedef struct vni_importer {
    const vni_import_desc *desc;
    vni_arena *arena;  // for the asset
    vni_arena scratch; // for all else
    const char *file;  // the asset's main file
    vn_result result;
    size_t input_size, pixel_count; // so far
} vni_importer;

// A file's bytes, in the scratch arena and with a NUL after them.
typedef struct vni_file_data {
    const char *file;
    char *bytes;
    size_t size;
} vni_file_data;

// Each fails the import, logs the cause if it is the first, and returns false.
bool vni_import_error(vni_importer *im, vni_location location, const char *format, ...)
    VN_PRINTF(3);
bool vni_import_limit_error(vni_importer *im, vni_location location, const char *what,
                            size_t limit);
bool vni_import_memory_error(vni_importer *im);

// Allocations in the asset's arena, which outlives the import, and in the scratch arena, which does
// not. They are zeroed. If memory runs out, they fail the import and return NULL.
void *vni_import_alloc(vni_importer *im, size_t count, size_t item_size);
void *vni_import_copy(vni_importer *im, const void *items, size_t count, size_t item_size);
const char *vni_import_copy_text(vni_importer *im, const char *text);
void *vni_scratch_alloc(vni_importer *im, size_t count, size_t item_size);

// Appends to a VNI_ARRAY that lives in the scratch arena.
#define VNI_SCRATCH_PUSH(im, array, ...)                                                           \
    ((((array)->items && (array)->count < (array)->capacity) ||                                    \
      vni_scratch_grow(im, (void *)&(array)->items, &(array)->capacity,                            \
                       sizeof *(array)->items)) &&                                                 \
     ((array)->items[(array)->count++] = (__VA_ARGS__), true))
bool vni_scratch_grow(vni_importer *im, void *items, uint32_t *capacity, size_t item_size);

// Resolves `path` relative to `base_file`, in any letter case. NULL if there is no such file.
const char *vni_find_file(vni_importer *im, const char *base_file, const char *path);

// Finds the file that is named like `base_file` but for its extension, or returns NULL.
const char *vni_find_with_extension(vni_importer *im, const char *base_file, const char *extension);

bool vni_load_asset_file(vni_importer *im, const char *file, vni_file_data *data);

// Whether the file has the bytes of `magic` at an offset.
bool vni_has_magic(const vni_file_data *data, size_t at, const char *magic);

// Converts UTF-8, UTF-16 or Windows-1252 to UTF-8 without a byte order mark.
bool vni_convert_to_utf8(vni_importer *im, vni_file_data *data);

// Decodes into scratch memory. `what` names the text in the error, if it is not base64.
bool vni_from_base64(vni_importer *im, const char *text, vni_location location, const char *what,
                     vni_file_data *data);

// Reads a finite number after any blanks, whatever the locale, and moves past it.
bool vni_next_number(const char **at, double *number);

// Cuts the next line out of a text, without blanks at its ends; NULL after the last one.
char *vni_next_line(char **rest);

// Rounds a colour channel, clamped to [0, 1], to 8 bits.
uint8_t vni_color_byte(double fraction);

bool vni_is_sound(const vni_file_data *data);
// What follows any ID3 tags at the start of a file.
vni_file_data vni_without_id3(const vni_file_data *data);

bool vni_is_image(const vni_file_data *data);
bool vni_is_icon(const vni_file_data *data); // of Windows, which is not read

// Atlases, maps and models count in an image's pixels as they are stored. One that stands alone is
// turned as its Exif data says.
bool vni_decode_upright_image(vni_importer *im, const vni_file_data *data, vni_image *image);
bool vni_decode_image(vni_importer *im, const vni_file_data *data, vni_image *image);

// Warns that `path`, which is named at `location`, is missing, and makes a checkerboard image.
bool vni_placeholder_image(vni_importer *im, vni_location location, const char *path,
                           uint32_t width, uint32_t height, vni_image *image);

// Loads the image at `path`, relative to the file of `location`, or a placeholder.
bool vni_load_texture(vni_importer *im, vni_location location, const char *path, vni_image *image);

vni_frame vni_untrimmed_frame(uint32_t image, uint32_t x, uint32_t y, uint32_t width,
                              uint32_t height);

struct vni_tree;
bool vni_read_atlas(vni_importer *im, const struct vni_tree *root, vni_sheet *sheet);
bool vni_read_map(vni_importer *im, const struct vni_tree *root, vni_tilemap *map);
bool vni_is_bulletml(const struct vni_tree *root);
bool vni_read_bulletml(vni_importer *im, const struct vni_tree *root, vni_pattern *pattern);
bool vni_read_sound(vni_importer *im, const vni_file_data *data, vni_sound *sound);
bool vni_read_font(vni_importer *im, const vni_file_data *data, vni_font *font);
bool vni_read_glo(vni_importer *im, const vni_file_data *data, vni_model *model);
bool vni_read_obj(vni_importer *im, const vni_file_data *data, vni_model *model);
bool vni_read_glb(vni_importer *im, const vni_file_data *data, vni_model *model);
bool vni_read_gltf(vni_importer *im, const vni_file_data *data, const struct vni_tree *root,
                   vni_model *model);

// The "#2" of "fonts.ttc#2", which chooses a font of a collection; or NULL.
const char *vni_font_fragment(const char *path);

// vni_import_asset for a file that is in memory already. It finds others beside `desc->file`.
vn_result vni_import_bytes(const vni_import_desc *desc, const void *bytes, size_t size,
                           vni_asset *asset);

#endif
