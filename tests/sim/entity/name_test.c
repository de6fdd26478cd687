// Names that code gives, and prefabs that it knows as a vn_name.
#include "sim/fixture.h"

static void a_spawned_entity_can_take_a_name(void **state) {
    (void)state;
    fixture s = open_fixture("prefabs: {ship: {radius: 1}}");
    vn_entity first = vn_spawn(s.world, "ship", NULL);
    vn_entity second = vn_spawn(s.world, "ship", NULL);
    uint64_t unnamed = vn_hash(s.world);
    assert_int_equal(vn_set_name(s.world, second, "hero"), VN_OK);
    assert_int_equal(vn_find(s.world, "hero"), second);
    assert_int_not_equal(vn_hash(s.world), unnamed);

    assert_int_equal(vn_set_name(s.world, second, NULL), VN_OK);
    assert_int_equal(vn_find(s.world, "hero"), VN_NONE);
    assert_int_equal(vn_hash(s.world), unnamed);

    vn_destroy(s.world, first);
    assert_int_equal(vn_set_name(s.world, first, "hero"), VN_ERROR_DEAD);
    close_fixture(s);
}

static const char *const fleet =
    "prefabs:\n"
    "  gun: {radius: 1}\n"
    "  laser: {radius: {random: [2, 3]}}\n"
    "  ship: {speed: 4, parts: {nose: {prefab: gun, position: [0, 1]}}}\n";

TEST(a_name_does_what_its_text_does) {
    vn_world *texts = open_world(fleet), *names = open_world(fleet);
    vn_spawn_desc desc = {{3, 4}, .heading = 90};
    vn_entity ship = vn_spawn(texts, "ship", &desc);
    assert_int_equal(vn_spawn_by_name(names, vn_name_of("ship"), &desc), ship);
    assert_int_equal(vn_hash(names), vn_hash(texts));

    vn_entity nose = vn_part(texts, ship, "nose");
    vn_entity laser = vn_swap(texts, nose, "laser");
    assert_int_equal(vn_swap_by_name(names, nose, vn_name_of("laser")), laser);
    assert_int_equal(vn_prefab(names, laser), vn_name_of("laser"));
    uint64_t own_look = vn_hash(texts);
    assert_int_equal(vn_hash(names), own_look);

    assert_int_equal(vn_set_look(texts, ship, "laser"), VN_OK);
    assert_int_equal(vn_set_look_by_name(names, ship, vn_prefab(names, laser)), VN_OK);
    assert_int_equal(vn_hash(names), vn_hash(texts));
    assert_int_not_equal(vn_hash(names), own_look);
    assert_int_equal(vn_set_look_by_name(names, ship, 0), VN_OK);
    assert_int_equal(vn_hash(names), own_look);
    close_world(texts);
    close_world(names);
}

TEST(a_query_takes_a_prefabs_name) {
    vn_world *world = open_world(fleet);
    vn_spawn(world, "ship", NULL);
    vn_spawn(world, "gun", NULL);
    vn_name gun = vn_name_of("gun");
    int visits = 0;
    VN_EACH(world, entity, .prefab_name = gun) visits += vn_prefab(world, entity) == gun ? 1 : 100;
    assert_int_equal(visits, 2);
    assert_int_equal(vn_count(world, &(vn_query){.prefab = "gun", .prefab_name = gun}), 2);
    assert_int_equal(vn_count(world, &(vn_query){.prefab = "ship", .prefab_name = gun}), 0);
    assert_int_equal(vn_count(world, &(vn_query){.prefab_name = vn_name_of("moon")}), 0);
    assert_int_equal(vn_count(world, &(vn_query){.prefab_name = 0}), 3);
    close_world(world);
}

static void keep_last(void *text, const vn_message *message) {
    snprintf(text, 100, "%s", message->text);
}

TEST(a_name_of_no_prefab_is_refused) {
    char said[100], wanted[100];
    vn_world *world = open_world_with(fleet, (vn_world_desc){.log = {keep_last, said}});
    vn_entity nose = vn_part(world, vn_spawn(world, "ship", NULL), "nose");
    uint64_t hash = vn_hash(world);

    assert_int_equal(vn_spawn_by_name(world, 0, NULL), VN_NONE);
    assert_string_equal(said, "cannot spawn \"\": there is no such prefab");
    assert_int_equal(vn_swap_by_name(world, nose, vn_name_of("nose")), VN_NONE);
    assert_string_equal(said, "cannot swap in \"nose\": there is no such prefab");
    assert_int_equal(vn_spawn(world, "moon", NULL), VN_NONE);
    assert_string_equal(said, "cannot spawn \"moon\": there is no such prefab");

    vn_name moon = vn_name_of("moon");
    assert_int_equal(vn_spawn_by_name(world, moon, NULL), VN_NONE);
    snprintf(wanted, sizeof wanted, "cannot spawn %u: there is no such prefab", (unsigned)moon);
    assert_string_equal(said, wanted);
    assert_int_equal(vn_set_look_by_name(world, nose, moon), VN_ERROR_ARGUMENT);
    assert_int_equal(vn_hash(world), hash);
    close_world(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_spawned_entity_can_take_a_name),
        cmocka_unit_test(a_name_does_what_its_text_does),
        cmocka_unit_test(a_query_takes_a_prefabs_name),
        cmocka_unit_test(a_name_of_no_prefab_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
