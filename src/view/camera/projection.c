#include "base/exact.h"
#include "view/camera/camera.h"

static vn_vec3 cross(vn_vec3 a, vn_vec3 b) {
    return (vn_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

vni_lens vni_lens_of(vn_camera camera, float aspect) {
    float wanted = vni_max(vni_max(camera.height, camera.area[1]), camera.area[0] / aspect) / 2;
    float half_fov = vn_clamp(camera.fov > 0 ? camera.fov : 45, 1, 170) / 2;
    float slope = vn_sin(half_fov) / vn_cos(half_fov);
    vn_vec3 sight = vn_minus(camera.target, camera.position);
    vni_lens lens = {.target = camera.target,
                     .forward = vn_length(sight) > 0 ? vn_unit(sight) : (vn_vec3){0, 0, -1},
                     .perspective = camera.projection == VN_PROJECTION_PERSPECTIVE};

    bool position_counts = lens.perspective ? camera.height <= 0 : wanted <= 0;
    lens.half_height =
        vni_max(vni_max(wanted, position_counts ? vn_length(sight) * slope : 0), 1e-6f);
    lens.half_width = lens.half_height * aspect;
    lens.distance = lens.half_height / slope;
    lens.eye = vn_minus(lens.target, vn_times(lens.forward, lens.distance));
    vn_vec3 up = fabsf(lens.forward.y) > 0.999f ? (vn_vec3){0, 0, 1} : vn_xy(0, 1);
    lens.right = vn_unit(cross(lens.forward, up));
    lens.up = cross(lens.right, lens.forward);
    return lens;
}

// Makes a row of the matrix that gives `factor` times the distance along an axis, plus `shift`.
static void set_row(vni_space *space, int row, const vni_lens *lens, vn_vec3 axis, float factor,
                    float shift) {
    space->matrix[row] = axis.x * factor;
    space->matrix[4 + row] = axis.y * factor;
    space->matrix[8 + row] = axis.z * factor;
    space->matrix[12 + row] = shift - vn_dot(axis, lens->target) * factor;
}

// w is 1 at the target, whatever the projection.
vni_space vni_lens_space(const vni_lens *lens, int pixels_high) {
    vni_space space = {.pixel = 2 * lens->half_height / (float)pixels_high,
                       .forward = lens->forward};
    float per_distance = 1 / lens->distance;
    set_row(&space, 0, lens, lens->right, 1 / lens->half_width, 0);
    set_row(&space, 1, lens, lens->up, 1 / lens->half_height, 0);
    if (lens->perspective) {
        const float nearest = 0.01f, farthest = 1000; // in distances to the target
        float a = (farthest + nearest) / (farthest - nearest);
        float b = -2 * farthest * nearest / (farthest - nearest);
        set_row(&space, 2, lens, lens->forward, a * per_distance, a + b);
        set_row(&space, 3, lens, lens->forward, per_distance, 1);
    } else {
        set_row(&space, 2, lens, lens->forward, per_distance / 100, 0);
        set_row(&space, 3, lens, lens->forward, 0, 1);
    }
    return space;
}

vn_vec3 vni_lens_project(const vni_lens *lens, vn_vec3 point) {
    vn_vec3 offset = vn_minus(point, lens->target);
    float w = lens->perspective ? 1 + vn_dot(offset, lens->forward) / lens->distance : 1;
    w = vni_max(w, 1e-6f);
    return vn_xy(vn_dot(offset, lens->right) / (lens->half_width * w),
                 vn_dot(offset, lens->up) / (lens->half_height * w));
}

// False, with a point far along the ray, if the ray does not come to that depth.
static bool cast(const vni_lens *lens, float x, float y, float z, vn_vec3 *point) {
    vn_vec3 from = vn_plus(lens->target, vn_plus(vn_times(lens->right, x * lens->half_width),
                                                 vn_times(lens->up, y * lens->half_height)));
    vn_vec3 way = lens->perspective ? vn_minus(from, lens->eye) : lens->forward;
    float along = fabsf(way.z) > 1e-9f ? (z - from.z) / way.z : 0;
    bool meets = fabsf(way.z) > 1e-9f && (!lens->perspective || along > -1);
    *point = vn_plus(from, vn_times(way, meets ? along : 1000));
    point->z = z;
    return meets;
}

vn_vec3 vni_lens_unproject(const vni_lens *lens, float x, float y, float z) {
    vn_vec3 point;
    cast(lens, x, y, z, &point);
    return point;
}

vni_rect vni_lens_sees(const vni_lens *lens, float low_z, float high_z) {
    const float far = 4 * VNI_HUGE;
    vni_rect seen = {{far, far}, {-far, -far}};
    for (int i = 0; i < 8; i++) {
        vn_vec3 point;
        if (!cast(lens, i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? high_z : low_z, &point))
            return (vni_rect){{-far, -far}, {far, far}};
        seen = (vni_rect){{vni_min(seen.min[0], point.x), vni_min(seen.min[1], point.y)},
                          {vni_max(seen.max[0], point.x), vni_max(seen.max[1], point.y)}};
    }
    return seen;
}
