#include "view/entities/entity_art.h"

#include "content/keys/keys.h"

#include <vernier/part.h>

bool vni_next_run(const vni_view *view, vni_run *run) {
    const vni_store *store = view->store;
    if (view->look_count == 0) return false;
    for (; run->table_index < store->tables.count; run->table_index++, run->end = 0) {
        vni_table *table = run->table = store->tables.items[run->table_index];
        if (run->end >= table->count) continue;
        run->first = run->end;
        uint32_t page = run->first >> VNI_PAGE_SHIFT;
        uint32_t page_end = (page << VNI_PAGE_SHIFT) + vni_page_rows(table, page);
        vn_name id = vni_look_of((vni_ref){table, run->first});
        bool alike = vni_lane_shared(table, VNI_LOOK) && vni_lane_shared(table, VNI_DEFINITION);
        run->end = alike ? page_end : run->first + 1;
        while (run->end < page_end && vni_look_of((vni_ref){table, run->end}) == id) run->end++;
        run->look = vni_look_for(view, id);
        return true;
    }
    return false;
}

static vni_ref linked(const vni_view *view, vni_ref ref, int lane) {
    uint32_t link = vni_lane(ref, lane).u;
    return link ? vni_ref_of(view->store, link - 1) : (vni_ref){0};
}

#define EACH_PART(view, part, parent)                                                              \
    for (vni_ref part = linked(view, parent, VNI_FIRST_PART_LINK); (part).table;                   \
         (part) = linked(view, part, VNI_NEXT_PART_LINK))

// What has not lived through a tick has come from nowhere.
static float lag_of(const vni_view *view, vni_ref ref) {
    return vni_age_at(view->age_clock, ref) > 0 ? view->frame.lag : 0;
}

static vn_vec3 unwind(const vni_view *view, vni_ref ref, int rotation_lane) {
    float seconds = lag_of(view, ref) * view->dt;
    return vn_minus(vni_lanes3(ref, rotation_lane), vn_times(vni_lanes3(ref, VNI_SPIN), seconds));
}

static vn_vec3 turn_flat(vn_vec3 v, float heading) {
    vni_sincos turn = vni_sincos_of(heading);
    return (vn_vec3){v.x * turn.cos - v.y * turn.sin, v.x * turn.sin + v.y * turn.cos, v.z};
}

static bool is_flat(vn_vec3 rotation) { return rotation.x == 0 && rotation.y == 0; }

vni_placement vni_placement_on(vni_placement parent, vni_placement mount, vn_vec3 pivot,
                               float size) {
    if (is_flat(parent.rotation) && is_flat(mount.rotation)) {
        vn_vec3 center = vn_minus(mount.position, turn_flat(pivot, mount.rotation.z));
        center = turn_flat(vn_times(center, size), parent.rotation.z);
        return (vni_placement){vn_plus(parent.position, center),
                               vn_plus(parent.rotation, mount.rotation)};
    }
    vni_basis outer = vni_basis_of(parent.rotation), inner = vni_basis_of(mount.rotation);
    vn_vec3 center = vn_times(vn_minus(mount.position, vni_rotate(&inner, pivot)), size);
    vni_basis both = {vni_rotate(&outer, inner.x), vni_rotate(&outer, inner.y),
                      vni_rotate(&outer, inner.z)};
    return (vni_placement){vn_plus(parent.position, vni_rotate(&outer, center)),
                           vni_angles_of(both)};
}

static vni_placement place_on(const vni_view *view, vni_placement parent, vni_ref part) {
    vni_placement mount = {vni_lanes3(part, VNI_MOUNT_POSITION),
                           unwind(view, part, VNI_MOUNT_ROTATION)};
    return vni_placement_on(parent, mount, vni_lanes3(part, VNI_PIVOT), 1);
}

// A root is taken back along its step. A part is put on its parent, so the two never drift apart.
// NOLINTNEXTLINE(misc-no-recursion): no deeper than VNI_MAX_DEPTH
vni_placement vni_placement_of(const vni_view *view, vni_ref ref) {
    vni_ref parent = vni_readable(view->store, vni_lane_entity(ref, VNI_PARENT));
    if (parent.table) return place_on(view, vni_placement_of(view, parent), ref);
    vn_vec3 back = vn_times(vni_step_at(view->dt, ref), lag_of(view, ref));
    return (vni_placement){vn_minus(vni_lanes3(ref, VNI_POSITION), back),
                           unwind(view, ref, VNI_ROTATION)};
}

float vni_size_of(const vni_look *look, vni_ref ref) {
    float scale = vni_lane(ref, VNI_SCALE).f, radius = vni_lane(ref, VNI_RADIUS).f;
    if (!look->by_radius) return scale;
    return scale * (radius >= 0 ? radius : (look->has_art ? 1.0f : 0.0f));
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than VNI_MAX_DEPTH
float vni_family_reach(const vni_view *view, const vni_look *look, vni_ref ref) {
    float reach = vni_reach_of(look, ref);
    EACH_PART(view, part, ref) {
        float apart = vn_length(vni_lanes3(part, VNI_MOUNT_POSITION)) +
                      vn_length(vni_lanes3(part, VNI_PIVOT));
        const vni_look *its = vni_look_for(view, vni_look_of(part));
        reach = vni_max(reach, apart + vni_family_reach(view, its, part));
    }
    return reach;
}

float vni_burn_of(const vn_world *world, vni_ref ref) {
    const vn_thruster *thruster = vni_component(ref, VNI_THRUSTER);
    vni_ref parent = vni_readable(vni_store_of(world), vni_lane_entity(ref, VNI_PARENT));
    if (!thruster && parent.table) thruster = vni_component(parent, VNI_THRUSTER);
    return thruster ? thruster->level : 0;
}

static void draw_model(vni_view *view, const vni_look *look, const vni_showing *showing) {
    const vni_model_style *style = look->model;
    vni_model_pose pose = {showing->placement.position,
                           showing->size * look->model_factor,
                           showing->placement.rotation,
                           vni_color_times(showing->tint, style->tint),
                           (uint8_t)vn_clamp(style->glow * 64, 0, 255),
                           (uint8_t)vn_clamp(style->edges * 64, 0, 255),
                           (uint8_t)(showing->flash * 255)};
    if (showing->stage >= VNI_STAGE_CANVAS) {
        vni_list_models(&view->list, showing->stage, look->mould, &pose, 1);
    } else {
        (void)VNI_PUSH(NULL, &view->castings.items[look->mould].poses, pose);
    }
}

void vni_draw_art(vni_view *view, vni_look *look, const vni_showing *showing) {
    if (showing->size <= 0 || (showing->tint & 255) == 0) return;
    vni_pose pose = vni_pose_at(showing->placement.position, showing->placement.rotation.z,
                                showing->size, showing->tint);
    pose.flash = (uint16_t)(showing->flash * UINT16_MAX);
    if (look->has_shape) {
        vni_stamp stamp = look->shape;
        stamp.additive |= showing->additive;
        vni_list_quad(&view->list, showing->stage, VNI_NO_INDEX, pose, &stamp);
    }
    if (look->sprite) {
        vni_stamp stamp = {0};
        uint32_t texture = vni_sprite_stamp(view, look, showing->clip, showing->seconds, &stamp);
        stamp.additive |= showing->additive;
        vni_list_quad(&view->list, showing->stage, texture, pose, &stamp);
    }
    if (look->model) draw_model(view, look, showing);
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than VNI_MAX_DEPTH
static bool parts_have_art(const vni_view *view, vni_ref ref) {
    EACH_PART(view, part, ref) {
        if (vni_look_for(view, vni_look_of(part))->has_art || parts_have_art(view, part))
            return true;
    }
    return false;
}

static void draw_own_art(vni_view *view, vni_look *look, vni_ref ref, vni_showing showing) {
    bool asks = look->show == VNI_SHOW_BURNING || (look->sprite && look->sprite->burn);
    float burn = asks ? vni_burn_of(view->world, ref) : 0;
    if (look->show == VNI_SHOW_NEVER || (look->show == VNI_SHOW_BURNING && burn <= 0)) return;
    if (!look->has_art && parts_have_art(view, ref)) return;

    int32_t age = vni_age_at(view->age_clock, ref);
    showing.size = vni_size_of(look, ref);
    showing.clip = vni_lane(ref, VNI_ANIMATION).u;
    if (showing.clip) age -= vni_lane(ref, VNI_ANIMATION_START).i;
    showing.seconds = ((float)age - view->frame.lag) * view->dt;
    if (!showing.clip && burn > 0 && look->sprite) showing.clip = look->sprite->burn;
    if (look->show == VNI_SHOW_BURNING) {
        float flicker = view->frame.reduced_flashing ? 0 : vn_sin(showing.seconds * 7000);
        showing.size *= 0.55f + 0.45f * burn + 0.07f * flicker;
    }
    vni_draw_art(view, look, &showing);
}

// Draws in the order of the layers, where the entity itself counts as 0 and comes before its peers.
// NOLINTNEXTLINE(misc-no-recursion): no deeper than VNI_MAX_DEPTH
static void draw_tree(vni_view *view, vni_ref ref, vni_showing showing) {
    if (!vni_row_lives(ref.table, ref.row)) return;
    vni_look *look = vni_look_for(view, vni_look_of(ref));
    // Of its parent's tint a part takes only the opacity, so that a ship blinks as a whole.
    showing.tint = vni_color_times(showing.tint | ~255u, vni_lane(ref, VNI_TINT).u);
    showing.flash = vni_max(showing.flash, vni_flash_of(view, look, vni_ref_slot(ref)));

    for (int32_t layer = INT32_MIN, next = 0; layer != INT32_MAX; layer = next) {
        if (layer == 0) draw_own_art(view, look, ref, showing);
        next = layer < 0 ? 0 : INT32_MAX;
        EACH_PART(view, part, ref) {
            int32_t its = vni_look_for(view, vni_look_of(part))->layer;
            if (its > layer && its < next) next = its;
            if (its != layer) continue;
            vni_showing below = showing;
            below.placement = place_on(view, showing.placement, part);
            draw_tree(view, part, below);
        }
    }
}

void vni_draw_family(vni_view *view, vni_stage stage, vni_ref root, vn_vec3 position) {
    vni_placement placement = {position, unwind(view, root, VNI_ROTATION)};
    draw_tree(view, root, (vni_showing){stage, placement, .tint = VNI_WHITE});
}
