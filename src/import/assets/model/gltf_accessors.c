// glTF's accessors, of any component type, strided or sparse.
#include "import/assets/model/gltf.h"

#include <math.h>
#include <string.h>

enum { BYTE = 5120, UNSIGNED_BYTE, SHORT, UNSIGNED_SHORT };

// A row of elements in a buffer.
typedef struct elements {
    const char *bytes;
    size_t stride;
    uint32_t type, width, count;
    bool normalized;
} elements;

static bool list_children(vni_gltf *g, const char *name, vni_gltf_list *list) {
    VNI_EACH_CHILD(item, g->root, name) {
        if (!VNI_SCRATCH_PUSH(g->im, list, item)) return false;
    }
    return true;
}

bool vni_index_gltf(vni_gltf *g) {
    return list_children(g, "accessors", &g->accessors) &&
           list_children(g, "bufferViews", &g->views) && list_children(g, "buffers", &g->buffers) &&
           (g->contents = vni_scratch_alloc(g->im, g->buffers.count, sizeof *g->contents));
}

// The index that a member holds, or VNI_NO_INDEX after an error.
static uint32_t index_in(vni_importer *im, const vni_tree *node, const char *name,
                         const vni_gltf_list *list) {
    uint32_t index = vni_tree_required_int(im, node, name, 0, INT32_MAX);
    if (index >= list->count)
        vni_import_error(im, node->location, "there is no %s %u", name, index);
    return im->result ? VNI_NO_INDEX : index;
}

static bool decode_data_uri(vni_importer *im, const vni_tree *uri, vni_file_data *data) {
    static const char mark[] = ";base64,";
    const char *at = strstr(uri->text, mark);
    if (!at) return vni_import_error(im, uri->location, "the buffer is not valid base64");
    return vni_from_base64(im, at + strlen(mark), uri->location, "the buffer", data);
}

static bool load_buffer(vni_gltf *g, uint32_t index) {
    vni_importer *im = g->im;
    vni_file_data *data = &g->contents[index];
    const vni_tree *buffer = g->buffers.items[index], *uri = vni_tree_child(buffer, "uri");
    if (!uri) *data = g->binary;
    if (data->bytes) return true;
    if (!uri) return vni_import_error(im, buffer->location, "\"uri\" is missing");
    if (strncmp(uri->text, "data:", 5) == 0) return decode_data_uri(im, uri, data);
    char *path = vni_arena_copy(&im->scratch, uri->text, strlen(uri->text));
    if (!path) return vni_import_memory_error(im);
    vni_unescape_uri(path);
    const char *file = vni_find_file(im, im->file, path);
    if (!file) return vni_import_error(im, uri->location, "the buffer \"%s\" is missing", path);
    return vni_load_asset_file(im, file, data);
}

static size_t size_of(uint32_t type) { return type < SHORT ? 1 : type <= UNSIGNED_SHORT ? 2 : 4; }

// Finds the bytes of elements by a node's `bufferView` and `byteOffset`.
static bool locate(vni_gltf *g, const vni_tree *node, elements *e) {
    vni_importer *im = g->im;
    uint32_t view_index = index_in(im, node, "bufferView", &g->views);
    if (view_index == VNI_NO_INDEX) return false;
    const vni_tree *view = g->views.items[view_index];
    uint32_t buffer = index_in(im, view, "buffer", &g->buffers);
    uint64_t start = (uint64_t)vni_tree_int(im, view, "byteOffset", 0, INT32_MAX, 0);
    uint64_t length = vni_tree_required_int(im, view, "byteLength", 0, INT32_MAX);
    uint64_t offset = (uint64_t)vni_tree_int(im, node, "byteOffset", 0, INT32_MAX, 0);
    size_t size = size_of(e->type) * e->width;
    e->stride = (size_t)vni_tree_int(im, view, "byteStride", 0, UINT16_MAX, 0);
    if (e->stride == 0) e->stride = size;
    if (im->result || !load_buffer(g, buffer)) return false;
    if (start + length > g->contents[buffer].size)
        return vni_import_error(im, view->location, "buffer %u is cut short", buffer);
    if (offset + (uint64_t)e->stride * (e->count - 1) + size > length) {
        return vni_import_error(im, node->location, "the accessor reaches past its bufferView %u",
                                view_index);
    }
    e->bytes = g->contents[buffer].bytes + start + offset;
    return true;
}

static float component(const elements *e, uint32_t index, uint32_t place) {
    union {
        int8_t i8;
        uint8_t u8;
        int16_t i16;
        uint16_t u16;
        uint32_t u32;
        float f32;
    } n = {0};
    memcpy(&n, e->bytes + index * e->stride + place * size_of(e->type), size_of(e->type));
    switch (e->type) {
    case BYTE: return e->normalized ? fmaxf((float)n.i8 / INT8_MAX, -1) : (float)n.i8;
    case UNSIGNED_BYTE: return e->normalized ? (float)n.u8 / UINT8_MAX : (float)n.u8;
    case SHORT: return e->normalized ? fmaxf((float)n.i16 / INT16_MAX, -1) : (float)n.i16;
    case UNSIGNED_SHORT: return e->normalized ? (float)n.u16 / UINT16_MAX : (float)n.u16;
    case VNI_GLTF_UNSIGNED_INT: return (float)n.u32;
    default: return n.f32;
    }
}

static void copy_element(const elements *e, uint32_t index, float *to, uint32_t width) {
    for (uint32_t i = 0; i < width && i < e->width; i++) to[i] = component(e, index, i);
}

// 0 for a matrix, or no type at all.
static uint32_t width_of(const vni_tree *accessor) {
    static const char *const types[] = {"SCALAR", "VEC2", "VEC3", "VEC4"};
    for (uint32_t i = 0; i < VNI_COUNT_OF(types); i++) {
        if (strcmp(vni_tree_text(accessor, "type", ""), types[i]) == 0) return i + 1;
    }
    return 0;
}

static uint32_t type_of(vni_importer *im, const vni_tree *node) {
    return vni_tree_required_int(im, node, "componentType", BYTE, VNI_GLTF_FLOAT);
}

bool vni_is_plain_accessor(const vni_gltf *g, const vni_tree *accessor, uint32_t width) {
    int64_t view = vni_tree_int(g->im, accessor, "bufferView", 0, INT32_MAX, INT32_MAX);
    if (view >= g->views.count || vni_tree_child(accessor, "sparse")) return false;
    int64_t stride = vni_tree_int(g->im, g->views.items[view], "byteStride", 0, UINT16_MAX, 0);
    return type_of(g->im, accessor) == VNI_GLTF_FLOAT && width_of(accessor) == width &&
           (stride == 0 || stride == 4 * width);
}

static bool lay_over(vni_gltf *g, const vni_tree *sparse, elements values, float *numbers,
                     uint32_t width) {
    vni_importer *im = g->im;
    const vni_tree *where = vni_tree_child(sparse, "indices");
    const vni_tree *what = vni_tree_child(sparse, "values");
    if (!where || !what)
        return vni_import_error(im, sparse->location, "\"sparse\" needs indices and values");
    uint32_t limit = values.count;
    values.count = vni_tree_required_int(im, sparse, "count", 1, limit);
    elements indices = {.type = type_of(im, where), 1, values.count};
    if (!locate(g, where, &indices) || !locate(g, what, &values)) return false;
    for (uint32_t i = 0; i < values.count; i++) {
        float index = component(&indices, i, 0);
        if (!(index >= 0 && index < (float)limit))
            return vni_import_error(im, where->location, "a sparse index is past its accessor");
        copy_element(&values, i, numbers + (size_t)index * width, width);
    }
    return true;
}

float *vni_read_accessor(vni_gltf *g, const vni_tree *accessor, uint32_t width, bool are_fractions,
                         uint32_t *count) {
    vni_importer *im = g->im;
    *count = vni_tree_required_int(im, accessor, "count", 1, VNI_MAX_VERTICES);
    elements e = {.type = type_of(im, accessor), width_of(accessor), *count};
    e.normalized = are_fractions || vni_tree_bool(im, accessor, "normalized", false);
    if (!e.width) vni_import_error(im, accessor->location, "the accessor is no scalar or vector");
    if (im->result || (vni_tree_child(accessor, "bufferView") && !locate(g, accessor, &e)))
        return NULL;
    float *numbers = vni_scratch_alloc(im, e.count, width * sizeof *numbers);
    for (uint32_t i = 0; numbers && i < e.count; i++) {
        if (width == 4 && e.width < 4) numbers[(size_t)i * 4 + 3] = 1;
        if (e.bytes) copy_element(&e, i, numbers + (size_t)i * width, width);
    }
    const vni_tree *sparse = vni_tree_child(accessor, "sparse");
    return numbers && (!sparse || lay_over(g, sparse, e, numbers, width)) ? numbers : NULL;
}
