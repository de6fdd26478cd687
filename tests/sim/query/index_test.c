// Two worlds go through the same changes. One has no memory while it is asked, and so can only
// scan. The other must give the same bits from its index.
#include "sim/fixture.h"

typedef struct {
    int32_t unused;
} Mark;
VN_COMPONENT(Mark, "mark", VN_I32(unused));

#define SCENE(radius)                                                                              \
    "prefabs:\n"                                                                                   \
    "  red: {team: red, defense: 1, radius: {random: [0.2, 3]}, speed: 9}\n"                       \
    "  blue: {team: blue, defense: 1, radius: " radius ",\n"                                       \
    "         parts: {fin: {defense: 1, position: [1, 0], parts: {tip: {radius: 1}}}}}\n"          \
    "  loner: {defense: 1, attack: 1, mark: {}}\n"                                                 \
    "  dust: {}\n"                                                                                 \
    "entities: [{prefab: red, count: 200, position: {random: [[-60, -60], [60, 60]]}}]\n"

enum { KNOWN = 700, FOUND = 40, SNAPSHOT = 1 << 22 };

typedef struct twin {
    vn_world *world;
    vn_content *contents[2];
    uint64_t random;
    int shape;       // of the cloud of points
    int refuse_each; // so many allocations, while it is asked; 0 for none
    int allocations;
    bool asking;
    vn_entity known[KNOWN];
    uint64_t digest; // of all answers
    int found;
} twin;

static void *resize(void *user, void *memory, size_t size) {
    twin *t = user;
    if (size && t->asking && t->refuse_each && ++t->allocations % t->refuse_each == 0) return NULL;
    if (size) return realloc(memory, size);
    free(memory);
    return NULL;
}

static uint32_t below(twin *t, uint32_t limit) { return vni_random_bits(&t->random) % limit; }
static vn_entity any_entity(twin *t) { return t->known[below(t, KNOWN)]; }

static const char *any_team(twin *t) {
    static const char *const teams[] = {"red", "blue", "green", NULL};
    return teams[below(t, 4)];
}

// Whole numbers make ties. The shapes are a plane, a corridor along z, piles, and outliers.
static vn_vec3 any_point(twin *t) {
    vn_vec3 at = random_xy(&t->random, -70, 70);
    if (below(t, 2)) at = vn_xy(floorf(at.x), floorf(at.y));
    if (t->shape == 1) return (vn_vec3){at.x / 64, 0, at.y * 8};
    if (t->shape == 2) return vn_xy(floorf(at.x / 64), 0);
    return t->shape == 3 && !below(t, 8) ? vn_times(at, (float)(1 << below(t, 23))) : at;
}

static vn_filter any_filter(twin *t) {
    vn_filter filter = {.except = below(t, 2) ? any_entity(t) : VN_NONE};
    switch (below(t, 9)) {
    case 0: filter.query.team = "green"; break;
    case 1: filter.query.prefab = "blue"; break;
    case 2: filter.query.with[0] = VN_TYPE(Mark); break;
    case 3: filter.query.with[0] = vn_builtin("attack"); break;
    case 4:
    case 5:
    case 6: filter.enemy_of = any_entity(t); break;
    default: break;
    }
    return filter;
}

static void note(twin *t, const void *answer, size_t size) {
    for (size_t i = 0; i < size; i++)
        t->digest = (t->digest ^ ((const uint8_t *)answer)[i]) * 0x100000001b3u;
}

static void ask(twin *t) {
    vn_filter filter = any_filter(t);
    vn_vec3 point = any_point(t);
    float range = (float)below(t, 4) * 5;
    t->asking = true;
    vn_entity found[FOUND] = {vn_nearest(t->world, point, range, &filter)};
    t->found += found[0] != VN_NONE;
    int count = vn_within(t->world, point, range, &filter, found + 1, (int)below(t, FOUND));
    vn_ray ray = {point, vn_minus(any_point(t), point)};
    ray.along = vn_times(ray.along, t->shape == 3 ? 1 : (float)below(t, 4));
    ray.radius = (float)below(t, 3) / 2;
    vn_ray_hit hit;
    vn_cast(t->world, ray, &filter, &hit);
    t->asking = false;
    note(t, found, sizeof found);
    note(t, &count, sizeof count);
    note(t, &hit.entity, sizeof hit.entity);
    note(t, (vn_vec3[]){hit.position, hit.normal, {hit.distance}}, 3 * sizeof(vn_vec3));
}

static void spawn(twin *t, vn_entity *known) {
    static const char *const kinds[] = {"red", "red", "red", "red", "blue", "loner", "dust"};
    vn_spawn_desc desc = {any_point(t)};
    desc.source = below(t, 4) ? VN_NONE : any_entity(t);
    *known = vn_spawn(t->world, kinds[below(t, 7)], &desc);
}

static void change(twin *t) {
    vn_world *world = t->world;
    vn_entity *known = &t->known[below(t, KNOWN)];
    vn_vec3 step = random_xy(&t->random, -1, 1);
    switch (below(t, 14)) {
    case 0: vn_set_position(world, *known, any_point(t)); break;
    case 1: vn_set_position(world, *known, vn_plus(vn_position(world, *known), step)); break;
    case 2: vn_set_rotation(world, *known, (vn_vec3){0, 0, step.x * 180}); break;
    case 3: vn_set_radius(world, *known, below(t, 30) ? (float)below(t, 4) - 1 : 50); break;
    case 4: vn_set_team(world, *known, any_team(t)); break;
    case 5: vn_set_defense(world, *known, below(t, 2) ? 1 : VN_UNSET); break;
    case 6: vn_set_attack(world, *known, below(t, 2) ? 1 : VN_UNSET); break;
    case 7: vn_add(world, *known, Mark); break;
    case 8: vn_remove(world, *known, Mark); break;
    case 9: vn_attach(world, *known, any_entity(t), NULL, NULL); break;
    case 10: vn_detach(world, *known); break;
    case 11: vn_destroy(world, *known); break;
    default: vn_destroy(world, *known); spawn(t, known);
    }
}

static void ask_and_change(twin *t) {
    for (int i = 0; i < 150; i++) {
        ask(t);
        for (uint32_t left = below(t, 4); left > 0; left--) change(t);
    }
}

// Both worlds have their rows in one order, so they can draw random numbers in a batch.
static void write_through_columns(twin *t) {
    float *kept[2] = {NULL, NULL};
    bool leaves = below(t, 3) == 0;
    VN_EACH_BATCH(t->world, batch, .prefab = below(t, 2) ? "loner" : NULL) {
        if (below(t, 4) == 0) ask(t);
        float *cells = vn_batch_column(&batch, below(t, 2) ? VN_POSITION_X : VN_POSITION_Y);
        for (int i = 0; i < batch.count; i++) {
            if (below(t, 5) == 0) ask(t);
            if (below(t, 2) == 0) cells[i] = any_point(t).x;
        }
        kept[1] = cells;
        if (!kept[0] || leaves) kept[0] = cells;
        if (leaves && below(t, 8) == 0) break;
    }
    for (int i = 0; kept[0] && i < 100; i++) {
        *kept[i % 2] = any_point(t).x;
        ask(t);
    }
}

static void play(vn_world *world) {
    twin *t = vn_user(world);
    ask_and_change(t);
    if (vn_tick_count(world) % 2) write_through_columns(t);
}

static void run_twin(twin *t, bool wraps, const char *simd) {
    static const char *const scenes[] = {SCENE("1"), SCENE("2")};
    for (int i = 0; i < 2; i++) {
        t->contents[i] =
            vn_import_scene_bytes(&(vn_bytes){scenes[i], strlen(scenes[i]), "test.yaml"},
                                  &(vn_content_desc){.types.components = {VN_TYPE(Mark)}});
    }
    vn_world *world = t->world = vn_world_create(&(vn_world_desc){
        .content = t->contents[0], .allocator = {resize, t}, .user = t, .simd = simd});
    assert_non_null(world);
    if (wraps) vn_set_world_bounds(world, (vn_box){{-64, -64}, {64, 64}, VN_BOUNDS_WRAP});
    for (int i = 0; i < KNOWN; i++) spawn(t, &t->known[i]);
    vn_add_system(world, &(vn_system){"before", play});
    vn_add_system(world, &(vn_system){"after", play, VN_AFTER_TICK});
    void *snapshot = malloc(SNAPSHOT);
    for (int round = 0; round < 2; round++) {
        ask_and_change(t);
        write_through_columns(t);
        assert_int_equal(vn_snapshot(world, snapshot, SNAPSHOT), VN_OK);
        ask_and_change(t);
        assert_int_equal(vn_tick(world, NULL), VN_OK);
        ask_and_change(t);
        write_through_columns(t);
        assert_int_equal(vn_tick(world, NULL), VN_OK);
        ask_and_change(t);
        assert_int_equal(round ? vn_reload(world, t->contents[1])
                               : vn_restore(world, snapshot, SNAPSHOT),
                         VN_OK);
    }
    ask_and_change(t);
    free(snapshot);
    vn_world_free(world);
    for (int i = 0; i < 2; i++) vn_content_free(t->contents[i]);
}

TEST(the_index_answers_as_a_scan_does_after_any_change) {
    for (int round = 0; round < 8; round++) {
        twin scanning = {.random = (uint64_t)round, .shape = round / 2, .refuse_each = 1};
        twin indexed = scanning;
        indexed.refuse_each = round % 3 == 2 ? 7 : 0;
        run_twin(&scanning, round % 2, NULL);
        run_twin(&indexed, round % 2, round % 4 == 1 ? "scalar" : NULL);
        assert_true(scanning.found > 500 && scanning.allocations > 0);
        assert_int_equal(indexed.digest, scanning.digest);
    }
}

// A tree grows from nothing, one spawn at a time, and is eaten from one point until it is empty.
TEST(the_nearest_comes_and_goes_one_by_one) {
    enum { COUNT = 6000 };
    static vn_entity line[COUNT];
    vn_world *world = open_world("{}");
    for (int i = 0; i < COUNT; i++) {
        line[i] = vn_spawn(world, NULL, &(vn_spawn_desc){{0, floorf((float)i / 50)}});
        assert_int_equal(vn_nearest(world, vn_xy(0, 1000), 0, NULL), line[i - i % 50]);
    }
    for (int i = 0; i < COUNT; i++) {
        assert_int_equal(vn_nearest(world, vn_xy(0, -1), 0, NULL), line[i]);
        vn_destroy(world, line[i]);
    }
    assert_int_equal(vn_nearest(world, vn_xy(0, 0), 0, NULL), VN_NONE);
    close_world(world);
}

TEST(a_few_queries_in_each_tick_build_nothing) {
    int countdown = 0;
    fixture s = open_fixture_with("entities: [{count: 5000, velocity: {random: [[0, 0], [9, 9]]}}]",
                                  (vn_world_desc){.allocator = {fail_once, &countdown}});
    for (int tick = 0; tick < 40; tick++) {
        run(s.world, 1);
        countdown = 1;
        for (int i = 0; i < 5; i++) assert_true(vn_nearest(s.world, vn_xy(1, 1), 0, NULL));
        assert_int_equal(countdown, 1);
        countdown = 0;
    }
    close_fixture(s);
}

TEST(a_query_of_parts_sees_only_those) {
    vn_world *world = open_world(
        "prefabs: {ship: {parts: {a: {position: [2, 0], parts: {b: {position: [2, 0]}}}}}}\n"
        "entities: [{name: one, prefab: ship}, {prefab: ship, position: [1, 0]}]");
    vn_filter parts = {.query.part_of = vn_find(world, "one")};
    assert_int_equal(vn_nearest(world, vn_xy(5, 0), 0, &parts), vn_find(world, "one/a/b"));
    assert_int_equal(vn_within(world, vn_xy(0, 0), 3.5f, &parts, NULL, 0), 1);
    vn_destroy(world, parts.query.part_of);
    assert_int_equal(vn_within(world, vn_xy(0, 0), 9, &parts, NULL, 0), 0);
    close_world(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_index_answers_as_a_scan_does_after_any_change),
        cmocka_unit_test(the_nearest_comes_and_goes_one_by_one),
        cmocka_unit_test(a_few_queries_in_each_tick_build_nothing),
        cmocka_unit_test(a_query_of_parts_sees_only_those),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
