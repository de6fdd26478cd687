#include "sim/motion/place_order.h"

#include "support/worlds.h"

// Its size takes every way in which a component's bytes are moved.
typedef struct Label {
    uint8_t bytes[31];
} Label;
VN_COMPONENT(Label, "label", VN_U8(bytes));

enum { COUNT = VNI_FEWEST_ORDERED_ROWS + 1077 };

// How far apart along y the bodies of two rows in turn are, on average.
static float mean_gap(vn_world *world) {
    float sum = 0;
    VN_EACH_BATCH(world, batch, .prefab = "dot") {
        const float *y = vn_batch_column(&batch, VN_POSITION_Y);
        for (int i = 1; i < batch.count; i++) sum += fabsf(y[i] - y[i - 1]);
    }
    return sum / COUNT;
}

TEST(rows_come_into_order_and_each_entity_keeps_what_is_its_own) {
    vn_world *world = open_world_with("prefabs: {dot: {radius: 0.1, label: {}}}",
                                      (vn_world_desc){.types = {.components = {VN_TYPE(Label)}}});
    static vn_entity dots[COUNT];
    static float heights[COUNT];
    for (int i = 0; i < COUNT; i++) {
        heights[i] = vn_random(world, 0, 900);
        dots[i] =
            vn_spawn(world, "dot", &(vn_spawn_desc){.position = vn_xy((float)i / 8, heights[i])});
        Label *label = vn_get(world, dots[i], Label);
        for (int j = 0; j < COUNT_OF(label->bytes); j++) label->bytes[j] = (uint8_t)(i * 7 + j);
    }
    assert_true(mean_gap(world) > 250);
    run_ticks(world, 16);
    assert_true(mean_gap(world) < 10);
    int i = 0;
    VN_EACH(world, dot, .prefab = "dot") {
        assert_true(dot == dots[i]);
        assert_vec3(vn_position(world, dot), (float)i / 8, heights[i], 0);
        const Label *label = vn_get(world, dot, Label);
        for (int j = 0; j < COUNT_OF(label->bytes); j++)
            assert_int_equal(label->bytes[j], (uint8_t)(i * 7 + j));
        i++;
    }
    assert_int_equal(i, COUNT);
    close_world(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rows_come_into_order_and_each_entity_keeps_what_is_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
