#include "content/assets/clip.h"
#include "fixture.h"
#include "support/json.h"

#define HERE SAMPLES "atlas/made"
#define STARLING(frame)                                                                            \
    "<TextureAtlas imagePath='ramp.png'>\n<SubTexture " frame "/></TextureAtlas>"
#define BOX "'frame': {'x': 0, 'y': 0, 'w': 2, 'h': 2}"
#define RAMP "'image': '" SAMPLES "atlas/ramp.png'"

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

// Where the top left of what a frame stores lies from its pivot.
static void assert_drawn_at(const vni_frame *frame, float x, float y) {
    assert_float_equal((float)frame->offset_x - frame->pivot_x * (float)frame->full_width, x,
                       1e-4f);
    assert_float_equal((float)frame->offset_y - frame->pivot_y * (float)frame->full_height, y,
                       1e-4f);
}

static void starlings_fractions_keep_a_picture_in_its_place(void **state) {
    const vni_frame *frames =
        load_text(*state, HERE,
                  "<TextureAtlas imagePath='ramp.png'>"
                  "<SubTexture x='0' y='0' width='4' height='4' frameX='-0.5' frameY='-1.75' "
                  "frameWidth='5' frameHeight='6.5'/>"
                  "<SubTexture x='1.25' y='3.75' width='7.25' height='2' pivotX='0' pivotY='0'/>"
                  "<SubTexture x='1.25' y='3.75' width='4' height='2' pivotX='0' pivotY='0' "
                  "rotated='true'/></TextureAtlas>")
            ->sheet.frames;
    assert_drawn_at(&frames[0], 0.5f - 2.5f, 1.75f - 3.25f);
    assert_true(frames[1].x == 1 && frames[1].y == 4 && frames[1].width == 7);
    assert_drawn_at(&frames[1], -0.25f, 0.25f);
    assert_drawn_at(&frames[2], 0.25f, 0.25f);
}

#define SUB(name, more) "<SubTexture name='" name "' x='0' y='0' width='4' height='4' " more "/>"

static void starlings_pivots_hold_for_the_rest_of_an_animation(void **state) {
    // clang-format off
    const char *text = "<TextureAtlas imagePath='ramp.png'>"
        SUB("Symbol 10001", "frameWidth='8' frameHeight='8'")
        SUB("Symbol 10000", "pivotX='1' pivotY='4'")
        SUB("Symbol 20000", "pivotX='0' pivotY='0'") SUB("Symbol 20001", "")
        SUB("door", "pivotX='3' pivotY='3'") SUB("door1", "") "</TextureAtlas>";
    // clang-format on
    const vni_sheet *sheet = &load_text(*state, HERE, text)->sheet;
    assert_drawn_at(&sheet->frames[0], -1, -4);
    assert_drawn_at(&sheet->frames[3], 0, 0);
    assert_drawn_at(&sheet->frames[5], -2, -2);
    vni_clip clip = vni_clip_find(sheet, &(vni_sprite){0}, vn_name_of("Symbol 1"), "");
    assert_true(clip.count == 2 && clip.frames[0] == 1 && clip.frames[1] == 0);
    vni_clip_free(&clip);
}

static void a_multipack_is_one_sheet_whichever_file_is_named(void **state) {
    fixture *fx = *state;
    save_text(SCRATCH "pack-0.json",
              json("{'frames': {'a0': {" BOX "}, 'a2': {" BOX "}},"
                   " 'animations': {'own': ['a0', 'a2'], 'whole': ['a2', 'a1']}, 'meta': {" RAMP
                   ", 'related_multi_packs': ['./PACK-1.json', 'pack-0.json']}}"));
    save_text(SCRATCH "pack-1.json",
              json("{'frames': {'a1': {" BOX "}},"
                   " 'animations': {'own': ['a1'], 'whole': ['a2', 'a1']}, 'meta': {" RAMP
                   ", 'related_multi_packs': ['pack-0.json', 'gone.json']}}"));
    const vni_sheet *sheet = &load(fx, SCRATCH "pack-0.json")->sheet;
    assert_true(sheet->image_count == 2 && sheet->frame_count == 3 && sheet->animation_count == 2);
    assert_int_equal(sheet->frames[2].image, 1);
    assert_steps(sheet, "own", "021", 0);
    assert_steps(sheet, "whole", "12", 0);
    assert_contains(fx->messages, "warning: the multipack's file \"gone.json\" is missing");
    assert_contains(fx->opened, "pack-1.json\n");
    assert_steps(&load(fx, SCRATCH "pack-1.json")->sheet, "own", "102", 0);
}

static void pages_are_limited(void **state) {
    static char text[1 << 16];
    char *end = text + sprintf(text, "{'textures': [");
    for (int i = 0; i <= 256; i++)
        end += sprintf(end, "{'image': 'ramp.png', 'frames': [{" BOX "}]}%s", i < 256 ? "," : "]}");
    assert_refused(*state, HERE, json(text), "more pages than the limit of 256");
}

static void a_mesh_keeps_the_pixels_within_it(void **state) {
    const vni_sheet *sheet =
        &load_text(*state, HERE,
                   json("{'frames': {'plain': {" BOX "}, 'cut': {'frame': {'x': 2, 'y': 1, 'w': 6,"
                        " 'h': 4}, 'rotated': true, 'verticesUV': [[2, 1], [6, 1], [2, 5]],"
                        " 'triangles': [[0, 1, 2]]}}, 'meta': {'image': 'ramp.png'}}"))
             ->sheet;
    for (uint32_t i = 0; i < 2; i++) {
        const vni_frame *f = &sheet->frames[i];
        const vni_image *page = &sheet->images[f->image];
        for (uint32_t y = 0; y < (i ? 6 : 2); y++) {
            for (uint32_t x = 0; x < (i ? 4 : 2); x++) {
                const uint8_t inside[] = {(uint8_t)(32 * (x + 2 * i)), (uint8_t)(32 * (y + i)), 0,
                                          255};
                assert_memory_equal(
                    &page->pixels[(size_t)((f->y + y) * page->width + f->x + x) * 4],
                    x + y < 4 ? inside : (uint8_t[4]){0}, 4);
            }
        }
    }
}

static void what_is_not_supported_is_named(void **state) {
    fixture *fx = *state;
    const char *cases[][2] = {
        {"{'frames': {'a': {" BOX "}}, 'meta': {" RAMP ", 'scale': '0.5'}}", "\"scale\" of 0.5"},
        {"{'frames': {'a': {" BOX "}}, 'meta': {" RAMP ", 'size': {'w': 16, 'h': 16}}}",
         "for an image of 16 by 16, but this one is 8 by 8"},
        {"{'frames': {'a': {" BOX ", 'borders': {}}}, 'meta': {" RAMP "}}", "\"borders\""},
        {"{'textures': [{" RAMP ", 'frames': [{" BOX ", 'scale9Borders': {}}]}]}", "nine slices"},
        {"{'textures': [{" RAMP ", 'normalMap': 'n.png', 'frames': [{" BOX "}]}]}", "normal map"},
        {STARLING("x='0' y='0' width='1' height='1' flipX='true'"), "\"flipX\""},
    };
    for (size_t i = 0; i < VNI_COUNT_OF(cases); i++) {
        load_text(fx, HERE, json(cases[i][0]));
        assert_contains(fx->messages, "warning: ");
        assert_contains(fx->messages, cases[i][1]);
    }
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
         " \"meta\": {\"frameTags\": [{\"from\": 2, \"to\": 1}]}}",
         "\"to\" is 1"},
        {"<TextureAtlas><sprite n='a'/></TextureAtlas>", "generic XML"},
        {json("{'frames': {'a': {" BOX ", 'verticesUV': [[0, 0]], 'triangles': [[0, 0, 1]]}}}"),
         "a triangle of the frame \"a\" names no vertex"},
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
        CASE(starlings_fractions_keep_a_picture_in_its_place),
        CASE(starlings_pivots_hold_for_the_rest_of_an_animation),
        CASE(a_multipack_is_one_sheet_whichever_file_is_named),
        CASE(pages_are_limited),
        CASE(a_mesh_keeps_the_pixels_within_it),
        CASE(what_is_not_supported_is_named),
        CASE(bad_atlases_are_refused_with_location_and_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
