// One tick of solids of every kind, against a model that tries all pairs. Both sum in fixed point,
// so they agree to the bit, and a pair that is missed or counted twice shows.
#include "base/exact.h"
#include "support/worlds.h"

typedef struct Body {
    vn_entity entity;
    vn_vec3 position, velocity;
    float radius, mass;
    vn_solid solid;
} Body;

typedef struct Sums {
    int64_t position[3], velocity[3], contacts, impacts;
} Sums;

typedef struct Field {
    vn_world *world;
    vn_vec3 lap; // 0 along an axis that does not wrap
    int count;
    Body bodies[4500];
} Field;

static float shortest(float offset, float lap) {
    if (lap == 0) return offset;
    return offset - copysignf(lap * vni_rounded(fabsf(offset) * (1 / lap)), offset);
}

static float inverse_mass_of(const Body *body) { return body->solid.fixed ? 0 : 1 / body->mass; }

static bool is_member(const Body *body) { return body->solid.crowd && !body->solid.fixed; }

static void add_push(Sums *sums, vn_vec3 normal, float depth, float impact, int contacts) {
    const float parts[3] = {normal.x, normal.y, normal.z};
    for (int axis = 0; axis < 3; axis++) {
        sums->position[axis] += (int32_t)(parts[axis] * fminf(depth * 65536, 2e9f));
        sums->velocity[axis] += (int32_t)(parts[axis] * fminf(impact * 16384, 2e9f));
    }
    sums->contacts += depth > 0 ? contacts : 0;
    sums->impacts += impact > 0;
}

static void add_crowd_push(Sums *sums, const Body *self, const Body *other, vn_vec3 normal,
                           float depth, float impact) {
    const float dt = 1.0f / 60;
    float mine = -vn_dot(self->velocity, normal), its = vn_dot(other->velocity, normal);
    float following = fmaxf(fminf(fmaxf(mine, its), -fminf(mine, its)), 0);
    depth += fminf(following * (dt * 1.5f), fminf(self->radius, other->radius));
    if (depth <= 0) return;
    float least = ((fabsf(mine) + fabsf(its)) + (self->radius + other->radius)) * 0.01f;
    float weight = (fmaxf(mine, 0) + least) * inverse_mass_of(self);
    float share = weight * (1 / (weight + (fmaxf(its, 0) + least) * inverse_mass_of(other)));
    add_push(sums, normal, depth * share * 0.75f,
             fmaxf(impact * share, fminf(mine, depth * share * (1 / dt))),
             (int)(share * 7.75f) + 1);
}

// False if another lies at the very same point, which chance decides.
static bool sum_pushes(const Field *field, const Body *self, Sums *sums) {
    for (const Body *other = field->bodies; other < field->bodies + field->count; other++) {
        vn_vec3 away = vn_minus(self->position, other->position);
        away = (vn_vec3){shortest(away.x, field->lap.x), shortest(away.y, field->lap.y),
                         shortest(away.z, field->lap.z)};
        float distance = vn_length(away), depth = self->radius + other->radius - distance;
        if (other == self || depth < -self->radius) continue;
        if (distance <= 1e-6f) return false;
        vn_vec3 normal = {away.x / distance, away.y / distance, away.z / distance};
        float closing = vn_dot(vn_minus(other->velocity, self->velocity), normal);
        float bounce = fmaxf(self->solid.bounce, other->solid.bounce);
        float impact = depth > 0 && closing > 0 ? closing * (1 + bounce) : 0;
        if (is_member(self) && is_member(other)) {
            add_crowd_push(sums, self, other, normal, depth, impact);
        } else if (depth > 0 && !self->solid.fixed) {
            float share = inverse_mass_of(self) / (inverse_mass_of(self) + inverse_mass_of(other));
            add_push(sums, normal, depth * share, impact * share, 16);
        }
    }
    return true;
}

static vn_vec3 moved_by(vn_vec3 from, const int64_t sums[3], float scale) {
    return vn_plus(from,
                   vn_times((vn_vec3){(float)sums[0], (float)sums[1], (float)sums[2]}, scale));
}

static bool same(vn_vec3 a, vn_vec3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }

static vn_vec3 random_within(vn_world *world, vn_vec3 half) {
    float x = vn_random(world, -half.x, half.x), y = vn_random(world, -half.y, half.y);
    return (vn_vec3){x, y, vn_random(world, -half.z, half.z)};
}

static void add_body(Field *field, vn_vec3 half, int seed) {
    vn_world *world = field->world;
    Body *body = &field->bodies[field->count++];
    bool rare = seed % 3 != 0 && one_in(world, 40);
    *body = (Body){.radius = seed % 4 == 0 ? 0.5f : vn_random(world, 0.2f, 0.9f), .mass = 1};
    if (rare) body->radius *= powf(3, (float)vn_random_int(world, -4, seed % 7));
    if (one_in(world, 5)) body->mass = vn_random(world, 0.1f, 50);
    body->solid.bounce = one_in(world, 4) ? 0.5f : 0;
    body->solid.fixed = one_in(world, 20);
    body->solid.crowd = seed % 2 == 0 && seed % 9 != 4 && one_in(world, 2); // never a pile
    bool stray = seed % 5 == 1 && one_in(world, 100);
    body->position = random_within(world, vn_times(half, stray ? 3000 : 1));
    body->velocity = random_within(world, (vn_vec3){30, 30, half.z > 0 ? 30 : 0});
    if (rare && seed % 8 == 1) body->velocity = vn_times(body->velocity, 100);
    body->entity =
        vn_spawn(world, one_in(world, 3) ? "ant" : "bee",
                 &(vn_spawn_desc){.position = body->position, .velocity = body->velocity});
    body->position = vn_plus(body->position, vn_times(body->velocity, vn_dt(world)));
    vn_set_radius(world, body->entity, body->radius);
    vn_set_mass(world, body->entity, body->mass);
    *vn_get(world, body->entity, vn_solid) = body->solid;
    if (one_in(world, 50)) vn_destroy(world, field->bodies[--field->count].entity);
}

static void check_field(int seed, int count, vn_vec3 shape, bool wraps, vn_world_desc desc) {
    static Field field;
    float scale = shape.z > 0 ? cbrtf((float)count / 8) : sqrtf((float)count / 4);
    vn_vec3 half = {ceilf(shape.x * scale), ceilf(shape.y * scale), ceilf(shape.z * scale)};
    char scene[512];
    snprintf(scene, sizeof scene,
             "world: {seed: %d, bounds: {min: [%g, %g, %g], max: [%g, %g, %g], mode: %s}}\n"
             "prefabs: {ant: {radius: 1, solid: {}, bounds: {mode: none}}, bee: {prefab: ant}}",
             seed, 7 - half.x, -half.y, half.z > 0 ? -half.z : -50, 7 + half.x, half.y,
             half.z > 0 ? half.z : 50, wraps ? "wrap" : "none");
    field.world = open_world_with(scene, desc);
    field.lap = vn_times((vn_vec3){half.x, half.y, half.z > 0 ? half.z : 50}, wraps ? 2 : 0);
    field.count = 0;
    for (int i = 0; i < count; i++) add_body(&field, half, seed);
    run_ticks(field.world, 1);

    int pushed = 0;
    for (const Body *body = field.bodies; body < field.bodies + field.count; body++) {
        Sums sums = {0};
        if (!sum_pushes(&field, body, &sums)) continue;
        float softness = 0.8f * 2 / 65536 / fmaxf((float)sums.contacts / 16, 2);
        vn_vec3 position = moved_by(body->position, sums.position, softness);
        vn_vec3 velocity =
            moved_by(body->velocity, sums.velocity, 1.0f / 16384 / fmaxf((float)sums.impacts, 1));
        if (!same(position, vn_position(field.world, body->entity)) ||
            !same(velocity, vn_velocity(field.world, body->entity))) {
            fail_msg("seed %d, %s: body %d differs", seed, scene, (int)(body - field.bodies));
        }
        pushed += sums.contacts > 0;
    }
    assert_true(pushed >= field.count / 50);
    close_world(field.world);
}

static const vn_vec3 shapes[] = {
    {1, 1, 0}, {20, 0.05f, 0},   {0.05f, 20, 0}, {3, 3, 0},        {0.6f, 0.6f, 0},
    {1, 1, 1}, {0.2f, 0.2f, 25}, {4, 4, 0.06f},  {25, 0.2f, 0.2f},
};

TEST(solids_of_any_size_in_any_world_are_pushed_as_the_model_says) {
    static const char *const sets[] = {NULL, "baseline", "scalar", NULL, NULL};
    for (int seed = 1; seed <= 180; seed++) {
        int count = seed % 11 == 0 ? 2 + seed / 4 : 500;
        vn_world_desc desc = {.threads = 1, .simd = sets[seed / 2 % COUNT_OF(sets)]};
        check_field(seed, count, shapes[seed % COUNT_OF(shapes)], seed / 9 % 2, desc);
    }
}

TEST(and_so_they_are_on_several_threads) {
    for (int seed = 1; seed <= 6; seed++)
        check_field(seed, 4500, shapes[seed % 2 * 5], seed > 2, (vn_world_desc){.threads = 3});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(solids_of_any_size_in_any_world_are_pushed_as_the_model_says),
        cmocka_unit_test(and_so_they_are_on_several_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
