#include "content/scene/scenes.h"

#include "content/assets/asset.h"
#include "content/keys/look_keys.h"

#include <locale.h>
#include <uchar.h>

#define CLEAN "entities:\n  - name: h\u00e9ro\U0001F680\n    radius: 0.5\n    position: [1000, 2]\n"

static void assert_reads_as_clean(const char *bytes, size_t size) {
    assert_true(digest_of(load_bytes(bytes, size)) == digest_of(load(CLEAN)));
}

static void text_as_people_save_it(void **state) {
    (void)state;
    const char *const forms[] = {
        "\xef\xbb\xbf" CLEAN,
        "---\n" CLEAN "...\n",
        CLEAN "---\n",
        CLEAN "\x1a",
        "entities:\r\n- name: 'héro🚀'\r\n  radius: .5\r\n  position: [1e3, +2.]\r\n\r\n",
        "entities:\r- name: héro🚀\r  radius:\t5E-1\r  position: [1000, 2,]",
        "\t{\"entities\"\n\t:[{\"name\":\"h\\u00e9ro\\ud83d\\ude80\",\r\n"
        "\t\t\"radius\":0.5,\"position\":[1e3,2],\"mass\":null}]}",
    };
    for (size_t i = 0; i < VNI_COUNT_OF(forms); i++)
        assert_reads_as_clean(forms[i], strlen(forms[i]));
}

static void utf16_in_both_orders_with_and_without_a_mark(void **state) {
    (void)state;
    char16_t units[] = u"\ufeff" CLEAN;
    size_t size = sizeof units - 2;
    for (int order = 0; order < 2; order++) {
        assert_reads_as_clean((const char *)units, size);
        assert_reads_as_clean((const char *)(units + 1), size - 2);
        assert_bytes_refused((const char *)units, size - 1, "UTF-16 text is cut short");
        for (size_t i = 0; i < size / 2; i++) units[i] = (char16_t)(units[i] << 8 | units[i] >> 8);
    }
}

static void a_locale_with_decimal_commas_changes_nothing(void **state) {
    (void)state;
    uint64_t clean = digest_of(load(CLEAN));
    if (!setlocale(LC_ALL, "de_DE.UTF-8") && !setlocale(LC_ALL, "fr_FR.UTF-8")) {
        print_message("no German or French locale is installed\n");
        skip();
    }
    uint64_t local = digest_of(load(CLEAN));
    setlocale(LC_ALL, "C");
    assert_true(local == clean);
}

static vn_content *load_in_sample(const char *text, vn_content_desc desc) {
    return vn_import_scene_bytes(&(vn_bytes){text, strlen(text), SAMPLE "new.yaml"}, &desc);
}

static void paths_start_from_the_file_that_names_them(void **state) {
    (void)state;
    messages kept;
    vn_content_desc desc = game_desc(&kept);
    vn_content *content = vn_import_scene(SAMPLE "game.yaml", &desc);
    assert_non_null(content);
    assert_int_equal(content->asset_count, 1);
    assert_int_equal(VALUE(content, "ship", vni_model_style)->file, vn_name_of("shared/rock.obj"));
    assert_int_equal(VALUE(content, "rock", vni_model_style)->file, content->assets[0].name);
    assert_int_equal(content->file_count, 3);
    assert_string_equal(content->files[1], SAMPLE "shared/ships.yaml");
    vn_content_free(content);
}

static void an_automatic_radius_follows_the_model(void **state) {
    (void)state;
    messages kept;
    vn_content *content = load_in_sample("prefabs:\n"
                                         "  a: {radius: auto, model: .\\Shared\\ROCK.obj}\n"
                                         "  b: {prefab: a, model: {size: 3}, scale: 5}\n"
                                         "  c: {prefab: a, radius: 1}",
                                         game_desc(&kept));
    assert_string_equal(kept.text, "");
    assert_true(PROPERTY(content, "a", "radius", float) == 4);
    assert_true(PROPERTY(content, "b", "radius", float) == 10);
    assert_true(PROPERTY(content, "c", "radius", float) == 1);
    vn_content_free(content);
}

static void a_sprites_frames_are_in_its_sheet(void **state) {
    (void)state;
#define DOTS "prefabs: {a: {sprite: {sheet: shared/dots.json, animation: blink, burn: 0-1}}}\n"
    messages kept;
    vn_content *content =
        load_in_sample(DOTS "entities: [{prefab: a, sprite: {frame: blink_2}}]", game_desc(&kept));
    assert_string_equal(kept.text, "");
    assert_string_equal(content->files[content->file_count - 1], SAMPLE "shared/dots.png");
    vn_content_free(content);
    assert_null(
        load_in_sample(DOTS "entities: [{prefab: a, sprite: {frame: blnik_2}}]", game_desc(&kept)));
    assert_says(&kept, ":2:40: unknown frame or animation 'blnik_2'; did you mean 'blink_2'?");
}

static void a_file_is_included_once_and_can_be_overridden(void **state) {
    (void)state;
    messages kept;
    vn_content *content = load_in_sample("include: [shared\\ships.yaml, game.yaml]\n"
                                         "world: {seed: 9}\n"
                                         "controls: {thrust: space}",
                                         game_desc(&kept));
    assert_string_equal(kept.text, "");
    assert_true(content->rate == 100 && content->seed == 9);
    assert_int_equal(content->binding_count, 2);
    assert_string_equal(content->bindings[1].control, "space");
    vn_content_free(content);
}

static void errors_in_includes(void **state) {
    (void)state;
    messages kept;
    assert_null(load_in_sample("include: ./new.yaml", game_desc(&kept)));
    assert_says(&kept, "new.yaml:1:10: './new.yaml' includes itself");
    assert_null(load_in_sample("include: game.yaml\nprefabs: {ship: {}}", game_desc(&kept)));
    assert_says(&kept, "new.yaml:2:11: the prefab 'ship' is repeated");
    assert_says(&kept, "ships.yaml:3");
    assert_refused("include: lost.yaml\nentities: [{prefab: a}]", "1:10: lost.yaml: cannot read");
}

static void watch(void *user, const char *path) { keep_message(user, &(vn_message){.text = path}); }

static void a_failed_import_tells_which_files_to_watch(void **state) {
    (void)state;
    messages kept, watched = {0};
    vn_content_desc desc = game_desc(&kept);
    desc.watcher = (vn_file_watcher){watch, &watched};
    assert_null(load_in_sample("include: game.yaml\nentities: [{model: lost.obj}]", desc));
    assert_says(&watched, SAMPLE "shared/ships.yaml\n");
    assert_says(&watched, SAMPLE "shared/rock.obj\n");
    assert_says(&watched, SAMPLE "lost.obj\n");
    assert_null(vn_import_scene(SAMPLE "lost.yaml", &desc));
    assert_says(&watched, SAMPLE "lost.yaml\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_as_people_save_it),
        cmocka_unit_test(utf16_in_both_orders_with_and_without_a_mark),
        cmocka_unit_test(a_locale_with_decimal_commas_changes_nothing),
        cmocka_unit_test(paths_start_from_the_file_that_names_them),
        cmocka_unit_test(an_automatic_radius_follows_the_model),
        cmocka_unit_test(a_sprites_frames_are_in_its_sheet),
        cmocka_unit_test(a_file_is_included_once_and_can_be_overridden),
        cmocka_unit_test(errors_in_includes),
        cmocka_unit_test(a_failed_import_tells_which_files_to_watch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
