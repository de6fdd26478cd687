#include "fixture.h"

#define HERE SAMPLES "glo/made"
#define TRIANGLE "v 0 0 0\nv 1 0 0\nv 0 1 0\n"

// The triangle (0, 0, 0), (1, 0, 0), (0, 1, 0), whose x and y serve as its u and v too.
#define GLTF(uri, rest)                                                                            \
    "{\"asset\": {\"version\": \"2.0\"}, \"scenes\": [{\"nodes\": [0]}],"                          \
    "\"buffers\": [{\"byteLength\": 36, \"uri\": \"" uri "\"}],"                                   \
    "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": 36, \"byteStride\": 12}],"                  \
    "\"accessors\": [{\"bufferView\": 0, \"componentType\": 5126, \"count\": 3, \"type\": "        \
    "\"VEC3\"},"                                                                                   \
    "{\"bufferView\": 0, \"componentType\": 5126, \"count\": 3, \"type\": \"VEC2\"}],"             \
    "\"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0, \"TEXCOORD_0\": 1},"        \
    "\"material\": 0}]}]," rest "}"
#define BUFFER                                                                                     \
    "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"
#define PLAIN "\"materials\": [{}], "
#define TEXTURED(image, extensions)                                                                \
    "\"nodes\": [{\"mesh\": 0}], \"images\": [{\"uri\": \"" image "\"}],"                          \
    "\"textures\": [{\"source\": 0}], \"extensionsUsed\": [\"KHR_texture_transform\"],"            \
    "\"materials\": [{\"pbrMetallicRoughness\": {\"baseColorTexture\": {\"index\": 0,"             \
    "\"extensions\": {" extensions "}}}}]"

static const vni_vertex *corner(const vni_model *model, uint32_t mesh, uint32_t index) {
    return &model->vertices[model->indices[model->meshes[mesh].first_index + index]];
}

static void glo_follows_its_commands(void **state) {
    const vni_model *model = &load(*state, SAMPLES "glo/flag.glo")->model;
    const vni_mesh *mesh = model->meshes;
    assert_int_equal(model->mesh_count, 4);
    assert_true(mesh[0].material.texture == 0 && mesh[0].index_count == 9);
    const vni_vertex *top_right = corner(model, 0, 2);
    assert_true(top_right->position[0] == 2 && top_right->uv[0] == 1 && top_right->uv[1] == 0);
    assert_true(top_right->normal[2] == 1 && corner(model, 1, 0)->normal[1] == 1);
    assert_int_equal(mesh[1].material.texture, VNI_NO_INDEX);
    assert_memory_equal(corner(model, 1, 0)->color, "\xff\x80\x00\xff", 4);
    assert_true(mesh[2].primitive == VNI_LINES && mesh[2].index_count == 6 &&
                !mesh[2].material.blend);
    assert_true(mesh[3].primitive == VNI_POINTS && mesh[3].material.no_depth_test);
    assert_true(model->radius == 10 && model->min[1] == -4);
}

static void obj_has_materials_textures_and_vertex_colours(void **state) {
    fixture *fx = *state;
    save_text(SCRATCH "Paint Box.mtl",
              "\xef\xbb\xbfnewmtl glass\r\n  Kd 1 0.5 0\r\nd 0.5\r\nKe 0 0 1\r\n"
              "newmtl cloth\r\nmap_Kd " SAMPLES "GLO\\Ramp.PNG\r\nnewmtl lost\r\nmap_Kd gone.png");
    const vni_model *model = &load_text(fx, SCRATCH "made",
                                        "mtllib paint box.MTL\n" TRIANGLE
                                        "v 1 1 0\nvt 0 1\nusemtl glass\nf 1 2 \\\n4 3\n"
                                        "usemtl cloth\nf -4/1 -3/1 -2/1\nusemtl lost\nl 1 2")
                                  ->model;
    const vni_mesh *mesh = model->meshes;
    assert_int_equal(model->mesh_count, 3);
    assert_true(mesh[0].index_count == 6 && mesh[0].material.blend);
    assert_int_equal(mesh[0].material.color, 0xff800080);
    assert_int_equal(mesh[0].material.emissive, 0x0000ffff);
    assert_true(corner(model, 0, 0)->normal[2] == 1 && corner(model, 1, 0)->uv[1] == 0);
    assert_int_equal(mesh[1].material.color, 0xffffffff);
    assert_int_equal(model->textures[mesh[1].material.texture].width, 8);
    assert_true(mesh[2].primitive == VNI_LINES && mesh[2].material.unlit);
    assert_contains(fx->messages, "warning: the image \"gone.png\" is missing");
    assert_contains(fx->opened, "Paint Box.mtl\n");

    model = &load_text(fx, HERE,
                       "mtllib gone.mtl\nv 0 0 0 1 0 0\nv 1 0 0 0 1 0\nv 0 1 0 0 0 1\nf 1 2 3")
                 ->model;
    assert_memory_equal(corner(model, 0, 1)->color, "\x00\xff\x00\xff", 4);
    assert_contains(fx->messages, "warning: the material file \"gone.mtl\" is missing");
}

static void gltf_nodes_are_flattened_and_mirrored_ones_keep_their_winding(void **state) {
    const vni_model *model =
        &load_text(*state, HERE,
                   GLTF(BUFFER,
                        "\"materials\": [{\"alphaMode\": \"BLEND\", \"pbrMetallicRoughness\":"
                        "{\"baseColorFactor\": [1, 0.2159, 0, 0.5]}}], \"nodes\": [{\"mesh\": 0, "
                        "\"children\": [1],"
                        "\"translation\": [0, 0, 5]}, {\"mesh\": 0, \"scale\": [-2, 1, 1]}]"))
             ->model;
    assert_true(model->index_count == 6 && model->min[0] == -2 && model->min[2] == 5);
    assert_int_equal(model->meshes->material.color, 0xff800080);
    assert_true(model->meshes->material.blend && !model->meshes->material.double_sided);
    const float *a = corner(model, 0, 3)->position, *b = corner(model, 0, 4)->position;
    const float *c = corner(model, 0, 5)->position;
    assert_true((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]) > 0);
    assert_true(corner(model, 0, 3)->normal[2] == 1);
}

static void gltf_textures_are_found_and_transformed(void **state) {
    const vni_model *model =
        &load_text(*state, HERE,
                   GLTF(BUFFER, TEXTURED("r%61mp.png", "\"KHR_texture_transform\": {\"offset\": "
                                                       "[0.25, 0.125], \"scale\": [0.5, 0.25]}")))
             ->model;
    assert_int_equal(model->textures[0].width, 8);
    assert_float_equal(corner(model, 0, 1)->uv[0], 0.75f, 1e-6f);
    assert_float_equal(corner(model, 0, 2)->uv[1], 0.375f, 1e-6f);
    model = &load_text(*state, HERE,
                       GLTF(BUFFER, TEXTURED("ramp.png",
                                             "\"KHR_texture_transform\": {\"offset\": [0, 1], "
                                             "\"rotation\": 1.5707963, \"scale\": [0.5, 0.25]}")))
                 ->model;
    assert_float_equal(corner(model, 0, 1)->uv[1], 0.5f, 1e-5f);
    assert_float_equal(corner(model, 0, 2)->uv[0], 0.25f, 1e-5f);
    // One red pixel, as a TGA.
    model =
        &load_text(*state, HERE,
                   GLTF(BUFFER, TEXTURED("data:image/tga;base64,AAACAAAAAAAAAAAAAQABABgAAAD/", "")))
             ->model;
    assert_memory_equal(model->textures[0].pixels, "\xff\x00\x00\xff", 4);
}

static void bad_models_are_refused_with_location_and_cause(void **state) {
    const char *cases[][2] = {
        {TRIANGLE, "no faces"},
        {TRIANGLE "f 1 2", "made:4:1: \"f 1 2\" has too few corners"},
        {TRIANGLE "f 1 2 9", "made:4:1: there is no vertex 9"},
        {TRIANGLE "f 1 2 -4", "an index is wrong"},
        {"v 0,5 1 1", "commas"},
        {"v 1 nan 1", "expected at least 3 numbers"},
        {"COMPILE\nBEGIN_QUADS\n1 2 3\n", "made:3:1: expected 12 numbers"},
        {"COMPILE\nBEGIN_POINTS\n1 2 3\n", "cut short: END"},
        {"COMPILE\nBEGIN_POINTS\n1 2 3\nEND", "cut short: ENDLIST"},
        {"COMPILE\nBINDTEXTURE\n1.0\n", "BINDTEXTURE takes"},
        {"COMPILE\nSPIN\n", "\"SPIN\" is not a .glo command"},
        {"glTF\2", "cut short"},
        {"{\"asset\": {\"version\": \"1.0\"}}", "version 1.0 is not supported"},
        {GLTF("gone.bin", PLAIN "\"nodes\": [{\"mesh\": 0}]"), "\"gone.bin\" is missing"},
        {GLTF(BUFFER, PLAIN "\"nodes\": [{\"children\": [0]}]"), "cycle"},
        {GLTF(BUFFER, PLAIN "\"nodes\": [{\"children\": [1, 1]}, {}]"), "two parents"},
        {GLTF(BUFFER, "\"extensionsRequired\": [\"KHR_draco_mesh_compression\"]"), "KHR_draco"},
    };
    for (size_t i = 0; i < VNI_COUNT_OF(cases); i++)
        assert_refused(*state, HERE, cases[i][0], cases[i][1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(glo_follows_its_commands),
        CASE(obj_has_materials_textures_and_vertex_colours),
        CASE(gltf_nodes_are_flattened_and_mirrored_ones_keep_their_winding),
        CASE(gltf_textures_are_found_and_transformed),
        CASE(bad_models_are_refused_with_location_and_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
