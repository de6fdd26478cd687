// Sheets as Aseprite's exporter writes them under each of its options.
#include "base/hash.h"
#include "content/assets/clip.h"
#include "fixture.h"
#include "support/json.h"

#define HERE SAMPLES "atlas/made"
#define TAG(name, from, to) "{'name': '" name "', 'from': " #from ", 'to': " #to "}"
#define TAGS(list) "'frameTags': [" list "]"

// `names` are separated by '|'. Each frame is the whole of an image of 8 by 8.
static const vni_sheet *load_sheet(fixture *fx, const char *names, const char *meta) {
    static char text[1 << 15];
    char *end = text + sprintf(text, "{'frames': [");
    for (size_t length; (length = strcspn(names, "|")); names += length + (names[length] != 0)) {
        end += sprintf(end, "{'filename': '%.*s', 'frame': {'x': 0, 'y': 0, 'w': 8, 'h': 8}},",
                       (int)length, names);
    }
    sprintf(end - 1, "], 'meta': {'app': 'https://www.aseprite.org/', 'image': 'ramp.png', %s}}",
            meta);
    return &load_text(fx, HERE, json(text))->sheet;
}

static const vni_animation *animation_of(const vni_sheet *sheet, const char *name) {
    uint32_t index = vni_sheet_animation(sheet, vn_name_of(name));
    if (index == VNI_NO_INDEX) fail_msg("there is no animation \"%s\"", name);
    return &sheet->animations[index];
}

// A digit is a frame of the sheet, and '-' an empty one.
static void assert_steps(const vni_sheet *sheet, const char *name, const char *expected) {
    const vni_animation *animation = animation_of(sheet, name);
    char steps[16] = "";
    for (uint32_t i = 0; i < animation->frame_count; i++) {
        uint32_t frame = animation->frames[i];
        steps[i] = (char)(sheet->frames[frame].width ? '0' + frame : '-');
    }
    assert_string_equal(steps, expected);
}

static void tags_keep_the_timelines_numbers(void **state) {
    fixture *fx = *state;
    const vni_sheet *sheet =
        load_sheet(fx, "a 1.aseprite|a 2.aseprite|a 3.aseprite", TAGS(TAG("walk", 1, 2)));
    assert_steps(sheet, "walk", "01");
    assert_string_equal(fx->messages, "");

    // A tool that sorts keys puts 10 before 2.
    assert_steps(load_sheet(fx, "a 1.ase|a 10.ase|a 9.ase", TAGS(TAG("end", 9, 10))), "end", "21");

    sheet = load_sheet(fx, "a 0.ase|a 2.ase", TAGS(TAG("blink", 0, 3)));
    assert_steps(sheet, "blink", "0-1");
    assert_contains(fx->messages, "the tag \"blink\" is cut short");
    assert_contains(fx->messages, "frame 1 of the tag \"blink\" was left out");
    assert_int_equal(vni_clip_find(sheet, &(vni_sprite){0}, vn_name_of("all"), "").count, 2);
}

static void a_tag_that_was_not_exported_is_named(void **state) {
    fixture *fx = *state;
    const char *exports[] = {"s 2.aseprite|s 3.aseprite", "s #jump 0.aseprite|s #jump 1.aseprite"};
    for (size_t i = 0; i < VNI_COUNT_OF(exports); i++) {
        const vni_sheet *sheet =
            load_sheet(fx, exports[i], TAGS(TAG("idle", 0, 1) "," TAG("jump", 2, 3)));
        assert_int_equal(sheet->animation_count, 1);
        assert_steps(sheet, "jump", "01");
        assert_contains(fx->messages, "the tag \"idle\" is not in the sheet");
    }
    // Every tag is within the count of frames, so a scene may name any.
    assert_steps(load_sheet(fx, "s 1.ase|s 2.ase|s 3.ase", TAGS(TAG("idle", 0, 0))), "idle", "-");
}

static void other_names_are_taken_in_their_order(void **state) {
    fixture *fx = *state;
    const char *exports[] = {"run_7|run_9", "s 1.aseprite|s 2.aseprite", "s 01.ase|s 03.ase",
                             "s1.ase|s2.ase", "s 5.ase|s 5.ase"};
    for (size_t i = 0; i < VNI_COUNT_OF(exports); i++) {
        assert_steps(load_sheet(fx, exports[i], TAGS(TAG("run", 0, 1))), "run", "01");
        assert_string_equal(fx->messages, "");
    }
    assert_steps(load_sheet(fx, "level 2.aseprite", TAGS(TAG("a", 0, 0))), "a", "0");
    assert_steps(
        load_sheet(fx, "s 0.ase|s 2.ase|s 3.ase", "'version': '1.2.9', " TAGS(TAG("a", 1, 2))), "a",
        "12");
    assert_contains(fx->messages, "as in Aseprite 1.2");
}

static void each_sprite_of_a_sheet_has_its_own_tags(void **state) {
    fixture *fx = *state;
    const char *names = "a 0.ase|a 1.ase|b 0.ase|b 1.ase";
    const vni_sheet *sheet =
        load_sheet(fx, names, TAGS(TAG("sit", 0, 0) "," TAG("run", 1, 1) "," TAG("run", 0, 1)));
    assert_steps(sheet, "run", "1");
    assert_steps(sheet, "run#2", "23");
    load_sheet(fx, names, TAGS(TAG("run", 0, 1)));
    assert_contains(fx->messages, "does not tell whose each tag is");
}

enum { LAYERS = 2, TAG_COUNT = 3, LONGEST = 4 };

typedef struct export {
    int layers, starts[TAG_COUNT + 1];
    bool splits_tags;
    int frame_of[LAYERS][TAG_COUNT * LONGEST]; // -1 for one that was empty
    char names[1024], tags[256];
}
export;

static const char *const tag_names[] = {"idle", "Animation 2", "a #b"};
static const char *const layer_names[] = {" (body)", " (Layer (2))"};

// The lowest layer has the first and last frames, as nothing else tells how long a timeline is.
static export random_export(uint64_t seed) {
    export e = {1 + (int)(seed & 1), {0}, seed & 2};
    char *end = e.tags + sprintf(e.tags, "'frameTags': [");
    for (int t = 0; t < TAG_COUNT; t++) {
        e.starts[t + 1] = e.starts[t] + 1 + (int)((seed = vni_hash_word(seed, 1)) % LONGEST);
        end += sprintf(end, "{'name': '%s', 'from': %d, 'to': %d}%c", tag_names[t], e.starts[t],
                       e.starts[t + 1] - 1, t + 1 < TAG_COUNT ? ',' : ']');
    }
    end = e.names;
    for (int layer = 0, count = 0; layer < e.layers; layer++) {
        for (int t = 0, frame = 0; frame < e.starts[TAG_COUNT]; frame++) {
            t += frame == e.starts[t + 1];
            bool is_end = frame == 0 || frame + 1 == e.starts[TAG_COUNT];
            bool is_empty = (seed = vni_hash_word(seed, 1)) % 3 == 0 && !(is_end && layer == 0);
            e.frame_of[layer][frame] = is_empty && frame ? -1 : count++;
            if (is_empty && frame) continue;
            end += sprintf(end, "hero 3%s", e.layers > 1 ? layer_names[layer] : "");
            if (e.splits_tags) end += sprintf(end, " #%s", tag_names[t]);
            if (!e.splits_tags || e.starts[t + 1] - e.starts[t] > 1)
                end += sprintf(end, " %d", frame - (e.splits_tags ? e.starts[t] : 0));
            end += sprintf(end, ".aseprite|");
        }
    }
    return e;
}

static void any_split_with_empty_frames_left_out_plays_as_the_timeline(void **state) {
    for (uint64_t seed = 1; seed <= 200; seed++) {
        export e = random_export(seed);
        const vni_sheet *sheet = load_sheet(*state, e.names, e.tags);
        for (int i = 0; i < e.layers * TAG_COUNT; i++) {
            int layer = i / TAG_COUNT, t = i % TAG_COUNT;
            char name[64];
            sprintf(name, "%s%s", tag_names[t], e.layers > 1 ? layer_names[layer] : "");
            const vni_animation *animation = animation_of(sheet, name);
            assert_int_equal(animation->frame_count, e.starts[t + 1] - e.starts[t]);
            for (int step = 0; step < (int)animation->frame_count; step++) {
                uint32_t frame = animation->frames[step];
                assert_int_equal(sheet->frames[frame].width ? (int)frame : -1,
                                 e.frame_of[layer][e.starts[t] + step]);
            }
        }
    }
}

#define KEY(frame, more)                                                                           \
    "{'frame': " #frame ", 'bounds': {'x': 2, 'y': -1, 'w': 4, 'h': 4}" more "}"
#define PIVOT(x, y) ", 'pivot': {'x': " #x ", 'y': " #y "}"

static void slices_are_frames_and_give_pivots(void **state) {
    fixture *fx = *state;
    // clang-format off
    const vni_sheet *sheet = load_sheet(fx, "a 0.ase|a 1.ase|a 2.ase|a 3.ase",
        "'slices': [{'name': 'box', 'keys': [" KEY(0, ", 'center': {}") "]},"
        "{'name': 'feet', 'keys': [" KEY(1, PIVOT(0, 3)) "," KEY(3, PIVOT(4, 1)) "]}]");
    // clang-format on
    const vni_frame *f = sheet->frames;
    assert_true(f[0].pivot_x == 0.5f && f[1].pivot_x == 0.25f && f[2].pivot_y == 0.25f);
    assert_true(f[3].pivot_x == 0.75f && f[3].pivot_y == 0);
    f += vni_sheet_frame(sheet, vn_name_of("feet"));
    assert_true(f->x == 2 && f->y == 0 && f->width == 4 && f->height == 3 && f->offset_y == 1);
    assert_true(f->full_height == 4 && f->pivot_x == 0 && f->pivot_y == 0.75f);
    assert_contains(fx->messages, "the \"center\" of the slice \"box\" is not supported");

    vni_reader reader = cooked(fx, &fx->asset);
    vni_asset back;
    assert_int_equal(vni_asset_read(&reader, &fx->arena, &back), VN_OK);
    assert_int_equal(vni_clip_find(&back.sheet, &(vni_sprite){0}, vn_name_of("all"), "").count, 4);
}

static void inner_padding_is_not_part_of_a_frame(void **state) {
    const vni_frame *f =
        load_text(*state, HERE,
                  json("{'frames': [{'frame': {'x': 0, 'y': 1, 'w': 7, 'h': 6}, 'spriteSourceSize':"
                       " {'x': 1, 'y': 0, 'w': 3, 'h': 2}, 'sourceSize': {'w': 4, 'h': 4}}],"
                       " 'meta': {'app': 'http://www.aseprite.org/', 'image': 'ramp.png'}}"))
            ->sheet.frames;
    assert_true(f->x == 2 && f->y == 3 && f->width == 3 && f->height == 2 && f->offset_x == 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(tags_keep_the_timelines_numbers),
        CASE(a_tag_that_was_not_exported_is_named),
        CASE(other_names_are_taken_in_their_order),
        CASE(each_sprite_of_a_sheet_has_its_own_tags),
        CASE(any_split_with_empty_frames_left_out_plays_as_the_timeline),
        CASE(slices_are_frames_and_give_pivots),
        CASE(inner_padding_is_not_part_of_a_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
