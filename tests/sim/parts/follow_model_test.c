// The kernels place each part, and push each root, as working one entity at a time would.
#include "sim/parts/hierarchy.h"
#include "support/worlds.h"

static const char fleet[] =
    "world: {bounds: {min: [-20, -20], max: [20, 20]}}\n"
    "prefabs:\n"
    "  ship:\n"
    "    position: {random: [[-20, -20], [20, 20]]}\n"
    "    velocity: {random: [[-30, -30], [30, 30]]}\n"
    "    rotation: {random: [0, 360]}\n"
    "    spin: {random: [-90, 90]}\n"
    "    parts:\n"
    "      aft: {position: [0, -1], thruster: {force: {random: [0, 50]}, throttle: 1}}\n"
    "      fin: {position: [1, 0], rotation: 70, thruster: {force: 9, torque: 4, throttle: 0.5}}\n"
    "      turret: {position: [0, 1], spin: 50, parts: {gun: {position: [0.5, 1]}}}\n"
    "  high: {prefab: ship, team: high, position: [0, 0, 3]}\n"
    "  tilted: {prefab: ship, team: tilted, rotation: [20, 0, 10]}\n"
    "entities: [{prefab: ship, count: 1100}]\n";

static void disturb(vn_world *world, bool in_3d) {
    VN_EACH(world, entity, .prefab = NULL) {
        if (one_in(world, 200)) vn_destroy(world, entity);
    }
    for (int i = 0; i < 8; i++) vn_spawn(world, "ship", NULL);
    if (in_3d) vn_spawn(world, one_in(world, 2) ? "high" : "tilted", NULL);
}

static void disturb_in_2d(vn_world *world) { disturb(world, false); }
static void disturb_in_3d(vn_world *world) { disturb(world, true); }

static void assert_same(vn_vec3 a, vn_vec3 b) {
    assert_true(a.x == b.x && a.y == b.y && a.z == b.z);
}

static void assert_parts_are_in_place(const vn_world *world) {
    VN_EACH(world, entity, .with = {vn_builtin("parent")}) {
        vni_ref part = vni_ref_of(vni_store_of(world), vni_slot_of(entity));
        vni_ref parent = vni_ref_of(vni_store_of(world), vni_slot_of(vn_parent(world, entity)));
        vni_pose wanted =
            vni_pose_on(vni_pose_of(parent),
                        vni_pose_at(part, VNI_MOUNT_POSITION, VNI_MOUNT_ROTATION), (vn_vec3){0});
        assert_same(vni_pose_of(part).position, wanted.position);
        assert_same(vni_pose_of(part).rotation, wanted.rotation);
        // A wrap of its root, by 40, is no part of its step.
        assert_true(vn_length(vni_step_at(vn_dt(world), part)) < 5);
    }
}

TEST(parts_follow_through_wraps_deaths_and_spawns) {
    for (int in_3d = 0; in_3d < 2; in_3d++) {
        vn_world *world = open_world(fleet);
        vn_add_system(world, &(vn_system){"disturb", in_3d ? disturb_in_3d : disturb_in_2d});
        for (int tick = 0; tick < 30; tick++) {
            run_ticks(world, 1);
            assert_parts_are_in_place(world);
        }
        close_world(world);
    }
}

typedef struct forecast {
    vn_entity root;
    vn_vec3 velocity;
} forecast;

static forecast forecasts[2000];
static int forecast_count;

static void forecast_velocities(vn_world *world) {
    forecast_count = 0;
    VN_EACH(world, root, .without = {vn_builtin("parent")}) {
        vn_vec3 velocity = vn_velocity(world, root);
        VN_EACH(world, part, .part_of = root, .with = {VN_TYPE(vn_thruster)}) {
            vn_thruster *thruster = vn_get(world, part, vn_thruster);
            if (one_in(world, 50)) thruster->throttle = vn_random(world, 0, 1);
            float gain = thruster->force * thruster->throttle * vn_dt(world);
            velocity = vn_plus(velocity, vn_times(vn_direction(vn_rotation(world, part).z), gain));
        }
        forecasts[forecast_count++] = (forecast){root, velocity};
    }
}

TEST(each_root_gets_the_thrust_of_its_own_parts) {
    vn_world *world = open_world(fleet);
    vn_add_system(world, &(vn_system){"disturb", disturb_in_2d});
    vn_add_system(world, &(vn_system){"forecast", forecast_velocities});
    for (int tick = 0; tick < 20; tick++) {
        run_ticks(world, 1);
        assert_true(forecast_count > 1000);
        for (const forecast *f = forecasts; f < forecasts + forecast_count; f++) {
            assert_vec3(vn_velocity(world, f->root), f->velocity.x, f->velocity.y, 0);
        }
    }
    close_world(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(parts_follow_through_wraps_deaths_and_spawns),
        cmocka_unit_test(each_root_gets_the_thrust_of_its_own_parts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
