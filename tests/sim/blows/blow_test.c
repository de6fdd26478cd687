// What a blow can do: pass on, pierce, knock back and explode; and the table of teams.
#include "sim/fixture.h"

#define PREFABS                                                                                    \
    "prefabs:\n  foe: {radius: 1, defense: 10}\n  shot: {attack: 2, radius: 0.1, speed: 600}\n"

#define BOSS                                                                                       \
    PREFABS "entities:\n  - name: boss\n    defense: 10\n    parts:\n"                             \
            "      plate: {radius: 1, position: [-5, 0], damage_to: {factor: 0}}\n"                \
            "      fin: {radius: 1, damage_to: root}\n"                                            \
            "      eye: {radius: 1, position: [5, 0], defense: 1, damage_to: {factor: 3}}\n"       \
            "      turret: {position: [10, 0], defense: 3, parts: {lid: {radius: 1, damage_to: "   \
            "{receiver: parent, factor: 0.5}}}}\n"

static vn_entity shoot(vn_world *world, float x, float attack) {
    vn_entity shot = vn_spawn(world, "shot", &(vn_spawn_desc){.position = {x, -5}});
    vn_set_attack(world, shot, attack);
    run(world, 1);
    return shot;
}

TEST(parts_pass_their_damage_on) {
    fixture s = open_fixture(BOSS);
    assert_false(vn_alive(s.world, shoot(s.world, -5, 99)));
    assert_near(defense_of(s.world, "boss"), 10);
    assert_false(vn_alive(s.world, shoot(s.world, 0, 2)));
    assert_near(defense_of(s.world, "boss"), 8);
    assert_int_equal(count_events(s.world, VN_EVENT_HIT), 2);
    assert_near(vn_attack(s.world, shoot(s.world, 5, 2)), 1);
    assert_true(defense_of(s.world, "boss") == 5 && !vn_find(s.world, "boss/eye"));
    assert_false(vn_alive(s.world, shoot(s.world, 10, 2)));
    assert_true(defense_of(s.world, "boss/turret") == 2 && defense_of(s.world, "boss") == 5);
    assert_near(vn_attack(s.world, shoot(s.world, 10, 5)), 1);
    assert_false(vn_find(s.world, "boss/turret/lid"));
    close_fixture(s);
}

TEST(a_hit_tells_its_full_size) {
    fixture s = open_fixture(PREFABS "entities: [{prefab: foe}]");
    shoot(s.world, 0, 25);
    vn_event hit = first_event(s.world, VN_EVENT_HIT);
    assert_true(hit.amount == 10 && hit.attack == 25);
    close_fixture(s);
}

TEST(a_root_dies_once_of_what_its_parts_pass_on) {
    fixture s = open_fixture(BOSS "  - {prefab: shot, count: 3, attack: 6, position: [0, -5]}\n");
    vn_entity boss = vn_find(s.world, "boss");
    run(s.world, 1);
    int deaths = 0;
    VN_EACH_EVENT(s.world, death, VN_EVENT_DEATH)
        deaths += death.entity == boss && death.cause == VN_DEATH_DAMAGE;
    assert_int_equal(deaths, 1);
    assert_int_equal(count_of(s.world, "shot"), 2);
    close_fixture(s);
}

TEST(beams_and_code_strike_such_parts_unless_the_root_is_invulnerable) {
    fixture s = open_fixture(
        BOSS "  - {position: [0, -9], beam: {length: 20, damage: 60, automatic: true}}\n");
    run(s.world, 2);
    vn_strike(s.world, VN_NONE, vn_find(s.world, "boss/fin"), 3);
    assert_near(defense_of(s.world, "boss"), 5);
    vn_set_invulnerable(s.world, vn_find(s.world, "boss"), 9);
    assert_near(vn_attack(s.world, shoot(s.world, 0, 2)), 2);
    assert_near(defense_of(s.world, "boss"), 5);
    close_fixture(s);
}

TEST(a_piercing_shot_strikes_each_body_once) {
    fixture s = open_fixture(
        PREFABS "world: {bounds: {min: [-9, -9], max: [9, 9], mode: bounce}}\nentities:\n"
                "  - {name: first, prefab: foe, position: [0, 3]}\n"
                "  - {name: second, prefab: foe, position: [0, 6]}\n"
                "  - {name: last, prefab: foe, position: [0, -3]}\n"
                "  - {name: spared, prefab: foe, position: [0, -6]}\n"
                "  - {prefab: shot, speed: 30, pierce: 2}\n");
    assert_int_equal(run_counting(s.world, 90, VN_EVENT_HIT), 3);
    assert_true(defense_of(s.world, "first") == 8 && defense_of(s.world, "second") == 8);
    assert_true(defense_of(s.world, "last") == 8 && defense_of(s.world, "spared") == 10);
    assert_int_equal(count_of(s.world, "shot"), 0);
    close_fixture(s);
}

TEST(knockback_goes_by_the_mass_of_the_whole) {
    fixture s = open_fixture(
        PREFABS "entities:\n"
                "  - {name: ship, parts: {nose: {prefab: foe, mass: 3}}}\n"
                "  - {name: post, prefab: foe, solid: {fixed: true}, position: [9, 0]}\n"
                "  - {prefab: shot, knockback: 20, position: [0, -5]}\n"
                "  - {prefab: shot, knockback: 20, position: [9, -5]}\n");
    assert_int_equal(run_counting(s.world, 5, VN_EVENT_HIT), 2);
    assert_xy(vn_velocity(s.world, vn_find(s.world, "ship")), 0, 5);
    assert_xy(position_of(s.world, "post"), 9, 0);
    close_fixture(s);
}

TEST(a_shell_explodes_where_it_strikes) {
    fixture s = open_fixture(
        PREFABS "entities:\n"
                "  - {name: struck, prefab: foe, position: [0, 2.1]}\n"
                "  - {name: halfway, prefab: foe, position: [3, 1]}\n"
                "  - {name: long, collider: {box: [40, 1]}, defense: 10, position: [-21, 1]}\n"
                "  - {name: friend, prefab: foe, team: red, position: [2, 0]}\n"
                "  - {name: ahead, prefab: foe, position: [0, 9]}\n"
                "  - {prefab: shot, team: red, explode: {radius: 4, damage: 4, falloff: 1}}\n");
    run(s.world, 1);
    assert_near(defense_of(s.world, "struck"), 4.1f);
    assert_near(defense_of(s.world, "halfway"), 8);
    assert_near(defense_of(s.world, "long"), 7);
    assert_true(defense_of(s.world, "friend") == 10 && defense_of(s.world, "ahead") == 10);
    close_fixture(s);
}

TEST(a_blast_at_a_wall_stays_on_its_side) {
    fixture s = open_fixture(
        PREFABS
        "entities:\n"
        "  - {name: wall, collider: {box: [20, 1]}, solid: {fixed: true}, position: [0, 3]}\n"
        "  - {name: open, prefab: foe, position: [3, 1]}\n"
        "  - {name: covered, prefab: foe, position: [0, 5]}\n"
        "  - {prefab: shot, radius: 0, explode: {radius: 9, damage: 4}}\n");
    run(s.world, 1);
    assert_true(defense_of(s.world, "open") == 6 && defense_of(s.world, "covered") == 10);
    close_fixture(s);
}

TEST(barrels_set_each_other_off_in_one_go) {
    fixture s = open_fixture(
        "prefabs:\n  barrel: {radius: 1, defense: 1, explode: {radius: 3, damage: 1}}\n");
    vn_entity barrels[500];
    for (int i = 0; i < COUNT_OF(barrels); i++) {
        barrels[i] = vn_spawn(s.world, "barrel", &(vn_spawn_desc){.position = {3.0f * (float)i}});
    }
    vn_destroy(s.world, barrels[400]); // which is no explosion
    vn_strike(s.world, VN_NONE, barrels[200], 1);
    assert_int_equal(count_of(s.world, "barrel"), 99);
    close_fixture(s);
}

#define TEAMS(table)                                                                               \
    "teams: " table "\n" PREFABS "  bolt: {prefab: shot, team: bolts, speed: 60}\nentities:\n"     \
    "  - {name: mate, prefab: foe, team: bolts, position: [0, 3]}\n"                               \
    "  - {name: bullet, prefab: foe, team: bullets, position: [0, 6]}\n"                           \
    "  - {name: foe, prefab: foe, team: foes, position: [0, 9]}\n"                                 \
    "  - {name: rock, prefab: foe, position: [0, 12]}\n"

// A shot, a beam and each kind of search agree on who is the nearest enemy.
static void assert_first_enemy(const char *scene, const char *name) {
    fixture s = open_fixture(scene);
    vn_entity wanted = vn_find(s.world, name), bolt = vn_spawn(s.world, "bolt", NULL);
    for (int ask = 0; ask < 50; ask++) {
        assert_true(vn_nearest(s.world, vn_xy(0, 0), 0, &(vn_filter){.enemy_of = bolt}) == wanted);
    }
    vn_add(s.world, bolt, vn_homing);
    *vn_add(s.world, bolt, vn_beam) = (vn_beam){.length = 20, .damage = 60, .automatic = true};
    run(s.world, 1);
    assert_true(vn_get(s.world, bolt, vn_homing)->target == wanted);
    vn_remove(s.world, bolt, vn_beam);
    assert_int_equal(run_counting(s.world, 20, VN_EVENT_HIT), 1);
    assert_near(vn_defense(s.world, wanted), 7);
    close_fixture(s);
}

TEST(a_table_says_which_teams_strike_which) {
    assert_first_enemy(TEAMS("{foes: [bolts]}"), "bullet");
    assert_first_enemy(TEAMS("{bolts: [foes]}"), "foe");
    assert_first_enemy(TEAMS("{bolts: {strikes: [foes, bolts]}}"), "mate");
    assert_first_enemy(TEAMS("{bolts: []}"), "rock");
}

TEST(the_table_reloads) {
    fixture s = open_fixture(TEAMS("{}"));
    vn_content *edited = read_scene(TEAMS("{bolts: [foes]}"));
    assert_int_equal(vn_reload(s.world, edited), VN_OK);
    vn_spawn(s.world, "bolt", NULL);
    run(s.world, 20);
    assert_true(defense_of(s.world, "bullet") == 10 && defense_of(s.world, "foe") == 8);
    close_fixture(s);
    vn_content_free(edited);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(parts_pass_their_damage_on),
        cmocka_unit_test(a_hit_tells_its_full_size),
        cmocka_unit_test(a_root_dies_once_of_what_its_parts_pass_on),
        cmocka_unit_test(beams_and_code_strike_such_parts_unless_the_root_is_invulnerable),
        cmocka_unit_test(a_piercing_shot_strikes_each_body_once),
        cmocka_unit_test(knockback_goes_by_the_mass_of_the_whole),
        cmocka_unit_test(a_shell_explodes_where_it_strikes),
        cmocka_unit_test(a_blast_at_a_wall_stays_on_its_side),
        cmocka_unit_test(barrels_set_each_other_off_in_one_go),
        cmocka_unit_test(a_table_says_which_teams_strike_which),
        cmocka_unit_test(the_table_reloads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
