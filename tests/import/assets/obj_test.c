// The statements of OBJ and MTL files.
#include "fixture.h"

#define MODEL SCRATCH "statements.obj"
#define RAMP SAMPLES "glo/ramp.png"
#define TRIANGLE "v 0 0 0\nv 1 0 0\nv 0 1 0\n"

static const vni_vertex *corner(const vni_model *model, uint32_t index) {
    return &model->vertices[model->indices[index]];
}

// A triangle whose x and y are its u and v too, in the material that `statements` describe.
static const vni_model *load_painted(fixture *fx, const char *statements) {
    char text[1024];
    snprintf(text, sizeof text, "newmtl wet paint\n%s", statements);
    save_text(SCRATCH "one.mtl", text);
    return &load_text(fx, MODEL,
                      "mtllib one.mtl\n" TRIANGLE "vt 0\nvt 1 0 0\nvt 0 1\n"
                      "usemtl wet paint\nf 1/1 2/2 3/3")
                ->model;
}

static void a_maps_options_take_any_count_of_numbers(void **state) {
    fixture *fx = *state;
    static const struct {
        const char *statement;
        float u, v; // at (1, 0) and at (0, 1), with v down
    } cases[] = {
        {"map_Kd " RAMP, 1, 0},
        {"map_Kd -s 2 " RAMP, 2, 0},
        {"map_Kd -s 2 3 " RAMP, 2, -2},
        {"MAP_KD -s 2 3 1 -o .5 \\\n" RAMP, 2.5f, -2},
        {"map_Kd -blendu on -o -1 0.25 0 -mm 0 1 -bm 1 -t 0 0 \"" RAMP "\"", 0, -0.25f},
    };
    for (size_t i = 0; i < VNI_COUNT_OF(cases); i++) {
        const vni_model *model = load_painted(fx, cases[i].statement);
        assert_string_equal(fx->messages, "");
        assert_int_equal(model->textures->width, 8);
        assert_true(corner(model, 1)->uv[0] == cases[i].u && corner(model, 2)->uv[1] == cases[i].v);
    }
    load_painted(fx, "map_Kd -s 2 2 my 2nd.png");
    assert_contains(fx->messages, "one.mtl:2:1: warning: the image \"my 2nd.png\" is missing");
}

static void colour_and_opacity_have_several_spellings(void **state) {
    static const struct {
        const char *statements;
        vn_color color;
    } cases[] = {
        {"", 0x999999ff},
        {"Kd 0.2", 0x333333ff},
        {"kd 1 0,2 0 # orange", 0xff3300ff},
        {"Kd 1 1 1\nTr 0.2", 0xffffffcc},
        {"Kd 1 1 1\nd 1\nTr 1", 0xffffffff},
        {"Kd 1 1 1\nTr 1\nd 0.4", 0xffffff66},
        {"Kd 0.6 0.6 0.6\nmap_Kd " RAMP, 0x999999ff},
        {"Kd 0 0 0\nmap_Kd " RAMP, 0xffffffff},
    };
    for (size_t i = 0; i < VNI_COUNT_OF(cases); i++) {
        const vni_material *material = &load_painted(*state, cases[i].statements)->meshes->material;
        assert_int_equal(material->color, cases[i].color);
        assert_int_equal(material->blend, (cases[i].color & 255) < 255);
    }
    assert_true(load_painted(*state, "illum 0")->meshes->material.unlit);
    assert_int_equal(load_painted(*state, "Ke 1 1 1\nmap_Ke lamps.png")->meshes->material.emissive,
                     0);
}

static void an_opacity_map_joins_the_texture(void **state) {
    const size_t at = (size_t)(2 * 8 + 1) * 4;
    const vni_model *model = load_painted(*state, "map_Kd " RAMP "\nmap_d -imfchan g " RAMP);
    assert_memory_equal(model->textures->pixels + at, "\x20\x40\x00\x40", 4);
    assert_true(model->meshes->material.blend);
    assert_memory_equal(load_painted(*state, "map_d " RAMP)->textures->pixels + at,
                        "\xff\xff\xff\x34", 4);
    assert_false(load_painted(*state, "map_Kd " RAMP "\nmap_d " RAMP)->meshes->material.blend);
}

static void several_files_may_have_blanks_in_their_names(void **state) {
    fixture *fx = *state;
    save_text(SCRATCH "first set.mtl", "newmtl a\nKd 1 0 0");
    save_text(SCRATCH "second.mtl", "newmtl b\nKd 0 1 0\nnewmtl a\nKd 0 0 1");
    const vni_mesh *meshes = load_text(fx, MODEL,
                                       "mtllib first set.mtl  second.mtl gone.mtl\n" TRIANGLE
                                       "usemtl a\nf 1 2 3\nusemtl b\ng other\nf 3 2 1")
                                 ->model.meshes;
    assert_true(meshes[0].material.color == 0xff0000ff && meshes[1].material.color == 0x00ff00ff);
    assert_contains(fx->messages, "obj:1:1: warning: the material file \"gone.mtl\" is missing");
}

static void vertices_have_many_forms(void **state) {
    const vni_model *model = &load_text(*state, MODEL,
                                        "# C:\\models\\\nv .5 0 0 # first\nv 1 \\\r\n0 0 1 0 0 1\n"
                                        "v 0 1 0\nf 1 2 3")
                                  ->model;
    assert_true(corner(model, 0)->position[0] == 0.5f);
    assert_memory_equal(corner(model, 0)->color, "\xff\xff\xff\xff", 4);
    assert_memory_equal(corner(model, 1)->color, "\xff\x00\x00\xff", 4);
    model = &load_text(*state, MODEL, TRIANGLE "f 1 2 3\nl 1 2 3 1\np 1 -1")->model;
    uint32_t counts[3] = {0};
    for (uint32_t i = 0; i < model->mesh_count; i++)
        counts[model->meshes[i].primitive] += model->meshes[i].index_count;
    assert_true(counts[VNI_TRIANGLES] == 3 && counts[VNI_LINES] == 6 && counts[VNI_POINTS] == 2);
    assert_refused(*state, MODEL, "v 0 \\\n0 \\\n0\nf 1 1 2", "obj:4:1: there is no vertex 2");
}

// Two faces at a right angle, which face +z and +x. Returns the normal at the first's first corner.
static const float *normal_at_fold(fixture *fx, const char *faces) {
    char text[256];
    snprintf(text, sizeof text, TRIANGLE "v 0 0 1\nv 0 1 1\n%s", faces);
    return corner(&load_text(fx, MODEL, text)->model, 0)->normal;
}

static void faces_of_a_smoothing_group_share_normals(void **state) {
    const char *smooth[] = {"s 1\nf 1 2 3\nf 1 3 5 4",
                            "s on\nf 1 2 3\nusemtl None\nf 1 3 5\nf 1 5 4"};
    for (size_t i = 0; i < VNI_COUNT_OF(smooth); i++) {
        const float *normal = normal_at_fold(*state, smooth[i]);
        assert_float_equal(normal[0], 0.7071f, 1e-3f);
        assert_float_equal(normal[2], 0.7071f, 1e-3f);
    }
    assert_true(normal_at_fold(*state, "s 1\nf 1 2 3\ns 2\nf 1 3 4")[2] == 1);
    assert_true(normal_at_fold(*state, "s off\nf 1 2 3\nf 1 3 4")[2] == 1);
    assert_true(normal_at_fold(*state, "vn 0 1 0\ns 1\nf 1//1 2//1 3//1\nf 1 3 4")[1] == 1);
    assert_true(normal_at_fold(*state, "vn 0 1 0\nf 1 3 4\nf 1//1 2//1 3//1")[0] == 1);
}

static void what_is_not_supported_is_named(void **state) {
    fixture *fx = *state;
    const char *cases[][2] = {
        {"map_Bump a.png", "\"map_bump\""}, {"map_Ke a.png", "\"map_ke\""},
        {"map_Ka a.png", "\"map_ka\""},     {"refl -type sphere a.png", "\"refl\""},
        {"Kd spectral a.rfl", "\"kd\""},    {"d -halo 0.5", "\"d\""},
        {"Tf 0.5 0.5 0.5", "\"tf\""},       {"map_Kd -mm 0.2 2 " RAMP, "\"-mm\""},
        {"map_Kd -t 1 1 " RAMP, "\"-t\""},
    };
    for (size_t i = 0; i < VNI_COUNT_OF(cases); i++) {
        load_painted(fx, cases[i][0]);
        assert_contains(fx->messages, "one.mtl:2:1: warning: ");
        assert_contains(fx->messages, cases[i][1]);
    }
    load_text(fx, MODEL, TRIANGLE "v 0 0 0 255 0 0\nusemtl gold\nf 1 2 3\ncurv 0 1 1 2 3");
    assert_contains(fx->messages, "obj:4:1: warning: a vertex's colour");
    assert_contains(fx->messages, "obj:5:1: warning: the material \"gold\" is in no file");
    assert_contains(fx->messages, "obj:7:1: warning: \"curv\" is not supported");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_maps_options_take_any_count_of_numbers),
        CASE(colour_and_opacity_have_several_spellings),
        CASE(an_opacity_map_joins_the_texture),
        CASE(several_files_may_have_blanks_in_their_names),
        CASE(vertices_have_many_forms),
        CASE(faces_of_a_smoothing_group_share_normals),
        CASE(what_is_not_supported_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
