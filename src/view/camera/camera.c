// The camera's rig: framing a scene that names none, following, shaking, and the seam.
#include "sim/walls/walls.h"
#include "view/entities/entity_art.h"

#include <vernier/entity.h>

static void include(vni_rect *rect, vn_vec3 point, float reach) {
    *rect = (vni_rect){
        {vni_min(rect->min[0], point.x - reach), vni_min(rect->min[1], point.y - reach)},
        {vni_max(rect->max[0], point.x + reach), vni_max(rect->max[1], point.y + reach)}};
}

static vni_rect around_entities(vni_view *view) {
    vni_rect rect = {{-8, -8}, {8, 8}};
    for (vni_run run = {0}; vni_next_run(view, &run);) {
        for (uint32_t row = run.first; row < run.end; row++) {
            vni_ref ref = {run.table, row};
            if (vni_row_lives(run.table, row))
                include(&rect, vni_lanes3(ref, VNI_POSITION), vni_reach_of(run.look, ref));
        }
    }
    vn_vec3 margin = vn_xy((rect.max[0] - rect.min[0]) / 8, (rect.max[1] - rect.min[1]) / 8);
    return (vni_rect){{rect.min[0] - margin.x, rect.min[1] - margin.y},
                      {rect.max[0] + margin.x, rect.max[1] + margin.y}};
}

static vni_rect fit_scene(vni_view *view) {
    vn_box bounds = vn_world_bounds(view->world);
    vn_grid grid = vni_walls_of(view->world).grid;
    if (bounds.min.x < bounds.max.x && bounds.min.y < bounds.max.y)
        return (vni_rect){{bounds.min.x, bounds.min.y}, {bounds.max.x, bounds.max.y}};
    if (grid.columns > 0) {
        return (vni_rect){{grid.origin.x, grid.origin.y},
                          {grid.origin.x + (float)grid.columns * grid.cell_width,
                           grid.origin.y + (float)grid.rows * grid.cell_height}};
    }
    if (!view->rig.has_fit) view->rig.fit = around_entities(view);
    view->rig.has_fit = true;
    return view->rig.fit;
}

// Fills in all that the description leaves open.
static vn_camera complete(vni_view *view, vn_camera camera) {
    bool sized = camera.height > 0 || camera.area[0] > 0 || camera.area[1] > 0;
    bool placed = vn_length(camera.position) > 0 || (!sized && camera.target.z < 0);
    bool level = camera.position.z == camera.target.z;
    if (placed && level && camera.projection != VN_PROJECTION_PERSPECTIVE) {
        camera.target = camera.position; // two numbers: a place in the plane to look at
        placed = false;
    }
    if (camera.projection == VN_PROJECTION_AUTO) {
        bool deep = placed || camera.fov > 0;
        camera.projection = deep ? VN_PROJECTION_PERSPECTIVE : VN_PROJECTION_ORTHOGRAPHIC;
    }
    if (!placed && !sized) {
        vni_rect fit = fit_scene(view);
        camera.area[0] = fit.max[0] - fit.min[0];
        camera.area[1] = fit.max[1] - fit.min[1];
        if (!camera.follow && camera.target.x == 0 && camera.target.y == 0) {
            camera.target.x = fit.min[0] + camera.area[0] / 2;
            camera.target.y = fit.min[1] + camera.area[1] / 2;
        }
    }
    if (!placed) camera.position = camera.target;
    return camera;
}

static float shortest(float difference, float period) {
    return period > 0 ? vni_wrap(difference, -period / 2, period / 2) : difference;
}

static vn_vec3 shortest_way(const vni_rig *rig, vn_vec3 from, vn_vec3 to) {
    return (vn_vec3){shortest(to.x - from.x, rig->period[0]),
                     shortest(to.y - from.y, rig->period[1]), to.z - from.z};
}

vn_vec3 vni_rig_nearest(const vni_rig *rig, vn_vec3 point) {
    if (!rig->camera.follow) return point;
    return vn_plus(rig->lens.target, shortest_way(rig, rig->lens.target, point));
}

static void find_seam(vni_rig *rig, vn_box bounds) {
    const float min[2] = {bounds.min.x, bounds.min.y}, max[2] = {bounds.max.x, bounds.max.y};
    for (int axis = 0; axis < 2; axis++) {
        rig->period[axis] = bounds.mode == VN_BOUNDS_WRAP ? max[axis] - min[axis] : 0;
        // A camera that follows sees a world without end. Any other sees the field once.
        bool once = rig->period[axis] > 0 && !rig->camera.follow;
        rig->field.min[axis] = once ? min[axis] : -4 * VNI_HUGE;
        rig->field.max[axis] = once ? max[axis] : 4 * VNI_HUGE;
    }
}

static void follow(vni_view *view, float span) {
    vni_rig *rig = &view->rig;
    const vn_world *world = view->world;
    vni_ref ref = vni_living(view->store, rig->followed);
    if (!ref.table || vni_lane(ref, VNI_NAME).u != rig->camera.follow) {
        rig->followed = vn_find(world, vn_name_text(world, rig->camera.follow));
        ref = vni_living(view->store, rig->followed);
    }
    rig->focus = rig->last_focus;
    if (!ref.table) return;

    vn_vec3 lead = vn_times(vni_lanes3(vni_root_of(world, ref), VNI_VELOCITY), rig->camera.lead);
    vn_vec3 goal = vn_plus(vni_placement_of(view, ref).position, lead);
    vn_vec3 behind = shortest_way(rig, goal, rig->last_focus);
    bool glides =
        rig->has_lens && rig->has_focus && rig->camera.smoothing > 0 && vn_length(behind) < span;
    float kept = glides ? expf(-3 * view->frame.elapsed / rig->camera.smoothing) : 0;
    rig->focus = vn_plus(goal, vn_times(behind, kept));
    rig->has_focus = true;
}

void vni_rig_aim(vni_view *view) {
    vni_rig *rig = &view->rig;
    find_seam(rig, vn_world_bounds(view->world));
    float aspect = (float)view->frame.width / (float)view->frame.height;
    rig->lens = vni_lens_of(complete(view, rig->camera), aspect);
    if (!rig->camera.follow) return;
    follow(view, 2 * vni_max(rig->lens.half_width, rig->lens.half_height));
    float rise = view->frame.drop * 2 * rig->lens.half_height / view->hud_size.y;
    vn_vec3 shift = vn_plus(rig->focus, vn_times(rig->lens.up, rise));
    rig->lens.eye = vn_plus(rig->lens.eye, shift);
    rig->lens.target = vn_plus(rig->lens.target, shift);
}

// Only a field that lies square in the window can be cut out with a rectangle.
static void clip_to_field(vni_view *view, const vni_lens *lens) {
    const vni_rect *field = &view->rig.field;
    float z = lens->target.z;
    vn_vec3 low = vn_xy(-1, -1), high = vn_xy(1, 1);
    if (lens->forward.z < -0.9999f) {
        low = vni_lens_project(lens, (vn_vec3){field->min[0], field->min[1], z});
        high = vni_lens_project(lens, (vn_vec3){field->max[0], field->max[1], z});
    }
    const float ends[4] = {low.x, low.y, high.x, high.y};
    int *clip = view->list.clip;
    for (int i = 0; i < 4; i++) {
        float size = (float)(i & 1 ? view->frame.height : view->frame.width);
        clip[i] = (int)((vn_clamp(ends[i], -1, 1) + 1) / 2 * size + 0.5f);
        if (i >= 2) clip[i] -= clip[i - 2];
    }
}

void vni_rig_commit(vni_view *view) {
    vni_rig *rig = &view->rig;
    if (rig->has_lens)
        rig->travel = vn_plus(rig->travel, shortest_way(rig, rig->last_focus, rig->focus));
    rig->last_focus = rig->focus;
    rig->has_lens = true;

    vni_lens lens = rig->lens;
    float amount = vni_shake_now(view) * lens.half_height * 0.05f;
    float phase = vni_seconds_since(view, view->shake_tick) * 360;
    vn_vec3 jolt = vn_plus(vn_times(lens.right, amount * vn_sin(phase * 17)),
                           vn_times(lens.up, amount * vn_cos(phase * 13)));
    lens.target = vn_plus(lens.target, jolt);
    lens.eye = vn_plus(lens.eye, jolt);
    view->list.world = vni_lens_space(&lens, view->frame.height);
    clip_to_field(view, &lens);
}
