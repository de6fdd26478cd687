// Many teams and kinds of sensor, in worlds of every shape, against a loop over every pair. Numbers
// are multiples of 1/64, so that the engine and the test compute them exactly.
#include "support/worlds.h"

enum { BODIES = 1400, SEEDS = 30, MAX_TEAMS = 40 };

typedef struct {
    float start[3], step[3], radius;
    int team, watched; // 0 for none
    bool attacks, defends, senses;
} Body;

typedef struct {
    vn_world *world;
    float half[3];
    bool wraps;
    Body bodies[BODIES];
} Field;

static float random_exact(vn_world *world, float low, float high) {
    return floorf(vn_random(world, low, high) * 64) / 64;
}

static const char *team_text(int team) {
    static char text[16];
    snprintf(text, sizeof text, "team-%d", team);
    return team ? text : NULL;
}

// The first team is large, so that some sensors watch many bodies and others few.
static int random_team(vn_world *world, int teams) {
    return one_in(world, 3) ? 1 : vn_random_int(world, 0, teams);
}

static void spawn_body(Field *field, Body *body, int seed) {
    vn_world *world = field->world;
    int teams = (int[]){2, 7, MAX_TEAMS}[seed % 3];
    body->team = random_team(world, teams);
    body->watched = vn_random_int(world, seed % 2, teams);
    body->attacks = !one_in(world, seed % 4 ? 2 : 8);
    body->defends = one_in(world, 2);
    body->senses = one_in(world, 4);
    body->radius = random_exact(world, 0.25f, one_in(world, 100) ? 7 : 1);
    float spread = body->team % 2 ? 0.25f : 1;
    float speed = one_in(world, 100) ? 6 : 0.25f;
    for (int axis = 0; axis < 3; axis++) {
        float half = field->half[axis];
        body->start[axis] = random_exact(world, -half * spread, half * spread);
        body->step[axis] = half > 0 ? random_exact(world, -speed, speed) : 0;
    }
    vn_spawn_desc desc = {.position = {body->start[0], body->start[1], body->start[2]},
                          .velocity = {64 * body->step[0], 64 * body->step[1], 64 * body->step[2]}};
    vn_entity entity = vn_spawn(world, NULL, &desc);
    vn_set_radius(world, entity, body->radius);
    vn_set_team(world, entity, team_text(body->team));
    if (body->defends) vn_set_defense(world, entity, 1e6f);
    if (body->attacks) vn_set_attack(world, entity, 1);
    if (body->attacks) vn_add(world, entity, vn_hazard);
    if (body->senses) vn_add(world, entity, vn_sensor)->team = vn_name_of(team_text(body->watched));
}

static void open_field(Field *field, int seed) {
    static const char *const paths[] = {"scalar", "baseline", NULL, NULL};
    static const float shapes[][3] = {{150, 150, 0}, {0, 150, 150}, {150, 0, 150}, {40, 40, 40},
                                      {16, 16, 400}, {400, 16, 16}, {100, 100, 16}};
    field->world = open_world_with(
        "world: {rate: 64}", (vn_world_desc){.seed = (uint64_t)seed, .simd = paths[seed % 4]});
    memcpy(field->half, shapes[seed % COUNT_OF(shapes)], sizeof field->half);
    field->wraps = seed % 5 != 0;
    vn_vec3 corner = {field->half[0], field->half[1], field->half[2]};
    if (field->wraps) {
        vn_set_world_bounds(field->world, (vn_box){vn_times(corner, -1), corner, VN_BOUNDS_WRAP});
    }
    for (int i = 0; i < BODIES; i++) spawn_body(field, &field->bodies[i], seed);
}

// No path is long enough to reach any copy of the other body but the one that is nearest midway.
static bool collide(const Field *field, const Body *a, const Body *b) {
    double start = 0; // the distance squared is start + 2 * change * t + length * t * t
    double change = 0;
    double length = 0;
    for (int axis = 0; axis < 3; axis++) {
        double offset = b->start[axis] - a->start[axis];
        double step = b->step[axis] - a->step[axis];
        double half = field->half[axis];
        if (field->wraps && offset + step / 2 > half) offset -= 2 * half;
        if (field->wraps && offset + step / 2 < -half) offset += 2 * half;
        start += offset * offset;
        change += offset * step;
        length += step * step;
    }
    double apart = (a->radius + b->radius) * (double)(a->radius + b->radius);
    if (change < 0 && -change < length) return (start - apart) * length < change * change;
    return start < apart || start + 2 * change + length < apart;
}

static bool strikes(const Body *a, const Body *b) {
    return a->attacks && b->defends && (!a->team || a->team != b->team);
}

static bool senses(const Body *a, const Body *b) {
    return a->senses && (!a->watched || a->watched == b->team);
}

TEST(every_strike_and_overlap_is_found_and_no_other) {
    static Field field;
    for (int seed = 1; seed <= SEEDS; seed++) {
        open_field(&field, seed);
        int hits = 0;
        int overlaps = 0;
        for (const Body *a = field.bodies; a < field.bodies + BODIES; a++) {
            for (const Body *b = field.bodies; b < a; b++) {
                if (!collide(&field, a, b)) continue;
                hits += strikes(a, b) + strikes(b, a);
                overlaps += senses(a, b) + senses(b, a);
            }
        }
        assert_true(hits > 5 && overlaps > 0);
        assert_int_equal(run_counting(field.world, 1, VN_EVENT_HIT), hits);
        assert_int_equal(count_events(field.world, VN_EVENT_OVERLAP), overlaps);
        close_world(field.world);
    }
}

// Listing the pairs within any one of these piles would go past the limit, and fail the tick.
TEST(piles_that_ignore_each_other_have_no_pairs) {
    vn_world *world = open_world("entities:\n"
                                 "  - {radius: 1, team: loot, sensor: {team: hero}, count: 5000}\n"
                                 "  - {radius: 1, sensor: {team: ghosts}, count: 5000}\n"
                                 "  - {radius: 1, sensor: {team: loot}}\n"
                                 "  - {radius: 1, team: hero}\n");
    assert_int_equal(run_counting(world, 1, VN_EVENT_OVERLAP), 10000);
    close_world(world);
}

// How many overlaps a body that leaves the watched team and comes back is sensed with.
static int overlaps_of_a_turncoat(const char *others, bool restores) {
    char scene[256];
    snprintf(scene, sizeof scene,
             "entities:\n"
             "  - {radius: 1, sensor: {team: red}}\n"
             "  - {name: spy, radius: 1, team: red}\n"
             "  - {radius: 1, position: [9, 0], %s}\n",
             others);
    vn_world *world = open_world(scene);
    int overlaps = run_counting(world, 1, VN_EVENT_OVERLAP);
    size_t size = vn_snapshot_size(world);
    void *snapshot = malloc(size);
    assert_int_equal(vn_snapshot(world, snapshot, size), VN_OK);
    if (restores) {
        vn_destroy(world, vn_find(world, "spy"));
        run_ticks(world, 1);
        assert_int_equal(vn_restore(world, snapshot, size), VN_OK);
    }
    free(snapshot);
    vn_set_team(world, vn_find(world, "spy"), "blue");
    overlaps += run_counting(world, 2, VN_EVENT_OVERLAP);
    vn_set_team(world, vn_find(world, "spy"), "red");
    overlaps += run_counting(world, 1, VN_EVENT_OVERLAP);
    close_world(world);
    return overlaps;
}

TEST(among_mixed_sensors_a_contact_outlasts_a_change_of_team) {
    for (int restores = 0; restores < 2; restores++) {
        assert_int_equal(overlaps_of_a_turncoat("sensor: {team: red}", restores), 2);
        assert_int_equal(overlaps_of_a_turncoat("sensor: {team: green}", restores), 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_strike_and_overlap_is_found_and_no_other),
        cmocka_unit_test(piles_that_ignore_each_other_have_no_pairs),
        cmocka_unit_test(among_mixed_sensors_a_contact_outlasts_a_change_of_team),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
