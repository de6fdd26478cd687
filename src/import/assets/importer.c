#include "import/assets/importer.h"

#include "base/file.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static bool fail(vni_importer *im, vn_result result, vni_place place, const char *text) {
    if (im->result) return false;
    im->result = result;
    vni_error(im->desc->log, place, "%s", text);
    return false;
}

bool vni_reject(vni_importer *im, vni_place place, const char *format, ...) {
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return fail(im, VN_ERROR_DATA, place, text);
}

bool vni_reject_size(vni_importer *im, vni_place place, const char *what, size_t limit) {
    char text[256];
    snprintf(text, sizeof text, "there are more %s than the limit of %zu", what, limit);
    return fail(im, VN_ERROR_LIMIT, place, text);
}

bool vni_reject_memory(vni_importer *im) {
    return fail(im, VN_ERROR_MEMORY, VNI_IN_FILE(im->file), vn_result_text(VN_ERROR_MEMORY));
}

void *vni_retain(vni_importer *im, const void *items, size_t count, size_t item_size) {
    void *kept = vni_arena_alloc(im->arena, count, item_size);
    if (!kept) vni_reject_memory(im);
    if (kept && items) memcpy(kept, items, count * item_size);
    return kept;
}

const char *vni_retain_text(vni_importer *im, const char *text) {
    return text[0] ? vni_retain(im, text, strlen(text) + 1, 1) : "";
}

void *vni_scratch(vni_importer *im, size_t count, size_t item_size) {
    void *memory = vni_arena_alloc(&im->scratch, count, item_size);
    if (!memory) vni_reject_memory(im);
    return memory;
}

bool vni_grow_scratch(vni_importer *im, void *items, uint32_t *capacity, size_t item_size) {
    uint32_t wanted = *capacity * 2 + 8;
    void *old, *grown = vni_scratch(im, wanted, item_size);
    if (!grown) return false;
    memcpy((void *)&old, items, sizeof old);
    if (old) memcpy(grown, old, *capacity * item_size);
    memcpy(items, (void *)&grown, sizeof grown);
    *capacity = wanted;
    return true;
}

const char *vni_find_file(vni_importer *im, const char *beside, const char *path) {
    char *file = vni_path_join(&im->scratch, beside, path);
    if (!file) {
        vni_reject_memory(im);
        return NULL;
    }
    bool found = vni_path_find(file);
    if (im->desc->on_file) im->desc->on_file(im->desc->user, file);
    return found ? file : NULL;
}

const char *vni_find_twin(vni_importer *im, const char *beside, const char *ending) {
    const char *slash = strrchr(beside, '/');
    const char *name = slash ? slash + 1 : beside, *dot = strrchr(name, '.');
    char twin[512];
    snprintf(twin, sizeof twin, "%.*s%s", (int)(dot ? (size_t)(dot - name) : strlen(name)), name,
             ending);
    return vni_find_file(im, beside, twin);
}

bool vni_load(vni_importer *im, const char *file, vni_source *source) {
    if (im->result) return false;
    const vn_allocator *allocator = &im->scratch.allocator;
    *source = (vni_source){.file = file};
    void *bytes = vni_read_file(file, VNI_MAX_ASSET_FILE, &source->size, allocator, im->desc->log);
    if (!bytes) {
        im->result = VN_ERROR_FILE;
        return false;
    }
    source->bytes = vni_arena_copy(&im->scratch, bytes, source->size);
    vni_free(allocator, bytes);
    if (!source->bytes) return vni_reject_memory(im);
    im->input_size += source->size;
    return im->input_size <= VNI_MAX_ASSET_INPUT ||
           vni_reject_size(im, VNI_IN_FILE(im->file), "bytes in the files that it refers to",
                           VNI_MAX_ASSET_INPUT);
}

bool vni_starts_with(const vni_source *source, size_t at, const char *magic) {
    size_t length = strlen(magic);
    return source->size >= at + length && memcmp(source->bytes + at, magic, length) == 0;
}

uint8_t vni_color_byte(double fraction) {
    return fraction >= 1 ? 255 : fraction > 0 ? (uint8_t)((fraction * 510 + 1) / 2) : 0;
}
