// Colliders as state: setting, sharing, saving and reloading them.
#include "sim/fixture.h"

#include "sim/colliders/collider.h"

#define TRIANGLE "{polygon: [[0, 0], [2, 0], [0, 2]]}"
#define SCENE(collider)                                                                            \
    "prefabs: {p: {collider: " collider "}}\nentities: [{name: a, prefab: p}, {name: b}]"

static const vn_collider none, triangle = {.corner_count = 3, .polygon = {{0, 0}, {2, 0}, {0, 2}}};
static const vn_collider dart = {.corner_count = 4, .polygon = {{0, 2}, {-1, -1}, {0, 0}, {1, -1}}};

static void assert_collider(const vn_world *world, const char *name, vn_collider wanted) {
    vn_collider got = vn_collider_of(world, vn_find(world, name));
    assert_memory_equal(&got, &wanted, sizeof got);
}

static void set(vn_world *world, const char *name, const vn_collider *collider) {
    assert_int_equal(vn_set_collider(world, vn_find(world, name), collider), VN_OK);
}

static uint32_t stored_corners(const vn_world *world) { return world->colliders->corners->count; }

static vn_bytes save_of(vn_world *world) {
    vn_bytes save;
    assert_int_equal(vn_save(world, &save), VN_OK);
    return save;
}

TEST(a_wrong_collider_is_refused_and_changes_nothing) {
    static const vn_collider wrong[] = {
        {.capsule = -1},
        {.capsule = NAN},
        {.box = {1, 0}},
        {.box = {1, INFINITY}},
        {.capsule = 1, .box = {1, 1}},
        {.capsule = 1, .corner_count = 3, .polygon = {{0, 0}, {1, 0}, {0, 1}}},
        {.corner_count = -1},
        {.corner_count = VN_MAX_CORNERS + 1},
        {.corner_count = 2, .polygon = {{0, 0}, {1, 0}}},
        {.corner_count = 3, .polygon = {{0, 0}, {1, 1}, {2, 2}}},
        {.corner_count = 3, .polygon = {{0, 0}, {1, 0}, {0, NAN}}},
        {.corner_count = 4, .polygon = {{0, 0}, {2, 2}, {2, 0}, {0, 2}}},
    };
    int messages = 0;
    vn_world *world =
        open_world_with(SCENE(TRIANGLE), (vn_world_desc){.log = {count_message, &messages}});
    uint64_t hash = vn_hash(world);
    vn_entity a = vn_find(world, "a");
    for (int i = 0; i < COUNT_OF(wrong); i++) {
        assert_int_equal(vn_set_collider(world, a, &wrong[i]), VN_ERROR_ARGUMENT);
        assert_int_equal(messages, i + 1);
        assert_true(vn_hash(world) == hash);
    }
    vn_destroy(world, a);
    assert_int_equal(vn_set_collider(world, a, &dart), VN_ERROR_DEAD);
    assert_collider(world, "nobody", none);
    close_world(world);
}

TEST(a_polygon_comes_back_tidy) {
    vn_world *world = open_world(SCENE("null"));
    set(world, "a",
        &(vn_collider){.corner_count = 5, .polygon = {{0, 0, 7}, {0, 2}, {0, 2}, {2, 0}, {0, 0}}});
    assert_collider(world, "a", triangle);
    set(world, "a", NULL);
    assert_collider(world, "a", none);
    close_world(world);
}

TEST(a_polygon_is_stored_once_and_for_as_long_as_it_is_used) {
    vn_world *world = open_world(SCENE(TRIANGLE));
    set(world, "b", &triangle);
    assert_int_equal(stored_corners(world), 3);
    set(world, "a", &dart);
    run(world, 2);
    assert_int_equal(stored_corners(world), 7);
    vn_destroy(world, vn_find(world, "b"));
    run(world, 2);
    assert_int_equal(stored_corners(world), 4);
    assert_collider(world, "a", dart);
    set(world, "a", &(vn_collider){.capsule = 1});
    run(world, 1);
    assert_int_equal(stored_corners(world), 0);
    assert_int_equal(vn_collider_of(world, vn_spawn(world, "p", NULL)).corner_count, 3);
    close_world(world);
}

TEST(a_save_keeps_its_colliders_whatever_becomes_of_the_scene) {
    static const char *const scenes[] = {SCENE(TRIANGLE), SCENE("{box: 3}"), SCENE("{capsule: 3}"),
                                         SCENE("[[0, 0], [5, 0], [0, 5]]"), SCENE("null")};
    vn_world *first = open_world(SCENE(TRIANGLE));
    set(first, "b", &(vn_collider){.box = {1, 2}});
    vn_bytes save = save_of(first);
    for (int i = 0; i < COUNT_OF(scenes); i++) {
        vn_world *world = open_world(scenes[i]);
        assert_int_equal(vn_load(world, &save), VN_OK);
        assert_collider(world, "a", triangle);
        assert_collider(world, "b", (vn_collider){.box = {1, 2}});
        assert_true(vn_hash(world) == vn_hash(first));
        close_world(world);
    }
    vn_bytes_free(&save);
    close_world(first);
}

TEST(a_collider_that_was_removed_stays_so_after_a_load) {
    vn_world *world = open_world(SCENE(TRIANGLE));
    set(world, "a", NULL);
    run(world, 1);
    vn_bytes save = save_of(world);
    assert_int_equal(vn_load(world, &save), VN_OK);
    assert_collider(world, "a", none);
    vn_bytes_free(&save);
    close_world(world);
}

TEST(a_diff_names_the_side_of_a_box) {
    vn_world *world = open_world(SCENE("{box: [1, 2]}"));
    vn_bytes before = save_of(world);
    set(world, "a", &(vn_collider){.box = {1, 3}});
    vn_bytes after = save_of(world);
    vn_difference difference;
    assert_int_equal(vn_diff(&before, &after, &difference, NULL), VN_OK);
    assert_string_equal(difference.component, "collider");
    assert_string_equal(difference.field, "box[1]");
    assert_string_equal(difference.values[1], "3");
    vn_bytes_free(&before);
    vn_bytes_free(&after);
    close_world(world);
}

static void reload(fixture *f, const char *text) {
    vn_content *content = read_scene(text);
    assert_int_equal(vn_reload(f->world, content), VN_OK);
    vn_content_free(f->content);
    f->content = content;
}

TEST(a_reload_replaces_the_figure_of_living_entities) {
    fixture f = open_fixture(SCENE("null"));
    reload(&f, SCENE(TRIANGLE));
    assert_collider(f.world, "a", triangle);
    reload(&f, SCENE("[[0, 2], [-1, -1], [0, 0], [1, -1]]"));
    assert_collider(f.world, "a", dart);
    reload(&f, SCENE("{box: [1, 2]}"));
    assert_collider(f.world, "a", (vn_collider){.box = {1, 2}});
    set(f.world, "a", &dart);
    reload(&f, SCENE("{box: [1, 2]}"));
    assert_collider(f.world, "a", dart);
    reload(&f, SCENE("{box: [1, 3]}"));
    assert_collider(f.world, "a", (vn_collider){.box = {1, 3}});
    reload(&f, SCENE("{capsule: {random: [4, 4]}}"));
    assert_collider(f.world, "a", (vn_collider){.capsule = 4});
    reload(&f, SCENE("null"));
    assert_collider(f.world, "a", none);
    close_fixture(f);
}

TEST(queries_and_sets_see_colliders) {
    const vn_type *type = vn_builtin("collider");
    vn_world *world = open_world(SCENE(TRIANGLE));
    vn_entity_set *all = vn_entity_set_create(world, &(vn_entity_set_desc){"all", .with = {type}});
    vn_entity_set *lengthy = vn_entity_set_create(
        world,
        &(vn_entity_set_desc){.with = {type}, .filter = {type, "box", VN_GREATER, 5, .item = 1}});
    assert_int_equal(vn_count(world, &(vn_query){.with = {type}}), 1);
    assert_int_equal(vn_entity_set_apply(all).added.count, 1);
    set(world, "a", &dart);
    set(world, "b", &(vn_collider){.box = {1, 6}});
    assert_int_equal(vn_count(world, &(vn_query){.with = {type}}), 2);
    vn_changes changes = vn_entity_set_apply(all);
    assert_true(changes.added.count == 1 && changes.changed.count == 1);
    changes = vn_entity_set_apply(lengthy);
    assert_true(changes.members.count == 1 && changes.members.items[0] == vn_find(world, "b"));
    vn_bytes save = save_of(world);
    assert_int_equal(vn_load(world, &save), VN_OK);
    vn_bytes_free(&save);
    set(world, "a", NULL);
    run(world, 1);
    changes = vn_entity_set_apply(all);
    assert_true(changes.removed.count == 1 && changes.changed.count == 0);
    assert_int_equal(vn_count(world, &(vn_query){.without = {type}}), 1);
    close_world(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wrong_collider_is_refused_and_changes_nothing),
        cmocka_unit_test(a_polygon_comes_back_tidy),
        cmocka_unit_test(a_polygon_is_stored_once_and_for_as_long_as_it_is_used),
        cmocka_unit_test(a_save_keeps_its_colliders_whatever_becomes_of_the_scene),
        cmocka_unit_test(a_collider_that_was_removed_stays_so_after_a_load),
        cmocka_unit_test(a_diff_names_the_side_of_a_box),
        cmocka_unit_test(a_reload_replaces_the_figure_of_living_entities),
        cmocka_unit_test(queries_and_sets_see_colliders),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
