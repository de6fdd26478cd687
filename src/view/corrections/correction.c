#include "view/camera/follow.h"
#include "view/state.h"

// Until they have moved, parts may lie in the tables of roots.
static bool can_smooth(const vni_view *view) {
    return view->camera.has_drawn && !vni_has_pending_moves(view->world);
}

void vni_correction_begin(vni_view *view) {
    vni_correction *correction = &view->correction;
    vni_glides_advance(view, 0);
    vni_trails_detach(view);
    correction->is_under_way = true;
    correction->age = view->tick;
    correction->scrolled = view->stage.now.scrolled;
    correction->has_subject = vni_camera_subject(view, &correction->subject);
    correction->has_poses =
        can_smooth(view) && vni_changes_begin(&correction->changes, view->world);
}

static void add_way(const vni_view *view, vni_glide *glide, vn_vec3 way) {
    if (vn_length(way) > 0) vni_glide_add(view, glide, (vni_pose){way});
}

void vni_correction_end(vni_view *view) {
    vni_correction *correction = &view->correction;
    float pixel = 2 * view->camera.frustum.half_height / vni_max((float)view->frame.height, 1);
    if (view->tick != correction->age) vni_effects_shift(view, correction->age);
    if (!correction->has_poses || !can_smooth(view) ||
        !vni_changes_find(&correction->changes, view->world, pixel / 4)) {
        vni_glides_clear(&view->glides);
        return;
    }
    vni_glides_correct(view, &correction->changes);
    vni_trails_attach(view, &correction->changes);
    add_way(view, &view->glides.scroll, vn_minus(correction->scrolled, view->stage.now.scrolled));
    // The subject's bodies glide already. What is left is the lead, or a change of bodies.
    vn_vec3 subject;
    if (correction->has_subject && vni_camera_subject(view, &subject)) {
        add_way(view, &view->glides.focus,
                vni_camera_way(&view->camera, subject, correction->subject));
    }
}
