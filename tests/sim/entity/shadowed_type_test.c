// In a world, a game's component and the built-in of its name stay apart, even if they are alike.
#include "support/worlds.h"

typedef vn_homing Homing;
VN_COMPONENT(Homing, "homing", VN_F32(turn), VN_F32(range), VN_DURATION(delay), VN_ENTITY(target));

typedef struct Radius {
    float radius;
} Radius;
VN_COMPONENT(Radius, "radius", VN_F32(radius));

#define TYPES                                                                                      \
    {                                                                                              \
        .components = { VN_TYPE(Homing), VN_TYPE(Radius) }                                         \
    }

// "own" has the game's two from the scene, "engine" the built-in two, and "both" all four.
#define SCENE(turn)                                                                                \
    "entities:\n"                                                                                  \
    "- {name: own, homing: {turn: " #turn "}, radius: {random: [2, 2]}}\n"                         \
    "- {name: engine}\n"                                                                           \
    "- {name: both, homing: {turn: " #turn "}, radius: 2}\n"

typedef struct trio {
    vn_world *world;
    vn_entity own, engine, both;
} trio;

static trio open_trio(void) {
    vn_world *world = open_world_with(SCENE(10), (vn_world_desc){.types = TYPES});
    trio t = {world, vn_find(world, "own"), vn_find(world, "engine"), vn_find(world, "both")};
    for (int i = 0; i < 2; i++) {
        vn_add(world, i ? t.both : t.engine, vn_homing)->turn = 20;
        vn_set_radius(world, i ? t.both : t.engine, 3);
    }
    return t;
}

static void assert_values(const trio *t, float own_turn) {
    assert_near(vn_get(t->world, t->own, Homing)->turn, own_turn);
    assert_near(vn_get(t->world, t->own, Radius)->radius, 2);
    assert_null(vn_get(t->world, t->own, vn_homing));
    assert_near(vn_radius(t->world, t->own), VN_UNSET);
    assert_null(vn_get(t->world, t->engine, Homing));
    assert_null(vn_get(t->world, t->engine, Radius));
    assert_near(vn_get(t->world, t->both, Homing)->turn, own_turn);
    assert_near(vn_get(t->world, t->both, vn_homing)->turn, 20);
    assert_near(vn_get(t->world, t->both, Radius)->radius, 2);
    assert_near(vn_radius(t->world, t->both), 3);
}

TEST(each_is_read_added_and_removed_by_itself) {
    trio t = open_trio();
    assert_values(&t, 10);
    // As another source file would have it.
    vn_type copy = *VN_TYPE(Homing);
    assert_ptr_equal(vn_get_component(t.world, t.both, &copy), vn_get(t.world, t.both, Homing));
    assert_int_equal(vn_remove_component(t.world, t.both, &copy), VN_OK);
    assert_null(vn_get(t.world, t.both, Homing));
    assert_non_null(vn_get(t.world, t.both, vn_homing));
    close_world(t.world);
}

TEST(queries_tell_them_apart) {
    trio t = open_trio();
    const vn_type *pairs[][2] = {{VN_TYPE(Homing), VN_TYPE(vn_homing)},
                                 {VN_TYPE(Radius), vn_builtin("radius")}};
    for (int i = 0; i < COUNT_OF(pairs); i++) {
        const vn_type *own = pairs[i][0], *engine = pairs[i][1];
        assert_int_equal(vn_first(t.world, &(vn_query){{own}, {engine}}), t.own);
        assert_int_equal(vn_first(t.world, &(vn_query){{engine}, {own}}), t.engine);
        assert_int_equal(vn_first(t.world, &(vn_query){{own, engine}}), t.both);
    }
    close_world(t.world);
}

TEST(a_reload_changes_only_the_games) {
    trio t = open_trio();
    const char *text = SCENE(15);
    vn_content *edited = vn_import_scene_bytes(&(vn_bytes){text, strlen(text), "test.yaml"},
                                               &(vn_content_desc){TYPES});
    assert_int_equal(vn_reload(t.world, edited), VN_OK);
    assert_values(&t, 15);
    close_world(t.world);
    vn_content_free(edited);
}

TEST(the_hash_changes_when_they_trade_values) {
    trio t = open_trio();
    uint64_t first = vn_hash(t.world);
    vn_get(t.world, t.both, Homing)->turn = 20;
    vn_get(t.world, t.both, vn_homing)->turn = 10;
    uint64_t second = vn_hash(t.world);
    assert_int_not_equal(second, first);
    vn_get(t.world, t.both, Radius)->radius = 3;
    vn_set_radius(t.world, t.both, 2);
    assert_int_not_equal(vn_hash(t.world), second);
    close_world(t.world);
}

// The number is that of version 1.0.0, with the types given these names once the world was made.
TEST(a_games_component_hashes_as_if_nothing_had_its_name) {
    vn_world *world = vn_world_create(&(vn_world_desc){.types = TYPES});
    vn_entity entity = vn_spawn(world, NULL, NULL);
    vn_add(world, entity, Homing)->turn = 10;
    vn_add(world, entity, Radius)->radius = 2;
    assert_int_equal(vn_hash(world), 0x2251a0e79ec1c243u);
    vn_world_free(world);
}

TEST(a_save_carries_both_and_a_diff_names_each) {
    trio t = open_trio(), loaded = open_trio();
    vn_get(t.world, t.own, Homing)->turn = vn_get(t.world, t.both, Homing)->turn = 15;
    vn_bytes save = {0};
    assert_int_equal(vn_save(t.world, &save), VN_OK);

    const char *const wanted[] = {"homing", "vn_homing", "radius", "vn_radius"};
    for (int i = 0; i < COUNT_OF(wanted); i++) {
        assert_int_equal(vn_load(loaded.world, &save), VN_OK);
        assert_values(&loaded, 15);
        assert_int_equal(vn_hash(loaded.world), vn_hash(t.world));
        if (i == 0) vn_get(loaded.world, t.both, Homing)->turn = 1;
        if (i == 1) vn_get(loaded.world, t.both, vn_homing)->turn = 1;
        if (i == 2) vn_get(loaded.world, t.both, Radius)->radius = 1;
        if (i == 3) vn_set_radius(loaded.world, t.both, 1);
        vn_bytes changed = {0};
        vn_difference difference;
        assert_int_equal(vn_save(loaded.world, &changed), VN_OK);
        assert_int_equal(vn_diff(&save, &changed, &difference, NULL), VN_OK);
        assert_string_equal(difference.component, wanted[i]);
        vn_bytes_free(&changed);
    }
    vn_bytes_free(&save);
    close_world(t.world);
    close_world(loaded.world);
}

static vn_entity_set *watch_both(vn_world *world) {
    return vn_entity_set_create(
        world, &(vn_entity_set_desc){"pair", .with = {VN_TYPE(Homing), VN_TYPE(vn_homing)}});
}

TEST(a_set_watches_both_and_filters_on_either) {
    trio t = open_trio(), loaded = open_trio();
    vn_entity_set *set = watch_both(t.world), *copy = watch_both(loaded.world);
    for (int i = 0; i < 2; i++) {
        const vn_type *type = i ? VN_TYPE(vn_homing) : VN_TYPE(Homing);
        vn_field_filter filter = {type, "turn", VN_EQUAL, i ? 20 : 10};
        assert_int_equal(vn_entity_set_filter(set, &filter), VN_OK);
        assert_int_equal(vn_entity_set_apply(set).members.count, 1);

        vn_bytes save = {0};
        assert_int_equal(vn_save(t.world, &save), VN_OK);
        assert_int_equal(vn_load(loaded.world, &save), VN_OK);
        vn_bytes_free(&save);
        assert_near(vn_entity_set_get(copy, t.both, Homing)->turn, 10);
        assert_near(vn_entity_set_get(copy, t.both, vn_homing)->turn, 20);
        vn_changes changes = vn_entity_set_apply(copy);
        assert_int_equal(changes.members.count, 1);
        assert_int_equal(changes.changed.count, 0);
    }
    close_world(t.world);
    close_world(loaded.world);
}

TEST(a_sets_filter_cannot_take_the_other_type_of_that_name) {
    int messages = 0;
    vn_world *world =
        vn_world_create(&(vn_world_desc){.types = TYPES, .log = {count_message, &messages}});
    vn_entity_set *set =
        vn_entity_set_create(world, &(vn_entity_set_desc){.with = {VN_TYPE(Homing)}});
    assert_int_equal(vn_entity_set_filter(set, &(vn_field_filter){VN_TYPE(vn_homing), "turn"}),
                     VN_ERROR_ARGUMENT);
    assert_int_equal(messages, 1);
    vn_world_free(world);
}

TEST(a_world_refuses_what_cannot_be_a_games_component) {
    vn_type name = *VN_TYPE(Radius), prefab = *VN_TYPE(Radius);
    name.name = "name";
    prefab.name = "prefab";
    const vn_type *refused[] = {&name, &prefab, VN_TYPE(Radius), VN_TYPE(vn_weapon),
                                vn_builtin("mass")};
    for (int i = 0; i < COUNT_OF(refused); i++) {
        int messages = 0;
        vn_world_desc desc = {.types = {.components = {VN_TYPE(Radius), refused[i]}},
                              .log = {count_message, &messages}};
        assert_null(vn_world_create(&desc));
        assert_int_equal(messages, 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_is_read_added_and_removed_by_itself),
        cmocka_unit_test(queries_tell_them_apart),
        cmocka_unit_test(a_reload_changes_only_the_games),
        cmocka_unit_test(the_hash_changes_when_they_trade_values),
        cmocka_unit_test(a_games_component_hashes_as_if_nothing_had_its_name),
        cmocka_unit_test(a_save_carries_both_and_a_diff_names_each),
        cmocka_unit_test(a_set_watches_both_and_filters_on_either),
        cmocka_unit_test(a_sets_filter_cannot_take_the_other_type_of_that_name),
        cmocka_unit_test(a_world_refuses_what_cannot_be_a_games_component),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
