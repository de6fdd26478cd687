#include "scenes.h"

#include <vernier/part.h>

#define SHIPS                                                                                      \
    "prefabs:\n"                                                                                   \
    "  red: {prefab: green, thruster: {force: 250}}\n"                                             \
    "  green: {thruster: {force: 500, action: thrust}, mass: 2}\n"                                 \
    "  plain: {radius: 1}\n"                                                                       \
    "  turret: {parts: {gun: {}, eye: {}}}\n"                                                      \
    "  ship: {parts: {aft: {prefab: green, position: [0, -1]}, top: {prefab: turret}}}\n"

static void maps_merge_and_the_base_stays_as_it_was(void **state) {
    (void)state;
    vn_content *content = load(SHIPS);
    assert_true(VALUE(content, "red", vn_thruster)->force == 250);
    assert_int_equal(VALUE(content, "red", vn_thruster)->action, vn_name_of("thrust"));
    assert_true(VALUE(content, "green", vn_thruster)->force == 500);
    assert_int_equal(prefab_of(content, "red")->prefab, vn_name_of("red"));
    vn_content_free(content);
}

static void a_parts_prefab_is_looked_up_after_the_merge(void **state) {
    (void)state;
    vn_content *content =
        load(SHIPS "entities: [{name: hero, prefab: ship, parts: {aft: {prefab: plain}}}]");
    const vni_prefab *aft = prefab_of(content, "@hero/aft");
    assert_null(vni_prefab_value(aft, VN_TYPE(vn_thruster)));
    assert_vec3(PROPERTY(content, "@hero/aft", "position", vn_vec3), 0, -1, 0);
    assert_int_equal(aft->prefab, vn_name_of("plain"));
    assert_int_equal(aft->part, vn_name_of("aft"));
    vn_content_free(content);
}

static void parts_have_names_only_under_a_named_entity(void **state) {
    (void)state;
    vn_content *content = load(SHIPS "entities: [{name: hero, prefab: ship}, {prefab: ship}]");
    assert_string_equal(vni_content_text(content, prefab_of(content, "@hero/top/gun")->name),
                        "hero/top/gun");
    assert_int_equal(prefab_of(content, "@ship#1/top/gun")->name, 0);
    assert_int_equal(prefab_of(content, "ship/top/gun")->name, 0);
    const vni_prefab *hero = &content->prefabs[content->entities[0]];
    assert_int_equal(hero->part_count, 2);
    assert_ptr_equal(&content->prefabs[hero->parts[1]], prefab_of(content, "@hero/top"));
    vn_content_free(content);
}

static void null_removes_what_is_inherited(void **state) {
    (void)state;
    vn_content *content =
        load(SHIPS "  wreck: {prefab: ship, parts: {aft: null, top: {parts: {gun: ~}}}}\n"
                   "  dud: {prefab: green, mass: null, thruster: {action: null}}\n"
                   "  lump: {prefab: green, thruster: false}\n");
    assert_int_equal(prefab_of(content, "wreck")->part_count, 1);
    assert_int_equal(prefab_of(content, "wreck/top")->part_count, 1);
    assert_non_null(prefab_of(content, "wreck/top/eye"));
    assert_null(vni_prefab_value(prefab_of(content, "dud"), vn_builtin("mass")));
    assert_int_equal(VALUE(content, "dud", vn_thruster)->action, 0);
    assert_null(vni_prefab_value(prefab_of(content, "lump"), VN_TYPE(vn_thruster)));
    vn_content_free(content);
}

static void what_ends_is_no_cycle(void **state) {
    (void)state;
    vn_content *content =
        load("prefabs:\n"
             "  rock: {on_death: {spawn: rock}, weapon: {shot: rock}}\n"
             "  arm: {parts: {hand: {}}}\n"
             "entities: [{name: a, prefab: arm, parts: {hand: {parts: {x: {prefab: arm}}}}}]");
    assert_int_equal(prefab_of(content, "@a/hand/x/hand")->part_count, 0);
    vn_content_free(content);
}

static void ids_outlast_edits(void **state) {
    (void)state;
    vn_content *before = load(SHIPS "entities: [{prefab: red}, {prefab: red, mass: 7}]");
    vn_content *after =
        load(SHIPS "  new: {}\nentities: [{prefab: new}, {prefab: red}, {}, {prefab: red}]");
    assert_int_equal(before->prefabs[before->entities[1]].id,
                     after->prefabs[after->entities[3]].id);
    vn_content_free(before);
    vn_content_free(after);
}

// So many texts have some equal hashes among them.
static void very_many_entries_keep_their_own_ids_and_names(void **state) {
    (void)state;
    enum { COUNT = 150000 };
    char *text = test_malloc(COUNT * 24), *end = text + sprintf(text, "entities:\n");
    for (int i = 0; i < COUNT; i++) end += sprintf(end, "- name: e%d\n", i);
    messages kept;
    vn_content_desc desc = game_desc(&kept);
    vn_content *content = vn_import_scene_bytes(&(vn_bytes){text, strlen(text), "a.yaml"}, &desc);
    assert_non_null(content);
    assert_says(&kept, "happens to have the hash of");
    int moved_ids = 0;
    for (int i = 0; i < COUNT; i++) {
        const vni_prefab *entry = &content->prefabs[content->entities[i]];
        assert_ptr_equal(vni_content_prefab(content, entry->id), entry);
        sprintf(text, "@e%d", i);
        assert_string_equal(vni_content_text(content, entry->name), text + 1);
        moved_ids += entry->id != vn_name_of(text);
    }
    assert_true(moved_ids > 0);
    vn_content_free(content);
    test_free(text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(maps_merge_and_the_base_stays_as_it_was),
        cmocka_unit_test(a_parts_prefab_is_looked_up_after_the_merge),
        cmocka_unit_test(parts_have_names_only_under_a_named_entity),
        cmocka_unit_test(null_removes_what_is_inherited),
        cmocka_unit_test(what_ends_is_no_cycle),
        cmocka_unit_test(ids_outlast_edits),
        cmocka_unit_test(very_many_entries_keep_their_own_ids_and_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
