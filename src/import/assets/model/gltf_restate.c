// Assimp takes integer UVs and positions for floats, makes colours of three numbers clear, and goes
// wrong on some strides. So each such accessor is written again as plain floats, in a new buffer,
// and all that is not drawn is taken out.
#include "import/assets/model/gltf.h"

#include "base/bytes.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BINARY_FILE VNI_MADE_FILE "bin"
#define PLAIN_FILE VNI_MADE_FILE "plain"

enum { MAX_PLAIN_SIZE = 256 << 20 };

typedef struct restated {
    uint32_t index; // 0 until there is one
    float highest;  // of its numbers, if they are indices
} restated;

typedef struct restater {
    vni_gltf *g;
    json_t *root;
    vni_writer plain;
    restated (*known)[4]; // for each accessor and width
    bool warned_of_uvs, warned_of_indices;
} restater;

static json_t *item_of(const restater *r, const char *list, const json_t *index) {
    if (!json_is_integer(index)) return NULL;
    return json_array_get(json_object_get(r->root, list), (size_t)json_integer_value(index));
}

static json_t *extension_of(const json_t *object, const char *name) {
    return json_object_get(json_object_get(object, "extensions"), name);
}

static void put(restater *r, json_t *object, const char *key, json_t *value) {
    if (json_object_set_new(object, key, value)) vni_import_memory_error(r->g->im);
}

// Returns the new item's index.
static json_int_t append(restater *r, const char *name, json_t *item) {
    if (!json_is_array(json_object_get(r->root, name))) put(r, r->root, name, json_array());
    json_t *list = json_object_get(r->root, name);
    if (json_array_append_new(list, item)) vni_import_memory_error(r->g->im);
    return (json_int_t)json_array_size(list) - 1;
}

// A width of 1 is for indices, which are written as integers.
static restated write_plainly(restater *r, const vni_tree *accessor, uint32_t width) {
    static const char *const types[] = {"SCALAR", "VEC2", "VEC3", "VEC4"};
    restated result = {0};
    uint32_t count = 0;
    float *numbers = vni_read_accessor(r->g, accessor, width, width == 4, &count);
    size_t start = r->plain.bytes.count, size = (size_t)count * width * sizeof *numbers;
    if (start + size > MAX_PLAIN_SIZE)
        vni_import_limit_error(r->g->im, accessor->location, "bytes in accessors", MAX_PLAIN_SIZE);
    if (!numbers || r->g->im->result) return result;
    for (uint32_t i = 0; width == 1 && i < count; i++) {
        float number = numbers[i] >= 0 && numbers[i] < 1e9f ? numbers[i] : 1e9f;
        if (number > result.highest) result.highest = number;
        memcpy(&numbers[i], &(uint32_t){(uint32_t)number}, sizeof *numbers);
    }
    vni_put_bytes(&r->plain, numbers, size);
    json_int_t buffer = (json_int_t)json_array_size(json_object_get(r->root, "buffers"));
    json_int_t view = append(r, "bufferViews",
                             json_pack("{sIsIsI}", "buffer", buffer, "byteOffset",
                                       (json_int_t)start, "byteLength", (json_int_t)size));
    int type = width == 1 ? VNI_GLTF_UNSIGNED_INT : VNI_GLTF_FLOAT;
    result.index =
        (uint32_t)append(r, "accessors",
                         json_pack("{sIsisIss}", "bufferView", view, "componentType", type, "count",
                                   (json_int_t)count, "type", types[width - 1]));
    return result;
}

// Sets a member to the accessor `index`, or to its plain form. Returns that form, if it needs one.
static restated use_accessor(restater *r, json_t *object, const char *key, json_t *index,
                             uint32_t width) {
    const vni_gltf *g = r->g;
    if (!index || g->im->result) return (restated){0};
    json_int_t number = json_is_integer(index) ? json_integer_value(index) : -1;
    if (number < 0 || number >= g->accessors.count) {
        vni_import_error(g->im, VNI_IN_FILE(g->im->file), "a mesh's %s names no accessor", key);
        return (restated){0};
    }
    restated *known = &r->known[number][width - 1];
    if (!known->index && !vni_is_plain_accessor(g, g->accessors.items[number], width))
        *known = write_plainly(r, g->accessors.items[number], width);
    put(r, object, key, json_integer(known->index ? known->index : number));
    return *known;
}

// The UV set that a material's colour texture takes, or -1 if it has none.
static json_int_t uv_set_of(const json_t *material) {
    const json_t *texture = json_object_get(
        extension_of(material, "KHR_materials_pbrSpecularGlossiness"), "diffuseTexture");
    if (!texture) {
        texture =
            json_object_get(json_object_get(material, "pbrMetallicRoughness"), "baseColorTexture");
    }
    const json_t *set = json_object_get(extension_of(texture, "KHR_texture_transform"), "texCoord");
    return texture ? json_integer_value(set ? set : json_object_get(texture, "texCoord")) : -1;
}

static void restate_primitive(restater *r, json_t *primitive) {
    vni_importer *im = r->g->im;
    const json_t *from = json_object_get(primitive, "attributes");
    if (!from) return;
    json_t *to = json_object();
    json_t *positions = json_object_get(from, "POSITION");
    use_accessor(r, to, "POSITION", positions, 3);
    use_accessor(r, to, "NORMAL", json_object_get(from, "NORMAL"), 3);
    use_accessor(r, to, "COLOR_0", json_object_get(from, "COLOR_0"), 4);
    json_int_t set = uv_set_of(item_of(r, "materials", json_object_get(primitive, "material")));
    char name[32];
    snprintf(name, sizeof name, "TEXCOORD_%lld", (long long)set);
    use_accessor(r, to, "TEXCOORD_0", json_object_get(from, name), 2);
    if (set >= 0 && !json_object_get(from, name) && !r->warned_of_uvs) {
        vni_warning(im->desc->log, VNI_IN_FILE(im->file),
                    "a mesh lacks the %s that its texture needs, and so has one colour", name);
        r->warned_of_uvs = true;
    }
    restated indices =
        use_accessor(r, primitive, "indices", json_object_get(primitive, "indices"), 1);
    double count = json_number_value(json_object_get(item_of(r, "accessors", positions), "count"));
    if (indices.index && positions && indices.highest >= count && !r->warned_of_indices) {
        vni_warning(im->desc->log, VNI_IN_FILE(im->file),
                    "a mesh of %.0f vertices has the index %.0f; such faces are left out", count,
                    (double)indices.highest);
        r->warned_of_indices = true;
    }
    put(r, primitive, "attributes", to);
    json_object_del(primitive, "targets");
    json_object_del(primitive, "extensions");
}

static void apply_emissive_strength(json_t *material) {
    const json_t *strength = json_object_get(
        extension_of(material, "KHR_materials_emissive_strength"), "emissiveStrength");
    json_t *factor = json_object_get(material, "emissiveFactor");
    for (size_t i = 0; strength && i < json_array_size(factor); i++) {
        double product = json_number_value(json_array_get(factor, i)) * json_number_value(strength);
        json_array_set_new(factor, i, json_real(product < 1 ? product : 1));
    }
}

static void restate(restater *r) {
    size_t i, k;
    json_t *item, *primitive;
    json_array_foreach(json_object_get(r->root, "meshes"), i, item) {
        json_array_foreach(json_object_get(item, "primitives"), k, primitive) {
            restate_primitive(r, primitive);
        }
        json_object_del(item, "weights");
    }
    json_array_foreach(json_object_get(r->root, "materials"), i, item) {
        apply_emissive_strength(item);
    }
    json_array_foreach(json_object_get(r->root, "nodes"), i, item) {
        json_object_del(item, "skin");
        json_object_del(item, "camera");
        json_object_del(item, "extensions");
    }
    json_object_del(r->root, "animations");
    json_object_del(r->root, "skins");
    json_object_del(r->root, "extensionsRequired");
    json_t *first = json_array_get(json_object_get(r->root, "buffers"), 0);
    if (r->g->binary.bytes && json_is_object(first) && !json_object_get(first, "uri"))
        put(r, first, "uri", json_string(BINARY_FILE));
    append(r, "buffers",
           json_pack("{sssI}", "uri", PLAIN_FILE, "byteLength", (json_int_t)r->plain.bytes.count));
}

bool vni_restate_gltf(vni_gltf *g, vni_file_data files[VNI_GLTF_FILES]) {
    vni_importer *im = g->im;
    if (!vni_index_gltf(g)) return false;
    restater r = {g,
                  json_loadb(g->json.bytes, g->json.size, 0, NULL),
                  {im->scratch.allocator},
                  vni_scratch_alloc(im, g->accessors.count, sizeof *r.known)};
    if (r.root && r.known) restate(&r);
    char *text = json_dumps(r.root, JSON_COMPACT);
    size_t length = text ? strlen(text) : 0, size = r.plain.bytes.count;
    files[0] =
        (vni_file_data){VNI_MADE_FILE "gltf", vni_arena_copy(&im->scratch, text, length), length};
    files[1] = (vni_file_data){BINARY_FILE, g->binary.bytes, g->binary.size};
    files[2] =
        (vni_file_data){PLAIN_FILE, vni_arena_copy(&im->scratch, r.plain.bytes.items, size), size};
    if (!text || r.plain.failed || !files[0].bytes || !files[2].bytes) vni_import_memory_error(im);
    free(text);
    json_decref(r.root);
    vni_writer_free(&r.plain);
    return !im->result;
}
