#include "view/entities/collider_art.h"

// A figure is drawn as if it were at least this share of its length thick, so that a line shows.
static const float least_thickness = 0.03f;

static vni_collider_value collider_at(vni_ref ref) {
    return (vni_collider_value){{vni_lane(ref, VNI_POLYGON).u, vni_lane(ref, VNI_POLYGON + 1).u},
                                vni_lane(ref, VNI_CAPSULE).f,
                                {vni_lane(ref, VNI_BOX).f, vni_lane(ref, VNI_BOX_LENGTH).f}};
}

vni_flat_figure vni_plain_figure(const vni_collider_value *collider, float radius,
                                 vni_corner room[4]) {
    float x = collider->box[0] / 2, y = (collider->box[1] + collider->capsule) / 2;
    room[0] = (vni_corner){-x, -y};
    room[1] = (vni_corner){x, x > 0 ? -y : y};
    room[2] = (vni_corner){x, y};
    room[3] = (vni_corner){-x, y};
    return (vni_flat_figure){room, x > 0 ? 4 : (y > 0 ? 2 : 1), radius};
}

vni_flat_figure vni_body_figure(const vn_world *world, vni_ref ref,
                                vni_corner room[VN_MAX_CORNERS]) {
    vni_collider_value value = collider_at(ref);
    float radius = vni_max(vni_lane(ref, VNI_RADIUS).f, 0);
    if (!vni_polygon_in(&value)) return vni_plain_figure(&value, radius, room);
    vn_collider collider = vn_collider_of(world, vni_entity_of(world, ref));
    uint32_t count = (uint32_t)collider.corner_count;
    for (uint32_t i = 0; i < count; i++)
        room[i] = (vni_corner){collider.polygon[i].x, collider.polygon[i].y};
    return (vni_flat_figure){room, count, radius};
}

// The outline that stands in for art is finer than a shape.
static vni_quad styled_quad(const vni_look *look, const vni_shape *shape, float radius) {
    vni_quad quad = vni_shape_quad(shape, radius);
    if (!look->has_art) quad.sdf.stroke /= 2;
    return quad;
}

vni_quad vni_round_quad(const vni_look *look, float radius) {
    return styled_quad(look, &look->shape, radius);
}

// Whether it is a capsule or a box about the origin, which needs no list of corners.
static bool is_plain(const vni_flat_figure *body) {
    for (uint32_t i = 1; i < body->count; i++) {
        if (fabsf(body->corners[i].x) != fabsf(body->corners[0].x) ||
            fabsf(body->corners[i].y) != fabsf(body->corners[0].y))
            return false;
    }
    return body->count != 3;
}

// Four times the area over the perimeter is the side of a square, and follows the arms of a
// concave polygon, where its box would not.
static float thickness_of(const vni_flat_figure *body) {
    float twice_area = 0, perimeter = 0, box[4];
    for (uint32_t i = 0, before = body->count - 1; i < body->count; before = i++) {
        vni_corner a = body->corners[before], b = body->corners[i];
        twice_area += a.x * b.y - a.y * b.x;
        perimeter += vn_length(vn_xy(b.x - a.x, b.y - a.y));
    }
    vni_figure_box(body, box);
    float width = box[2] - box[0], height = box[3] - box[1];
    float thickness =
        vni_min(2 * twice_area / perimeter + 2 * body->radius, vni_min(width, height));
    return vni_max(thickness, least_thickness * vni_max(width, height));
}

// It has the line and the halo of a ring that is as thick.
static vni_quad traced_quad(vni_draw_list *list, const vni_look *look,
                            const vni_flat_figure *body) {
    vni_quad quad = vni_round_quad(look, thickness_of(body) / 2), form;
    if (is_plain(body)) {
        vn_vec3 half = vni_figure_half_size(body);
        form = vni_sdf_quad(VNI_QUAD_BOX, 2 * half.x, 2 * half.y, 2 * quad.sdf.stroke, quad.glow);
        form.sdf.detail = body->radius;
    } else {
        form = vni_figure_quad(list, body, 2 * quad.sdf.stroke, quad.glow);
    }
    memcpy(quad.box, form.box, sizeof quad.box);
    quad.sdf = form.sdf;
    quad.kind = form.kind;
    quad.angle = 0;
    return quad;
}

vni_quad vni_fitted_quad(vni_draw_list *list, const vni_look *look, const vni_flat_figure *body) {
    vni_shape shape = look->shape;
    if (shape.kind == VNI_SHAPE_COLLIDER) return traced_quad(list, look, body);
    vn_vec3 half = vni_figure_half_size(body);
    shape.size[0] = 2 * vni_max(half.x, least_thickness * half.y);
    if (shape.size[1] <= 0) shape.size[1] = 2 * half.y;
    vni_quad quad = styled_quad(look, &shape, 0);
    if (shape.kind == VNI_SHAPE_BOX && is_plain(body)) quad.sdf.detail = body->radius;
    return quad;
}

bool vni_has_own_shape(const vni_look *look, vni_ref ref) {
    if (!look->follows_collider) return false;
    vni_collider_value own = collider_at(ref);
    const vni_collider_value *usual = &look->collider;
    if (vni_polygon_in(&own) != vni_polygon_in(usual) || own.capsule != usual->capsule ||
        own.box[0] != usual->box[0] || own.box[1] != usual->box[1])
        return true;
    return vni_lane(ref, VNI_EXTENT).f > 0 &&
           vni_max(vni_lane(ref, VNI_RADIUS).f, 0) != look->radius;
}

// The factors suit the worst case: a flame, whose root is on the entity, and the halo of a bolt.
float vni_own_shape_radius(const vni_look *look, vni_ref ref) {
    const vni_shape *shape = &look->shape;
    float reach = vni_reach_of(ref) >= 0 ? vni_reach_of(ref) : 1;
    float reaches = (vni_lane(ref, VNI_EXTENT).f > 0 ? 2.4f : 6) + 2 * shape->glow;
    if (shape->kind == VNI_SHAPE_COLLIDER) reaches = 1.1f + shape->glow / 2;
    float own = reach * reaches + shape->width * (1 + 5 * shape->glow);
    return vni_max(own + shape->size[1], look->cull_radius);
}

bool vni_own_shape_quad(vni_view *view, const vni_look *look, vni_ref ref, vni_quad *quad) {
    vni_corner room[VN_MAX_CORNERS];
    vni_flat_figure body = vni_body_figure(view->world, ref, room);
    if (body.count <= 1 && body.radius == 0 && !look->has_art) return false;
    *quad = body.count > 1 ? vni_fitted_quad(&view->list, look, &body)
                           : vni_round_quad(look, body.radius > 0 ? body.radius : 1);
    return true;
}
