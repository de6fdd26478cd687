#include "import/assets/importer.h"

#include "base/file.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static bool fail(vni_importer *im, vn_result result, vni_location location, const char *text) {
    if (im->result) return false;
    im->result = result;
    vni_error(im->desc->log, location, "%s", text);
    return false;
}

bool vni_import_error(vni_importer *im, vni_location location, const char *format, ...) {
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return fail(im, VN_ERROR_DATA, location, text);
}

bool vni_import_limit_error(vni_importer *im, vni_location location, const char *what,
                            size_t limit) {
    char text[256];
    snprintf(text, sizeof text, "there are more %s than the limit of %zu", what, limit);
    return fail(im, VN_ERROR_LIMIT, location, text);
}

bool vni_import_memory_error(vni_importer *im) {
    return fail(im, VN_ERROR_MEMORY, VNI_IN_FILE(im->file), vn_result_text(VN_ERROR_MEMORY));
}

void *vni_import_alloc(vni_importer *im, size_t count, size_t item_size) {
    void *memory = vni_arena_alloc(im->arena, count, item_size);
    if (!memory) vni_import_memory_error(im);
    return memory;
}

void *vni_import_copy(vni_importer *im, const void *items, size_t count, size_t item_size) {
    void *copy = vni_import_alloc(im, count, item_size);
    if (copy && items) memcpy(copy, items, count * item_size);
    return copy;
}

const char *vni_import_copy_text(vni_importer *im, const char *text) {
    return text[0] ? vni_import_copy(im, text, strlen(text) + 1, 1) : "";
}

void *vni_scratch_alloc(vni_importer *im, size_t count, size_t item_size) {
    void *memory = vni_arena_alloc(&im->scratch, count, item_size);
    if (!memory) vni_import_memory_error(im);
    return memory;
}

bool vni_scratch_grow(vni_importer *im, void *items, uint32_t *capacity, size_t item_size) {
    uint32_t wanted = *capacity * 2 + 8;
    void *old, *grown = vni_scratch_alloc(im, wanted, item_size);
    if (!grown) return false;
    memcpy((void *)&old, items, sizeof old);
    if (old) memcpy(grown, old, *capacity * item_size);
    memcpy(items, (void *)&grown, sizeof grown);
    *capacity = wanted;
    return true;
}

const char *vni_find_file(vni_importer *im, const char *base_file, const char *path) {
    char *file = vni_path_join(&im->scratch, base_file, path);
    if (!file) {
        vni_import_memory_error(im);
        return NULL;
    }
    bool found = vni_path_fix_case(file);
    if (im->desc->on_file) im->desc->on_file(im->desc->user, file);
    return found ? file : NULL;
}

const char *vni_find_with_extension(vni_importer *im, const char *base_file,
                                    const char *extension) {
    const char *slash = strrchr(base_file, '/');
    const char *name = slash ? slash + 1 : base_file, *dot = strrchr(name, '.');
    char sibling[512];
    snprintf(sibling, sizeof sibling, "%.*s%s", (int)(dot ? (size_t)(dot - name) : strlen(name)),
             name, extension);
    return vni_find_file(im, base_file, sibling);
}

bool vni_load_asset_file(vni_importer *im, const char *file, vni_file_data *data) {
    if (im->result) return false;
    const vn_allocator *allocator = &im->scratch.allocator;
    *data = (vni_file_data){.file = file};
    void *bytes = vni_read_file(file, VNI_MAX_ASSET_FILE, &data->size, allocator, im->desc->log);
    if (!bytes) {
        im->result = VN_ERROR_FILE;
        return false;
    }
    data->bytes = vni_arena_copy(&im->scratch, bytes, data->size);
    vni_free(allocator, bytes);
    if (!data->bytes) return vni_import_memory_error(im);
    im->input_size += data->size;
    return im->input_size <= VNI_MAX_ASSET_INPUT ||
           vni_import_limit_error(im, VNI_IN_FILE(im->file), "bytes in the files that it refers to",
                                  VNI_MAX_ASSET_INPUT);
}

bool vni_has_magic(const vni_file_data *data, size_t at, const char *magic) {
    size_t length = strlen(magic);
    return data->size >= at + length && memcmp(data->bytes + at, magic, length) == 0;
}

uint8_t vni_color_byte(double fraction) {
    return fraction >= 1 ? 255 : fraction > 0 ? (uint8_t)((fraction * 510 + 1) / 2) : 0;
}
