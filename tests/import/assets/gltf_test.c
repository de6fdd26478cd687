// glTF's rules for accessors, primitives, scenes and materials.
#include "base/hash.h"
#include "fixture.h"
#include "support/json.h"

#include <math.h>
#include <stdarg.h>

enum { BYTE = 5120, UNSIGNED_BYTE, SHORT, UNSIGNED_SHORT, UNSIGNED_INT = 5125, FLOAT };

#define TEXTURED "'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}"
#define ONE_NODE "'scenes': [{'nodes': [0]}], 'nodes': [{'mesh': 0}]"

// A GLB file in the making. Each list ends in a comma.
typedef struct builder {
    char accessors[2048], views[2048];
    unsigned char bytes[1024];
    int size, view_count;
} builder;

VN_PRINTF(2) static void append(char *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsprintf(text + strlen(text), format, arguments);
    va_end(arguments);
}

static float one_of(int type) { return (float[]){127, 255, 32767, 65535, 0, 1, 1}[type - BYTE]; }

// The view ends with its last element, as tightly as the format allows.
static int add_view(builder *b, int type, int width, int count, const float *numbers, float scale,
                    int gap) {
    int size = type < SHORT ? 1 : type <= UNSIGNED_SHORT ? 2 : 4, start = b->size;
    int stride = gap ? (size * width + 3) / 4 * 4 + gap - 4 : size * width;
    for (int i = 0; i < count * width; i++) {
        int32_t whole = (int32_t)lroundf(numbers[i] * scale);
        b->size = start + i / width * stride + i % width * size;
        memcpy(b->bytes + b->size, type == FLOAT ? (const void *)&numbers[i] : &whole,
               (size_t)size);
    }
    append(b->views, "{'buffer': 0, 'byteOffset': %d, 'byteLength': %d", start,
           b->size + size - start);
    if (gap) append(b->views, ", 'byteStride': %d", stride);
    append(b->views, "},");
    b->size = (b->size + size + 3) / 4 * 4;
    return b->view_count++;
}

typedef enum layout { TIGHT, STRIDED, SPARSE, ONLY_SPARSE, LAYOUTS } layout;

static void add_accessor(builder *b, int type, int width, int count, const float *numbers,
                         bool normalized, layout how) {
    float scale = normalized ? one_of(type) : 1, stale[16] = {0};
    append(b->accessors, "{'componentType': %d, 'count': %d, 'type': '%s', 'normalized': %s", type,
           count, (const char *[]){"SCALAR", "VEC2", "VEC3", "VEC4"}[width - 1],
           normalized && type != FLOAT ? "true" : "false");
    int first = how == ONLY_SPARSE ? 0 : how == SPARSE ? count - 1 : count;
    memcpy(stale, numbers, (size_t)(first * width) * sizeof *stale);
    if (how != ONLY_SPARSE) {
        int gap = width == 1 ? 0 : how == TIGHT ? 4 : 12;
        append(b->accessors, ", 'bufferView': %d",
               add_view(b, type, width, count, stale, scale, gap));
    }
    if (how >= SPARSE) {
        int where =
            add_view(b, UNSIGNED_SHORT, 1, count - first, (float[]){0, 1, 2, 3} + first, 1, 0);
        int what = add_view(b, type, width, count - first, numbers + first * width, scale, 0);
        append(b->accessors,
               ", 'sparse': {'count': %d, 'indices': {'bufferView': %d, 'componentType': 5123},"
               " 'values': {'bufferView': %d}}",
               count - first, where, what);
    }
    append(b->accessors, "},");
}

static vn_result import_glb(fixture *fx, const builder *b, const char *primitive,
                            const char *material, const char *rest) {
    char text[8192] = "";
    append(text,
           "{'asset': {'version': '2.0'}, 'buffers': [{'byteLength': %d}], 'bufferViews': [%.*s],"
           " 'accessors': [%.*s], 'images': [{'uri': 'ramp.png'}], 'textures': [{'source': 0}],"
           " 'meshes': [{'primitives': [{'material': 0, %s}]}], 'materials': [{%s}], %s}   ",
           b->size, (int)strlen(b->views) - 1, b->views, (int)strlen(b->accessors) - 1,
           b->accessors, primitive, material, rest);
    uint32_t length = (uint32_t)strlen(text) / 4 * 4, size = (uint32_t)b->size;
    vni_writer file = {0};
    vni_put_bytes(&file, (uint32_t[]){0x46546c67, 2, 28 + length + size, length, 0x4e4f534a}, 20);
    vni_put_bytes(&file, json(text), length);
    vni_put_bytes(&file, (uint32_t[]){size, 0x4e4942}, 8);
    vni_put_bytes(&file, b->bytes, size);
    vn_result result = import_bytes(fx, SAMPLES "glo/made", file.bytes.items, file.bytes.count);
    vni_writer_free(&file);
    return result;
}

static const vni_model *load_glb(fixture *fx, const builder *b, const char *primitive,
                                 const char *material, const char *rest) {
    if (import_glb(fx, b, primitive, material, rest)) fail_msg("%s", fx->messages);
    return &fx->asset.model;
}

// Accessor 0 is four corners of a tetrahedron, and accessors 1 and 2 are sets of UVs.
static builder tetrahedron(void) {
    builder b = {0};
    add_accessor(&b, FLOAT, 3, 4, (float[]){0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1}, false, TIGHT);
    add_accessor(&b, FLOAT, 2, 4, (float[8]){0.25f}, false, TIGHT);
    add_accessor(&b, FLOAT, 2, 4, (float[8]){0.75f}, false, TIGHT);
    return b;
}

#define STRIP "'mode': 5, 'attributes': {'POSITION': 0, 'TEXCOORD_0': 1, 'TEXCOORD_1': 2}"

static const vni_vertex *corner(const vni_model *model, uint32_t index) {
    return &model->vertices[model->indices[index]];
}

static void every_form_of_accessor_gives_the_same_model(void **state) {
    static const float positions[] = {1, 2, 3, 9, 0, 0, 0, 100, 0}, order[] = {2, 0, 1};
    static const float uvs[] = {0, 1, 0.2f, 0.4f, 1, 0.6f};
    static const float colors[2][12] = {{1, 0, 0, 0, 1, 0, 0, 0, 0.2f},
                                        {1, 0, 0, 1, 0, 1, 0, 0.4f, 0, 0, 0.2f, 1}};
    static const int types[] = {UNSIGNED_BYTE, UNSIGNED_SHORT, FLOAT, BYTE, SHORT};
    for (uint64_t seed = 1; seed <= 120; seed++) {
        int pick[9];
        for (uint64_t i = 0; i < VNI_COUNT_OF(pick); i++)
            pick[i] = (int)(vni_hash_word(vni_hash_word(1, seed), i) % 60);
        int has_alpha = pick[8] % 2;
        builder b = {0};
        add_accessor(&b, types[pick[0] % 5], 3, 3, positions, false, (layout)(pick[1] % LAYOUTS));
        add_accessor(&b, types[pick[2] % 5], 2, 3, uvs, true, (layout)(pick[3] % LAYOUTS));
        add_accessor(&b, types[pick[4] % 3], 3 + has_alpha, 3, colors[has_alpha], true,
                     (layout)(pick[5] % LAYOUTS));
        add_accessor(&b, (int[]){UNSIGNED_BYTE, UNSIGNED_SHORT, UNSIGNED_INT}[pick[6] % 3], 1, 3,
                     order, false, (layout)(pick[7] % LAYOUTS));
        const vni_model *model =
            load_glb(*state, &b,
                     "'indices': 3, 'attributes': {'POSITION': 0, 'TEXCOORD_0': 1, 'COLOR_0': 2}",
                     TEXTURED, ONE_NODE ", 'extensionsRequired': ['KHR_mesh_quantization']");
        assert_int_equal(model->index_count, 3);
        for (uint32_t i = 0; i < 3; i++) {
            size_t index = (size_t)order[i];
            assert_memory_equal(corner(model, i)->position, &positions[index * 3], 12);
            assert_float_equal(corner(model, i)->uv[0], uvs[index * 2], 0.005f);
            assert_float_equal(corner(model, i)->uv[1], uvs[index * 2 + 1], 0.005f);
        }
        assert_memory_equal(corner(model, 0)->color, "\0\0\x7c\xff", 4);
        assert_memory_equal(corner(model, 2)->color, has_alpha ? "\0\xff\0\x66" : "\0\xff\0\xff",
                            4);
    }
}

static void each_mode_joins_its_vertices(void **state) {
    // A digit is the axis on which a corner lies, from 1, or 0 for the origin.
    static const char *const expected[] = {"0123", "0123",   "01122330", "011223",
                                           "012",  "012213", "012023"};
    builder b = tetrahedron();
    for (int mode = 0; mode <= 6; mode++) {
        char primitive[64] = "", found[16] = "";
        append(primitive, "'mode': %d, 'attributes': {'POSITION': 0}", mode);
        const vni_model *model = load_glb(*state, &b, primitive, "", ONE_NODE);
        assert_int_equal(model->meshes->primitive, mode == 0  ? VNI_POINTS
                                                   : mode < 4 ? VNI_LINES
                                                              : VNI_TRIANGLES);
        for (uint32_t i = 0; i < model->index_count; i++) {
            const float *at = corner(model, i)->position;
            found[i] = (char)('0' + (int)(at[0] + 2 * at[1] + 3 * at[2]));
        }
        assert_string_equal(found, expected[mode]);
    }
}

static void triangles_without_normals_are_flat_though_they_share_vertices(void **state) {
    builder b = tetrahedron();
    const vni_model *model =
        load_glb(*state, &b, "'mode': 6, 'attributes': {'POSITION': 0}", "", ONE_NODE);
    for (uint32_t i = 0; i < 6; i++) assert_true(corner(model, i)->normal[i < 3 ? 2 : 0] == 1);
}

static void a_texture_takes_the_uv_set_that_it_names(void **state) {
    fixture *fx = *state;
    builder b = tetrahedron();
    const char *ways[] = {
        "'pbrMetallicRoughness': {'baseColorTexture': {'index': 0, 'texCoord': 1}}",
        "'pbrMetallicRoughness': {'baseColorTexture': {'index': 0, 'extensions':"
        " {'KHR_texture_transform': {'texCoord': 1}}}}"};
    for (size_t i = 0; i < VNI_COUNT_OF(ways); i++)
        assert_true(corner(load_glb(fx, &b, STRIP, ways[i], ONE_NODE), 0)->uv[0] == 0.75f);
    assert_true(corner(load_glb(fx, &b, STRIP, TEXTURED, ONE_NODE), 0)->uv[0] == 0.25f);
    assert_string_equal(fx->messages, "");
    load_glb(fx, &b, "'attributes': {'POSITION': 0, 'TEXCOORD_0': 1}", ways[0], ONE_NODE);
    assert_contains(fx->messages, "warning: a mesh lacks the TEXCOORD_1");
}

static void the_default_scene_is_shown(void **state) {
    fixture *fx = *state;
    builder b = tetrahedron();
    const vni_model *model = load_glb(fx, &b, STRIP, "",
                                      "'scene': 1, 'scenes': [{'nodes': [0]}, {'nodes': [1]}],"
                                      " 'nodes': [{'mesh': 0}, {'mesh': 0, 'scale': [5, 5, 5]}]");
    assert_true(model->index_count == 6 && model->radius == 5);
    assert_contains(fx->messages, "only number 1 is shown");
}

static void emission_has_its_strength_and_materials_survive_cooking(void **state) {
    fixture *fx = *state;
    builder b = tetrahedron();
    load_glb(fx, &b, STRIP,
             "'alphaMode': 'MASK', 'alphaCutoff': 0.25, 'emissiveFactor': [0.5, 0.05, 0],"
             " 'extensions': {'KHR_materials_emissive_strength': {'emissiveStrength': 4}}",
             ONE_NODE);
    vni_reader reader = cooked(fx, &fx->asset);
    vni_asset back;
    assert_int_equal(vni_asset_read(&reader, &fx->arena, &back), VN_OK);
    const vni_material *material = &back.model.meshes->material;
    assert_int_equal(material->emissive, 0xff7c00ff);
    assert_true(material->alpha_cutoff == 0.25f && !material->blend);
}

static void what_is_not_supported_is_named(void **state) {
    fixture *fx = *state;
    const char *cases[][4] = {
        {STRIP, "", ONE_NODE ", 'animations': [{'channels': [{}]}]", "animations are not played"},
        {STRIP, "", "'scenes': [{'nodes': [0]}], 'nodes': [{'mesh': 0, 'skin': 0}]", "skins"},
        {STRIP ", 'targets': [{'POSITION': 0}]", "", ONE_NODE, "morph targets"},
        {STRIP, "'normalTexture': {'index': 0}", ONE_NODE, "normalTexture"},
        {STRIP, "'occlusionTexture': {'index': 0}", ONE_NODE, "occlusionTexture"},
        {STRIP, "'emissiveTexture': {'index': 0}", ONE_NODE, "emissiveTexture"},
        {STRIP, "'pbrMetallicRoughness': {'metallicRoughnessTexture': {'index': 0}}", ONE_NODE,
         "metallicRoughnessTexture"},
        {STRIP, "", ONE_NODE ", 'extensionsUsed': ['KHR_materials_sheen']", "KHR_materials_sheen"},
        {STRIP ", 'indices': 3", "", ONE_NODE, "has the index 4"},
    };
    builder b = tetrahedron();
    add_accessor(&b, UNSIGNED_BYTE, 1, 4, (float[]){0, 1, 2, 4}, false, TIGHT);
    for (size_t i = 0; i < VNI_COUNT_OF(cases); i++) {
        load_glb(fx, &b, cases[i][0], cases[i][1], cases[i][2]);
        assert_contains(fx->messages, "warning: ");
        assert_contains(fx->messages, cases[i][3]);
    }
}

static void an_accessor_stays_within_its_buffer(void **state) {
    fixture *fx = *state;
    const char *cases[][2] = {
        {"'bufferView': 0, 'byteOffset': 28", "reaches past its bufferView 0"},
        {"'bufferView': 9", "there is no bufferView 9"},
        {"'bufferView': 3", "buffer 0 is cut short"},
        {"'sparse': {'count': 5, 'indices': {}, 'values': {}}", "\"count\" is 5"},
        {"'sparse': {'count': 1, 'indices': {'bufferView': 1, 'componentType': 5125},"
         " 'values': {'bufferView': 0}}",
         "a sparse index is past"},
    };
    for (size_t i = 0; i < VNI_COUNT_OF(cases); i++) {
        builder b = tetrahedron();
        append(b.views, "{'buffer': 0, 'byteOffset': 100, 'byteLength': 24},");
        append(b.accessors, "{'componentType': 5122, 'count': 4, 'type': 'VEC3', %s},",
               cases[i][0]);
        assert_int_equal(import_glb(fx, &b, "'attributes': {'POSITION': 3}", "", ONE_NODE),
                         VN_ERROR_DATA);
        assert_contains(fx->messages, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(every_form_of_accessor_gives_the_same_model),
        CASE(each_mode_joins_its_vertices),
        CASE(triangles_without_normals_are_flat_though_they_share_vertices),
        CASE(a_texture_takes_the_uv_set_that_it_names),
        CASE(the_default_scene_is_shown),
        CASE(emission_has_its_strength_and_materials_survive_cooking),
        CASE(what_is_not_supported_is_named),
        CASE(an_accessor_stays_within_its_buffer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
