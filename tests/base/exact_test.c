#include "base/exact.h"
#include "base/sort.h"
#include "support/worlds.h"

static const double radians_a_degree = 3.14159265358979323846 / 180;

TEST(sine_and_cosine_are_as_good_as_a_float) {
    uint64_t random = 1;
    for (int i = 0; i < 200000; i++) {
        float degrees = vni_random_between(&random, -1000, 1000);
        assert_true(fabs(vn_sin(degrees) - sin(degrees * radians_a_degree)) < 2e-7);
        assert_true(fabs(vn_cos(degrees) - cos(degrees * radians_a_degree)) < 2e-7);
    }
}

TEST(right_angles_are_exact) {
    static const float sines[] = {0, 1, 0, -1};
    for (int quarter = -8; quarter <= 8; quarter++) {
        assert_true(vn_sin(90 * (float)quarter) == sines[quarter & 3]);
        assert_true(vn_cos(90 * (float)quarter) == sines[(quarter + 1) & 3]);
    }
    assert_true(vn_heading_of(vn_xy(-1, 0)) == 90);
    assert_true(vn_atan2(-0.0f, -1) == 180);
    assert_true(vn_atan2(0, 0) == 0);
}

TEST(a_heading_survives_the_way_through_a_direction) {
    for (int tenth = 0; tenth < 3600; tenth++) {
        float heading = (float)tenth / 10;
        assert_true(fabsf(vn_turn(heading, vn_heading_of(vn_direction(heading)))) < 1e-4f);
    }
    assert_true(vn_turn(350, 10) == 20);
}

TEST(angles_survive_the_way_through_a_basis) {
    uint64_t random = 2;
    for (int i = 0; i < 2000; i++) {
        vn_vec3 angles;
        angles.x = vni_random_between(&random, 0, 360);
        angles.y = i % 10 ? vni_random_between(&random, 0, 360) : 90;
        angles.z = vni_random_between(&random, 0, 360);
        vni_basis before = vni_basis_of(angles);
        vni_basis after = vni_basis_of(vni_angles_of(before));
        assert_vec3(after.x, before.x.x, before.x.y, before.x.z);
        assert_vec3(after.y, before.y.x, before.y.y, before.y.z);
    }
}

TEST(wrapped_degrees_never_reach_a_full_turn) {
    static const float odd[] = {-1e-6f, 360, 720, -360, 1e9f, -1e9f, INFINITY, NAN};
    for (int i = 0; i < COUNT_OF(odd); i++) {
        assert_true(vni_wrap_degrees(odd[i]) >= 0 && vni_wrap_degrees(odd[i]) < 360);
    }
}

TEST(random_whole_numbers_fill_their_range_evenly) {
    vn_world *world = vn_world_create(NULL);
    int counts[7] = {0};
    for (int i = 0; i < 70000; i++) counts[vn_random_int(world, -3, 3) + 3]++;
    for (int i = 0; i < 7; i++) assert_in_range(counts[i], 9600, 10400);
    assert_int_equal(vn_random_int(world, 5, 5), 5);
    vn_world_free(world);
}

TEST(sorting_is_stable_at_every_size) {
    static vni_keyed items[2000];
    uint64_t random = 3;
    for (uint32_t count = 1; count < 1000; count += count / 4 + 1) {
        for (uint32_t i = 0; i < count; i++) {
            items[i] = (vni_keyed){(uint64_t)(vni_random_bits(&random) % 300) << count % 50, i};
        }
        vni_sort_keyed(items, items + count, count);
        uint64_t sum = items[0].value;
        for (uint32_t i = 1; i < count; i++) {
            assert_true(items[i - 1].key < items[i].key ||
                        (items[i - 1].key == items[i].key && items[i - 1].value < items[i].value));
            sum += items[i].value;
        }
        assert_int_equal(sum, count * (count - 1) / 2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sine_and_cosine_are_as_good_as_a_float),
        cmocka_unit_test(right_angles_are_exact),
        cmocka_unit_test(a_heading_survives_the_way_through_a_direction),
        cmocka_unit_test(angles_survive_the_way_through_a_basis),
        cmocka_unit_test(wrapped_degrees_never_reach_a_full_turn),
        cmocka_unit_test(random_whole_numbers_fill_their_range_evenly),
        cmocka_unit_test(sorting_is_stable_at_every_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
