#include "base/assert.h"
#include "view/entities/entity_art.h"

#include <string.h>

// The entity's path, if it ends where this tick's motion began. NULL after a teleport or a wrap.
static vni_trail_path *path_to_extend(vni_view *view, const vni_entity_effects *effects,
                                      vn_entity entity, vni_trail_point from, float slack) {
    if (!effects->trail || effects->trail > view->trails.count) return NULL;
    vni_trail_path *path = &view->trails.items[effects->trail - 1];
    bool joins = path->entity == entity && path->points[0].tick == from.tick &&
                 vn_length(vn_minus(path->points[0].position, from.position)) <= slack;
    return joins ? path : NULL;
}

void vni_trails_extend(vni_view *view, vni_ref ref, const vni_trail *style) {
    const vn_world *world = view->world;
    vn_entity entity = vni_entity_of(world, ref);
    vni_entity_effects *effects = vni_entity_effects_of(view, entity);
    if (!effects || vni_age_at(view->age_clock, ref) == 0) return;
    float radius = vni_lane(ref, VNI_RADIUS).f;
    float width = style->width > 0 ? style->width : (radius > 0 ? 2 * radius : 1);
    vn_vec3 step = vni_step_at(view->dt, ref);
    vni_trail_point to = {vni_lanes3(ref, VNI_POSITION), view->tick};
    if (view->glides.all.count) to.position = vn_plus(to.position, vni_glided_by(view, ref));
    vni_trail_point from = {vn_minus(to.position, step), to.tick - 1};

    vni_trail_path *path = path_to_extend(view, effects, entity, from, vn_length(step) + width);
    if (!path) {
        if (view->trails.count == VNI_MAX_TRAILS ||
            !VNI_PUSH(NULL, &view->trails, (vni_trail_path){entity, .count = 1, .points = {from}}))
            return;
        effects->trail = view->trails.count;
        path = &view->trails.items[effects->trail - 1];
    }
    // The newest point moves with the entity until it is far enough in time from the one before.
    float stride = style->seconds / view->dt / (VNI_TRAIL_POINTS - 2);
    if (path->count == 1 || (float)(path->points[0].tick - path->points[1].tick) >= stride) {
        memmove(path->points + 1, path->points, sizeof path->points - sizeof *path->points);
        if (path->count < VNI_TRAIL_POINTS) path->count++;
    }
    path->points[0] = to;
    path->style = style;
    path->color = vni_color_times(style->color, vni_lane(ref, VNI_TINT).u);
    path->width = width * vni_lane(ref, VNI_SCALE).f;
}

void vni_trails_prune(vni_view *view, uint32_t tick) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < view->trails.count; i++) {
        const vni_trail_path *path = &view->trails.items[i];
        uint32_t newest = path->points[0].tick;
        if (newest > tick || (float)(tick - newest) * view->dt > path->style->seconds) continue;
        VNI_ASSERT(vni_slot_of(path->entity) < view->entity_effects.count);
        vni_entity_effects *effects = &view->entity_effects.items[vni_slot_of(path->entity)];
        if (effects->trail == i + 1) effects->trail = kept + 1;
        view->trails.items[kept++] = *path;
    }
    view->trails.count = kept;
}

// The living entity that is drawing a path out, or nowhere.
static vni_ref owner_of(const vni_view *view, uint32_t index) {
    const vni_trail_path *path = &view->trails.items[index];
    bool is_latest = view->entity_effects.items[vni_slot_of(path->entity)].trail == index + 1 &&
                     path->points[0].tick == view->tick;
    return is_latest ? vni_living(view->store, path->entity) : (vni_ref){0};
}

void vni_trails_detach(vni_view *view) {
    for (uint32_t i = 0; i < view->trails.count; i++) {
        vni_trail_path *path = &view->trails.items[i];
        path->is_detached = owner_of(view, i).table != NULL;
        if (path->is_detached) view->entity_effects.items[vni_slot_of(path->entity)].trail = 0;
    }
}

void vni_trails_attach(vni_view *view, const vni_changes *changes) {
    for (uint32_t i = 0; i < view->trails.count; i++) {
        vni_trail_path *path = &view->trails.items[i];
        if (!path->is_detached) continue;
        path->is_detached = false;
        vn_entity entity = vni_changed_handle(changes, view->world, path->entity);
        vni_entity_effects *effects = entity ? vni_entity_effects_of(view, entity) : NULL;
        if (!effects) continue;
        path->entity = entity;
        effects->trail = i + 1;
    }
}

void vni_trails_follow(vni_view *view) {
    for (uint32_t i = 0; i < view->trails.count; i++) {
        vni_ref ref = owner_of(view, i);
        if (!ref.table) continue;
        vn_vec3 *head = &view->trails.items[i].points[0].position;
        vn_vec3 way = vn_offset(view->world, *head, vni_glided_pose(view, ref).position);
        if (vn_length(way) <= vni_longest_glide(view)) *head = vn_plus(*head, way);
    }
}

// `head` and `tail` are the brightness at each end, from 1 down to 0.
static void draw_piece(vni_view *view, const vni_trail_path *path, vn_vec3 from, vn_vec3 to,
                       float head, float tail) {
    vn_vec3 along = vn_xy(from.x - to.x, from.y - to.y);
    float half = path->width / 2;
    vni_quad quad = {
        .box = {-half, 0, half, vn_length(along)},
        .ribbon = {half * (0.3f + 0.7f * tail), half * (0.3f + 0.7f * head), tail, head},
        .color = path->color,
        .kind = VNI_QUAD_RIBBON,
        .additive = true};
    vni_instance instance = vni_instance_at(vni_camera_nearest_copy(&view->camera, to),
                                            vn_heading_of(along), 1, VNI_WHITE);
    if (quad.box[3] > 0) vni_push_quad(&view->list, VNI_PASS_UNDER, VNI_NO_INDEX, instance, &quad);
}

static void draw_path(vni_view *view, const vni_trail_path *path) {
    VNI_ASSERT(path->count >= 2 && path->count <= VNI_TRAIL_POINTS);
    float seconds = vni_max(path->style->seconds, 1e-6f);
    for (uint32_t i = 0; i + 1 < path->count; i++) {
        const vni_trail_point *newer = &path->points[i], *older = newer + 1;
        float head = 1 - vni_seconds_since(view, newer->tick) / seconds;
        float tail = 1 - vni_seconds_since(view, older->tick) / seconds;
        if (head <= 0 || tail >= 1 || head <= tail) continue;
        // Cut off what lies ahead of this frame, and what has faded.
        vn_vec3 way = vn_times(vn_minus(newer->position, older->position), 1 / (head - tail));
        draw_piece(view, path, vn_minus(newer->position, vn_times(way, vni_max(head - 1, 0))),
                   vn_plus(older->position, vn_times(way, vni_max(-tail, 0))), vni_min(head, 1),
                   vni_max(tail, 0));
    }
}

void vni_trails_draw(vni_view *view) {
    for (uint32_t i = 0; i < view->trails.count; i++) draw_path(view, &view->trails.items[i]);
}
