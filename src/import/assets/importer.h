// What the readers of all asset formats share. A failure sticks, and only the first is logged, so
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
    const char *file;  // the main one
    vn_result result;
    size_t input_size, pixel_count; // so far
} vni_importer;

// A file's content, in the scratch arena and with a NUL after it.
typedef struct vni_source {
    const char *file;
    char *bytes;
    size_t size;
} vni_source;

// These three return false.
bool vni_reject(vni_importer *im, vni_place place, const char *format, ...) VN_PRINTF(3);
bool vni_reject_size(vni_importer *im, vni_place place, const char *what, size_t limit);
bool vni_reject_memory(vni_importer *im);

// Each gives NULL, and fails the import, if memory runs out.
void *vni_retain(vni_importer *im, const void *items, size_t count,
                 size_t item_size); // NULL: zeroes
const char *vni_retain_text(vni_importer *im, const char *text);
void *vni_scratch(vni_importer *im, size_t count, size_t item_size);

// Appends to a VNI_ARRAY that lives in the scratch arena.
#define VNI_GATHER(im, array, ...)                                                                 \
    ((((array)->items && (array)->count < (array)->capacity) ||                                    \
      vni_grow_scratch(im, (void *)&(array)->items, &(array)->capacity,                            \
                       sizeof *(array)->items)) &&                                                 \
     ((array)->items[(array)->count++] = (__VA_ARGS__), true))
bool vni_grow_scratch(vni_importer *im, void *items, uint32_t *capacity, size_t item_size);

// The file that `path` means within the file `beside`, or NULL if there is none.
const char *vni_find_file(vni_importer *im, const char *beside, const char *path);

// The same for the file that is named like `beside`, with another ending.
const char *vni_find_twin(vni_importer *im, const char *beside, const char *ending);

bool vni_load(vni_importer *im, const char *file, vni_source *source);
bool vni_starts_with(const vni_source *source, size_t at, const char *magic);

// Makes it UTF-8 without a byte order mark, from that, UTF-16 or Windows-1252.
bool vni_make_utf8(vni_importer *im, vni_source *source);

// Reads a finite number after any blanks, whatever the locale, and moves past it.
bool vni_next_number(const char **at, double *number);

// Cuts the next line out of a text, without blanks at its ends; NULL after the last one.
char *vni_next_line(char **rest);

uint8_t vni_color_byte(double fraction);

bool vni_is_image(const vni_source *source);
bool vni_decode_image(vni_importer *im, const vni_source *source, vni_image *image);

// Warns that `path`, which is named at `place`, is missing, and makes a chequered image.
bool vni_stand_in(vni_importer *im, vni_place place, const char *path, uint32_t width,
                  uint32_t height, vni_image *image);

// The image at `path` beside the file of `place`, or a stand-in.
bool vni_load_texture(vni_importer *im, vni_place place, const char *path, vni_image *image);

vni_frame vni_plain_frame(uint32_t image, uint32_t x, uint32_t y, uint32_t width, uint32_t height);

struct vni_tree;
bool vni_read_atlas(vni_importer *im, const struct vni_tree *root, vni_sheet *sheet);
bool vni_read_map(vni_importer *im, const struct vni_tree *root, vni_tilemap *map);
bool vni_read_sound(vni_importer *im, const vni_source *source, vni_sound *sound);
bool vni_read_glo(vni_importer *im, const vni_source *source, vni_model *model);

// `format` is "obj", "gltf" or "glb".
bool vni_read_model(vni_importer *im, const vni_source *source, const char *format,
                    vni_model *model);

// These look for the faults that assimp would pass over, or take very long on.
bool vni_check_obj(vni_importer *im, const vni_source *source);
bool vni_check_gltf(vni_importer *im, const struct vni_tree *root);
bool vni_check_glb(vni_importer *im, const vni_source *source);

// vni_import_asset for a file that is in memory already. It finds others beside `desc->file`.
vn_result vni_import_bytes(const vni_import_desc *desc, const void *bytes, size_t size,
                           vni_asset *asset);

#endif
