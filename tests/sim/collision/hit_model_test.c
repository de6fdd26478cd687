// Holds the hits of random worlds against a model that tries every pair in every copy of the world.
#include "support/worlds.h"

enum { MAX_BODIES = 260, MAX_PAIRS = MAX_BODIES * MAX_BODIES / 2 };

typedef struct {
    vn_entity entity;
    double start[3], step[3];
    float radius, attack, defense;
    vn_name team;
    bool dead;
} Body;

typedef struct {
    float time;
    int older, younger;
} Pair;

static double time_of_impact(const Body *a, const Body *b, double shift_x, double shift_y) {
    double apart = (double)a->radius + b->radius;
    double qa = 0;
    double qb = 0;
    double qc = -apart * apart;
    for (int axis = 0; axis < 3; axis++) {
        double offset = b->start[axis] - a->start[axis] + (double[]){shift_x, shift_y, 0}[axis];
        double step = b->step[axis] - a->step[axis];
        qa += step * step;
        qb += 2 * offset * step;
        qc += offset * offset;
    }
    if (qc < 0) return 0;
    double root =
        qa > 0 && qb * qb > 4 * qa * qc ? (-qb - sqrt(qb * qb - 4 * qa * qc)) / (2 * qa) : 2;
    return root >= 0 ? root : 2;
}

static int by_time_then_age(const void *left, const void *right) {
    const Pair *a = left;
    const Pair *b = right;
    if (a->time != b->time) return a->time < b->time ? -1 : 1;
    return a->older != b->older ? a->older - b->older : a->younger - b->younger;
}

static int find_pairs(const Body *bodies, int count, double size, Pair *pairs) {
    int found = 0;
    for (int a = 0; a < count; a++) {
        for (int b = a + 1; b < count; b++) {
            double travel = fabs(bodies[a].step[0] - bodies[b].step[0]) +
                            fabs(bodies[a].step[1] - bodies[b].step[1]);
            int copies = size > 0 ? (int)(travel / size + 1.5) : 0;
            double first = 2;
            for (int x = -copies; x <= copies; x++) {
                for (int y = -copies; y <= copies; y++) {
                    first = fmin(first, time_of_impact(&bodies[a], &bodies[b], x * size, y * size));
                }
            }
            if (first < 1) pairs[found++] = (Pair){(float)first, a, b};
        }
    }
    qsort(pairs, (size_t)found, sizeof *pairs, by_time_then_age);
    return found;
}

static int read_bodies(const vn_world *world, Body *bodies) {
    int count = 0;
    VN_EACH(world, e, .with = {0}) {
        vn_vec3 at = vn_position(world, e);
        vn_vec3 step = vn_times(vn_velocity(world, e), vn_dt(world));
        bodies[count++] = (Body){e,
                                 {at.x, at.y, at.z},
                                 {step.x, step.y, step.z},
                                 vn_radius(world, e),
                                 vn_attack(world, e),
                                 vn_defense(world, e),
                                 vn_team(world, e),
                                 false};
    }
    return count;
}

static void expect_hits(const vn_world *world, Body *pair[2], int *next_event) {
    if (pair[0]->dead || pair[1]->dead || (pair[0]->team && pair[0]->team == pair[1]->team)) return;
    for (int i = 0; i < 2; i++) {
        Body *attacker = pair[i];
        Body *defender = pair[1 - i];
        if (attacker->attack < 0 || defender->defense < 0) continue;
        float damage = fminf(attacker->attack, defender->defense);
        attacker->attack -= damage;
        defender->defense -= damage;
        vn_event hit;
        assert_true(vn_next_event(world, VN_EVENT_HIT, next_event, &hit));
        assert_true(hit.other == attacker->entity && hit.entity == defender->entity);
        assert_true(hit.amount == damage);
    }
    for (int i = 0; i < 2; i++) pair[i]->dead = pair[i]->attack == 0 || pair[i]->defense == 0;
}

static int check_tick(vn_world *world, double size) {
    static Body bodies[MAX_BODIES];
    static Pair pairs[MAX_PAIRS];
    int count = read_bodies(world, bodies);
    int pair_count = find_pairs(bodies, count, size, pairs);
    int hits = run_counting(world, 1, VN_EVENT_HIT);
    int next_event = 0;
    for (int i = 0; i < pair_count; i++) {
        expect_hits(world, (Body *[]){&bodies[pairs[i].older], &bodies[pairs[i].younger]},
                    &next_event);
    }
    assert_false(vn_next_event(world, VN_EVENT_HIT, &next_event, &(vn_event){0}));
    for (int i = 0; i < count; i++)
        assert_true(vn_alive(world, bodies[i].entity) != bodies[i].dead);
    return hits;
}

static vn_vec3 random_vector(vn_world *world, float most, bool deep) {
    float x = vn_random(world, -most, most);
    float y = vn_random(world, -most, most);
    return (vn_vec3){x, y, deep ? vn_random(world, -most, most) / 16 : 0};
}

static void spawn_body(vn_world *world, float half, int seed) {
    static const char *const teams[] = {NULL, "a", "b", "c", "d", "e", "f", "g", "h", "i"};
    vn_spawn_desc desc = {.position = random_vector(world, half, seed % 5 == 0)};
    float speed = one_in(world, 25) ? 200 * half : 60;
    desc.velocity = random_vector(world, one_in(world, 6) ? 0 : speed, seed % 5 == 0);
    vn_entity body = vn_spawn(world, NULL, &desc);
    float most = one_in(world, 40) ? half * (seed % 7 ? 0.2f : 1.5f) : 1.5f;
    vn_set_radius(world, body, vn_random(world, 0, most));
    int role = vn_random_int(world, seed % 4 == 0 ? -8 : 0, seed % 4 == 1 ? 10 : 2);
    if (role <= 1) vn_set_attack(world, body, (float)vn_random_int(world, 1, 6));
    if (role >= 1) vn_set_defense(world, body, (float)vn_random_int(world, 1, 6));
    vn_set_team(world, body, teams[vn_random_int(world, 0, seed % COUNT_OF(teams))]);
}

TEST(hits_are_those_of_the_model) {
    static const char *const paths[] = {"scalar", "baseline", NULL};
    int hits = 0;
    for (int seed = 1; seed <= 120; seed++) {
        vn_world *world =
            vn_world_create(&(vn_world_desc){.seed = (uint64_t)seed, .simd = paths[seed % 3]});
        float half = (float[]){4, 16, 32, 64}[vn_random_int(world, 0, 3)];
        bool wraps = !one_in(world, 3);
        if (wraps) {
            vn_set_world_bounds(world,
                                (vn_box){{-half, -half, 0}, {half, half, 0}, VN_BOUNDS_WRAP});
        }
        int wanted = half < 10 ? 20 : MAX_BODIES;
        for (int tick = 0; tick < 4; tick++) {
            while (vn_count(world, NULL) < wanted) spawn_body(world, half, seed);
            hits += check_tick(world, wraps ? 2 * half : 0);
        }
        vn_world_free(world);
    }
    assert_true(hits > 10000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hits_are_those_of_the_model),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
