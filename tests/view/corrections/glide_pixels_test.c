// What a correction looks like. A wrong guess is a change by hand, which a restore takes back.
#include "view/dot.h"

#include <string.h>

static unsigned char snapshot[1 << 20];
static uint8_t shown[SIDE * SIDE * 4];

static void save(scene *s) {
    assert_int_equal(vn_snapshot(s->world, snapshot, sizeof snapshot), VN_OK);
}

static void draw_after(scene *s, float seconds) {
    s->frame.elapsed = seconds;
    scene_draw(s);
    s->frame.elapsed = 0;
}

// Shows the guess, and takes it back.
static void take_back(scene *s) {
    scene_draw(s);
    memcpy(shown, s->pixels, sizeof shown);
    vni_view_before_correction(s->view, s->world);
    assert_int_equal(vn_restore(s->world, snapshot, sizeof snapshot), VN_OK);
}

static void catch_up(scene *s, int ticks) {
    scene_tick(s, ticks);
    vni_view_after_correction(s->view, s->world);
}

static bool looks_as_before(scene *s) {
    scene_draw(s);
    int differing = 0;
    for (size_t i = 0; i < sizeof shown; i++)
        differing += color_distance(s->pixels[i], shown[i]) > 24;
    return differing <= 3;
}

static vn_entity hero(const scene *s) { return vn_find(s->world, "hero"); }

static void correct_to(scene *s, float x, float heading) {
    save(s);
    scene_tick(s, 1);
    take_back(s);
    vn_set_position(s->world, hero(s), vn_xy(x, 0));
    vn_set_rotation(s->world, hero(s), (vn_vec3){0, 0, heading});
    catch_up(s, 1);
}

static vn_vec3 drawn_position(scene *s, vn_entity entity) {
    return vn_drawn_position(scene_begin(s), entity);
}

static void a_body_glides_to_its_place_and_corrections_add_up(void **state) {
    scene *s = scene_load(state, PLAIN "entities: [{name: hero, " DOT "}]");
    correct_to(s, 12, 0);
    assert_dot_at(s, 0, 0, 0);
    draw_after(s, 0.05f);
    assert_dot_at(s, 0, 6, 0);
    correct_to(s, 22, 0);
    assert_dot_at(s, 0, 6, 0);
    draw_after(s, 0.05f);
    assert_dot_at(s, 0, 14, 0);
    assert_about(drawn_position(s, hero(s)).x, 14, 1e-3);
    draw_after(s, 0.051f);
    assert_true(drawn_position(s, hero(s)).x == 22);
}

static void a_jump_cuts(void **state) {
    scene *s = scene_load(state, PLAIN "entities: [{name: hero, " DOT "}]");
    correct_to(s, 22, 90);
    assert_dot_at(s, 0, 22, 0);
    assert_about(vn_drawn_rotation(scene_begin(s), hero(s)).z, 90, 0);
}

static void a_glide_takes_the_short_way_round(void **state) {
    static const char *const scenes[] = {
        WRAPS "entities: [{name: hero, position: [60, 0], rotation: 350}]",
        "entities: [{name: hero, position: [60, 0], rotation: 350,"
        " bounds: {min: [-64, -64], max: [64, 64]}}]"};
    for (int i = 0; i < 2; i++) {
        scene *s = scene_load(state, PLAIN "%s", scenes[i]);
        correct_to(s, -56, 30);
        draw_after(s, 0.05f);
        assert_about(drawn_position(s, hero(s)).x, -62, 1e-3);
        assert_about(vn_drawn_rotation(scene_begin(s), hero(s)).z, 10, 1e-3);
    }
}

// A tilt has the hierarchy drawn one entity at a time.
static void parts_flames_beams_and_trails_stay_on_their_body(void **state) {
    for (int tilt = 0; tilt < 2; tilt++) {
        scene *s = scene_load(
            state,
            PLAIN "entities:\n- {name: hero, velocity: [0, 90], rotation: [%d, 0, 0], " DOT ",\n"
                  "   mass: 1e6, trail: {seconds: 1, width: 3}, parts: {\n"
                  "   turret: {position: [12, 0], beam: {length: 30, width: 2, automatic: true},\n"
                  "            parts: {tip: {position: [0, 9], " DOT "}}},\n"
                  "   aft: {position: [-12, 0], thruster: {force: 1, throttle: 1}, show: burning,\n"
                  "         trail: {seconds: 1, width: 3}, " DOT "}}}",
            tilt);
        scene_tick(s, 5);
        save(s);
        scene_tick(s, 5);
        take_back(s);
        vn_set_position(s->world, hero(s), vn_xy(9, 4));
        vn_set_rotation(s->world, hero(s), (vn_vec3){(float)tilt, 0, 40});
        vn_entity turret = vn_find(s->world, "hero/turret");
        vn_set_position(s->world, turret, vn_xy(19, 17));
        vn_set_rotation(s->world, turret, (vn_vec3){(float)tilt, 0, 70});
        catch_up(s, 5);
        assert_true(looks_as_before(s));
        draw_after(s, 0.05f);
        assert_false(looks_as_before(s));
    }
}

static void a_curved_beam_stays_on_its_body(void **state) {
    scene *s = scene_load(state, PLAIN "entities: [{name: hero, velocity: [0, 120], show: never,"
                                       " beam: {trail: 0.2, width: 4, automatic: true}}]");
    save(s);
    scene_tick(s, 20);
    take_back(s);
    assert_true(scene_lit_area(s).count > 50);
    vn_set_position(s->world, hero(s), vn_xy(15, 0));
    catch_up(s, 20);
    assert_true(looks_as_before(s));
    draw_after(s, 0.05f);
    assert_false(looks_as_before(s));
}

static void a_stage_that_has_scrolled_less_than_guessed_glides_back(void **state) {
    scene *s = scene_load(state, PLAIN "stages: {a: {scroll: [120, 0]}}");
    scene_tick(s, 10);
    save(s);
    scene_tick(s, 10);
    take_back(s);
    float guessed = vni_view_world_point(s->view, 0.5f, 0.5f).x;
    vn_hit_stop(s->world, 0.1f);
    catch_up(s, 10);
    for (int half = 0; half <= 2; half++) {
        draw_after(s, half ? 0.05f : 0);
        assert_about(vni_view_world_point(s->view, 0.5f, 0.5f).x, guessed - 6 * (float)half, 1e-2);
    }
}

static bool is_lit(const scene *s, int x, int y) {
    return color_distance(scene_pixel(s, x, y), 0) > 40;
}

static void a_trail_bends_along_the_glide_and_exhaust_comes_from_there(void **state) {
    scene *s = scene_load(state, PLAIN "entities: [{name: hero, position: [0, -60], show: never,"
                                       " velocity: [0, 600], trail: {seconds: 0.16, width: 4}}]");
    scene_tick(s, 2);
    save(s);
    scene_tick(s, 2);
    take_back(s);
    vn_set_position(s->world, hero(s), vn_xy(20, -40));
    catch_up(s, 2);
    for (int i = 1; i <= 4; i++) {
        scene_tick(s, 1);
        draw_after(s, 0.025f);
        assert_true(is_lit(s, 5 * i - 3, 10 * i - 25));
        assert_false(is_lit(s, 5 * i + 4, 10 * i - 25));
    }

    s = scene_load(state, PLAIN "effects: {glow: {emitters: {kind: flash, count: 600, size: 4}}}\n"
                                "entities: [{name: hero, show: never, effects: {always: glow}}]");
    correct_to(s, 20, 0);
    scene_tick(s, 2);
    scene_draw(s);
    assert_true(is_lit(s, 0, 0) && !is_lit(s, 20, 0));
}

static void a_camera_that_looks_ahead_glides_too(void **state) {
    scene *s = scene_load(state, "camera: {height: 128, follow: hero, lead: 0.25}\n"
                                 "entities: [{name: hero}]");
    save(s);
    scene_tick(s, 6);
    take_back(s);
    vn_set_velocity(s->world, hero(s), vn_xy(60, 0));
    catch_up(s, 6);
    for (int half = 0; half <= 2; half++) {
        draw_after(s, half ? 0.05f : 0);
        assert_about(vni_view_world_point(s->view, 0.5f, 0.5f).x, 10.5f * (float)half, 1e-2);
    }
}

static vn_entity spawn_at(scene *s, const char *prefab, float x) {
    vn_entity made = vn_spawn(s->world, prefab, NULL);
    vn_set_position(s->world, made, vn_xy(x, 0));
    return made;
}

static void a_handle_that_means_another_body_does_not_glide(void **state) {
    scene *s = scene_load(state, PLAIN "prefabs: {rock: {" DOT "}, pod: {" DOT "}}");
    save(s);
    for (int is_later = 0; is_later < 2; is_later++) {
        vn_entity guessed = spawn_at(s, "rock", 0);
        scene_tick(s, 2);
        take_back(s);
        scene_tick(s, is_later);
        assert_true(spawn_at(s, is_later ? "rock" : "pod", 10) == guessed);
        catch_up(s, 2 - is_later);
        assert_dot_at(s, 0, 10, 0);
        assert_int_equal(vn_restore(s->world, snapshot, sizeof snapshot), VN_OK);
        scene_draw(s);
    }
}

static void siblings_whose_handles_shift_stay_put_and_keep_their_trails(void **state) {
    scene *s = scene_load(state, PLAIN "prefabs: {shot: {velocity: [0, 120], " DOT
                                       ", trail: {seconds: 1, width: 3}}}");
    for (int is_corrected = 0; is_corrected < 2; is_corrected++) {
        if (is_corrected) {
            take_back(s);
            spawn_at(s, "shot", 500);
        } else {
            save(s);
        }
        for (int i = 0; i < 4; i++) spawn_at(s, "shot", 12 * (float)i);
        scene_tick(s, 10);
    }
    catch_up(s, 0);
    assert_true(looks_as_before(s));
    uint32_t quads = vni_view_count(s->view).quads;
    scene_tick(s, 1);
    scene_draw(s);
    assert_int_equal(vni_view_count(s->view).quads, quads + 1); // the new shot's trail
}

static void a_few_of_thousands_glide_though_deaths_move_rows(void **state) {
    enum { COUNT = 3000 };
    static vn_entity all[COUNT];
    scene *s = scene_load(state, PLAIN "prefabs: {dot: {}}");
    for (int i = 0; i < COUNT; i++) all[i] = spawn_at(s, "dot", (float)i);
    scene_tick(s, 100);
    save(s);
    vn_destroy(s->world, all[7]);
    scene_tick(s, 1);
    take_back(s);
    vn_destroy(s->world, all[1500]);
    vn_destroy(s->world, all[1501]);
    for (int i = 999; i < COUNT; i += 1000) vn_set_position(s->world, all[i], vn_xy((float)i, 8));
    catch_up(s, 1);
    s->frame.elapsed = 0.05f;
    vn_canvas *canvas = scene_begin(s);
    for (int i = 0; i < COUNT; i++) {
        if (!vn_alive(s->world, all[i])) continue;
        assert_about(vn_drawn_position(canvas, all[i]).x, i, 0);
        assert_about(vn_drawn_position(canvas, all[i]).y, i % 1000 == 999 ? 4 : 0, 1e-3);
    }
}

#define BOOM "effects: {boom: {emitters: {kind: ring, life: 1, size: [20, 60]}, shake: 1}}\n"

static void cue(scene *s) {
    vn_cue(s->world, "boom", vn_xy(0, 0));
    vni_view_tick(s->view, s->world);
}

static void an_explosion_goes_on_when_a_hit_stop_comes_or_goes(void **state) {
    for (int is_guessed = 0; is_guessed < 2; is_guessed++) {
        scene *s = scene_load(state, PLAIN BOOM);
        scene_tick(s, 20);
        save(s);
        if (is_guessed) vn_hit_stop(s->world, 0.1f);
        scene_tick(s, 7);
        cue(s);
        scene_tick(s, 3);
        take_back(s);
        if (!is_guessed) vn_hit_stop(s->world, 0.1f);
        scene_tick(s, 7);
        cue(s);
        catch_up(s, 3);
        assert_true(looks_as_before(s));
        assert_int_equal(vni_view_count(s->view).particles, 1);
    }
}

static void an_effect_that_a_correction_brings_starts_at_its_beginning(void **state) {
    scene *s = scene_load(state, PLAIN "effects: {boom: {emitters: {kind: flash, life: 0.1}}}");
    save(s);
    scene_tick(s, 30);
    take_back(s);
    scene_tick(s, 1);
    cue(s);
    catch_up(s, 29);
    scene_draw(s);
    assert_true(is_lit(s, 0, 0));
}

static void a_hit_that_comes_later_than_guessed_flashes_once(void **state) {
    scene *s =
        scene_load(state, PLAIN
                   "entities:\n- {radius: 8, defense: 2, shape: {color: '#400000', glow: 0},"
                   " effects: {flash: 0.05}}\n"
                   "- {name: hero, radius: 1, attack: 1, position: [-44, 0], velocity: [600, 0]}");
    save(s);
    scene_tick(s, 4);
    take_back(s);
    assert_true((scene_pixel(s, 0, 0) & 255) > 200);
    vn_set_position(s->world, hero(s), vn_xy(-104, 0));
    catch_up(s, 4);
    scene_tick(s, 6);
    assert_false(vn_alive(s->world, hero(s)));
    scene_draw(s);
    assert_pixel(s, 0, 0, 0x400000);
}

#define STAGES                                                                                     \
    "camera: {height: 128, follow: hero, smoothing: 5}\nbackground: '#000000'\n"                   \
    "entities: [{name: hero, player: 1, trail: {seconds: 5, width: 4}, " DOT "}]\n"                \
    "stages: {a: {}, b: {fade: 0, entities: [{name: hero, position: [9, 0]}]}}"

static void enter_b_and_fly(scene *s) {
    scene_tick(s, 1);
    vn_enter_stage(s->world, "b");
    scene_tick(s, 2);
    vn_set_velocity(s->world, hero(s), vn_xy(200, 0));
}

static void a_correction_through_the_stage_before_keeps_the_camera_and_trails(void **state) {
    scene *s = scene_load(state, STAGES);
    scene_tick(s, 1);
    save(s);
    enter_b_and_fly(s);
    scene_draw(s);
    scene_tick(s, 8);
    take_back(s);
    assert_true(scene_lit_area(s).right > 25);
    enter_b_and_fly(s);
    catch_up(s, 8);
    assert_true(looks_as_before(s));

    take_back(s);
    catch_up(s, 11);
    assert_dot_at(s, 0, 0, 0);
    assert_true(drawn_position(s, hero(s)).x == 0);
}

static void a_camera_follows_the_local_player_or_else_its_usual_subject(void **state) {
    static const struct {
        const char *keys;
        float usual;
    } cameras[] = {{"follow_players: true", 10}, {"follow: hero", -10}, {"zoom: 1", 0}};
    for (int i = 0; i < 3; i++) {
        scene *s = scene_load(state,
                              "camera: {height: 128, follow_local: true, %s}\nentities:\n"
                              "- {name: hero, player: 1, position: [-10, 0]}\n"
                              "- {player: 2, position: [30, 0], parts: {gun: {position: [9, 0]}}}",
                              cameras[i].keys);
        const float centers[] = {cameras[i].usual, -10, 30, cameras[i].usual};
        for (int player = 0; player < 4; player++) {
            s->frame.player = player;
            draw_after(s, 9);
            assert_about(vni_view_world_point(s->view, 0.5f, 0.5f).x, centers[player], 1e-3);
            assert_int_equal(vn_local_player(scene_begin(s)), player);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_body_glides_to_its_place_and_corrections_add_up),
        cmocka_unit_test(a_jump_cuts),
        cmocka_unit_test(a_glide_takes_the_short_way_round),
        cmocka_unit_test(parts_flames_beams_and_trails_stay_on_their_body),
        cmocka_unit_test(a_curved_beam_stays_on_its_body),
        cmocka_unit_test(a_stage_that_has_scrolled_less_than_guessed_glides_back),
        cmocka_unit_test(a_trail_bends_along_the_glide_and_exhaust_comes_from_there),
        cmocka_unit_test(a_camera_that_looks_ahead_glides_too),
        cmocka_unit_test(a_handle_that_means_another_body_does_not_glide),
        cmocka_unit_test(siblings_whose_handles_shift_stay_put_and_keep_their_trails),
        cmocka_unit_test(a_few_of_thousands_glide_though_deaths_move_rows),
        cmocka_unit_test(an_explosion_goes_on_when_a_hit_stop_comes_or_goes),
        cmocka_unit_test(an_effect_that_a_correction_brings_starts_at_its_beginning),
        cmocka_unit_test(a_hit_that_comes_later_than_guessed_flashes_once),
        cmocka_unit_test(a_correction_through_the_stage_before_keeps_the_camera_and_trails),
        cmocka_unit_test(a_camera_follows_the_local_player_or_else_its_usual_subject),
    };
    return cmocka_run_group_tests(tests, scene_open, scene_close);
}
