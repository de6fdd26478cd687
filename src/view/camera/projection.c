#include "base/exact.h"
#include "view/camera/camera.h"

static vn_vec3 cross(vn_vec3 a, vn_vec3 b) {
    return (vn_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

vni_frustum vni_frustum_of(vn_camera camera, float aspect) {
    float wanted = vni_max(vni_max(camera.height, camera.area[1]), camera.area[0] / aspect) / 2;
    float half_fov = vn_clamp(camera.fov > 0 ? camera.fov : 45, 1, 170) / 2;
    float slope = vn_sin(half_fov) / vn_cos(half_fov);
    vn_vec3 sight = vn_minus(camera.target, camera.position);
    vni_frustum frustum = {.target = camera.target,
                           .forward = vn_length(sight) > 0 ? vn_unit(sight) : (vn_vec3){0, 0, -1},
                           .perspective = camera.projection == VN_PROJECTION_PERSPECTIVE};

    bool position_counts = frustum.perspective ? camera.height <= 0 : wanted <= 0;
    frustum.half_height =
        vni_max(vni_max(wanted, position_counts ? vn_length(sight) * slope : 0), 1e-6f);
    frustum.half_width = frustum.half_height * aspect;
    frustum.distance = frustum.half_height / slope;
    frustum.eye = vn_minus(frustum.target, vn_times(frustum.forward, frustum.distance));
    vn_vec3 up = fabsf(frustum.forward.y) > 0.999f ? (vn_vec3){0, 0, 1} : vn_xy(0, 1);
    frustum.right = vn_unit(cross(frustum.forward, up));
    frustum.up = cross(frustum.right, frustum.forward);
    return frustum;
}

// Makes a row of the matrix that gives `factor` times the distance along an axis, plus `shift`.
static void set_row(vni_view_transform *transform, int row, const vni_frustum *frustum,
                    vn_vec3 axis, float factor, float shift) {
    transform->matrix[row] = axis.x * factor;
    transform->matrix[4 + row] = axis.y * factor;
    transform->matrix[8 + row] = axis.z * factor;
    transform->matrix[12 + row] = shift - vn_dot(axis, frustum->target) * factor;
}

// w is 1 at the target, whatever the projection.
vni_view_transform vni_frustum_transform(const vni_frustum *frustum, int pixels_high) {
    vni_view_transform transform = {.pixel = 2 * frustum->half_height / (float)pixels_high,
                                    .forward = frustum->forward};
    float per_distance = 1 / frustum->distance;
    set_row(&transform, 0, frustum, frustum->right, 1 / frustum->half_width, 0);
    set_row(&transform, 1, frustum, frustum->up, 1 / frustum->half_height, 0);
    if (frustum->perspective) {
        const float nearest = 0.01f, farthest = 1000; // in distances to the target
        float a = (farthest + nearest) / (farthest - nearest);
        float b = -2 * farthest * nearest / (farthest - nearest);
        set_row(&transform, 2, frustum, frustum->forward, a * per_distance, a + b);
        set_row(&transform, 3, frustum, frustum->forward, per_distance, 1);
    } else {
        set_row(&transform, 2, frustum, frustum->forward, per_distance / 100, 0);
        set_row(&transform, 3, frustum, frustum->forward, 0, 1);
    }
    return transform;
}

vn_vec3 vni_frustum_project(const vni_frustum *frustum, vn_vec3 point) {
    vn_vec3 offset = vn_minus(point, frustum->target);
    float w = frustum->perspective ? 1 + vn_dot(offset, frustum->forward) / frustum->distance : 1;
    w = vni_max(w, 1e-6f);
    return vn_xy(vn_dot(offset, frustum->right) / (frustum->half_width * w),
                 vn_dot(offset, frustum->up) / (frustum->half_height * w));
}

// Casts the ray through a window point to depth `z`. If it never gets there, returns false and a
// point far along it.
static bool cast(const vni_frustum *frustum, float x, float y, float z, vn_vec3 *point) {
    vn_vec3 from =
        vn_plus(frustum->target, vn_plus(vn_times(frustum->right, x * frustum->half_width),
                                         vn_times(frustum->up, y * frustum->half_height)));
    vn_vec3 way = frustum->perspective ? vn_minus(from, frustum->eye) : frustum->forward;
    float along = fabsf(way.z) > 1e-9f ? (z - from.z) / way.z : 0;
    bool meets = fabsf(way.z) > 1e-9f && (!frustum->perspective || along > -1);
    *point = vn_plus(from, vn_times(way, meets ? along : 1000));
    point->z = z;
    return meets;
}

vn_vec3 vni_frustum_unproject(const vni_frustum *frustum, float x, float y, float z) {
    vn_vec3 point;
    cast(frustum, x, y, z, &point);
    return point;
}

vni_world_rect vni_frustum_bounds(const vni_frustum *frustum, float low_z, float high_z) {
    const float far = 4 * VNI_HUGE;
    vni_world_rect seen = {{far, far}, {-far, -far}};
    for (int i = 0; i < 8; i++) {
        vn_vec3 point;
        if (!cast(frustum, i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? high_z : low_z, &point))
            return (vni_world_rect){{-far, -far}, {far, far}};
        seen = (vni_world_rect){{vni_min(seen.min[0], point.x), vni_min(seen.min[1], point.y)},
                                {vni_max(seen.max[0], point.x), vni_max(seen.max[1], point.y)}};
    }
    return seen;
}
