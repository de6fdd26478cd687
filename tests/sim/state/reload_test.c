#include "sim/fixture.h"

static void edit(fixture *s, const char *text) {
    vn_content *content = read_scene(text);
    assert_int_equal(vn_reload(s->world, content), VN_OK);
    vn_content_free(s->content);
    s->content = content;
}

#define SHIP(ship, parts)                                                                          \
    "prefabs:\n  weak: {thruster: {force: 60, throttle: 1}}\n"                                     \
    "  strong: {thruster: {force: 600, throttle: 1}}\n"                                            \
    "  ship: {" ship ", parts: {" parts "}}\n"                                                     \
    "entities:\n- {name: hero, prefab: ship, position: {random: [[0, 0], [9, 9]]}}\n"

static void the_same_scene_changes_nothing(void **state) {
    (void)state;
    fixture s = open_fixture(SHIP("defense: {random: [3, 9]}", "aft: {prefab: weak, spin: 40}"));
    run(s.world, 20);
    uint64_t hash = vn_hash(s.world);
    edit(&s, "# a comment\n" SHIP("defense: {random: [3, 9]}", "aft: {prefab: weak, spin: 40}"));
    assert_int_equal(vn_hash(s.world), hash);
    close_fixture(s);
}

static void only_the_edited_fields_change(void **state) {
    (void)state;
    fixture s = open_fixture(SHIP("defense: 5, radius: 1", "aft: {thruster: {force: 60}}"));
    vn_entity hero = vn_find(s.world, "hero");
    vn_get(s.world, vn_find(s.world, "hero/aft"), vn_thruster)->throttle = 0.5f;
    vn_set_defense(s.world, hero, 2);
    run(s.world, 10);
    vn_vec3 position = vn_position(s.world, hero);
    edit(&s, SHIP("defense: 5, radius: {random: [7, 8]}", "aft: {thruster: {force: 600}}"));
    assert_xy(vn_position(s.world, hero), position.x, position.y);
    assert_close(vn_defense(s.world, hero), 2);
    assert_float_equal(vn_radius(s.world, hero), 7.5f, 0.5f);
    run(s.world, 1);
    assert_xy(vn_velocity(s.world, hero), 0, 10);
    assert_true(vn_radius(s.world, vn_spawn(s.world, "ship", NULL)) >= 7);
    close_fixture(s);
}

static void values_are_gained_and_lost(void **state) {
    (void)state;
    fixture s = open_fixture(SHIP("max_speed: 4, solid: {}", "aft: {prefab: weak}"));
    vn_entity hero = vn_find(s.world, "hero");
    edit(&s, SHIP("team: us, homing: {range: 3}", "aft: {prefab: weak}"));
    assert_close(vn_max_speed(s.world, hero), VN_UNSET);
    assert_null(vn_get(s.world, hero, vn_solid));
    assert_close(vn_get(s.world, hero, vn_homing)->turn, 180);
    assert_int_equal(vn_team(s.world, vn_find(s.world, "hero/aft")), vn_name_of("us"));
    close_fixture(s);
}

static void parts_move_come_go_and_change_prefab(void **state) {
    (void)state;
    fixture s = open_fixture(SHIP("mass: 1", "aft: {prefab: weak}, fin: {}, lost: {}, pod: {}"));
    vn_entity hero = vn_find(s.world, "hero");
    vn_entity aft = vn_find(s.world, "hero/aft");
    vn_destroy(s.world, vn_find(s.world, "hero/lost"));
    vn_entity pod = vn_swap(s.world, vn_find(s.world, "hero/pod"), "ship");
    edit(&s, SHIP("mass: 1", "aft: {prefab: strong, position: [0, -2]}, lost: {radius: 1},"
                             "pod: {rotation: 90}, nose: {parts: {tip: {}}}"));
    assert_xy(vn_mount_of(s.world, aft).position, 0, -2);
    assert_close(vn_get(s.world, aft, vn_thruster)->force, 600);
    assert_int_equal(vn_prefab(s.world, aft), vn_name_of("strong"));
    assert_int_equal(count_of(s.world, "weak"), 0);
    assert_close(vn_mount_of(s.world, pod).rotation.z, 90);
    assert_int_equal(vn_part(s.world, hero, "fin"), VN_NONE);
    assert_int_equal(vn_part(s.world, hero, "lost"), VN_NONE);
    assert_int_equal(vn_root(s.world, vn_find(s.world, "hero/nose/tip")), hero);
    close_fixture(s);
}

static void entries_move_come_and_go_but_spawned_roots_stay(void **state) {
    (void)state;
    fixture s = open_fixture(
        "prefabs: {rock: {}, shot: {position: [0, 1], speed: 5}}\n"
        "entities: [{name: a, position: [1, 1]}, {name: b}, {prefab: rock, count: 5}]");
    vn_entity shot = vn_spawn(s.world, "shot", &(vn_spawn_desc){{30, 0}, .heading = 90});
    vn_entity oldest = vn_first(s.world, &(vn_query){.prefab = "rock"});
    edit(&s, "world: {bounds: {min: [-50, -50], max: [50, 50]}}\n"
             "prefabs: {rock: {}, shot: {position: [0, 2], speed: 8}}\n"
             "entities: [{name: c}, {prefab: shot}, {name: a, position: [4, 4]},\n"
             "           {prefab: rock, count: 2}]");
    assert_xy(vn_position(s.world, vn_find(s.world, "a")), 4, 4);
    assert_true(!vn_find(s.world, "b") && vn_find(s.world, "c") && vn_alive(s.world, oldest));
    assert_int_equal(count_of(s.world, "rock"), 2);
    assert_xy(vn_position(s.world, shot), 29, 0);
    assert_xy(vn_velocity(s.world, shot), -8, 0);
    assert_close(vn_world_bounds(s.world).max.x, 50);
    close_fixture(s);
}

static void the_map_follows_and_keeps_what_code_opened(void **state) {
    (void)state;
    fixture s = open_fixture("entities: []");
    edit(&s, "map: yard.tmx");
    vn_set_wall(s.world, (vn_cell){0, 2}, 0);
    edit(&s, "map: {file: yard.tmx, cell: 3}");
    assert_close(vn_wall_grid(s.world).cell_width, 3);
    assert_true(!vn_wall(s.world, (vn_cell){0, 2}) && vn_wall(s.world, (vn_cell){1, 2}));
    edit(&s, "entities: []");
    assert_int_equal(vn_wall_grid(s.world).columns, 0);
    vn_set_walls(s.world, (vn_grid){7, 7}, NULL);
    edit(&s, "map: yard.tmx");
    assert_int_equal(vn_wall_grid(s.world).columns, 7);
    close_fixture(s);
}

static void count_messages(void *user, const vn_message *message) {
    *(int *)user += strstr(message->text, "restart") != NULL;
}

static void another_rate_is_refused(void **state) {
    (void)state;
    int messages = 0;
    fixture s =
        open_fixture_with("world: {rate: 60}", (vn_world_desc){.log = {count_messages, &messages}});
    vn_content *faster = read_scene("world: {rate: 100}");
    assert_int_equal(vn_reload(s.world, faster), VN_ERROR_DATA);
    assert_int_equal(messages, 1);
    vn_content_free(faster);
    close_fixture(s);
}

typedef struct Span {
    int32_t low, high;
} Span;
VN_COMPONENT(Span, "span", VN_I32(low), VN_I32(high));

typedef struct Backwards {
    int32_t high, low;
} Backwards;
VN_COMPONENT(Backwards, "span", VN_I32(low), VN_I32(high));

static const char *const moods[] = {"calm", "wild", NULL};

// Cargo and its variants all have one name and one size.
#define CARGO(Type, first, second, Nested, ...)                                                    \
    typedef struct Type {                                                                          \
        int32_t first, second, mood;                                                               \
        Nested span;                                                                               \
    } Type;                                                                                        \
    VN_COMPONENT(Type, "cargo", VN_STRUCT(Nested, span), __VA_ARGS__)
#define MOOD VN_ENUM(mood, .choices = moods)

static const char *const swapped_moods[] = {"wild", "calm", NULL};
static const char *const more_moods[] = {"calm", "wild", "glum", NULL};

CARGO(Cargo, gold, fuel, Span, VN_I32(gold), VN_I32(fuel), MOOD);
CARGO(Documented, gold, fuel, Span, VN_I32(gold, .max = 99, .doc = "Coins."), VN_I32(fuel), MOOD);
CARGO(Moved, fuel, gold, Span, VN_I32(gold), VN_I32(fuel), MOOD);
CARGO(Reordered, fuel, gold, Span, VN_I32(fuel), VN_I32(gold), MOOD);
CARGO(Renamed, gold, food, Span, VN_I32(gold), VN_I32(food), MOOD);
CARGO(Timed, gold, fuel, Span, VN_I32(gold), VN_DURATION(fuel), MOOD);
CARGO(Shorter, gold, fuel, Span, VN_I32(gold), VN_I32(fuel));
CARGO(Inner, gold, fuel, Backwards, VN_I32(gold), VN_I32(fuel), MOOD);
CARGO(Swapped, gold, fuel, Span, VN_I32(gold), VN_I32(fuel),
      VN_ENUM(mood, .choices = swapped_moods));
CARGO(Wider, gold, fuel, Span, VN_I32(gold), VN_I32(fuel), VN_ENUM(mood, .choices = more_moods));

static vn_content *read_with(const char *text, vn_types types) {
    vn_content *content = vn_import_scene_bytes(&(vn_bytes){text, strlen(text), "a.yaml"},
                                                &(vn_content_desc){.types = types});
    assert_non_null(content);
    return content;
}

static void count_cargo_messages(void *user, const vn_message *message) {
    *(int *)user += strstr(message->text, "other types, from \"cargo\"") != NULL;
}

static void types_with_another_layout_are_refused(void **state) {
    (void)state;
    const vn_type *cargo = VN_TYPE(Cargo);
    const vn_type *others[] = {VN_TYPE(Moved),   VN_TYPE(Reordered), VN_TYPE(Renamed),
                               VN_TYPE(Timed),   VN_TYPE(Shorter),   VN_TYPE(Inner),
                               VN_TYPE(Swapped), VN_TYPE(Wider),     NULL};
    int messages = 0;
    vn_world *world = open_world_with(
        "entities: [{name: ship, cargo: {gold: 1}}]",
        (vn_world_desc){.types = {cargo, {cargo}}, .log = {count_cargo_messages, &messages}});
    uint64_t hash = vn_hash(world);
    for (int i = 0; i < 2 * COUNT_OF(others); i++) {
        vn_types types = {cargo, {cargo}};
        *(i % 2 ? &types.state : &types.components[0]) = others[i / 2];
        vn_content *content = read_with("entities: []", types);
        assert_int_equal(vn_reload(world, content), VN_ERROR_DATA);
        assert_int_equal(messages, i + 1);
        assert_int_equal(vn_hash(world), hash);
        vn_content_free(content);
    }

    vn_content *alike = read_with("entities: [{name: ship, cargo: {gold: 2}}]",
                                  (vn_types){VN_TYPE(Documented), {VN_TYPE(Documented)}});
    assert_int_equal(vn_reload(world, alike), VN_OK);
    assert_int_equal(vn_get(world, vn_find(world, "ship"), Cargo)->gold, 2);
    close_world(world);
    vn_content_free(alike);
}

static void a_reload_without_memory_changes_nothing(void **state) {
    (void)state;
    vn_content *after =
        read_scene(SHIP("radius: 2, solid: {}",
                        "aft: {prefab: strong}, nose: {}") "- {name: extra}\nmap: yard.tmx");
    int failures = 0;
    for (int countdown = 0; countdown <= 0; failures++) {
        countdown = 0;
        fixture s = open_fixture_with(SHIP("radius: 1", "aft: {prefab: weak}, fin: {}"),
                                      (vn_world_desc){.allocator = {fail_once, &countdown},
                                                      .log = {count_messages, &(int){0}}});
        uint64_t hash = vn_hash(s.world);
        countdown = failures + 1;
        vn_result result = vn_reload(s.world, after);
        int left = countdown;
        countdown = 0;
        assert_int_equal(result, left > 0 ? VN_OK : VN_ERROR_MEMORY);
        assert_int_equal(vn_hash(s.world) == hash, result != VN_OK);
        run(s.world, 1);
        assert_close(vn_radius(s.world, vn_spawn(s.world, "ship", NULL)), left > 0 ? 2 : 1);
        close_fixture(s);
        countdown = left;
    }
    assert_true(failures > 5);
    vn_content_free(after);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_same_scene_changes_nothing),
        cmocka_unit_test(only_the_edited_fields_change),
        cmocka_unit_test(values_are_gained_and_lost),
        cmocka_unit_test(parts_move_come_go_and_change_prefab),
        cmocka_unit_test(entries_move_come_and_go_but_spawned_roots_stay),
        cmocka_unit_test(the_map_follows_and_keeps_what_code_opened),
        cmocka_unit_test(another_rate_is_refused),
        cmocka_unit_test(types_with_another_layout_are_refused),
        cmocka_unit_test(a_reload_without_memory_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
