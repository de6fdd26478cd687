// Chasers in the open.
#include "support/worlds.h"

static vn_vec3 position_of(const vn_world *world, const char *name) {
    return vn_position(world, vn_find(world, name));
}

static vn_vec3 velocity_of(const vn_world *world, const char *name) {
    return vn_velocity(world, vn_find(world, name));
}

static float heading_of(const vn_world *world, const char *name) {
    return vn_rotation(world, vn_find(world, name)).z;
}

TEST(it_goes_straight_at_its_speed_and_stops_on_the_target) {
    vn_world *world = open_world("entities:\n"
                                 "- {name: hero, position: [6, 8]}\n"
                                 "- {name: dog, chase: {target: hero, speed: 5}}\n"
                                 "- {name: short, chase: hero}\n");
    run_ticks(world, 60);
    assert_vec3(position_of(world, "dog"), 3, 4, 0);
    assert_vec3(velocity_of(world, "short"), 2.4, 3.2, 0);
    assert_near(heading_of(world, "dog"), 0);
    run_ticks(world, 62);
    assert_vec3(position_of(world, "dog"), 6, 8, 0);
    assert_true(vn_length(velocity_of(world, "dog")) == 0);
    close_world(world);
}

TEST(it_follows_along_z_and_across_the_seam) {
    vn_world *world =
        open_world("world: {bounds: {min: [-10, -10], max: [10, 10]}}\n"
                   "entities:\n"
                   "- {name: hero, position: [-9, 0, 4]}\n"
                   "- {name: dog, position: [8, 0], chase: {target: hero, speed: 5}}\n"
                   "- {name: hare, position: [8, 0], chase: {target: hero, speed: -5}}\n");
    run_ticks(world, 1);
    assert_vec3(velocity_of(world, "dog"), 3, 0, 4);
    assert_vec3(velocity_of(world, "hare"), -5, 0, 0);
    close_world(world);
}

TEST(without_a_target_in_range_its_own_motion_goes_on) {
    vn_world *world = open_world(
        "entities:\n"
        "- {name: early, velocity: [1, 0], chase: {target: hero}}\n"
        "- {name: gem, velocity: [0, 2], friction: 1, chase: {target: hero, speed: 9, range: 5}}\n"
        "- {name: stranger, position: [-99, 0]}\n"
        "- {name: hero, position: [-99, 0]}\n");
    vn_destroy(world, vn_find(world, "hero"));
    run_ticks(world, 60);
    assert_vec3(position_of(world, "early"), 1, 0, 0);
    vn_entity hero = vn_find(world, "stranger");
    vn_set_name(world, hero, "hero");
    run_ticks(world, 60);
    assert_vec3(velocity_of(world, "early"), -4, 0, 0);
    assert_vec3(velocity_of(world, "gem"), 0, 0, 0);

    // Friction does not slow it while it chases, and stops it afterwards.
    vn_set_position(world, hero, vn_plus(position_of(world, "gem"), vn_xy(4.9f, 0)));
    run_ticks(world, 1);
    assert_vec3(velocity_of(world, "gem"), 9, 0, 0);
    vn_destroy(world, hero);
    run_ticks(world, 60);
    assert_vec3(velocity_of(world, "gem"), 8, 0, 0);
    close_world(world);
}

TEST(max_speed_caps_it_and_a_part_does_not_chase) {
    vn_world *world = open_world("entities:\n"
                                 "- {name: hero, position: [99, 0]}\n"
                                 "- {name: dog, max_speed: 2, chase: {target: hero, speed: 9}}\n"
                                 "- {name: post, parts: {leash: {chase: hero}}}\n");
    run_ticks(world, 60);
    assert_vec3(position_of(world, "dog"), 2, 0, 0);
    assert_vec3(position_of(world, "post/leash"), 0, 0, 0);
    close_world(world);
}

TEST(agility_limits_its_acceleration_and_it_brakes_in_time) {
    for (int agility = 1; agility < 5000; agility *= 3) {
        vn_world *world =
            open_world("entities:\n"
                       "- {name: hero, position: [10, 0]}\n"
                       "- {name: dog, chase: {target: hero, speed: 9, distance: 2}}\n");
        vn_get(world, vn_find(world, "dog"), vn_chase)->agility = (float)agility;
        for (int tick = 0; tick < 500; tick++) {
            vn_vec3 before = velocity_of(world, "dog");
            run_ticks(world, 1);
            float change = vn_length(vn_minus(velocity_of(world, "dog"), before));
            assert_true(change * 60 <= (float)agility * 1.001f);
            assert_true(position_of(world, "dog").x <= 8.001f);
        }
        assert_vec3(position_of(world, "dog"), 8, 0, 0);
        assert_vec3(velocity_of(world, "dog"), 0, 0, 0);
        close_world(world);
    }
}

TEST(a_sluggish_one_still_catches_what_is_slower) {
    vn_world *world = open_world("entities:\n"
                                 "- {name: hero, position: [5, 0], velocity: [6, 0]}\n"
                                 "- {name: dog, chase: {target: hero, speed: 8, agility: 5}}\n");
    run_ticks(world, 600);
    assert_true(vn_length(vn_minus(position_of(world, "hero"), position_of(world, "dog"))) < 0.11f);
    close_world(world);
}

TEST(it_backs_away_to_its_distance_and_a_flight_ends_there) {
    vn_world *world = open_world(
        "prefabs: {near: {position: [1, 0], chase: {target: hero, distance: 3, face: true}}}\n"
        "entities:\n"
        "- {name: hero}\n"
        "- {name: archer, prefab: near}\n"
        "- {name: hare, prefab: near, chase: {speed: -4}}\n"
        "- {name: calm, prefab: near, position: [5, 0], chase: {speed: -4}}\n"
        "- {name: under, chase: {target: hero, speed: -1}}\n"
        "- {name: turret, position: [0, 2], chase: {target: hero, speed: 0, face: true}}\n");
    run_ticks(world, 15);
    assert_vec3(position_of(world, "archer"), 2, 0, 0);
    for (int i = 0; i < 2; i++) {
        assert_near(heading_of(world, "archer"), 90);
        assert_near(heading_of(world, "hare"), 270);
        assert_near(heading_of(world, "turret"), 180);
        run_ticks(world, 45);
    }
    assert_vec3(position_of(world, "archer"), 3, 0, 0);
    assert_vec3(position_of(world, "hare"), 3, 0, 0);
    assert_vec3(position_of(world, "calm"), 5, 0, 0);
    assert_vec3(position_of(world, "under"), 0, 1.75, 0);
    close_world(world);
}

TEST(it_spares_itself_and_its_shooter) {
    vn_world *world = open_world("prefabs: {shot: {chase: {}}, back: {chase: ship}}\n"
                                 "entities:\n"
                                 "- {name: ship, defense: 1, position: [-1, 0]}\n"
                                 "- {name: rock, defense: 1, position: [0, 9]}\n"
                                 "- {name: fish, position: [20, 0], chase: fish}\n"
                                 "- {name: other, position: [30, 0]}\n");
    vn_spawn_desc fired = {.source = vn_find(world, "ship")};
    vn_entity shot = vn_spawn(world, "shot", &fired);
    vn_entity boomerang = vn_spawn(world, "back", &fired);
    vn_set_name(world, vn_find(world, "other"), "fish");
    run_ticks(world, 1);
    assert_vec3(vn_velocity(world, shot), 0, 4, 0);
    assert_vec3(vn_velocity(world, boomerang), -4, 0, 0);
    assert_vec3(velocity_of(world, "fish"), 4, 0, 0);
    close_world(world);
}

TEST(a_prefab_stands_in_while_nothing_has_the_name) {
    vn_world *world = open_world("prefabs: {hero: {}}\n"
                                 "entities:\n"
                                 "- {name: hero, position: [50, 0]}\n"
                                 "- {prefab: hero, position: [0, 9]}\n"
                                 "- {prefab: hero, position: [0, -8]}\n"
                                 "- {name: dog, chase: hero}\n");
    run_ticks(world, 1);
    assert_vec3(velocity_of(world, "dog"), 4, 0, 0);
    vn_set_position(world, vn_find(world, "dog"), (vn_vec3){0});
    vn_destroy(world, vn_find(world, "hero"));
    run_ticks(world, 1);
    assert_vec3(velocity_of(world, "dog"), 0, -4, 0);
    close_world(world);
}

static void keep_text(void *text, const vn_message *message) {
    snprintf(text, 200, "%s", message->text);
}

static void assert_warning(const char *scene, const vn_type *own, const char *wanted) {
    char text[200] = "";
    vn_content *content =
        vn_import_scene_bytes(&(vn_bytes){scene, strlen(scene), "test.yaml"},
                              &(vn_content_desc){.types = {own}, .log = {keep_text, text}});
    assert_non_null(content);
    assert_string_equal(text, wanted);
    vn_content_free(content);
}

VN_TAG(Game, "game");

TEST(a_target_that_the_scene_lacks_gets_a_warning_unless_code_may_name_it) {
    for (int code = 0; code < 2; code++) {
        const vn_type *own = code ? VN_TYPE(Game) : NULL;
        assert_warning("entities: [{chase: hreo}, {name: hero}]", own,
                       "no entity or prefab is named 'hreo'; did you mean 'hero'?");
        assert_warning("entities: [{chase: player}, {name: hero}]", own,
                       code ? ""
                            : "no entity or prefab is named 'player'; give one that name, here or "
                              "with vn_set_name");
        assert_warning("entities: [{chase: a/b}, {name: a, parts: {b: {}}}]", own, "");
        assert_warning("prefabs: {dog: {chase: hero}}", own, "");
    }
}

// Whole numbers make ties, which go to the older.
static vn_entity spawn_anywhere(vn_world *world) {
    vn_vec3 at = vn_xy((float)vn_random_int(world, -40, 40), 0);
    at.y = (float)vn_random_int(world, -40, 40);
    return vn_spawn(world, "body", &(vn_spawn_desc){at});
}

TEST(each_goes_to_the_nearest_of_few_targets_or_of_many) {
    enum { CHASERS = 600 };
    for (int targets = 1; targets < 200; targets *= 3) {
        vn_world *world = open_world("world: {bounds: {min: [-50, -50], max: [50, 50]}}\n"
                                     "prefabs: {body: {}}\n");
        for (int i = 0; i < targets; i++) {
            vn_entity hero = spawn_anywhere(world);
            vn_set_name(world, hero, "hero");
            vn_set_defense(world, hero, 1);
            vn_set_team(world, hero, "good");
        }
        vn_entity chasers[CHASERS];
        vn_vec3 wanted[CHASERS];
        for (int i = 0; i < CHASERS; i++) {
            chasers[i] = spawn_anywhere(world);
            vn_chase *chase = vn_add(world, chasers[i], vn_chase);
            chase->target = one_in(world, 3) ? vn_name_of("hero") : 0;
            chase->range = one_in(world, 2) ? 20 : 0;
            vn_vec3 at = vn_position(world, chasers[i]);
            vn_entity hero = vn_nearest(world, at, chase->range, &(vn_filter){{.team = "good"}});
            wanted[i] = vn_unit(vn_offset(world, at, hero ? vn_position(world, hero) : at));
        }
        run_ticks(world, 1);
        for (int i = 0; i < CHASERS; i++) {
            assert_vec3(vn_velocity(world, chasers[i]), 4 * wanted[i].x, 4 * wanted[i].y, 0);
        }
        close_world(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_goes_straight_at_its_speed_and_stops_on_the_target),
        cmocka_unit_test(it_follows_along_z_and_across_the_seam),
        cmocka_unit_test(without_a_target_in_range_its_own_motion_goes_on),
        cmocka_unit_test(max_speed_caps_it_and_a_part_does_not_chase),
        cmocka_unit_test(agility_limits_its_acceleration_and_it_brakes_in_time),
        cmocka_unit_test(a_sluggish_one_still_catches_what_is_slower),
        cmocka_unit_test(it_backs_away_to_its_distance_and_a_flight_ends_there),
        cmocka_unit_test(it_spares_itself_and_its_shooter),
        cmocka_unit_test(a_prefab_stands_in_while_nothing_has_the_name),
        cmocka_unit_test(a_target_that_the_scene_lacks_gets_a_warning_unless_code_may_name_it),
        cmocka_unit_test(each_goes_to_the_nearest_of_few_targets_or_of_many),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
