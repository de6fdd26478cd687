#include "view/fixture.h"

#include <string.h>

#define POP "effects: {pop: {emitters: {kind: sparks, count: 10, life: 1}, size: 5}}\n"

// The shot strikes in tick 3.
#define DUEL(defense)                                                                              \
    "entities:\n- {name: target, radius: 8, defense: " #defense ",\n"                              \
    "   shape: {color: '#400000', glow: 0}, effects: {death: pop, flash: 0.2}}\n"                  \
    "- {name: shot, radius: 1, attack: 1, position: [-44, 0], velocity: [600, 0], show: never}\n"

static uint32_t particles(const scene *s) { return vni_view_count(s->view).particles; }

static void save(scene *s, unsigned char (*snapshot)[1 << 16]) {
    assert_int_equal(vn_snapshot(s->world, *snapshot, sizeof *snapshot), VN_OK);
}

static void restore(scene *s, unsigned char (*snapshot)[1 << 16]) {
    assert_int_equal(vn_restore(s->world, *snapshot, sizeof *snapshot), VN_OK);
}

static void a_death_bursts_once_though_its_tick_runs_again(void **state) {
    static unsigned char snapshot[1 << 16];
    scene *s = scene_load(state, PLAIN POP DUEL(1));
    save(s, &snapshot);
    for (int run = 0; run < 3; run++) {
        restore(s, &snapshot);
        scene_tick(s, 8);
        scene_draw(s);
        assert_int_equal(particles(s), 10);
        assert_true(scene_lit_area(s).count > 10);
    }
    scene_tick(s, 60);
    assert_int_equal(particles(s), 0);
}

static void what_is_new_in_a_rollback_is_shown(void **state) {
    static unsigned char snapshot[1 << 16];
    scene *s = scene_load(state, PLAIN POP DUEL(1));
    save(s, &snapshot);
    vn_destroy(s->world, vn_find(s->world, "shot"));
    scene_tick(s, 8);
    assert_int_equal(particles(s), 0);
    restore(s, &snapshot);
    scene_tick(s, 8);
    assert_int_equal(particles(s), 10);
}

static void a_death_of_age_bursts_only_if_it_explodes(void **state) {
    scene *s = scene_load(
        state, PLAIN POP "entities: [{max_age: 1, effects: {death: pop}},\n"
                         "  {max_age: 4, explode: {radius: 1, damage: 1}, effects: {death: pop}}]");
    scene_tick(s, 4);
    assert_int_equal(particles(s), 0);
    scene_tick(s, 2);
    assert_int_equal(particles(s), 10);
}

// Each run spawns one more bystander first, and so gives the rock another handle.
static void a_body_with_another_handle_appears_and_explodes_once(void **state) {
    static unsigned char snapshot[1 << 16];
    scene *s =
        scene_load(state, PLAIN POP
                   "prefabs: {rock: {radius: 8, defense: 1, effects: {spawn: pop, death: pop}}}\n"
                   "entities: [{radius: 1, attack: 1, position: [-44, 0], velocity: [600, 0]}]");
    save(s, &snapshot);
    vn_entity last = VN_NONE;
    for (int run = 0; run < 3; run++) {
        restore(s, &snapshot);
        for (int i = 0; i < run; i++) vn_spawn(s->world, NULL, NULL);
        vn_entity rock = vn_spawn(s->world, "rock", NULL);
        assert_true(rock != last);
        last = rock;
        scene_tick(s, 8);
        assert_false(vn_alive(s->world, rock));
        assert_int_equal(particles(s), 20);
    }
}

static void a_spawn_that_is_new_in_a_rollback_is_shown(void **state) {
    static unsigned char snapshot[1 << 16];
    scene *s = scene_load(state, PLAIN POP "prefabs: {it: {effects: {spawn: pop}}}");
    scene_tick(s, 2);
    save(s, &snapshot);
    for (uint32_t count = 1; count <= 3; count++) {
        restore(s, &snapshot);
        for (uint32_t i = 0; i < count; i++) vn_spawn(s->world, "it", NULL);
        scene_tick(s, 4);
        assert_int_equal(particles(s), 10 * count);
    }
}

static void spawn_in_tick_five(vn_world *world) {
    if (vn_tick_count(world) == 5) vn_spawn(world, "it", NULL);
}

static void a_long_rewind_to_just_after_a_spawn_does_not_repeat_it(void **state) {
    static unsigned char snapshot[1 << 16];
    scene *s = scene_load(state, PLAIN POP "prefabs: {it: {effects: {spawn: pop}}}");
    vn_add_system(s->world, &(vn_system){"spawn", spawn_in_tick_five, VN_AFTER_TICK});
    scene_tick(s, 6);
    assert_int_equal(particles(s), 10);
    save(s, &snapshot);
    scene_tick(s, 200);
    restore(s, &snapshot);
    scene_draw(s);
    scene_tick(s, 2);
    assert_int_equal(particles(s), 10);
}

static void a_pause_freezes_and_a_rewind_undoes(void **state) {
    static unsigned char snapshot[1 << 16];
    static uint8_t paused[SIDE * SIDE * 4];
    scene *s = scene_load(state, PLAIN POP DUEL(1));
    save(s, &snapshot);
    scene_tick(s, 10);
    scene_draw(s);
    memcpy(paused, s->pixels, sizeof paused);
    s->frame.elapsed = 5;
    scene_draw(s);
    assert_memory_equal(paused, s->pixels, sizeof paused);

    restore(s, &snapshot);
    scene_draw(s);
    assert_int_equal(particles(s), 0);
    scene_tick(s, 10);
    assert_int_equal(particles(s), 10);
}

static void a_rewind_brings_back_a_burst_that_was_over(void **state) {
    static unsigned char snapshot[1 << 16];
    static uint8_t before[SIDE * SIDE * 4];
    scene *s = scene_load(state, PLAIN POP DUEL(1));
    scene_tick(s, 20);
    scene_draw(s);
    assert_true(scene_lit_area(s).count > 10);
    memcpy(before, s->pixels, sizeof before);
    save(s, &snapshot);
    for (int run = 0; run < 2; run++) {
        scene_tick(s, 300);
        assert_int_equal(particles(s), 0);
        restore(s, &snapshot);
        scene_draw(s);
        assert_int_equal(particles(s), 10);
        for (size_t i = 0; i < sizeof before; i++) assert_about(s->pixels[i], before[i], 2);
    }
}

static void a_hit_flashes_and_less_so_when_asked(void **state) {
    scene *s = scene_load(state, PLAIN POP DUEL(2));
    scene_tick(s, 4);
    scene_draw(s);
    assert_true((scene_pixel(s, 0, 0) & 255) > 200);
    s->frame.reduced_flashing = true;
    scene_draw(s);
    assert_in_range(scene_pixel(s, 0, 0) & 255, 20, 70);
    scene_tick(s, 13);
    scene_draw(s);
    assert_pixel(s, 0, 0, 0x400000);
}

static void hits_that_keep_coming_make_a_flash_pulse(void **state) {
    for (int every = 1; every <= 4; every += 3) {
        scene *s = scene_load(state, PLAIN POP DUEL(1000));
        int pulses = 0;
        for (int tick = 0, was_white = 0; tick < 60; tick++) {
            scene_tick(s, 1);
            if (tick % every == 0) vn_strike(s->world, VN_NONE, vn_find(s->world, "target"), 1);
            vni_view_tick(s->view, s->world);
            scene_draw(s);
            uint32_t blue = scene_pixel(s, 0, 0) & 255;
            pulses += was_white && blue == 0;
            was_white = blue > 200 || (was_white && blue > 0);
        }
        assert_in_range(pulses, 2, 3);
    }
}

static void flame_and_exhaust_last_as_long_as_the_burn(void **state) {
    scene *s =
        scene_load(state, PLAIN
                   "effects: {plume: {emitters: exhaust, size: 5}}\n"
                   "entities: [{name: jet, thruster: {force: 0}, effects: {thrust: plume},\n"
                   "            parts: {flame: {show: burning, shape: {kind: flame, size: 3}}}}]");
    for (int i = 0; i < 3; i++) {
        vn_get(s->world, vn_find(s->world, "jet"), vn_thruster)->throttle = i == 1;
        scene_tick(s, 40);
        scene_draw(s);
        assert_int_equal(particles(s) > 0, i == 1);
        assert_int_equal(scene_lit_area(s).count > 0, i == 1);
        // The flame ends 6 units astern, so what is beyond that is exhaust.
        if (i == 1) assert_true(scene_lit_area(s).top < 5 && scene_lit_area(s).bottom < -10);
    }
}

static void each_spawn_shows_once_and_the_budget_holds(void **state) {
    scene *s = scene_load(state, PLAIN POP "prefabs: {it: {effects: {spawn: pop}}}");
    for (uint32_t i = 1; i <= 3; i++) {
        vn_spawn(s->world, "it", NULL);
        scene_tick(s, 3);
        assert_int_equal(particles(s), 10 * i);
    }
    for (int i = 0; i < 20000; i++) vn_spawn(s->world, "it", NULL);
    scene_tick(s, 1);
    assert_in_range(particles(s), 11000, 12000);
}

static void shake_moves_the_picture_and_dies_away(void **state) {
    scene *s = scene_load(
        state, PLAIN "effects: {quake: {shake: 1}}\nentities: [{radius: 9, shape: {glow: 0}}]");
    scene_tick(s, 1);
    vn_cue(s->world, "quake", vn_xy(0, 0));
    vni_view_tick(s->view, s->world);
    scene_draw(s);
    assert_int_not_equal(scene_lit_area(s).top, 9);
    s->frame.reduced_flashing = true;
    scene_draw(s);
    assert_int_equal(scene_lit_area(s).top, 9);
    s->frame.reduced_flashing = false;
    scene_tick(s, 31);
    scene_draw(s);
    assert_int_equal(scene_lit_area(s).top, 9);
}

static lit_area cue_lit_area(scene *s, const char *name, float number, int ticks_later) {
    scene_tick(s, 120);
    assert_int_equal(vn_cue_number(s->world, name, vn_xy(0, 0), number), VN_OK);
    vni_view_tick(s->view, s->world);
    scene_tick(s, ticks_later);
    scene_draw(s);
    return scene_lit_area(s);
}

static void assert_reads(scene *s, lit_area shown, const char *text) {
    scene_tick(s, 120);
    vn_canvas *canvas = scene_begin(s);
    vn_canvas_world(canvas);
    vn_draw_text(canvas, vn_xy(0, 0), &(vn_pen){.size = 10}, "%s", text);
    scene_end(s);
    lit_area written = scene_lit_area(s);
    assert_about(shown.right, written.right, 0);
    assert_about(shown.count, written.count, (float)written.count / 10);
}

static void text_shows_the_number_of_its_cue_and_rises(void **state) {
    scene *s = scene_load(state, PLAIN
                          "effects:\n"
                          "  bare: {emitters: {kind: text, size: 10, speed: 60}}\n"
                          "  plus: {emitters: {kind: text, size: 10, speed: 60, text: '+{n}%%s'}}\n"
                          "  word: {emitters: {kind: text, size: 10, speed: 60, text: OUCH}}\n");
    assert_reads(s, cue_lit_area(s, "bare", 1250000, 0), "1250000");
    assert_reads(s, cue_lit_area(s, "plus", 50, 0), "+50%s");
    assert_reads(s, cue_lit_area(s, "bare", 3.14159f, 0), "3.14159");
    assert_reads(s, cue_lit_area(s, "word", 50, 0), "OUCH");
    assert_about(cue_lit_area(s, "bare", 1, 29).top, 35, 1);
    assert_int_equal(cue_lit_area(s, "bare", 1, 72).count, 0);
    assert_int_equal(vn_cue_number(s->world, "bare", vn_xy(0, 0), NAN), VN_ERROR_ARGUMENT);
}

static void text_shows_a_round_damage_and_the_whole_blow(void **state) {
    static const char *const texts[][2] = {
        {"{n}", "0.9"}, {"{n}/{attack}", "0.9/25"}, {"{attack}!{n}!", "25!0.9!"}};
    static const float defenses[] = {1.1f, 100, 3};
    for (int i = 0; i < 3; i++) {
        scene *s =
            scene_load(state,
                       PLAIN "effects: {ouch: {emitters: {kind: text, size: 10, text: '%s'}}}\n"
                             "entities: [{name: it, defense: %f, effects: {hit: ouch}}]",
                       texts[i][0], (double)defenses[i]);
        vn_entity it = vn_find(s->world, "it");
        vn_strike(s->world, VN_NONE, it, defenses[i] - 0.9f);
        if (i == 0) vn_set_defense(s->world, it, 0.9000001f);
        scene_tick(s, 120);
        vn_strike(s->world, VN_NONE, it, 25);
        vni_view_tick(s->view, s->world);
        scene_draw(s);
        assert_reads(s, scene_lit_area(s), texts[i][1]);
    }
}

static void a_cue_that_names_nothing_warns_once(void **state) {
    scene *s = scene_load(state, PLAIN POP "sounds: {alarm: {wave: saw}}");
    cue_lit_area(s, "pop", 0, 0);
    cue_lit_area(s, "alarm", 0, 0);
    assert_int_equal(s->warnings, 0);
    cue_lit_area(s, "alarum", 0, 0);
    cue_lit_area(s, "alarum", 0, 0);
    assert_int_equal(s->warnings, 1);
}

static void a_trail_breaks_at_the_seam_and_fades_after_death(void **state) {
    scene *s = scene_load(state, PLAIN "world: {bounds: {min: [-64, -64], max: [64, 64]}}\n"
                                       "entities: [{name: it, position: [20, 0], velocity: [240, "
                                       "0], trail: {width: 8, seconds: 0.25}}]");
    scene_tick(s, 15);
    scene_draw(s);
    assert_true(color_distance(scene_pixel(s, -55, 0), 0) > 150);
    assert_true(color_distance(scene_pixel(s, 55, 0), 0) > 80);
    for (int x = -46; x < 18; x++) assert_pixel(s, x, 0, 0);
    vn_destroy(s->world, vn_find(s->world, "it"));
    scene_tick(s, 2);
    scene_draw(s);
    assert_true(scene_lit_area(s).count > 0);
    scene_tick(s, 15);
    scene_draw(s);
    assert_int_equal(vni_view_count(s->view).quads, 0);
}

static void showing_a_world_changes_no_hash(void **state) {
    scene *s = scene_load(state, PLAIN POP DUEL(1));
    vn_world *unseen = vn_world_create(&(vn_world_desc){.content = s->content});
    for (int i = 0; i < 10; i++) {
        scene_tick(s, 1);
        scene_draw(s);
        vn_tick(unseen, NULL);
        assert_true(vn_hash(unseen) == vn_hash(s->world));
    }
    vn_world_free(unseen);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_death_bursts_once_though_its_tick_runs_again),
        cmocka_unit_test(what_is_new_in_a_rollback_is_shown),
        cmocka_unit_test(a_death_of_age_bursts_only_if_it_explodes),
        cmocka_unit_test(a_body_with_another_handle_appears_and_explodes_once),
        cmocka_unit_test(a_spawn_that_is_new_in_a_rollback_is_shown),
        cmocka_unit_test(a_long_rewind_to_just_after_a_spawn_does_not_repeat_it),
        cmocka_unit_test(a_pause_freezes_and_a_rewind_undoes),
        cmocka_unit_test(a_rewind_brings_back_a_burst_that_was_over),
        cmocka_unit_test(a_hit_flashes_and_less_so_when_asked),
        cmocka_unit_test(hits_that_keep_coming_make_a_flash_pulse),
        cmocka_unit_test(flame_and_exhaust_last_as_long_as_the_burn),
        cmocka_unit_test(each_spawn_shows_once_and_the_budget_holds),
        cmocka_unit_test(shake_moves_the_picture_and_dies_away),
        cmocka_unit_test(text_shows_the_number_of_its_cue_and_rises),
        cmocka_unit_test(text_shows_a_round_damage_and_the_whole_blow),
        cmocka_unit_test(a_cue_that_names_nothing_warns_once),
        cmocka_unit_test(a_trail_breaks_at_the_seam_and_fades_after_death),
        cmocka_unit_test(showing_a_world_changes_no_hash),
    };
    return cmocka_run_group_tests(tests, scene_open, scene_close);
}
