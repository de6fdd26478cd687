// The materials of glTF and OBJ files, from their files to the screen.
#include "support/json.h"
#include "view/fixture.h"

#include <stdio.h>

#define TEXTURE(more) "'pbrMetallicRoughness': {'baseColorTexture': {'index': 0" more "}}"
#define TWICE ", 'extensions': {'KHR_texture_transform': {'scale': [2, 2]}}"
#define NEAREST "'magFilter': 9728"

// An unlit square of 64 by 64, whose UVs are 16-bit and span its texture once.
static void make_square(const char *material, const char *sampler, const char *node) {
    char text[2048];
    snprintf(
        text, sizeof text,
        "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}], 'nodes': [{'mesh': 0%s}],"
        " 'extensionsUsed': ['KHR_materials_unlit', 'KHR_texture_transform'],"
        " 'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'TEXCOORD_0': 1},"
        " 'mode': 6, 'material': 0}]}],"
        " 'materials': [{'extensions': {'KHR_materials_unlit': {}}, %s}],"
        " 'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 4, 'type': 'VEC3'},"
        " {'bufferView': 0, 'byteOffset': 48, 'componentType': 5123, 'normalized': true,"
        " 'count': 4, 'type': 'VEC2'}], 'bufferViews': [{'buffer': 0, 'byteLength': 64}],"
        " 'buffers': [{'byteLength': 64, 'uri': 'data:application/octet-stream;base64,AAAAwgAAAM"
        "IAAAAAAAAAQgAAAMIAAAAAAAAAQgAAAEIAAAAAAAAAwgAAAEIAAAAAAAD//////////wAAAAAAAA=='}],"
        " 'textures': [{'source': 0, 'sampler': 0}], 'samplers': [{%s}],"
        " 'images': [{'uri': 'material.png'}]}",
        node, material, sampler);
    scene_file("material.gltf", json(text));
}

static scene *show(void **state, const char *entities) {
    scene *s = scene_load(
        state, PLAIN "light: {direction: [0, 0, -1], ambient: '#000000'}\nentities: [%s]",
        entities);
    scene_draw(s);
    return s;
}

static scene *show_square(void **state, const char *material, const char *sampler) {
    make_square(material, sampler, "");
    return show(state, "{model: material.gltf}");
}

// At (-x, x), (x, x), (-x, -x) and (x, -x).
#define assert_quarters(s, x, a, b, c, d)                                                          \
    do {                                                                                           \
        const scene *shown = s;                                                                    \
        assert_pixel(shown, -(x)-1, x, a);                                                         \
        assert_pixel(shown, x, x, b);                                                              \
        assert_pixel(shown, -(x)-1, -(x)-1, c);                                                    \
        assert_pixel(shown, x, -(x)-1, d);                                                         \
    } while (0)

static void make_fading_texture(void) {
    scene_image("material.png", 2, 2, (vn_color[]){RED, 0x00ff0099, 0x0000ff66, 0xffffff00});
}

static void each_alpha_mode_takes_opacity_in_its_own_way(void **state) {
    make_fading_texture();
    assert_quarters(show_square(state, TEXTURE(""), NEAREST), 16, 0xff0000, 0x00ff00, 0x0000ff,
                    0xffffff);
    assert_quarters(show_square(state, "'alphaMode': 'BLEND', " TEXTURE(""), NEAREST), 16, 0xff0000,
                    0x009900, 0x000066, 0);
    assert_quarters(show_square(state, "'alphaMode': 'MASK', " TEXTURE(""), NEAREST), 16, 0xff0000,
                    0x00ff00, 0, 0);
    assert_quarters(
        show_square(state, "'alphaMode': 'MASK', 'alphaCutoff': 0.4, " TEXTURE(""), NEAREST), 16,
        0xff0000, 0x00ff00, 0x0000ff, 0);
    assert_quarters(
        show_square(state, "'alphaMode': 'MASK', 'alphaCutoff': 0, " TEXTURE(""), NEAREST), 16,
        0xff0000, 0x00ff00, 0x0000ff, 0xffffff);
}

#define FACTOR(alpha)                                                                              \
    "'alphaMode': 'MASK', 'pbrMetallicRoughness': {'baseColorFactor': [1, 0, 0, " #alpha "]}"

static void a_mask_counts_the_materials_opacity_but_not_the_entitys(void **state) {
    assert_pixel(show_square(state, FACTOR(0.4), ""), 0, 0, 0);
    assert_pixel(show_square(state, FACTOR(0.6), ""), 0, 0, 0xff0000);
    assert_pixel(show(state, "{model: material.gltf, tint: '#ffffff40'}"), 0, 0, 0x400000);
}

static void a_mask_hides_what_is_behind_it_except_where_it_is_cut(void **state) {
    make_fading_texture();
    make_square("'alphaMode': 'MASK', " TEXTURE(""), NEAREST, "");
    scene *s = show(state, "{model: material.gltf, position: [0, 0, 5]},"
                           "{model: material.gltf, rotation: 90}");
    assert_quarters(s, 16, 0xff0000, 0x00ff00, 0xff0000, 0);
}

static void a_samplers_filters_and_wraps_hold(void **state) {
    scene_image("material.png", 2, 2, (vn_color[]){RED, GREEN, BLUE, MAGENTA});
    assert_quarters(show_square(state, TEXTURE(""), NEAREST), 0, 0xff0000, 0x00ff00, 0x0000ff,
                    0xff00ff);
    assert_pixel(show_square(state, TEXTURE(""), "'magFilter': 9729"), 0, 0, 0x80447c);
    const struct {
        const char *sampler;
        uint32_t third, fourth; // of four columns
    } cases[] = {{NEAREST, 0xff0000, 0x00ff00},
                 {NEAREST ", 'wrapS': 33071", 0x00ff00, 0x00ff00},
                 {NEAREST ", 'wrapS': 33648", 0x00ff00, 0xff0000}};
    for (size_t i = 0; i < 3; i++) {
        scene *s = show_square(state, TEXTURE(TWICE), cases[i].sampler);
        assert_pixel(s, 8, -8, cases[i].third);
        assert_pixel(s, 24, -8, cases[i].fourth);
    }
    assert_pixel(show_square(state, TEXTURE(TWICE), NEAREST ", 'wrapT': 33071"), 8, -8, 0x0000ff);

    // Each pixel spans two whole textures, and has its centre in a red texel.
    const char *tiny = TEXTURE(
        ", 'extensions': {'KHR_texture_transform': {'scale': [128, 128], 'offset': [0.2, 0.2]}}");
    assert_pixel(show_square(state, tiny, "'minFilter': 9728"), 0, 0, 0xff0000);
    assert_pixel(show_square(state, tiny, "'minFilter': 9987"), 0, 0, 0x804080);
}

static void a_mirrored_node_still_shows_its_front(void **state) {
    scene_image("material.png", 2, 2, (vn_color[]){RED, GREEN, BLUE, MAGENTA});
    make_square(TEXTURE(""), NEAREST, ", 'scale': [-1, 1, 1]");
    assert_quarters(show(state, "{model: material.gltf}"), 16, 0x00ff00, 0xff0000, 0xff00ff,
                    0x0000ff);
    assert_int_equal(
        scene_lit_area(show(state, "{model: material.gltf, rotation: [0, 180, 0]}")).count, 0);
}

static scene *show_obj(void **state, const char *statements) {
    char text[256];
    snprintf(text, sizeof text, "newmtl b\nillum 0\n%s", statements);
    scene_file("material-a.mtl", "newmtl a\nKd 0 0 1");
    scene_file("material-b.mtl", text);
    scene_file("material.obj", "mtllib material-a.mtl material-b.mtl\nusemtl b\n"
                               "v -32 -32 0\nv 32 -32 0\nv 32 32 0\nv -32 32 0\n"
                               "vt 0\nvt 1\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4");
    return show(state, "{model: material.obj}");
}

static void an_obj_files_texture_is_scaled_moved_clamped_and_cut(void **state) {
    vn_color texels[16 * 16];
    for (int i = 0; i < 16 * 16; i++)
        texels[i] = (vn_color[]){RED, GREEN, BLUE, MAGENTA}[i / 128 * 2 + i % 16 / 8];
    scene_image("material 2.png", 16, 16, texels);
    assert_pixel(show_obj(state, "Kd 0 1 0"), 0, 0, 0x00ff00);
    assert_quarters(show_obj(state, "map_Kd -s 2 2 material 2.png"), 8, 0xff00ff, 0x0000ff,
                    0x00ff00, 0xff0000);
    assert_quarters(show_obj(state, "map_Kd -s 2 2 1 material 2.png"), 24, 0xff0000, 0x00ff00,
                    0x0000ff, 0xff00ff);
    assert_quarters(show_obj(state, "map_Kd -o 0.5 material 2.png"), 16, 0x00ff00, 0xff0000,
                    0xff00ff, 0x0000ff);
    assert_quarters(show_obj(state, "map_Kd -clamp on -s 2 2 material 2.png"), 8, 0x00ff00,
                    0x00ff00, 0x00ff00, 0x00ff00);
    assert_quarters(show_obj(state, "Kd 0 1 0\nmap_d -imfchan r material 2.png"), 16, 0x00ff00, 0,
                    0, 0x00ff00);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_alpha_mode_takes_opacity_in_its_own_way),
        cmocka_unit_test(a_mask_counts_the_materials_opacity_but_not_the_entitys),
        cmocka_unit_test(a_mask_hides_what_is_behind_it_except_where_it_is_cut),
        cmocka_unit_test(a_samplers_filters_and_wraps_hold),
        cmocka_unit_test(a_mirrored_node_still_shows_its_front),
        cmocka_unit_test(an_obj_files_texture_is_scaled_moved_clamped_and_cut),
    };
    return cmocka_run_group_tests(tests, scene_open, scene_close);
}
