// Holds every pair of shapes, fast and spinning, against a slow model in tiny steps. The model
// leaves a pair open if it comes within the rules' tolerance of only touching.
#include "sim/collision/shape_model.h"
#include "sim/fixture.h"

#define TOLERANCE 0.01
#define FINEST_STEP 0.004 // how far a point goes between two looks, at the least

typedef enum shape { SPHERE, CAPSULE, BOX, CONVEX, CONCAVE, SHAPES } shape;
typedef enum setting { OPEN, SEAM, OWN_BOUNDS, PARTS, DEPTH, ALL_AT_ONCE, SETTINGS } setting;

enum { SIDE = 10, BODIES = 2 * SIDE, HALF_WORLD = 20, SEEDS = 200 };

static double draw(uint64_t *random, double low, double high) {
    return vni_random_between(random, (float)low, (float)high);
}

static bool chance(uint64_t *random, double share) { return draw(random, 0, 1) < share; }

static point draw_point(uint64_t *random, double size) {
    vn_vec3 v = random_xy(random, (float)-size, (float)size);
    return (point){v.x, v.y};
}

// A polygon's corners go once round the origin, so that it cannot cross itself.
static vn_collider draw_collider(uint64_t *random, shape kind) {
    vn_collider collider = {0};
    if (kind == CAPSULE) collider.capsule = (float)draw(random, 0.5, 8);
    for (int i = 0; kind == BOX && i < 2; i++) collider.box[i] = (float)draw(random, 0.05, 5);
    if (kind >= CONVEX)
        collider.corner_count = (int32_t)draw(random, kind == CONVEX ? 3 : 6, MODEL_CORNERS);
    float size = (float)draw(random, 1, 4), winding = chance(random, 0.5) ? 360 : -360;
    for (int i = 0; i < collider.corner_count; i++) {
        float share = ((float)i + (float)draw(random, 0, 0.4)) / (float)collider.corner_count;
        collider.polygon[i] =
            vn_times(vn_direction(winding * share), kind == CONCAVE && i % 2 ? size / 5 : size);
    }
    return collider;
}

static void take_figure(model_body *b, const vn_collider *c) {
    double x = c->box[0] / 2, y = (c->box[1] + c->capsule) / 2;
    const point box[] = {{x, y}, {-x, -y}, {0, 0}, {x, y}, {-x, y}, {-x, -y}, {x, -y}};
    b->count = c->corner_count ? c->corner_count : x > 0 ? 4 : y > 0 ? 2 : 1;
    for (int i = 0; i < b->count; i++) {
        b->corners[i] =
            c->corner_count ? (point){c->polygon[i].x, c->polygon[i].y} : box[(x > 0 ? 3 : 0) + i];
        b->extent = fmax(b->extent, hypot(b->corners[i].x, b->corners[i].y));
    }
}

static model_body draw_motion(uint64_t *random, setting where) {
    model_body b = {.start = draw_point(random, 12), .heading = draw(random, 0, 360)};
    b.velocity = draw_point(random, chance(random, 0.5) ? 30 : 2);
    if (chance(random, 0.6)) b.turn = draw(random, -1, 1) * (chance(random, 0.5) ? 400 : 20);
    bool all = where == ALL_AT_ONCE;
    if ((where == OWN_BOUNDS || all) && chance(random, 0.8)) {
        b.own_bounds = (vn_bounds_mode)draw(random, VN_BOUNDS_WRAP, VN_BOUNDS_BOUNCE + 0.99);
        b.limit = 12.5;
    }
    b.is_part = (where == PARTS || all) && chance(random, 0.7);
    if (b.is_part) b.mount = draw_point(random, 5);
    if (b.is_part && chance(random, 0.5)) b.own_turn = draw(random, -300, 300);
    if (where == DEPTH) b.z = draw(random, -2, 2);
    if (where == DEPTH) b.climb = draw(random, -4, 4);
    return b;
}

// The world runs at one tick a second, so that its speeds are the model's.
static vn_entity spawn_body(vn_world *world, const model_body *b) {
    vn_entity root =
        vn_spawn(world, NULL,
                 &(vn_spawn_desc){{(float)b->start.x, (float)b->start.y, (float)b->z},
                                  (float)b->heading,
                                  {(float)b->velocity.x, (float)b->velocity.y, (float)b->climb}});
    float limit = (float)b->limit;
    vn_set_spin(world, root, (vn_vec3){0, 0, (float)b->turn});
    vn_set_bounds(world, root, (vn_box){{-limit, -limit}, {limit, limit}, (int32_t)b->own_bounds});
    if (!b->is_part) return root;
    vn_entity part = vn_spawn(world, NULL, NULL);
    vn_attach(world, part, root, NULL, &(vn_mount){{(float)b->mount.x, (float)b->mount.y}});
    vn_set_spin(world, part, (vn_vec3){0, 0, (float)b->own_turn});
    return part;
}

typedef struct verdict {
    double near, sure; // the first times at which they may meet, and at which they must; or 2
} verdict;

// Whether two cores overlap so deeply that no shift by the tolerance parts them.
static bool overlap_deeply(const placed_body *a, const placed_body *b, double lap) {
    point copy = nearest_copy(a, b, lap);
    for (int i = 0; i < 8; i++) {
        point nudge = turned((point){1.5 * TOLERANCE, 0}, 45 * i);
        if (flat_distance(a, *b, (point){copy.x + nudge.x, copy.y + nudge.y}) > 0) return false;
    }
    return a->z == b->z;
}

static bool wraps_between(const model_body *b, double from, double to) {
    if (b->own_bounds != VN_BOUNDS_WRAP) return false;
    double lap = 2 * b->limit;
    return round((b->start.x + b->velocity.x * from) / lap) !=
               round((b->start.x + b->velocity.x * to) / lap) ||
           round((b->start.y + b->velocity.y * from) / lap) !=
               round((b->start.y + b->velocity.y * to) / lap);
}

static verdict judge(const model_body *a, const model_body *b, double lap) {
    verdict v = {2, 2};
    double speed = top_speed(a) + top_speed(b), finest = FINEST_STEP / speed;
    for (double time = 0, last = -1; last < 1;) {
        placed_body one = place(a, time), other = place(b, time);
        double core = core_distance(&one, &other, lap), gap = core - a->radius - b->radius;
        if (gap < TOLERANCE + 2 * FINEST_STEP) v.near = fmin(v.near, time);
        if (gap < -TOLERANCE || (core == 0 && overlap_deeply(&one, &other, lap))) {
            v.sure = time;
            break;
        }
        double step = fmax((fmin(gap, 4) - TOLERANCE - FINEST_STEP) / speed, finest);
        while (step > finest / 4 &&
               (wraps_between(a, time, time + step) || wraps_between(b, time, time + step)))
            step /= 2;
        last = time;
        time = fmin(time + step, 1);
    }
    return v;
}

// The event's point lay on both bodies at a time at which they may first have met.
static bool was_on_both(const vn_event *hit, const model_body *pair[2], verdict v, double lap) {
    placed_body at = {{{hit->position.x, hit->position.y}}, 1, hit->position.z};
    double finest = FINEST_STEP / (top_speed(pair[0]) + top_speed(pair[1]));
    for (int step = -1; v.near + finest * (step - 1) <= fmin(v.sure, 1); step++) {
        bool on_both = true;
        for (int i = 0; i < 2 && on_both; i++) {
            placed_body body = place(pair[i], fmax(v.near + finest * step, 0));
            on_both = core_distance(&at, &body, lap) - pair[i]->radius < 3 * TOLERANCE;
        }
        if (on_both) return true;
    }
    return false;
}

typedef struct tally {
    int hits[SHAPES][SHAPES], misses[SHAPES][SHAPES], open;
} tally;

typedef struct trial {
    vn_world *world;
    double lap;
    model_body bodies[BODIES]; // the attackers, then the defenders
    vn_entity entities[BODIES];
} trial;

static void set_up_trial(trial *t, uint64_t random, setting where) {
    t->world = vn_world_create(&(vn_world_desc){.rate = 1});
    t->lap = where == SEAM || where == ALL_AT_ONCE ? 2 * HALF_WORLD : 0;
    vn_box seam = {{-HALF_WORLD, -HALF_WORLD}, {HALF_WORLD, HALF_WORLD}, VN_BOUNDS_WRAP};
    if (t->lap > 0) vn_set_world_bounds(t->world, seam);
    for (int i = 0; i < BODIES; i++) {
        model_body *b = &t->bodies[i];
        *b = draw_motion(&random, where);
        vn_collider collider = draw_collider(&random, (shape)(i % SHAPES));
        take_figure(b, &collider);
        if (b->count == 1 || where == DEPTH || chance(&random, 0.5))
            b->radius = draw(&random, 0.05, 1);
        vn_entity entity = t->entities[i] = spawn_body(t->world, b);
        assert_int_equal(vn_set_collider(t->world, entity, &collider), VN_OK);
        if (b->radius > 0) vn_set_radius(t->world, entity, (float)b->radius);
        if (i < SIDE) vn_add(t->world, entity, vn_hazard);
        (i < SIDE ? vn_set_attack : vn_set_defense)(t->world, entity, i < SIDE ? 1 : 1000);
    }
}

static void check_pair(const trial *t, int attacker, int defender, tally *seen) {
    vn_event found = {0};
    int hits = 0;
    VN_EACH_EVENT(t->world, hit, VN_EVENT_HIT) {
        if (hit.other != t->entities[attacker] || hit.entity != t->entities[defender]) continue;
        found = hit;
        hits++;
    }
    const model_body *pair[] = {&t->bodies[attacker], &t->bodies[defender]};
    verdict v = judge(pair[0], pair[1], t->lap);
    assert_in_range(hits, v.sure <= 1, v.near <= 1);
    if (hits) assert_float_equal(vn_length(found.normal), 1, 1e-4);
    if (hits) assert_true(was_on_both(&found, pair, v, t->lap));
    seen->hits[attacker % SHAPES][defender % SHAPES] += v.sure <= 1 && v.near > 0;
    seen->misses[attacker % SHAPES][defender % SHAPES] += v.near > 1;
    seen->open += v.near <= 1 && v.sure > 1;
}

static void hold_against_model(setting where) {
    tally seen = {0};
    const char *more = getenv("MODEL_SEEDS");
    int seeds = more ? (int)strtol(more, NULL, 10) : SEEDS;
    for (int seed = 0; seed < seeds; seed++) {
        trial t;
        set_up_trial(&t, (uint64_t)seed * SETTINGS + where, where);
        run(t.world, 1);
        for (int i = 0; i < SIDE * SIDE; i++) check_pair(&t, i / SIDE, SIDE + i % SIDE, &seen);
        vn_world_free(t.world);
    }
    assert_in_range(seen.open, 0, seeds);
    int hits = 0;
    for (int a = 0; a < SHAPES; a++) {
        for (int b = 0; b < SHAPES; b++) {
            assert_true(seen.misses[a][b] > 0);
            assert_true(seen.hits[a][b] + seen.hits[b][a] > 0 || (a == SPHERE && b == SPHERE));
            hits += seen.hits[a][b];
        }
    }
    assert_true(hits > 2 * seeds);
}

TEST(in_the_open) { hold_against_model(OPEN); }
TEST(across_the_seam) { hold_against_model(SEAM); }
TEST(bouncing_sliding_and_wrapping_in_own_bounds) { hold_against_model(OWN_BOUNDS); }
TEST(on_the_arcs_of_parts) { hold_against_model(PARTS); }
TEST(at_different_heights) { hold_against_model(DEPTH); }
TEST(with_all_of_that_in_the_plane) { hold_against_model(ALL_AT_ONCE); }

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(in_the_open),
        cmocka_unit_test(across_the_seam),
        cmocka_unit_test(bouncing_sliding_and_wrapping_in_own_bounds),
        cmocka_unit_test(on_the_arcs_of_parts),
        cmocka_unit_test(at_different_heights),
        cmocka_unit_test(with_all_of_that_in_the_plane),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
