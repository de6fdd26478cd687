#include "fixture.h"

#define HERE SAMPLES "atlas/made"
#define STARLING(frame)                                                                            \
    "<TextureAtlas imagePath='ramp.png'>\n<SubTexture " frame "/></TextureAtlas>"

static void xml_and_json_agree_on_a_rotated_trimmed_frame(void **state) {
    const char *files[] = {SAMPLES "atlas/starling.xml", SAMPLES "atlas/packer.json"};
    for (size_t i = 0; i < VNI_COUNT_OF(files); i++) {
        const vni_sheet *sheet = &load(*state, files[i])->sheet;
        const vni_frame *f = &sheet->frames[vni_sheet_frame(sheet, vn_name_of("turned"))];
        assert_true(f->rotated && f->x == 4 && f->y == 1 && f->width == 2 && f->height == 4);
        assert_true(f->offset_x == 1 && f->offset_y == 2);
        assert_true(f->full_width == 5 && f->full_height == 7 && f->pivot_x == 0.5f);
        assert_true(sheet->frames[0].pivot_x == 0.125f && sheet->frames[0].pivot_y == 0.75f);
        assert_int_equal(vni_sheet_frame(sheet, vn_name_of("café")), 0);
        assert_int_equal(vni_sheet_frame(sheet, vn_name_of("café.png")), 0);
        assert_int_equal(vni_sheet_frame(sheet, vn_name_of("tea")), VNI_NO_INDEX);
        assert_memory_equal(&sheet->images[0].pixels[(2 * 8 + 1) * 4], "\x20\x40\x00\xff", 4);
    }
}

static void assert_steps(const vni_sheet *sheet, const char *name, const char *steps,
                         uint32_t repeat) {
    uint32_t index = vni_sheet_animation(sheet, vn_name_of(name));
    assert_int_not_equal(index, VNI_NO_INDEX);
    const vni_animation *animation = &sheet->animations[index];
    assert_int_equal(animation->frame_count, strlen(steps));
    assert_int_equal(animation->repeat, repeat);
    for (size_t i = 0; steps[i]; i++) assert_int_equal(animation->frames[i], steps[i] - '0');
}

static void tags_and_lists_become_animations(void **state) {
    const vni_sheet *sheet = &load(*state, SAMPLES "atlas/aseprite.json")->sheet;
    assert_steps(sheet, "walk", "012", 3);
    assert_steps(sheet, "walk#2", "21", 0);
    assert_steps(sheet, "sway", "0121", 0);
    assert_steps(sheet, "nod", "21012", 1);
    assert_true(sheet->frames[1].seconds == 0.25f);
    sheet = &load(*state, SAMPLES "atlas/packer.json")->sheet;
    assert_steps(sheet, "blink", "10", 0);
    assert_steps(sheet, "still", "1", 0);
}

static void a_plain_image_is_one_frame_that_can_be_cut(void **state) {
    fixture *fx = *state;
    assert_int_equal(import_as(fx, VNI_ASSET_SHEET, SAMPLES "atlas/ramp.png"), VN_OK);
    vni_frame cell;
    assert_true(vni_frame_cell(fx->asset.sheet.frames, 4, 2, 5, &cell));
    assert_true(cell.x == 2 && cell.y == 4 && cell.width == 2 && cell.full_height == 4);
    assert_false(vni_frame_cell(fx->asset.sheet.frames, 4, 2, 8, &cell));
    assert_false(vni_frame_cell(fx->asset.sheet.frames, 0, 0, 0, &cell));
}

static void a_missing_image_falls_back_to_the_atlas_name_or_a_placeholder(void **state) {
    fixture *fx = *state;
    const char *text = "<TextureAtlas imagePath='gone.png'>"
                       "<SubTexture x='1' y='1' width='2' height='3'/></TextureAtlas>";
    assert_int_equal(load_text(fx, SAMPLES "atlas/ramp.xml", text)->sheet.images->width, 8);
    assert_string_equal(fx->messages, "");
    const vni_image *image = load_text(fx, HERE, text)->sheet.images;
    assert_true(image->width == 3 && image->height == 4);
    assert_memory_equal(image->pixels, "\xff\x00\xff\xff", 4);
    assert_contains(fx->messages, "warning: the image \"gone.png\" is missing");
    assert_contains(fx->opened, "atlas/gone.png\n");
}

static void bad_atlases_are_refused_with_location_and_cause(void **state) {
    const char *cases[][2] = {
        {STARLING("name='a' x='6' y='0' width='4' height='4'"),
         "made:2:1: the frame \"a\" reaches"},
        {STARLING("x='1,5' y='0' width='4' height='4'"), "without a comma"},
        {STARLING("x='-1' y='0' width='4' height='4'"), "\"x\" is -1"},
        {STARLING("x='0' y='0' width='4'"), "\"height\" is missing"},
        {"<TextureAtlas/>", "no frames"},
        {"<TextureAtlas><SubTex", "cut short"},
        {"<!DOCTYPE a [<!ENTITY b 'c'>]><TextureAtlas/>", "DOCTYPE"},
        {"{\"frames\": {\n  \"a\": {}}}", "made:2:8: the frame \"a\" has no"},
        {"{\"frames\": [", "cut short"},
        {"{\"frames\": [{\"frame\": {\"x\":0, \"y\":0, \"w\":1, \"h\":1}}],"
         " \"meta\": {\"frameTags\": [{\"from\": 0, \"to\": 1}]}}",
         "\"to\" is 1"},
    };
    for (size_t i = 0; i < VNI_COUNT_OF(cases); i++)
        assert_refused(*state, HERE, cases[i][0], cases[i][1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(xml_and_json_agree_on_a_rotated_trimmed_frame),
        CASE(tags_and_lists_become_animations),
        CASE(a_plain_image_is_one_frame_that_can_be_cut),
        CASE(a_missing_image_falls_back_to_the_atlas_name_or_a_placeholder),
        CASE(bad_atlases_are_refused_with_location_and_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
