#include "view/canvas.h"

#include "base/log.h"
#include "view/entities/entity_art.h"

vn_pen vni_pen_of(const vn_pen *pen) {
    vn_pen made = pen ? *pen : (vn_pen){0};
    if (!made.color) made.color = VNI_WHITE;
    made.width = vni_max(made.width, 0);
    made.glow = vni_max(made.glow, 0);
    made.rounding = vni_max(made.rounding, 0);
    return made;
}

vn_vec3 vni_anchor_point(vn_anchor anchor) {
    static const float sides[] = {0, -1, 1};
    unsigned index = anchor >= VN_CENTER && anchor <= VN_BOTTOM_RIGHT ? anchor - VN_CENTER : 0;
    return vn_xy(sides[index % 3], -sides[index / 3]);
}

float vni_canvas_unit(const vn_canvas *canvas) {
    const vni_view *view = canvas->view;
    return canvas->pass == VNI_PASS_HUD ? 1
                                        : 2 * view->camera.frustum.half_height / view->hud_size.y;
}

void vn_canvas_hud(vn_canvas *canvas, vn_anchor anchor) {
    vn_vec3 point = vni_anchor_point(anchor);
    vn_vec3 low = canvas->view->hud_low, high = canvas->view->hud_high;
    *canvas = (vn_canvas){canvas->view, VNI_PASS_HUD, anchor,
                          vn_xy(point.x * (point.x < 0 ? -low.x : high.x),
                                point.y * (point.y < 0 ? -low.y : high.y))};
}

void vn_canvas_world(vn_canvas *canvas) {
    *canvas = (vn_canvas){canvas->view, VNI_PASS_CANVAS, VN_CENTER};
}

vn_vec3 vn_canvas_size(const vn_canvas *canvas) { return canvas->view->hud_size; }

float vn_canvas_time(const vn_canvas *canvas) { return (float)canvas->view->clock; }

int vn_local_player(const vn_canvas *canvas) { return canvas->view->frame.player; }

vn_camera vn_canvas_camera(const vn_canvas *canvas) { return canvas->view->camera.desc; }

void vn_canvas_set_camera(vn_canvas *canvas, vn_camera camera) {
    canvas->view->camera.desc = camera;
    vni_camera_update(canvas->view);
}

vn_vec3 vn_playfield_size(const vn_canvas *canvas) {
    const vni_view *view = canvas->view;
    return vn_times(view->camera.field, view->hud_size.y / (float)view->frame.height);
}

void vn_draw_line(vn_canvas *canvas, vn_vec3 from, vn_vec3 to, const vn_pen *pen) {
    vn_pen made = vni_pen_of(pen);
    if (made.width == 0) made.width = 1.5f * vni_canvas_unit(canvas);
    vni_push_line(&canvas->view->list, canvas->pass, vn_plus(from, canvas->origin),
                  vn_plus(to, canvas->origin), &made);
}

void vn_draw_bar(vn_canvas *canvas, vn_vec3 from, vn_vec3 to, float share, const vn_pen *pen) {
    vn_pen lit = vni_pen_of(pen);
    if (lit.width == 0) lit.width = 6 * vni_canvas_unit(canvas);
    vn_draw_line(canvas, from, to, &(vn_pen){vn_fade(lit.color, 0.2f), .width = lit.width});
    if (!(share > 0)) return;
    vn_draw_line(canvas, from, vn_plus(from, vn_times(vn_minus(to, from), vni_min(share, 1))),
                 &lit);
}

void vn_draw_circle(vn_canvas *canvas, vn_vec3 center, float radius, const vn_pen *pen) {
    vn_pen made = vni_pen_of(pen);
    made.rounding = radius;
    if (radius > 0) {
        vni_push_rect(&canvas->view->list, canvas->pass, vn_plus(center, canvas->origin),
                      vn_xy(2 * radius, 2 * radius), &made);
    }
}

void vn_draw_rect(vn_canvas *canvas, vn_vec3 corner, vn_vec3 opposite, const vn_pen *pen) {
    vn_pen made = vni_pen_of(pen);
    vn_vec3 size = vn_xy(fabsf(opposite.x - corner.x), fabsf(opposite.y - corner.y));
    vn_vec3 center = vn_plus(vn_times(vn_plus(corner, opposite), 0.5f), canvas->origin);
    if (made.width > 0 || (size.x > 0 && size.y > 0))
        vni_push_rect(&canvas->view->list, canvas->pass, center, size, &made);
}

void vni_draw_figure(vn_canvas *canvas, vn_vec3 position, const vni_flat_figure *figure,
                     const vn_pen *pen) {
    vn_pen made = vni_pen_of(pen);
    vni_push_figure(&canvas->view->list, canvas->pass, vn_plus(position, canvas->origin), figure,
                    &made);
}

static vn_vec3 vector_in(const vni_prefab *prefab, const char *key) {
    const vn_vec3 *value = vni_prefab_value(prefab, vn_builtin(key));
    return value ? *value : (vn_vec3){0};
}

// The factor on a look's art for a new entity of its prefab, as vni_size_of gives for a live one.
static float size_in(const vni_look *look) {
    const float *scale = vni_prefab_value(look->prefab, vn_builtin("scale"));
    const float *radius = vni_prefab_value(look->prefab, vn_builtin("radius"));
    return (scale ? *scale : 1) * (look->by_radius && radius && *radius > 0 ? *radius : 1);
}

static bool is_shown(const vni_look *look) {
    return look->has_art && look->show == VNI_SHOW_ALWAYS;
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than VNI_MAX_DEPTH
static float extent_of(const vni_view *view, const vni_look *look) {
    float extent = is_shown(look) ? look->extent * size_in(look) : 0;
    for (uint32_t i = 0; i < look->prefab->part_count; i++) {
        const vni_look *part = &view->looks[look->prefab->parts[i]];
        float its = extent_of(view, part);
        if (its > 0)
            extent = vni_max(extent, its + 2 * vn_length(vector_in(part->prefab, "position")));
    }
    return extent;
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than VNI_MAX_DEPTH
static void draw_prefab(vni_view *view, vni_look *look, const vni_art_params *params) {
    for (int in_front = 0; in_front < 2; in_front++) {
        if (in_front && is_shown(look)) {
            const vn_color *tint = vni_prefab_value(look->prefab, vn_builtin("tint"));
            vni_art_params own = *params;
            own.size *= size_in(look);
            own.warp = &look->warp;
            own.tint = vni_color_times(own.tint, tint ? *tint : VNI_WHITE);
            vni_draw_art(view, look, &own);
        }
        for (uint32_t i = 0; i < look->prefab->part_count; i++) {
            vni_look *part = &view->looks[look->prefab->parts[i]];
            if ((part->layer >= 0) != in_front) continue;
            vni_pose mount = {vector_in(part->prefab, "position"),
                              vector_in(part->prefab, "rotation")};
            vni_art_params below = *params;
            below.clip = 0;
            below.pose = vni_scaled_pose_on(params->pose, mount, vector_in(part->prefab, "pivot"),
                                            params->size);
            draw_prefab(view, part, &below);
        }
    }
}

// From a sprite's pivot to the middle of its picture.
static vn_vec3 middle_of(const vni_look *look) {
    const vni_sprite *sprite = look->sprite;
    vni_frame frame;
    if (!sprite || !vni_sprite_frame(look->sheet, sprite, 0, &frame)) return (vn_vec3){0};
    vn_vec3 pivot = vni_sprite_pivot(sprite, &frame);
    float x = (0.5f - pivot.x) * (float)frame.full_width * look->sprite_size[0];
    float y = (pivot.y - 0.5f) * (float)frame.full_height * look->sprite_size[1];
    return vni_turn_flat(vn_xy(sprite->flip_x ? -x : x, sprite->flip_y ? -y : y),
                         vni_sincos_of(sprite->angle));
}

// `text` is for the warning, or NULL to look `prefab` up.
static void draw_look(vn_canvas *canvas, vn_vec3 position, const vn_pen *pen, vn_name prefab,
                      const char *text, bool centred) {
    vni_view *view = canvas->view;
    if (!view->look_count) return;
    vni_look *look = vni_look_for(view, prefab);
    float extent = look->prefab ? extent_of(view, look) : 0;
    if (!look->prefab || extent <= 0) {
        if (vni_view_first_warning(view, 0, prefab)) {
            vni_warning(&view->log, VNI_NOWHERE, "vn_draw_look: there is no prefab %s with art",
                        vni_quote_name(view->content, prefab, text).text);
        }
        return;
    }
    vn_pen made = vni_pen_of(pen);
    float fallback = canvas->pass == VNI_PASS_HUD ? 32 : extent;
    float size = (made.size > 0 ? made.size : fallback) / extent;
    if (centred) position = vn_minus(position, vn_times(middle_of(look), size * size_in(look)));
    draw_prefab(view, look,
                &(vni_art_params){canvas->pass,
                                  {vn_plus(position, canvas->origin), {0, 0, made.heading}},
                                  .size = size,
                                  .tint = made.color,
                                  .clip = vn_name_of(made.frame),
                                  .seconds = (float)view->clock,
                                  .additive = made.additive});
}

void vn_draw_look(vn_canvas *canvas, vn_vec3 position, const vn_pen *pen, const char *prefab) {
    draw_look(canvas, position, pen, vn_name_of(prefab), prefab, false);
}

void vni_draw_icon(vn_canvas *canvas, vn_vec3 middle, const vn_pen *pen, const char *prefab) {
    draw_look(canvas, middle, pen, vn_name_of(prefab), prefab, true);
}

void vn_draw_look_by_name(vn_canvas *canvas, vn_vec3 position, const vn_pen *pen, vn_name prefab) {
    draw_look(canvas, position, pen, prefab, NULL, false);
}

static vni_pose drawn(const vn_canvas *canvas, vn_entity entity) {
    vni_ref ref = vni_readable(canvas->view->store, entity);
    return ref.table ? vni_drawn_pose(canvas->view, ref) : (vni_pose){0};
}

vn_vec3 vn_drawn_position(const vn_canvas *canvas, vn_entity entity) {
    return drawn(canvas, entity).position;
}

vn_vec3 vn_drawn_rotation(const vn_canvas *canvas, vn_entity entity) {
    vn_vec3 angles = drawn(canvas, entity).rotation;
    return (vn_vec3){vni_wrap_degrees(angles.x), vni_wrap_degrees(angles.y),
                     vni_wrap_degrees(angles.z)};
}

vn_vec3 vn_hud_point(const vn_canvas *canvas, vn_vec3 position) {
    const vni_view *view = canvas->view;
    vn_vec3 seen = vni_frustum_project(&view->camera.frustum,
                                       vni_camera_nearest_copy(&view->camera, position));
    return vn_minus(vn_xy(seen.x * view->hud_size.x / 2, seen.y * view->hud_size.y / 2),
                    canvas->origin);
}
