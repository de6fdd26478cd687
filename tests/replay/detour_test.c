// Three worlds get the same random calls, between ticks and from systems. One goes straight on, one
// makes detours and is restored, and one is carried to a new world by saves. All must agree on
// every answer, event and hash. DETOUR_SEEDS asks for a longer search.
#include "base/exact.h"
#include "base/hash.h"
#include "support/worlds.h"

#define SCENE(bounds, armour, wing)                                                                \
    "world: {bounds: {min: [-40, -40], max: [40, 40], mode: " bounds "}}\n"                        \
    "prefabs:\n"                                                                                   \
    "  shot: {attack: 1, radius: 0.4, speed: 90, lifetime: 0.4, on_wall: bounce}\n"                \
    "  missile: {attack: 2, radius: 1, speed: 40, lifetime: 0.6, homing: {},\n"                    \
    "            parts: {tip: {attack: 1, radius: 0.5, position: [0, 1]}}}\n"                      \
    "  chip: {defense: 1, radius: 1, lifetime: 1, solid: {}, speed: {random: [5, 30]}}\n"          \
    "  rock: {defense: " armour ", attack: 1, radius: 3, hazard: {interval: 0.1}, solid: {},\n"    \
    "         on_death: {spawn: chip, count: 2}, spin: {random: [[0, 0, 0], [0, 90, 90]]}}\n"      \
    "  gun: {defense: 1, radius: 1, mass: 0.3, weapon: {shot: shot, cooldown: 0.1, action: go,\n"  \
    "        spread: 20, recoil: 1, inherit: true}, on_death: {spawn: chip}}\n"                    \
    "  turret: {weapon: {shot: missile, cooldown: 0.3, automatic: true, aim: lead}, spin: 70}\n"   \
    "  jet: {thruster: {force: 70, torque: 30, action: go, lever: true}, mass: 0.7}\n"             \
    "  gate: {radius: 6, sensor: {}}\n"                                                            \
    "  ship: {defense: 4, radius: 2, player: 1, friction: 9, solid: {bounce: 0.5}, grace: 0.1,\n"  \
    "         parts: {aft: {prefab: jet, position: [1, -2]}, " wing "}}\n"                         \
    "entities:\n"                                                                                  \
    "  - {prefab: ship, team: red, count: 2, position: {random: [[-30, -30], [30, 30]]}}\n"        \
    "  - {prefab: rock, count: 5, position: {random: [[-30, -30], [30, 30]]}}\n"

static const char *const scenes[] = {
    SCENE("wrap", "3", "wing: {position: [2, 0], parts: {gun: {prefab: gun}}}"),
    SCENE("bounce", "{random: [1, 5]}", "wing: {prefab: turret}, nose: {prefab: gun}"),
};
static const char *const prefabs[] = {"ship", "rock", "gun", "turret", "jet", "gate", "missile"};
static const char *const teams[] = {NULL, "red", "blue"};

typedef struct player {
    vn_world *world;
    uint64_t dice, heard; // `heard` is a digest of all that the world has answered
    float reach;          // of the numbers that it gives
} player;

static int pick(player *p, int choices) {
    return (int)(vni_random_bits(&p->dice) % (uint32_t)choices);
}

static float amount(player *p) {
    return pick(p, 4) ? vni_random_between(&p->dice, 0, pick(p, 8) ? 40 : p->reach) : 0;
}

static float number(player *p) {
    float size = amount(p);
    return pick(p, 2) ? size : -size;
}

static float amount_or_unset(player *p) { return pick(p, 4) ? amount(p) / 8 : VN_UNSET; }

static vn_vec3 vector(player *p) {
    vn_vec3 v = {number(p), 0, 0};
    v.y = number(p);
    if (pick(p, 8) == 0) v.z = number(p);
    return v;
}

static vn_vec3 angles(player *p) {
    return pick(p, 4) ? (vn_vec3){0, 0, number(p)} : vn_times(vector(p), 9);
}

static vn_box box(player *p) {
    vn_box made = {.min = vector(p)};
    made.max = vn_plus(made.min, vn_xy(amount(p), 50));
    made.mode = pick(p, VN_BOUNDS_NONE + 1);
    return made;
}

static vn_entity anyone(player *p) {
    int left = pick(p, vn_count(p->world, NULL) + 1);
    VN_EACH(p->world, entity, .prefab = NULL) {
        if (left-- == 0) return entity;
    }
    return VN_NONE;
}

static void hear(player *p, uint64_t answer) { p->heard = vni_hash_word(p->heard, answer); }

static void hear_vector(player *p, vn_vec3 v) {
    hear(p, vni_bits_of(v.x + 0.0f)); // the sign of a zero is no part of the world
    hear(p, vni_bits_of(v.y + 0.0f));
    hear(p, vni_bits_of(v.z + 0.0f));
}

static vn_result change_a_number(player *p, vn_entity e) {
    vn_world *w = p->world;
    switch (pick(p, 18)) {
    case 0: return vn_set_position(w, e, vector(p));
    case 1: return vn_set_velocity(w, e, vector(p));
    case 2: return vn_set_acceleration(w, e, vector(p));
    case 3: return vn_set_rotation(w, e, angles(p));
    case 4: return vn_set_spin(w, e, angles(p));
    case 5: return vn_set_mass(w, e, amount_or_unset(p));
    case 6: return vn_set_friction(w, e, amount(p));
    case 7: return vn_set_max_speed(w, e, amount_or_unset(p));
    case 8: return vn_set_radius(w, e, amount_or_unset(p));
    case 9: return vn_set_attack(w, e, amount_or_unset(p));
    case 10: return vn_set_defense(w, e, amount_or_unset(p));
    case 11: return vn_set_team(w, e, teams[pick(p, COUNT_OF(teams))]);
    case 12: return vn_set_bounds(w, e, box(p));
    case 13: return vn_apply_force(w, e, vector(p));
    case 14: return vn_apply_torque(w, e, angles(p));
    case 15: return vn_set_max_spin(w, e, amount_or_unset(p));
    case 16: return vn_set_invulnerable(w, e, pick(p, 9));
    default: return vn_set_lifetime(w, e, pick(p, 90) - 1);
    }
}

static void ask(player *p, vn_entity e) {
    vn_world *w = p->world;
    vn_filter filter = {.enemy_of = e};
    vn_vec3 point = vector(p);
    vn_entity found[3] = {0};
    vn_ray_hit hit = {0};
    hear(p, vn_nearest(w, point, amount(p), &filter));
    hear(p, (uint64_t)vn_within(w, point, amount(p), NULL, found, COUNT_OF(found)));
    hear(p, found[2]);
    hear(p, vn_cast(w, (vn_ray){point, vector(p), 1}, &filter, &hit));
    hear(p, hit.entity);
    hear_vector(p, hit.position);
    hear(p, vn_first(w, &(vn_query){.team = "red", .with = {vn_builtin("defense")}}));
    hear(p, (uint64_t)vn_count(w, &(vn_query){.without = {vn_builtin("parent")}, .team = "blue"}));
    VN_EACH(w, part, .part_of = e) hear(p, part);
    vn_changes changes = vn_entity_set_apply(vn_entity_set_find(w, "armour"));
    const vn_entities lists[] = {changes.added, changes.changed, changes.removed};
    for (int list = 0; list < COUNT_OF(lists); list++) {
        for (int i = 0; i < lists[list].count; i++) hear(p, lists[list].items[i] + (uint64_t)list);
    }
}

static vn_entity spawn(player *p, vn_entity source) {
    vn_spawn_desc desc = {.position = vector(p), .source = pick(p, 4) ? VN_NONE : source};
    desc.heading = number(p);
    return vn_spawn(p->world, prefabs[pick(p, COUNT_OF(prefabs))], &desc);
}

static uint64_t change_the_stage(player *p) {
    int choice = pick(p, 12);
    if (choice == 0) return vn_set_world_bounds(p->world, box(p));
    if (choice == 1) return vn_set_walls(p->world, (vn_grid){9, 9, 8, 8, {-36, -36, 0}}, NULL);
    int cell = pick(p, 81);
    return vn_set_wall(p->world, (vn_cell){cell % 9, cell / 9}, 1);
}

static uint64_t make_a_call(player *p) {
    const vn_type *const types[] = {VN_TYPE(vn_thruster), VN_TYPE(vn_solid),  VN_TYPE(vn_homing),
                                    VN_TYPE(vn_hazard),   VN_TYPE(vn_sensor), VN_TYPE(vn_on_wall)};
    vn_world *w = p->world;
    vn_entity e = anyone(p);
    vn_entity other = anyone(p);
    switch (pick(p, 22)) {
    case 0:
    case 1:
    case 2: return spawn(p, e);
    case 3: return vn_destroy(w, e);
    case 4: return vn_attach(w, e, other, "wing", NULL);
    case 5: return vn_attach(w, e, other, NULL, &(vn_mount){.position = vector(p)});
    case 6: return vn_detach(w, e);
    case 7: return vn_swap(w, e, prefabs[pick(p, COUNT_OF(prefabs))]);
    case 8: return vn_strike(w, other, e, amount(p));
    case 9: return vn_drive(w, e, "go", (float)pick(p, 3) / 2);
    case 10: return vn_add_component(w, e, types[pick(p, COUNT_OF(types))]) != NULL;
    case 11: return vn_remove_component(w, e, types[pick(p, COUNT_OF(types))]);
    case 12: return change_the_stage(p);
    case 13:
    case 14: ask(p, e); return 0;
    default: return change_a_number(p, e);
    }
}

static void meddle(vn_world *world) {
    player *p = vn_user(world);
    for (int calls = pick(p, 4); calls > 0; calls--) hear(p, make_a_call(p));
}

static void open_for(player *p, const vn_content *content, const char *simd) {
    static int messages;
    p->world = vn_world_create(&(vn_world_desc){
        .content = content, .simd = simd, .user = p, .log = {count_message, &messages}});
    assert_non_null(p->world);
    assert_int_equal(vn_add_system(p->world, &(vn_system){"early", meddle, VN_BEFORE_TICK}), VN_OK);
    assert_int_equal(vn_add_system(p->world, &(vn_system){"late", meddle, VN_AFTER_TICK}), VN_OK);
    assert_non_null(vn_entity_set_create(
        p->world, &(vn_entity_set_desc){"armour", .with = {vn_builtin("defense")}}));
}

static void play_a_tick(player *p) {
    vn_input input = {0};
    vn_hold(p->world, &input, 1, "go", (float)pick(p, 2));
    assert_int_equal(vn_tick(p->world, &input), VN_OK);
    for (vn_event_type type = VN_EVENT_HIT; type <= VN_EVENT_WALL; type++) {
        vn_event event;
        for (int index = 0; vn_next_event(p->world, type, &index, &event);) {
            hear(p, event.entity + (uint64_t)index);
            hear(p, event.other + event.source + event.label + event.cause);
            hear_vector(p, event.position);
        }
    }
    meddle(p->world);
}

static void make_a_detour(player *p, int ticks) {
    size_t size = vn_snapshot_size(p->world);
    void *snapshot = malloc(size);
    assert_int_equal(vn_snapshot(p->world, snapshot, size), VN_OK);
    player before = *p;
    p->dice = ~p->dice;
    for (; ticks > 0; ticks--) play_a_tick(p);
    assert_int_equal(vn_restore(p->world, snapshot, size), VN_OK);
    *p = before;
    free(snapshot);
}

static void move_house(player *p, const vn_content *content, bool to_a_new_world) {
    vn_bytes save = {0};
    assert_int_equal(vn_save(p->world, &save), VN_OK);
    if (to_a_new_world) {
        vn_world_free(p->world);
        open_for(p, content, "scalar");
    }
    assert_int_equal(vn_load(p->world, &save), VN_OK);
    vn_bytes_free(&save);
}

static void expect_agreement(const player *a, const player *b, int seed) {
    if (vn_hash(a->world) == vn_hash(b->world) && a->heard == b->heard) return;
    vn_bytes saves[2] = {{0}};
    vn_difference difference = {0};
    vn_save(a->world, &saves[0]);
    vn_save(b->world, &saves[1]);
    vn_diff(&saves[0], &saves[1], &difference, NULL);
    fail_msg("seed %d, tick %u: %s", seed, (unsigned)vn_tick_count(a->world),
             difference.found ? difference.text : "the answers or events differ");
}

static void play_three_ways(vn_content *const contents[2], int seed, float reach) {
    player fate = {.dice = vni_hash_word(2, (uint64_t)seed)};
    player players[3];
    int edition = seed % 2;
    for (int i = 0; i < COUNT_OF(players); i++) {
        players[i] = (player){.dice = vni_hash_word(1, (uint64_t)seed), .reach = reach};
        open_for(&players[i], contents[edition], NULL);
    }
    for (int tick = 0; tick < 120; tick++) {
        if (pick(&fate, 6) == 0) make_a_detour(&players[1], pick(&fate, 5));
        if (pick(&fate, 8) == 0) move_house(&players[2], contents[edition], pick(&fate, 2));
        bool edited = pick(&fate, 40) == 0;
        edition ^= edited;
        for (int i = 0; i < COUNT_OF(players); i++) {
            if (edited) assert_int_equal(vn_reload(players[i].world, contents[edition]), VN_OK);
            play_a_tick(&players[i]);
            expect_agreement(&players[0], &players[i], seed);
        }
    }
    for (int i = 0; i < COUNT_OF(players); i++) vn_world_free(players[i].world);
}

static void search(float reach) {
    vn_content *contents[2];
    for (int i = 0; i < 2; i++) {
        contents[i] =
            vn_import_scene_bytes(&(vn_bytes){scenes[i], strlen(scenes[i]), "test.yaml"}, NULL);
        assert_non_null(contents[i]);
    }
    const char *wanted = getenv("DETOUR_SEEDS");
    long seeds = wanted ? strtol(wanted, NULL, 10) : 8;
    for (int seed = 0; seed < seeds; seed++) play_three_ways(contents, seed, reach);
    for (int i = 0; i < 2; i++) vn_content_free(contents[i]);
}

TEST(restores_and_loads_leave_no_trace) { search(400); }
TEST(nor_do_they_among_the_largest_numbers) { search(1e9f); }

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(restores_and_loads_leave_no_trace),
        cmocka_unit_test(nor_do_they_among_the_largest_numbers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
