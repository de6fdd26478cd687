#include "app/input/controls.h"
#include "content/content.h"
#include "support/unit.h"

enum { FIRE, LEFT, RIGHT, THRUST };

static const vni_control key_a = VNI_KEYBOARD_LETTER('a'), key_d = VNI_KEYBOARD_LETTER('d');

static vni_control_binding bindings[] = {
    {FIRE, 1, "space"},
    {FIRE, 1, "mouse.left"},
    {FIRE, 1, "pad.a"},
    {LEFT, 1, "a"},
    {LEFT, 1, "pad.leftstick.left"},
    {RIGHT, 1, "d"},
    {THRUST, 1, "up"},
    {THRUST, 1, "shift"},
    {THRUST, 1, "pad.righttrigger"},
    {FIRE, 2, "enter"},
    {FIRE, 2, "pad.a"},
};
static const vn_content for_two = {
    .bindings = bindings, .binding_count = VNI_COUNT_OF(bindings), .action_count = 4};
static const vn_content for_one = {
    .bindings = bindings, .binding_count = VNI_COUNT_OF(bindings) - 2, .action_count = 4};

static int set_up(void **state) {
    *state = vni_controls_create(&for_two, NULL);
    return *state == NULL;
}

static int tear_down(void **state) {
    vni_controls_free(*state);
    return 0;
}

static vni_control move(vni_controls *controls, int device, vni_control control, float level) {
    return vni_controls_feed(
        controls, &(vni_platform_event){VNI_PLATFORM_CONTROL, control, level, .device = device});
}

static vni_control key(vni_controls *controls, vni_control control, float level) {
    return move(controls, 0, control, level);
}

static void tap(vni_controls *controls, vni_control control) {
    key(controls, control, 1);
    key(controls, control, 0);
}

static void tell(vni_controls *controls, vni_platform_event_kind kind, int device, uint32_t model) {
    vni_controls_feed(controls, &(vni_platform_event){kind, .device = device, .model = model});
}

static int tick(vni_controls *controls, int player, int action) {
    return vni_controls_tick(controls).players[player - 1].actions[action];
}

TEST(every_name_gives_a_control_that_has_a_name) {
    int count = 0;
    for (const char *name; (name = vni_control_name_at(count)); count++) {
        vni_control control = vni_control_of(name);
        assert_in_range(control, 1, VNI_CONTROL_COUNT - 1);
        assert_int_equal(vni_control_of(vni_control_name(control)), control);
    }
    assert_true(count > 130);
    assert_int_equal(vni_control_of("spcae"), VNI_CONTROL_NONE);
    assert_string_equal(vni_control_name(VNI_KEYBOARD_UP), "up");
    assert_string_equal(vni_control_name(VNI_KEYBOARD_FUNCTION(12)), "f12");
    assert_string_equal(vni_control_name(VNI_KEYBOARD_KEYPAD_ENTER), "keypad.enter");
    assert_string_equal(vni_control_name(VNI_PAD_RIGHT_STICK_DOWN), "pad.rightstick.down");
}

TEST(a_tap_between_ticks_is_one_press) {
    tap(*state, VNI_KEYBOARD_SPACE);
    assert_int_equal(tick(*state, 1, FIRE), 255);
    assert_int_equal(tick(*state, 1, FIRE), 0);
    assert_int_equal(tick(*state, 1, FIRE), 0);
}

TEST(letting_go_and_pressing_between_ticks_is_a_new_press) {
    key(*state, VNI_KEYBOARD_SPACE, 1);
    assert_int_equal(tick(*state, 1, FIRE), 255);
    key(*state, VNI_KEYBOARD_SPACE, 0);
    key(*state, VNI_KEYBOARD_SPACE, 1);
    assert_int_equal(tick(*state, 1, FIRE), 0);
    assert_int_equal(tick(*state, 1, FIRE), 255);
    assert_int_equal(tick(*state, 1, FIRE), 255);
}

TEST(frames_of_0_1_or_2_ticks_see_each_press_once) {
    uint32_t random = 1;
    int made = 0, seen = 0, before = 0;
    bool down = false;
    for (int frame = 0; frame < 5000; frame++) {
        random = random * 1664525u + 1013904223u;
        for (uint32_t edges = frame < 4990 ? (random >> 8) % 3 : 0; edges > 0; edges--) {
            if (!down && made - seen == 2) break; // no finger gets further ahead of the ticks
            down = !down;
            made += down;
            key(*state, VNI_KEYBOARD_SPACE, down);
        }
        for (uint32_t ticks = (random >> 20) % 3; ticks > 0; ticks--) {
            int now = tick(*state, 1, FIRE);
            seen += now && !before;
            before = now;
        }
    }
    assert_true(made > 1000);
    assert_int_equal(seen, made);
}

TEST(an_action_holds_until_its_last_control_is_released) {
    key(*state, VNI_KEYBOARD_LEFT_SHIFT, 1);
    key(*state, VNI_KEYBOARD_RIGHT_SHIFT, 1);
    key(*state, VNI_KEYBOARD_UP, 1);
    assert_int_equal(tick(*state, 1, THRUST), 255);
    key(*state, VNI_KEYBOARD_UP, 0);
    key(*state, VNI_KEYBOARD_LEFT_SHIFT, 0);
    assert_int_equal(tick(*state, 1, THRUST), 255);
    key(*state, VNI_KEYBOARD_RIGHT_SHIFT, 0);
    assert_int_equal(tick(*state, 1, THRUST), 0);
}

TEST(lost_focus_releases_keys_and_fingers) {
    key(*state, key_a, 1);
    vni_controls_feed(*state,
                      &(vni_platform_event){VNI_PLATFORM_TOUCH, .action = FIRE, .level = 0.5f});
    assert_int_equal(tick(*state, 1, FIRE), 128);
    tell(*state, VNI_PLATFORM_FOCUS_LOST, 0, 0);
    vn_input input = vni_controls_tick(*state), none = {0};
    assert_memory_equal(&input, &none, sizeof input);
    assert_false(vni_controls_held(*state, key_a));
    assert_int_equal(key(*state, key_a, 1), key_a);
    assert_int_equal(tick(*state, 1, LEFT), 255);
}

TEST(the_key_that_leaves_a_menu_does_not_fire) {
    key(*state, VNI_KEYBOARD_SPACE, 1);
    vni_controls_flush(*state);
    vni_controls_feed(*state,
                      &(vni_platform_event){VNI_PLATFORM_CONTROL, VNI_KEYBOARD_SPACE, 1, true});
    assert_int_equal(tick(*state, 1, FIRE), 0);
    key(*state, VNI_KEYBOARD_SPACE, 0);
    key(*state, VNI_KEYBOARD_SPACE, 1);
    assert_int_equal(tick(*state, 1, FIRE), 255);
}

TEST(a_replugged_pad_keeps_its_player) {
    enum { ONE_MAKE = 7, ANOTHER = 8 };
    tell(*state, VNI_PLATFORM_PAD_ADDED, 0, ONE_MAKE);
    tell(*state, VNI_PLATFORM_PAD_ADDED, 1, ANOTHER);
    tell(*state, VNI_PLATFORM_PAD_REMOVED, 0, 0); // the first player's seat is empty too
    for (int device = 2; device < 5; device++) {
        tell(*state, VNI_PLATFORM_PAD_REMOVED, device - 1, 0);
        assert_int_equal(tick(*state, 2, FIRE), 0);
        tell(*state, VNI_PLATFORM_PAD_ADDED, device, ANOTHER);
        move(*state, device, VNI_PAD_A, 1);
        vn_input input = vni_controls_tick(*state);
        assert_int_equal(input.players[0].actions[FIRE], 0);
        assert_int_equal(input.players[1].actions[FIRE], 255);
    }
}

TEST(in_a_game_for_one_any_pad_works) {
    vni_controls_reset(*state, &for_one);
    for (int device = 0; device < 20; device++) tell(*state, VNI_PLATFORM_PAD_ADDED, device, 1);
    move(*state, 1, VNI_PAD_A, 1);
    assert_int_equal(tick(*state, 1, FIRE), 255);
}

TEST(sticks_and_triggers_are_analogue_past_a_dead_zone) {
    tell(*state, VNI_PLATFORM_PAD_ADDED, 0, 1);
    move(*state, 0, VNI_PAD_LEFT_STICK_LEFT, 0.15f);
    assert_int_equal(tick(*state, 1, LEFT), 0);
    assert_int_equal(move(*state, 0, VNI_PAD_LEFT_STICK_LEFT, 0.575f), VNI_CONTROL_NONE);
    assert_in_range(tick(*state, 1, LEFT), 126, 129);
    assert_int_equal(move(*state, 0, VNI_PAD_LEFT_STICK_LEFT, 0.97f), VNI_PAD_LEFT_STICK_LEFT);
    assert_int_equal(tick(*state, 1, LEFT), 255);

    move(*state, 0, VNI_PAD_LEFT_STICK_LEFT, 0.1f);
    move(*state, 0, VNI_PAD_LEFT_STICK_UP, 1);
    assert_int_equal(tick(*state, 1, LEFT), 0);

    move(*state, 0, VNI_PAD_RIGHT_TRIGGER, 0.05f);
    assert_int_equal(tick(*state, 1, THRUST), 0);
    move(*state, 0, VNI_PAD_RIGHT_TRIGGER, 0.525f);
    assert_in_range(tick(*state, 1, THRUST), 126, 129);
}

TEST(the_pointer_changes_only_when_the_mouse_moves) {
    float x = 0, y = 0;
    tap(*state, key_a);
    assert_false(vni_controls_pointer_moved(*state, &x, &y));
    vni_controls_feed(*state, &(vni_platform_event){VNI_PLATFORM_POINTER, .x = 30, .y = 40});
    assert_true(vni_controls_pointer_moved(*state, &x, &y));
    assert_true(x == 30 && y == 40);
    assert_false(vni_controls_pointer_moved(*state, &x, &y));
    vni_controls_aim(*state, vn_xy(3, 4));
    vni_controls_aim(*state, vn_xy(NAN, 0));
    for (int i = 0; i < 2; i++) assert_true(vni_controls_tick(*state).players[0].pointer_y == 4);
}

TEST(rebinding_swaps_with_the_action_that_had_the_key) {
    vni_controls_rebind(*state, 1, LEFT, key_d);
    const vni_control left[] = {VNI_PAD_LEFT_STICK_LEFT, key_d, 0}, right[] = {key_a, 0};
    assert_memory_equal(vni_controls_bound(*state, 1, LEFT), left, sizeof left);
    assert_memory_equal(vni_controls_bound(*state, 1, RIGHT), right, sizeof right);
    tap(*state, key_d);
    assert_int_equal(tick(*state, 1, LEFT), 255);

    vni_controls_rebind(*state, 1, THRUST, VNI_PAD_A);
    assert_int_equal(vni_controls_bound(*state, 2, FIRE)[1], VNI_PAD_A);
    vni_controls_reset(*state, &for_two);
    assert_int_equal(vni_controls_bound(*state, 1, LEFT)[0], key_a);
}

TEST(a_touch_screen_shows_the_pad) {
    vni_touch_control layout[VN_MAX_ACTIONS];
    assert_int_equal(vni_touch_layout(&for_two, layout), 4);
    assert_int_equal(layout[FIRE].stick, VNI_CONTROL_NONE);
    assert_int_equal(layout[LEFT].stick, VNI_PAD_LEFT_STICK_LEFT);
    assert_int_equal(layout[RIGHT].stick, VNI_PAD_LEFT_STICK_RIGHT);
    assert_int_equal(layout[THRUST].stick, VNI_CONTROL_NONE);

    vni_control_binding twin[] = {{0, 1, "w"}, {1, 1, "up"}, {2, 2, "space"}};
    vn_content content = {.bindings = twin, .binding_count = 3, .action_count = 3};
    assert_int_equal(vni_touch_layout(&content, layout), 2);
    assert_int_equal(layout[1].stick, VNI_PAD_RIGHT_STICK_UP);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(every_name_gives_a_control_that_has_a_name),
        CASE(a_tap_between_ticks_is_one_press),
        CASE(letting_go_and_pressing_between_ticks_is_a_new_press),
        CASE(frames_of_0_1_or_2_ticks_see_each_press_once),
        CASE(an_action_holds_until_its_last_control_is_released),
        CASE(lost_focus_releases_keys_and_fingers),
        CASE(the_key_that_leaves_a_menu_does_not_fire),
        CASE(a_replugged_pad_keeps_its_player),
        CASE(in_a_game_for_one_any_pad_works),
        CASE(sticks_and_triggers_are_analogue_past_a_dead_zone),
        CASE(the_pointer_changes_only_when_the_mouse_moves),
        CASE(rebinding_swaps_with_the_action_that_had_the_key),
        CASE(a_touch_screen_shows_the_pad),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
