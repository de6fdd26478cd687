#include "replay/fixture.h"
#include "replay/recording/input_coder.h"

static void any_input_comes_back_bit_for_bit(void **state) {
    (void)state;
    enum { TICKS = 200 };
    static vn_input inputs[TICKS];
    uint64_t random = 3;
    vni_input_model models[2] = {0};
    for (int round = 0; round < 100; round++) {
        vni_writer out = {0};
        vni_coder coder = vni_encoder(&out);
        vn_input input = {0};
        for (int i = 0; i < TICKS; i++) {
            for (uint32_t n = random_below(&random, (uint32_t)round + 1); n > 0; n--) {
                ((uint8_t *)&input)[random_below(&random, sizeof input)] =
                    (uint8_t)vni_random_bits(&random);
            }
            if (random_below(&random, 4)) vn_round_input(&input);
            inputs[i] = input;
            vni_code_input(&coder, &models[0], &input);
        }
        vni_encoder_finish(&coder);
        coder = vni_decoder((vni_reader){out.bytes.items, out.bytes.count});
        for (int i = 0; i < TICKS; i++) {
            vni_code_input(&coder, &models[1], &input);
            assert_memory_equal(&input, &inputs[i], sizeof input);
        }
        vni_writer_free(&out);
    }
}

static void rounding_is_slight_and_keeps_what_is_held(void **state) {
    (void)state;
    for (int amount = 0; amount < 256; amount++) {
        float place = (float)(amount - 128) * 3.37f;
        vn_input input = {{{{(uint8_t)amount}, place, NAN}}};
        vn_round_input(&input);
        const vn_player_input *player = &input.players[0];
        assert_int_equal(player->actions[0] > 0, amount > 0);
        assert_true(abs(player->actions[0] - amount) <= (amount < 5 ? 4 : 2));
        assert_true(fabsf(player->pointer_x - place) <= 1.0f / 32 && player->pointer_y == 0);
        vn_input again = input;
        vn_round_input(&again);
        assert_memory_equal(&again, &input, sizeof input);
    }
}

// A hand that never rests: it heads for a new place two or three times a second.
typedef struct hand {
    float place, speed, goal;
} hand;

static float move_hand(hand *h, uint64_t *random, float dt) {
    if (vni_random_between(random, 0, 1) < 2.5f * dt) h->goal = vni_random_between(random, -1, 1);
    h->speed += ((h->goal - h->place) * 80 - h->speed * 14) * dt;
    h->place += h->speed * dt;
    return vn_clamp(h->place, -1, 1);
}

static size_t size_of_a_busy_minute(fixture *f, int rate, float units_a_pixel) {
    vn_world_desc desc = desc_of(f, NULL);
    desc.rate = rate;
    vn_world *world = keep_world(f, vn_world_create(&desc));
    vn_timeline *timeline = vn_timeline_create(world, &(vn_timeline_desc){.record = true});
    uint64_t random = 9;
    hand hands[6] = {0};
    vn_input input = {0};
    vn_player_input *player = &input.players[0];
    for (int tick = 0; tick < 60 * rate; tick++) {
        for (int axis = 0; axis < 4; axis++) {
            float tilt = move_hand(&hands[axis], &random, vn_dt(world));
            tilt = vn_clamp(tilt + vni_random_between(&random, -0.005f, 0.005f), -1, 1);
            player->actions[2 * axis] = (uint8_t)(vni_max(tilt, 0) * 255);
            player->actions[2 * axis + 1] = (uint8_t)(vni_max(-tilt, 0) * 255);
        }
        for (int button = 8; button < 11; button++) {
            if (random_below(&random, (uint32_t)rate / 3) == 0) player->actions[button] ^= 255;
        }
        player->pointer_x =
            floorf(move_hand(&hands[4], &random, vn_dt(world)) * 640) * units_a_pixel;
        player->pointer_y =
            floorf(move_hand(&hands[5], &random, vn_dt(world)) * 360) * units_a_pixel;
        vn_round_input(&input);
        assert_ok(vn_timeline_tick(timeline, &input));
    }
    vn_bytes bytes;
    assert_ok(vn_timeline_recording(timeline, &bytes));
    assert_ok(vn_timeline_free(timeline));
    size_t size = bytes.size;
    vn_bytes_free(&bytes);
    print_message("%d ticks a second, %g units a pixel: %zu bytes\n", rate, units_a_pixel, size);
    return size;
}

static void a_minute_of_mouse_sticks_and_buttons_at_once_fits_20_kb(void **state) {
    assert_in_range(size_of_a_busy_minute(*state, 60, 0.07f), 1, 20000);
    assert_in_range(size_of_a_busy_minute(*state, 60, 1.13f), 1, 20000);
    assert_in_range(size_of_a_busy_minute(*state, 100, 0.28f), 1, 20000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(any_input_comes_back_bit_for_bit),
        TEST(rounding_is_slight_and_keeps_what_is_held),
        TEST(a_minute_of_mouse_sticks_and_buttons_at_once_fits_20_kb),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
