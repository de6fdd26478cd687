// Real files from other people's tools, which are read in place where they are at hand.
#include "fixture.h"

#include <vernier/import.h>

#define CORPUS SOURCE_DIR "/../shared/corpus/"

// Calls `check` with each file of expected.tsv, and its expected values, such as "frames=3
// animations=2".
static void for_each_file(fixture *fx, void (*check)(fixture *, const char *, const char *)) {
    skip_without(CORPUS "expected.tsv");
    char *rest = bytes_of(fx, CORPUS "expected.tsv", &(size_t){0});
    vni_next_line(&rest);
    assert_true(*rest);
    for (const char *row; (row = vni_next_line(&rest));) {
        char file[4096];
        snprintf(file, sizeof file, "%s%.*s", CORPUS, (int)strcspn(row, "\t"), row);
        check(fx, file, strrchr(row, '\t') + 1);
    }
}

// Some maps have custom properties on layers and tiles, which nothing reads.
static void record_unless_properties(void *user, const vn_message *message) {
    if (!strstr(message->text, "the properties of a ")) record_message(user, message);
}

static void check_info(fixture *fx, const char *file, const char *expected) {
    vn_bytes json;
    assert_int_equal(vn_asset_info(file, &json, &(vn_log){record_unless_properties, fx}), VN_OK);
    const char *info = json.data;
    if (strstr(file, "building1.json")) {
        assert_contains(fx->messages, "the \"scale\" of 0.5 is not undone");
        fx->messages[0] = 0;
    }
    assert_string_equal(fx->messages, "");
    for (const char *fact = expected; *(fact += strspn(fact, " ")); fact += strcspn(fact, " ")) {
        int length = (int)strcspn(fact, "=");
        char key[64];
        snprintf(key, sizeof key, "\"%.*s\": ", length, fact);
        const char *found = strstr(info, key);
        if (!found ||
            strtol(found + strlen(key), NULL, 10) != strtol(fact + length + 1, NULL, 10)) {
            fail_msg("%s: expected %s in %s", file, expected, info);
        }
    }
    vn_bytes_free(&json);
}

static void check_cooking(fixture *fx, const char *file, const char *expected) {
    (void)expected;
    const vni_asset *asset = load(fx, file);
    vni_reader reader = cooked(fx, asset), whole = reader;
    vni_asset back;
    assert_int_equal(vni_asset_read(&reader, &fx->arena, &back), VN_OK);
    assert_same_bytes(whole, cooked(fx, &back));
    if (back.kind == VNI_ASSET_SHEET) {
        const vni_image *image = asset->sheet.images;
        assert_memory_equal(image->pixels, back.sheet.images->pixels,
                            (size_t)image->width * image->height * 4);
    } else if (back.kind == VNI_ASSET_SOUND && strstr(file, ".ogg")) {
        assert_true(back.sound.vorbis_size > 0);
        assert_memory_equal(asset->sound.vorbis, back.sound.vorbis, back.sound.vorbis_size);
    } else if (back.kind == VNI_ASSET_SOUND) {
        assert_memory_equal(asset->sound.samples, back.sound.samples,
                            (size_t)back.sound.frame_count * back.sound.channels * 2);
    }
}

static void check_half(fixture *fx, const char *file, const char *expected) {
    (void)expected;
    if (strstr(file, ".obj")) return; // half of one can be a whole model
    size_t size = 0;
    const char *bytes = bytes_of(fx, file, &size);
    assert_int_equal(import_bytes(fx, file, bytes, size / 2), VN_ERROR_DATA);
    assert_contains(fx->messages, file);
    assert_contains(fx->messages, "cut short");
}

static void each_file_gives_its_expected_info(void **state) { for_each_file(*state, check_info); }
static void each_file_survives_cooking(void **state) { for_each_file(*state, check_cooking); }
static void half_of_each_file_is_refused(void **state) { for_each_file(*state, check_half); }

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(each_file_gives_its_expected_info),
        CASE(each_file_survives_cooking),
        CASE(half_of_each_file_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
