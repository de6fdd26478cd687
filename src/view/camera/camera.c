// Framing a scene that has no camera, zoom, whole pixels, shake, and worlds that wrap.
#include "view/camera/follow.h"
#include "view/camera/limits.h"
#include "view/entities/entity_art.h"

enum { MAX_COPIES = 2 }; // to each side, of a thing that is far larger than a world that wraps

static void include(vni_world_rect *rect, vn_vec3 point, float cull_radius) {
    *rect = (vni_world_rect){{vni_min(rect->min[0], point.x - cull_radius),
                              vni_min(rect->min[1], point.y - cull_radius)},
                             {vni_max(rect->max[0], point.x + cull_radius),
                              vni_max(rect->max[1], point.y + cull_radius)}};
}

static vni_world_rect around_entities(vni_view *view) {
    vni_world_rect rect = {{-8, -8}, {8, 8}};
    vn_name unseen = vn_stage(view->world) ? vn_name_of(VNI_STAGE_ENTITY) : 0;
    for (vni_row_range range = {0}; vni_next_row_range(view, &range);) {
        for (uint32_t row = range.first; row < range.end; row++) {
            vni_ref ref = {range.table, row};
            if (!vni_row_lives(range.table, row) || (unseen && vni_lane(ref, VNI_NAME).u == unseen))
                continue;
            include(&rect, vn_minus(vni_lanes3(ref, VNI_POSITION), view->stage.now.scrolled),
                    vni_cull_radius_of(range.look, ref));
        }
    }
    vn_vec3 margin = vn_xy((rect.max[0] - rect.min[0]) / 8, (rect.max[1] - rect.min[1]) / 8);
    return (vni_world_rect){{rect.min[0] - margin.x, rect.min[1] - margin.y},
                            {rect.max[0] + margin.x, rect.max[1] + margin.y}};
}

static bool has_area(vni_world_rect rect) {
    return rect.min[0] < rect.max[0] && rect.min[1] < rect.max[1];
}

// The bounds travel with a stage that scrolls, so this takes them from where they started.
static vni_world_rect fit_scene(vni_view *view) {
    vni_world_rect bounds = vni_bounds_rect(view->world, view->stage.now.scrolled);
    if (has_area(bounds)) return bounds;
    if (has_area(vni_map_rect(view->world))) return vni_map_rect(view->world);
    if (!view->camera.has_fit) view->camera.fit = around_entities(view);
    view->camera.has_fit = true;
    return view->camera.fit;
}

// Fills in all that the description leaves open.
static vn_camera complete(vni_view *view, vn_camera desc) {
    bool sized = desc.height > 0 || desc.area[0] > 0 || desc.area[1] > 0;
    bool placed = vn_length(desc.position) > 0 || (!sized && desc.target.z < 0);
    bool level = desc.position.z == desc.target.z;
    if (placed && level && desc.projection != VN_PROJECTION_PERSPECTIVE) {
        desc.target = desc.position; // two numbers: a place in the plane to look at
        placed = false;
    }
    if (desc.pixel > 0) desc.projection = VN_PROJECTION_ORTHOGRAPHIC;
    if (desc.projection == VN_PROJECTION_AUTO) {
        bool deep = placed || desc.fov > 0;
        desc.projection = deep ? VN_PROJECTION_PERSPECTIVE : VN_PROJECTION_ORTHOGRAPHIC;
    }
    if (!placed && !sized) {
        vni_world_rect fit = fit_scene(view);
        desc.area[0] = fit.max[0] - fit.min[0];
        desc.area[1] = fit.max[1] - fit.min[1];
        if (!view->camera.roams && desc.target.x == 0 && desc.target.y == 0) {
            desc.target.x = fit.min[0] + desc.area[0] / 2;
            desc.target.y = fit.min[1] + desc.area[1] / 2;
        }
    }
    if (!placed) desc.position = desc.target;
    return desc;
}

static float shortest(float difference, float period) {
    return period > 0 ? vni_wrap(difference, -period / 2, period / 2) : difference;
}

vn_vec3 vni_camera_way(const vni_camera *camera, vn_vec3 from, vn_vec3 to) {
    return (vn_vec3){shortest(to.x - from.x, camera->period[0]),
                     shortest(to.y - from.y, camera->period[1]), to.z - from.z};
}

vn_vec3 vni_camera_nearest_copy(const vni_camera *camera, vn_vec3 point) {
    if (!camera->roams) return point;
    return vn_plus(camera->frustum.target, vni_camera_way(camera, camera->frustum.target, point));
}

vni_copy_range vni_camera_copies(const vni_camera *camera, vni_world_rect rect, float z) {
    const float most = 1e6f, target[2] = {camera->frustum.target.x, camera->frustum.target.y};
    vni_world_rect seen = vni_frustum_bounds(&camera->frustum, z, z);
    float slack = 0.06f * camera->frustum.half_height; // for shake
    vni_copy_range range = {{0}, {0}};
    for (int axis = 0; axis < 2; axis++) {
        float low = vni_max(seen.min[axis] - slack, camera->drawable.min[axis]);
        float high = vni_min(seen.max[axis] + slack, camera->drawable.max[axis]);
        float period = camera->period[axis];
        if (!(period > 0)) {
            range.first[axis] = !(rect.max[axis] >= low && rect.min[axis] <= high);
            continue;
        }
        // A world that repeats is shown no further than its bodies are.
        if (camera->roams) low = vni_max(low, target[axis] - 1.5f * period);
        if (camera->roams) high = vni_min(high, target[axis] + 1.5f * period);
        float first = ceilf((low - rect.max[axis]) / period);
        float last = floorf((high - rect.min[axis]) / period);
        float middle = floorf((first + last) / 2);
        bool shows = fabsf(middle) < most;
        range.first[axis] = shows ? (int32_t)vni_max(first, middle - MAX_COPIES) : 1;
        range.last[axis] = shows ? (int32_t)vni_min(last, middle + MAX_COPIES) : 0;
    }
    return range;
}

static void find_wrapping(vni_view *view) {
    vni_camera *camera = &view->camera;
    bool wraps = vn_world_bounds(view->world).mode == VN_BOUNDS_WRAP;
    vni_world_rect bounds = vni_drawn_bounds(view);
    for (int axis = 0; axis < 2; axis++) {
        camera->period[axis] = wraps ? bounds.max[axis] - bounds.min[axis] : 0;
        // A camera that follows sees a wrapping world repeated. Any other sees it once.
        bool once = camera->period[axis] > 0 && !camera->roams;
        camera->drawable.min[axis] = once ? bounds.min[axis] : -4 * VNI_HUGE;
        camera->drawable.max[axis] = once ? bounds.max[axis] : 4 * VNI_HUGE;
    }
}

static void move(vni_frustum *frustum, vn_vec3 shift) {
    frustum->eye = vn_plus(frustum->eye, shift);
    frustum->target = vn_plus(frustum->target, shift);
}

// In perspective the eye comes nearer, and the field of view stays.
static void magnify(vni_frustum *frustum, float factor) {
    if (factor == 1) return;
    frustum->half_width /= factor;
    frustum->half_height /= factor;
    frustum->distance /= factor;
    frustum->eye = vn_minus(frustum->target, vn_times(frustum->forward, frustum->distance));
}

static float pixel_of(const vni_view *view) {
    return 2 * view->camera.frustum.half_height / (float)view->frame.height;
}

// The largest factor up to `zoom` that gives a pixel of the art a whole number of the window's.
// Where it gets less than one, what must be seen comes first.
static float whole_zoom(const vni_view *view, float zoom) {
    float now = view->camera.desc.pixel / pixel_of(view), whole = floorf(now * zoom + 1e-3f);
    return view->camera.snaps && whole >= 1 ? whole / now : zoom;
}

double vni_camera_snap(const vni_view *view, double coordinate) {
    if (!view->camera.snaps) return coordinate;
    double pixel = pixel_of(view);
    return floor(coordinate / pixel + 0.625) * pixel;
}

static vn_vec3 snapped(const vni_view *view, vn_vec3 point) {
    return (vn_vec3){(float)vni_camera_snap(view, point.x), (float)vni_camera_snap(view, point.y),
                     point.z};
}

static void measure_field(vni_view *view, const vn_camera *desc) {
    vni_camera *camera = &view->camera;
    camera->unit = pixel_of(view);
    const float window[2] = {(float)view->frame.width, (float)view->frame.height};
    float size[2];
    for (int axis = 0; axis < 2; axis++) {
        bool is_cut = desc->mask.shape != VN_MASK_NONE && desc->area[axis] > 0;
        size[axis] = is_cut ? vn_clamp(roundf(desc->area[axis] / camera->unit), 1, window[axis])
                            : window[axis];
    }
    if (desc->mask.shape == VN_MASK_CIRCLE) size[0] = size[1] = vni_min(size[0], size[1]);
    camera->field = vn_xy(size[0], size[1]);
}

void vni_camera_update(vni_view *view) {
    vni_camera *camera = &view->camera;
    vni_frustum *frustum = &camera->frustum;
    camera->roams = camera->desc.follow || camera->desc.follow_players || vni_camera_is_local(view);
    find_wrapping(view);
    vn_camera desc = complete(view, camera->desc);
    *frustum = vni_frustum_of(desc, (float)view->frame.width / (float)view->frame.height);
    camera->snaps = desc.pixel > 0 && frustum->forward.z < -0.9999f;
    magnify(frustum, whole_zoom(view, 1));
    measure_field(view, &desc);

    float zoom = vn_clamp((desc.zoom > 0 ? desc.zoom : 1) * view->stage.zoom, 1e-4f, 1e4f);
    camera->players_zoom = 1;
    if (camera->roams) vni_camera_follow(view, camera->unit / zoom);
    camera->zoom = whole_zoom(view, zoom * camera->players_zoom);
    magnify(frustum, camera->zoom);

    // Each move is on whole pixels by itself, so that what is followed stands still in the window.
    vn_vec3 shift = view->stage.scrolled;
    move(frustum, vn_minus(snapped(view, frustum->target), frustum->target));
    if (camera->roams) {
        float rise = view->frame.follow_offset * 2 * frustum->half_height / view->hud_size.y;
        shift = vn_plus(vn_plus(shift, camera->focus), snapped(view, vn_times(frustum->up, rise)));
    }
    move(frustum, snapped(view, shift));
    vn_vec3 back = snapped(view, vni_way_into_limits(view, frustum, true));
    move(frustum, back);
    camera->held = vn_plus(camera->focus, back);
}

// Sets the scissor box to the world's bounds. That works only for a camera that looks straight
// down.
static void set_scissor(vni_view *view, const vni_frustum *frustum) {
    const vni_world_rect *drawable = &view->camera.drawable;
    float z = frustum->target.z;
    vn_vec3 low = vn_xy(-1, -1), high = vn_xy(1, 1);
    if (frustum->forward.z < -0.9999f) {
        low = vni_frustum_project(frustum, (vn_vec3){drawable->min[0], drawable->min[1], z});
        high = vni_frustum_project(frustum, (vn_vec3){drawable->max[0], drawable->max[1], z});
    }
    const float ends[4] = {low.x, low.y, high.x, high.y};
    int *scissor = view->list.scissor;
    for (int i = 0; i < 4; i++) {
        float size = (float)(i & 1 ? view->frame.height : view->frame.width);
        scissor[i] = (int)((vn_clamp(ends[i], -1, 1) + 1) / 2 * size + 0.5f);
        if (i >= 2) scissor[i] -= scissor[i - 2];
    }
}

static void track_travel(vni_camera *camera) {
    vn_vec3 target = camera->frustum.target;
    const float jump[2] = {camera->last_target.x - target.x, camera->last_target.y - target.y};
    for (int axis = 0; camera->has_drawn && camera->roams && axis < 2; axis++) {
        if (camera->period[axis] > 0 && fabsf(jump[axis]) < 2 * camera->period[axis])
            camera->laps[axis] += vni_floor_int(jump[axis] / camera->period[axis] + 0.5f);
    }
    if (camera->has_drawn)
        camera->travel =
            vn_plus(camera->travel, vni_camera_way(camera, camera->last_held, camera->held));
    camera->last_target = target;
    camera->last_held = camera->held;
}

void vni_camera_commit(vni_view *view) {
    vni_camera *camera = &view->camera;
    track_travel(camera);
    camera->last_focus = camera->focus;
    camera->last_players_zoom = camera->players_zoom;
    camera->has_drawn = true;

    vni_frustum frustum = camera->frustum;
    float amount = vni_shake_now(view) * frustum.half_height * 0.05f;
    float phase = vni_seconds_since(view, view->shake_tick) * 360;
    move(&frustum, snapped(view, vn_plus(vn_times(frustum.right, amount * vn_sin(phase * 17)),
                                         vn_times(frustum.up, amount * vn_cos(phase * 13)))));
    move(&frustum, snapped(view, vni_way_into_limits(view, &frustum, false)));
    if (camera->snaps) { // the middle of an odd window is that of a pixel
        vn_vec3 odd = vn_xy((float)(view->frame.width % 2), (float)(view->frame.height % 2));
        move(&frustum, vn_times(odd, pixel_of(view) / 2));
    }
    view->list.world = vni_frustum_transform(&frustum, view->frame.height);
    view->list.world.snaps = camera->snaps;
    set_scissor(view, &frustum);
}
