#include "view/camera/follow.h"

#include "view/entities/entity_art.h"

#include <vernier/entity.h>

enum { BINS = 64 };
static const float usual_min_zoom = 0.5f, usual_players_smoothing = 0.4f;

typedef struct goal {
    bool found;
    vn_vec3 center;
    float zoom;
} goal;

static vn_vec3 place_of(const vni_view *view, vni_ref ref) {
    vn_vec3 velocity = vni_lanes3(vni_root_of(view->world, ref), VNI_VELOCITY);
    vn_vec3 lead = vn_times(vn_minus(velocity, view->stage.now.scroll), view->camera.desc.lead);
    return vn_plus(vni_drawn_pose(view, ref).position, lead);
}

static goal find_entity(vni_view *view) {
    vni_camera *camera = &view->camera;
    vni_ref ref = vni_living(view->store, camera->followed);
    if (!ref.table || vni_lane(ref, VNI_NAME).u != camera->desc.follow) {
        camera->followed = vn_find(view->world, vn_name_text(view->world, camera->desc.follow));
        ref = vni_living(view->store, camera->followed);
    }
    return ref.table ? (goal){true, place_of(view, ref), 1} : (goal){0};
}

// Points along one axis. Where that wraps they are sorted into bins, and the shortest stretch that
// holds them all is what the widest gap between bins leaves.
typedef struct spread {
    float start, period;
    struct {
        bool used;
        float low, high;
    } bins[BINS];
} spread;

static void add_point(spread *all, float at) {
    int bin = 0;
    if (all->period > 0) {
        at = vni_wrap(at, all->start, all->start + all->period);
        bin = vni_floor_int(vn_clamp((at - all->start) / all->period * BINS, 0, BINS - 1));
    }
    bool used = all->bins[bin].used;
    all->bins[bin].low = used ? vni_min(all->bins[bin].low, at) : at;
    all->bins[bin].high = used ? vni_max(all->bins[bin].high, at) : at;
    all->bins[bin].used = true;
}

// Returns the stretch's length. There must be a point.
static float measure(const spread *all, float *middle) {
    int last = BINS - 1;
    while (!all->bins[last].used) last--;
    float widest = -INFINITY, from = 0, before = all->bins[last].high - all->period;
    for (int bin = 0; bin <= last; bin++) {
        if (!all->bins[bin].used) continue;
        if (all->bins[bin].low - before > widest) {
            widest = all->bins[bin].low - before;
            from = all->bins[bin].low;
        }
        before = all->bins[bin].high;
    }
    float length = all->period - widest;
    *middle = from + length / 2;
    if (all->period > 0) *middle = vni_wrap(*middle, all->start, all->start + all->period);
    return length;
}

// Returns how many roots a player has, or for 0 all players. `axes` may be NULL.
static uint32_t gather_players(const vni_view *view, int player, spread *axes) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < view->store->tables.count; i++) {
        vni_ref ref = {view->store->tables.items[i], 0};
        if (!ref.table->count || vni_lanes_zero(ref.table, VNI_PLAYER, 1)) continue;
        for (; ref.row < ref.table->count; ref.row++) {
            int its = vni_lane(ref, VNI_PLAYER).i;
            if (!its || (player && its != player) || vni_lane(ref, VNI_ROOT_LINK).u ||
                !vni_row_lives(ref.table, ref.row))
                continue;
            count++;
            if (!axes) continue;
            vn_vec3 at = place_of(view, ref);
            add_point(&axes[0], at.x);
            add_point(&axes[1], at.y);
            add_point(&axes[2], at.z);
        }
    }
    return count;
}

bool vni_camera_is_local(const vni_view *view) {
    int player = view->frame.player;
    return view->camera.desc.follow_local && player > 0 && gather_players(view, player, NULL) > 0;
}

static goal find_players(const vni_view *view, int player, float pixel) {
    const vni_camera *camera = &view->camera;
    vn_vec3 start = vn_world_bounds(view->world).min;
    spread axes[3] = {{start.x, camera->period[0]}, {start.y, camera->period[1]}};
    if (!gather_players(view, player, axes)) return (goal){0};
    goal all = {true, .zoom = 1};
    float width = measure(&axes[0], &all.center.x), height = measure(&axes[1], &all.center.y);
    measure(&axes[2], &all.center.z);
    if (!camera->desc.follow_players) return all;

    vn_vec3 shown = vn_times(camera->field, pixel);
    float margin = camera->desc.margin > 0 ? camera->desc.margin : vni_min(shown.x, shown.y) / 6;
    float fits = vni_min(shown.x / (width + 2 * margin), shown.y / (height + 2 * margin));
    all.zoom =
        vn_clamp(fits, camera->desc.min_zoom > 0 ? camera->desc.min_zoom : usual_min_zoom, 1);
    return all;
}

static goal find_goal(vni_view *view, float pixel) {
    if (vni_camera_is_local(view)) return find_players(view, view->frame.player, pixel);
    if (view->camera.desc.follow_players) return find_players(view, 0, pixel);
    return view->camera.desc.follow ? find_entity(view) : (goal){0};
}

bool vni_camera_subject(vni_view *view, vn_vec3 *point) {
    goal to = find_goal(view, view->camera.unit);
    *point = to.center;
    return to.found;
}

void vni_camera_follow(vni_view *view, float pixel) {
    vni_camera *camera = &view->camera;
    float smoothing = camera->desc.smoothing;
    if (camera->desc.follow_players && !(smoothing > 0)) smoothing = usual_players_smoothing;
    goal to = find_goal(view, pixel);
    float last_zoom =
        camera->has_drawn && camera->desc.follow_players ? camera->last_players_zoom : 1;
    camera->focus = camera->last_focus;
    camera->players_zoom = last_zoom;
    if (!to.found) return;

    vn_vec3 center =
        vn_minus(vn_plus(to.center, view->glides.focus.offset.position), view->stage.scrolled);
    vn_vec3 behind = vni_camera_way(camera, center, camera->last_focus);
    float span = pixel / last_zoom * vni_max((float)view->frame.width, (float)view->frame.height);
    bool glides =
        camera->has_drawn && camera->has_focus && smoothing > 0 && vn_length(behind) < span;
    float kept = glides ? expf(-3 * view->frame.elapsed / smoothing) : 0;
    camera->focus = vn_plus(center, vn_times(behind, kept));
    camera->players_zoom = to.zoom + (last_zoom - to.zoom) * kept;
    camera->has_focus = true;
}
