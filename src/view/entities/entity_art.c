#include "view/entities/entity_art.h"

#include "content/keys/keys.h"
#include "view/entities/collider_art.h"
#include "view/entities/stance.h"

#include <vernier/part.h>

bool vni_next_row_range(const vni_view *view, vni_row_range *range) {
    const vni_store *store = view->store;
    if (view->look_count == 0) return false;
    for (; range->table_index < store->tables.count; range->table_index++, range->end = 0) {
        vni_table *table = range->table = store->tables.items[range->table_index];
        if (range->end >= table->count) continue;
        range->first = range->end;
        uint32_t page = range->first >> VNI_PAGE_SHIFT;
        uint32_t page_end = (page << VNI_PAGE_SHIFT) + vni_page_rows(table, page);
        vn_name id = vni_look_of((vni_ref){table, range->first});
        bool alike = vni_lane_shared(table, VNI_LOOK) && vni_lane_shared(table, VNI_DEFINITION);
        range->end = alike ? page_end : range->first + 1;
        while (range->end < page_end && vni_look_of((vni_ref){table, range->end}) == id)
            range->end++;
        range->look = vni_look_for(view, id);
        return true;
    }
    return false;
}

#define EACH_PART(view, part, parent)                                                              \
    for (vni_ref part = vni_linked((view)->world, parent, VNI_FIRST_PART_LINK); (part).table;      \
         (part) = vni_linked((view)->world, part, VNI_NEXT_PART_LINK))

// An entity that has not lived through a tick has no earlier pose to interpolate from.
static float lag_of(const vni_view *view, vni_ref ref) {
    return vni_age_at(view->age_clock, ref) > 0 ? view->frame.lag : 0;
}

static vn_vec3 drawn_rotation(const vni_view *view, vni_ref ref, int rotation_lane) {
    float seconds = lag_of(view, ref) * view->dt;
    return vn_minus(vni_lanes3(ref, rotation_lane), vn_times(vni_lanes3(ref, VNI_SPIN), seconds));
}

static bool is_flat(vn_vec3 rotation) { return rotation.x == 0 && rotation.y == 0; }

vni_pose vni_scaled_pose_on(vni_pose parent, vni_pose mount, vn_vec3 pivot, float size) {
    if (is_flat(parent.rotation) && is_flat(mount.rotation)) {
        vn_vec3 center =
            vn_minus(mount.position, vni_turn_flat(pivot, vni_sincos_of(mount.rotation.z)));
        center = vni_turn_flat(vn_times(center, size), vni_sincos_of(parent.rotation.z));
        return (vni_pose){vn_plus(parent.position, center),
                          vn_plus(parent.rotation, mount.rotation)};
    }
    vni_basis outer = vni_basis_of(parent.rotation), inner = vni_basis_of(mount.rotation);
    vn_vec3 center = vn_times(vn_minus(mount.position, vni_rotate(&inner, pivot)), size);
    vni_basis both = {vni_rotate(&outer, inner.x), vni_rotate(&outer, inner.y),
                      vni_rotate(&outer, inner.z)};
    return (vni_pose){vn_plus(parent.position, vni_rotate(&outer, center)), vni_angles_of(both)};
}

static vni_pose glided(const vni_view *view, vni_ref ref, vni_pose pose) {
    return view->glides.all.count ? vni_with_glide(view, ref, pose) : pose;
}

static vni_pose drawn_pose_on(const vni_view *view, vni_pose parent, vni_ref part) {
    vni_pose mount = {vni_lanes3(part, VNI_MOUNT_POSITION),
                      drawn_rotation(view, part, VNI_MOUNT_ROTATION)};
    return vni_scaled_pose_on(parent, glided(view, part, mount), vni_lanes3(part, VNI_PIVOT), 1);
}

// A root is moved back along its last motion. A part is put on its parent, so the two stay joined.
// NOLINTNEXTLINE(misc-no-recursion): no deeper than VNI_MAX_DEPTH
vni_pose vni_drawn_pose(const vni_view *view, vni_ref ref) {
    vni_ref parent = vni_parent_of(view->world, ref);
    if (parent.table) return drawn_pose_on(view, vni_drawn_pose(view, parent), ref);
    vn_vec3 back = vn_times(vni_step_at(view->dt, ref), lag_of(view, ref));
    vni_pose pose = {vn_minus(vni_lanes3(ref, VNI_POSITION), back),
                     drawn_rotation(view, ref, VNI_ROTATION)};
    return glided(view, ref, pose);
}

float vni_size_of(const vni_look *look, vni_ref ref) {
    float scale = vni_lane(ref, VNI_SCALE).f, radius = vni_lane(ref, VNI_RADIUS).f;
    if (!look->by_radius || vni_has_own_shape(look, ref)) return scale;
    return scale * (radius >= 0 ? radius : (look->has_art ? 1.0f : 0.0f));
}

float vni_cull_radius_of(const vni_look *look, vni_ref ref) {
    float radius = look->cull_radius;
    if (vni_has_own_shape(look, ref)) radius = vni_own_shape_radius(look, ref);
    return radius * vni_size_of(look, ref);
}

float vni_thrust_level(const vn_world *world, vni_ref ref) {
    const vn_thruster *thruster = vni_component(ref, VNI_THRUSTER);
    vni_ref parent = vni_parent_of(world, ref);
    if (!thruster && parent.table) thruster = vni_component(parent, VNI_THRUSTER);
    return thruster ? thruster->level : 0;
}

float vni_flame_scale(const vni_view *view, float level, float seconds) {
    float flicker = view->frame.reduced_flashing ? 0 : vn_sin(seconds * 7000);
    return 0.55f + 0.45f * level + 0.07f * flicker;
}

static void draw_model(vni_view *view, const vni_look *look, const vni_art_params *params) {
    const vni_model_style *style = look->model;
    vni_model_instance instance = {params->pose.position,
                                   params->size * look->model_factor,
                                   params->pose.rotation,
                                   vni_color_times(params->tint, style->tint),
                                   (uint8_t)vn_clamp(style->glow * 64, 0, 255),
                                   (uint8_t)vn_clamp(style->edges * 64, 0, 255),
                                   (uint8_t)(params->flash * 255)};
    if (params->pass >= VNI_PASS_CANVAS) {
        vni_push_models(&view->list, params->pass, look->mesh, &instance, 1);
    } else {
        (void)VNI_PUSH(NULL, &view->mesh_cache.items[look->mesh].instances, instance);
    }
}

void vni_draw_art(vni_view *view, vni_look *look, const vni_art_params *params) {
    const vni_warp *warp = look->rigid ? NULL : params->warp;
    float size = warp ? params->size * warp->scale : params->size;
    if (size <= 0 || (params->tint & 255) == 0) return;
    float heading = params->upright ? 0 : params->pose.rotation.z;
    vni_instance instance = vni_instance_at(params->pose.position, heading, size, params->tint);
    instance.flash = (uint16_t)(params->flash * UINT16_MAX);
    if (look->has_shape) {
        vni_quad quad = params->shape ? *params->shape : look->shape_quad;
        if (warp) vni_warp_quad(&quad, *warp);
        quad.additive |= params->additive;
        vni_push_quad(&view->list, params->pass, VNI_NO_INDEX, instance, &quad);
    }
    if (look->sprite) {
        vni_quad quad = {0};
        uint32_t texture = vni_sprite_quad(view, look, (vni_stance){params->clip, params->side},
                                           params->seconds, &quad);
        if (warp) vni_warp_quad(&quad, *warp);
        quad.additive |= params->additive;
        vni_push_quad(&view->list, params->pass, texture, instance, &quad);
    }
    if (look->model) draw_model(view, look, params);
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than VNI_MAX_DEPTH
static bool parts_have_art(const vni_view *view, vni_ref ref) {
    EACH_PART(view, part, ref) {
        if (vni_look_for(view, vni_look_of(part))->has_art || parts_have_art(view, part))
            return true;
    }
    return false;
}

static void draw_own_art(vni_view *view, vni_look *look, vni_ref ref, vni_art_params params) {
    float burn = look->show == VNI_SHOW_BURNING ? vni_thrust_level(view->world, ref) : 0;
    if (look->show == VNI_SHOW_NEVER || (look->show == VNI_SHOW_BURNING && burn <= 0)) return;
    if (!look->has_art && parts_have_art(view, ref)) return;

    vni_stance stance = vni_stance_of(view, look, ref);
    vni_warp warp = vni_warp_at(ref);
    float seconds = ((float)vni_animation_age(view->age_clock, ref) - view->frame.lag) * view->dt;
    params.size = vni_size_of(look, ref);
    params.warp = &warp;
    params.upright = look->upright;
    params.clip = stance.clip;
    params.side = stance.side;
    params.seconds =
        seconds * vni_lane(ref, VNI_ANIMATION_SPEED).f + vni_lane(ref, VNI_ANIMATION_OFFSET).f;
    if (look->show == VNI_SHOW_BURNING) params.size *= vni_flame_scale(view, burn, params.seconds);
    vni_quad own;
    if (vni_has_own_shape(look, ref)) {
        if (!vni_own_shape_quad(view, look, ref, &own)) return;
        params.shape = &own;
    }
    vni_draw_art(view, look, &params);
}

// Draws by layer. The entity itself is layer 0, and comes before its parts of that layer.
// NOLINTNEXTLINE(misc-no-recursion): no deeper than VNI_MAX_DEPTH
static void draw_tree(vni_view *view, vni_ref ref, vni_art_params params) {
    if (!vni_row_lives(ref.table, ref.row)) return;
    vni_look *look = vni_look_for(view, vni_look_of(ref));
    // Of its parent's tint a part takes only the opacity, so that a ship blinks as a whole.
    params.tint = vni_color_times(params.tint | ~255u, vni_lane(ref, VNI_TINT).u);
    params.flash = vni_max(params.flash, vni_flash_of(view, look, vni_ref_slot(ref)));

    for (int32_t layer = INT32_MIN, next = 0; layer != INT32_MAX; layer = next) {
        if (layer == 0) draw_own_art(view, look, ref, params);
        next = layer < 0 ? 0 : INT32_MAX;
        EACH_PART(view, part, ref) {
            int32_t its =
                vni_look_for(view, vni_look_of(part))->layer + vni_lane(part, VNI_LAYER).i;
            if (its > layer && its < next) next = its;
            if (its != layer) continue;
            vni_art_params below = params;
            below.pose = drawn_pose_on(view, params.pose, part);
            draw_tree(view, part, below);
        }
    }
}

void vni_draw_hierarchy(vni_view *view, vni_pass pass, vni_ref root, vn_vec3 position) {
    vni_pose pose = {position, drawn_rotation(view, root, VNI_ROTATION)};
    pose.rotation = glided(view, root, pose).rotation;
    draw_tree(view, root, (vni_art_params){pass, pose, .tint = VNI_WHITE});
}
