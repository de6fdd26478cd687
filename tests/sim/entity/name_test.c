// Names that code gives.
#include "sim/fixture.h"

static void a_spawned_entity_can_take_a_name(void **state) {
    (void)state;
    stage s = stage_of("prefabs: {ship: {radius: 1}}");
    vn_entity first = vn_spawn(s.world, "ship", NULL);
    vn_entity second = vn_spawn(s.world, "ship", NULL);
    uint64_t unnamed = vn_hash(s.world);
    assert_int_equal(vn_set_name(s.world, second, "hero"), VN_OK);
    assert_int_equal(vn_find(s.world, "hero"), second);
    assert_int_not_equal(vn_hash(s.world), unnamed);

    assert_int_equal(vn_set_name(s.world, second, NULL), VN_OK);
    assert_int_equal(vn_find(s.world, "hero"), VN_NONE);
    assert_int_equal(vn_hash(s.world), unnamed);

    vn_destroy(s.world, first);
    assert_int_equal(vn_set_name(s.world, first, "hero"), VN_ERROR_DEAD);
    strike_stage(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_spawned_entity_can_take_a_name)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
