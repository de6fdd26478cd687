// Framing, following, and the way from the window back to the world.
#include "view/dot.h"

static void a_following_camera_sees_across_the_seam(void **state) {
    scene *s = scene_load(
        state, WRAPS "camera: {height: 128, follow: hero}\nbackground: '#000000'\n"
                     "entities: [{name: hero, position: [60, 0]}, {position: [-50, 9], " DOT "}]");
    assert_dot_at(s, 0, 18, 9);
}

static void the_pointer_meets_the_same_point_at_any_scale(void **state) {
    const char *cameras[] = {"{height: 50}", "{position: [0, 0, 60]}",
                             "{position: [5, -30, 40], target: [5, 0]}",
                             "{target: [0, 0, -200], area: [200, 200], fov: 50}"};
    for (int i = 0; i < 4; i++) {
        scene *s = scene_load(state, "camera: %s", cameras[i]);
        vn_vec3 point = {7, -4, i == 3 ? -200 : 0};
        for (int scale = 4; scale <= 8; scale++) {
            s->frame = (vni_frame_desc){200 * scale, 150 * scale};
            vn_canvas *canvas = scene_begin(s);
            vn_vec3 hud = vn_hud_point(canvas, point), size = vn_canvas_size(canvas);
            vni_view_end(s->view);
            vn_vec3 back =
                vni_view_world_point(s->view, 0.5f + hud.x / size.x, 0.5f - hud.y / size.y);
            assert_about(vn_length(vn_minus(back, point)), 0, 1e-3);
        }
    }
}

static void an_area_fits_any_window_and_so_does_a_scene_without_a_camera(void **state) {
    const char *scenes[] = {"camera: {area: [80, 20]}",
                            "camera: {area: [80, 20], position: [0, 0, 5]}",
                            "world: {bounds: {min: [-40, -10], max: [40, 10]}}"};
    for (int i = 0; i < 6; i++) {
        scene *s = scene_load(state, "%s", scenes[i / 2]);
        s->frame = (vni_frame_desc){i % 2 ? 1000 : 100, 100};
        scene_begin(s);
        vn_vec3 corner = vni_view_world_point(s->view, 1, 0);
        assert_about(corner.x, i % 2 ? 100 : 40, 1e-2);
        assert_about(corner.y, i % 2 ? 10 : 40, 1e-2);
    }
}

static void following_is_smooth_at_any_frame_rate(void **state) {
    for (int frames = 3; frames <= 12; frames *= 2) {
        scene *s = scene_load(
            state, "camera: {height: 100, follow: hero, smoothing: 0.3}\nentities: [{name: hero}]");
        scene_draw(s);
        vn_set_position(s->world, vn_find(s->world, "hero"), vn_xy(10, 0));
        s->frame.elapsed = 0.1f / (float)frames;
        for (int i = 0; i < frames; i++) scene_draw(s);
        assert_about(vni_view_world_point(s->view, 0.5f, 0.5f).x, 10 - 10 * expf(-1), 1e-2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_following_camera_sees_across_the_seam),
        cmocka_unit_test(the_pointer_meets_the_same_point_at_any_scale),
        cmocka_unit_test(an_area_fits_any_window_and_so_does_a_scene_without_a_camera),
        cmocka_unit_test(following_is_smooth_at_any_frame_rate),
    };
    return cmocka_run_group_tests(tests, scene_open, scene_close);
}
