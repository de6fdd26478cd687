// The narrow phase works in doubles, so that a long path does not round a near miss into a hit.
// They give the same bits on every machine, as floats do.
#include "sim/collision/narrow_phase.h"

enum { MAX_SEAMS_CROSSED = 4096 };

static double dot(const double *a, const double *b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static double sweep_sphere(const double *end, const double *step, double radius_sum) {
    const double start[] = {end[0] - step[0], end[1] - step[1], end[2] - step[2]};
    double excess = dot(start, start) - radius_sum * radius_sum;
    if (excess < 0) return 0;
    double closing = -dot(start, step);
    if (closing <= 0) return -1;
    double length = dot(step, step);
    bool ends_inside = dot(end, end) < radius_sum * radius_sum;
    if (closing >= length && !ends_inside) return -1; // nearest at the end, and not near enough
    const double cross[] = {start[1] * step[2] - start[2] * step[1],
                            start[2] * step[0] - start[0] * step[2],
                            start[0] * step[1] - start[1] * step[0]};
    double discriminant = radius_sum * radius_sum * length - dot(cross, cross);
    if (discriminant <= 0) return ends_inside ? 1 : -1;
    double time = excess / (closing + sqrt(discriminant));
    return time < 1 ? time : 1;
}

// Where the world wraps, the other body stands in every copy of it. The nearest copy changes when
// the offset passes half the world's size, so this follows the path from one such cell to the next.
float vni_time_of_impact(const vni_seam *seam, vn_vec3 offset, vn_vec3 step, float radius_sum) {
    double end[] = {offset.x, offset.y, offset.z};
    const double path[] = {step.x, step.y, step.z};
    for (int axis = 0; axis < 3; axis++) {
        double size = seam->size[axis];
        double start = end[axis] - path[axis];
        if (size > 0 && fabs(start) > size / 2) end[axis] -= size * floor(start / size + 0.5);
    }
    double first = -1;
    for (int crossed = 0; crossed <= MAX_SEAMS_CROSSED; crossed++) {
        double time = sweep_sphere(end, path, radius_sum);
        if (time >= 0 && (first < 0 || time < first)) first = time;

        int leaves_by = -1;
        double leaves_at = first < 0 ? 1 : first;
        for (int axis = 0; axis < 3; axis++) {
            double size = seam->size[axis];
            double beyond = (path[axis] > 0 ? end[axis] : -end[axis]) - size / 2;
            if (size <= 0 || beyond <= 0 || path[axis] == 0) continue;
            double at = 1 - beyond / fabs(path[axis]);
            if (at >= leaves_at) continue;
            leaves_at = at;
            leaves_by = axis;
        }
        if (leaves_by < 0) break;
        end[leaves_by] += path[leaves_by] > 0 ? -seam->size[leaves_by] : seam->size[leaves_by];
    }
    return (float)first;
}
