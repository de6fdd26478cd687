// Large, uneven worlds against a loop over every pair: the broad phase must lose none, and give
// solids none twice. Numbers are multiples of 1/64, so that the engine and the test compute them
// exactly.
#include "support/worlds.h"

enum { BODIES = 1500, SEEDS = 18 };

typedef struct {
    vn_entity entity;
    vn_vec3 start, step;
    float radius;
} Body;

static float random_exact(vn_world *world, float low, float high) {
    return floorf(vn_random(world, low, high) * 64) / 64;
}

typedef struct {
    vn_world *world;
    float size; // of the world, if it wraps
    Body bodies[BODIES];
} Field;

// By its seed a field wraps or not, lies near the origin or far from it, and is sparse or dense.
static void open_field(Field *field, int seed, bool moving) {
    static const char *const paths[] = {"scalar", "baseline", NULL, NULL};
    vn_world *world = open_world_with(
        "world: {rate: 64}", (vn_world_desc){.seed = (uint64_t)seed, .simd = paths[seed % 4]});
    float half = (float[]){40, 150, 600}[seed % 3];
    float middle = seed % 5 == 0 && moving ? -50000 : 0;
    field->world = world;
    field->size = seed % 2 ? 2 * half : 0;
    vn_box box = {vn_xy(middle - half, -half), vn_xy(middle + half, half), VN_BOUNDS_WRAP};
    if (field->size > 0) vn_set_world_bounds(world, box);
    for (Body *body = field->bodies; body < field->bodies + BODIES; body++) {
        float spread = one_in(world, 3) ? half / 8 : half;
        float x = middle + random_exact(world, -spread, spread);
        body->start = vn_xy(x, random_exact(world, -spread, spread));
        float most = !moving ? 0 : one_in(world, 60) ? half / 4 : 0.5f;
        x = random_exact(world, -most, most);
        body->step = vn_xy(x, random_exact(world, -most, most));
        body->radius = random_exact(world, 0.25f,
                                    one_in(world, 80) ? half / 5
                                    : seed % 7        ? 1
                                                      : 0.26f);
        body->entity = vn_spawn(
            world, NULL,
            &(vn_spawn_desc){.position = body->start, .velocity = vn_times(body->step, 64)});
        vn_set_radius(world, body->entity, body->radius);
    }
}

static bool collide(const Body *a, const Body *b, float size) {
    double step_x = b->step.x - a->step.x;
    double step_y = b->step.y - a->step.y;
    double length = step_x * step_x + step_y * step_y;
    double apart = a->radius + b->radius;
    for (int copy = 0; copy < (size > 0 ? 9 : 1); copy++) {
        int shift_x = (copy + 1) % 3 - 1;
        int shift_y = (copy / 3 + 1) % 3 - 1;
        double x = b->start.x - a->start.x + (double)size * shift_x;
        double y = b->start.y - a->start.y + (double)size * shift_y;
        double along = -(x * step_x + y * step_y);
        double aside = x * step_y - y * step_x;
        if (along > 0 && along < length) {
            if (aside * aside < apart * apart * length) return true;
            continue;
        }
        x += along > 0 ? step_x : 0;
        y += along > 0 ? step_y : 0;
        if (x * x + y * y < apart * apart) return true;
    }
    return false;
}

TEST(every_pair_that_collides_is_found) {
    static Field field;
    for (int seed = 1; seed <= SEEDS; seed++) {
        open_field(&field, seed, true);
        const Body *bodies = field.bodies;
        int attackers = seed % 4 < 2 ? BODIES / 3 : 2 * BODIES / 3;
        for (int i = 0; i < BODIES; i++) {
            (i < attackers ? vn_set_attack : vn_set_defense)(field.world, bodies[i].entity,
                                                             i < attackers ? 1 : 1e6f);
            if (i < attackers) vn_add(field.world, bodies[i].entity, vn_hazard);
        }
        int wanted = 0;
        for (int a = 0; a < attackers; a++) {
            for (int b = attackers; b < BODIES; b++)
                wanted += collide(&bodies[a], &bodies[b], field.size);
        }
        assert_true(wanted > 20);
        assert_int_equal(run_counting(field.world, 1, VN_EVENT_HIT), wanted);
        close_world(field.world);
    }
}

// False where two bodies share a point, and jitter decides.
static bool model_push(const Field *field, const Body *self, vn_vec3 *push) {
    int contacts = 0;
    *push = vn_xy(0, 0);
    for (const Body *other = field->bodies; other < field->bodies + BODIES; other++) {
        vn_vec3 away = vn_offset(field->world, other->start, self->start);
        float depth = self->radius + other->radius - vn_length(away);
        if (other == self || depth <= 0) continue;
        if (vn_length(away) == 0) return false;
        *push = vn_plus(*push, vn_times(vn_unit(away), depth / 2));
        contacts++;
    }
    *push = vn_times(*push, 1.6f / fmaxf((float)contacts, 2));
    return true;
}

TEST(every_solid_is_pushed_once_by_each_that_it_overlaps) {
    static Field field;
    for (int seed = 1; seed <= SEEDS / 2; seed++) {
        open_field(&field, seed, false);
        for (int i = 0; i < BODIES; i++) vn_add(field.world, field.bodies[i].entity, vn_solid);
        run_ticks(field.world, 1);
        int pushed = 0;
        for (const Body *body = field.bodies; body < field.bodies + BODIES; body++) {
            vn_vec3 wanted;
            if (!model_push(&field, body, &wanted)) continue;
            vn_vec3 got =
                vn_offset(field.world, body->start, vn_position(field.world, body->entity));
            assert_vec3(got, wanted.x, wanted.y, 0);
            pushed += vn_length(wanted) > 0;
        }
        assert_true(pushed > 50);
        close_world(field.world);
    }
}

// The grid's order decides which of a pair is the probe, and the order of spawning changes that.
TEST(a_push_is_the_same_from_either_side_even_millions_of_laps_away) {
    enum { COUNT = 40 };
    vn_vec3 velocities[2][COUNT];
    for (int turn = 0; turn < 2; turn++) {
        vn_world *world =
            open_world("world: {bounds: {min: [0, 0], max: [3, 3]}}\n"
                       "prefabs: {far: {radius: 60, solid: {}, bounds: {mode: none}}}");
        vn_entity bodies[COUNT];
        for (int n = 0; n < COUNT; n++) {
            int i = turn ? COUNT - 1 - n : n;
            vn_spawn_desc desc = {.position = vn_xy(1234567.0f * (float)i, (float)i / 16),
                                  .velocity = vn_xy(0, (float)-i)};
            bodies[i] = vn_spawn(world, "far", &desc);
        }
        run_ticks(world, 1);
        for (int i = 0; i < COUNT; i++) velocities[turn][i] = vn_velocity(world, bodies[i]);
        close_world(world);
    }
    assert_true(velocities[0][0].y != 0);
    assert_memory_equal(velocities[0], velocities[1], sizeof velocities[0]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_pair_that_collides_is_found),
        cmocka_unit_test(every_solid_is_pushed_once_by_each_that_it_overlaps),
        cmocka_unit_test(a_push_is_the_same_from_either_side_even_millions_of_laps_away),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
