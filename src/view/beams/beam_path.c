#include "sim/beams/trail.h"
#include "view/entities/entity_art.h"

enum { MAX_LAPS = 64 }; // of a world that wraps; the simulation follows a beam no further

static bool add_point(vni_beam_path *path, vn_vec3 position, bool starts) {
    vni_path_point point = {position, 0, starts};
    if (path->count) {
        const vni_path_point *last = &path->items[path->count - 1];
        float length = starts ? 0 : vn_length(vn_minus(position, last->position));
        point.distance = last->distance + length;
    }
    return VNI_PUSH(NULL, path, point);
}

static bool trace_line(const vni_view *view, vni_ref ref, const vn_beam *beam,
                       vni_beam_path *path) {
    vni_pose pose = vni_drawn_pose(view, ref);
    vn_vec3 way = vn_direction(pose.rotation.z);
    float reach = vni_beam_measure(beam->reach);
    // Its end stays on what it struck, while its muzzle catches up.
    if (beam->landed)
        reach += vn_dot(vn_offset(view->world, pose.position, vni_lanes3(ref, VNI_POSITION)), way);
    return beam->reach > 0 && reach > 0 && add_point(path, pose.position, true) &&
           add_point(path, vn_plus(pose.position, vn_times(way, reach)), false);
}

static float length_in_tick(const vni_trail_piece *pieces, uint32_t count, uint32_t tick) {
    float length = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (pieces[i].tick == tick) length += vn_length(vn_minus(pieces[i].to, pieces[i].from));
    }
    return length;
}

// Takes some length off the end of a path.
static void shorten(vni_beam_path *path, float length) {
    float wanted = vni_max(path->items[path->count - 1].distance - length, 0);
    while (path->count > 2 && path->items[path->count - 2].distance >= wanted) path->count--;
    vni_path_point *last = &path->items[path->count - 1];
    const vni_path_point *before = last - 1;
    if (last->distance <= wanted) return;
    float share = (wanted - before->distance) / (last->distance - before->distance);
    last->position =
        vn_plus(before->position, vn_times(vn_minus(last->position, before->position), share));
    last->distance = wanted;
}

// Between ticks the head has not come all the way, and the tail has not yet left the piece that
// the simulation has dropped, which is taken to have run straight on.
static bool trace_trail(const vni_view *view, vni_ref ref, const vn_beam *beam,
                        vni_beam_path *path) {
    uint32_t count;
    const vni_trail_piece *pieces = vni_beam_trail(view->world, ref, &count);
    if (count == 0) return false;
    uint32_t oldest = pieces[0].tick, newest = pieces[count - 1].tick;
    bool drops =
        newest - oldest + 1 >= (uint32_t)beam->trail &&
        (beam->state == VN_BEAM_WARNING ? beam->ticks > beam->trail
                                        : (int64_t)beam->ticks + beam->warning > beam->trail);
    float behind = drops ? view->frame.lag * length_in_tick(pieces, count, oldest) : 0;
    vn_vec3 at = pieces[0].from, back = vn_unit(vn_minus(at, pieces[0].to));
    bool added = add_point(path, vn_plus(at, vn_times(back, behind)), true);

    float pixel = view->list.world.pixel;
    for (uint32_t i = 0; added && i < count; i++) {
        vn_vec3 jump = vn_offset(view->world, pieces[i ? i - 1 : 0].to, pieces[i].from);
        if (i > 0 && vn_length(jump) > pixel) {
            added = add_point(path, at, false) && add_point(path, pieces[i].from, true);
            at = pieces[i].from;
        } else if (i > 0) {
            at = vn_plus(at, jump);
        }
        at = vn_plus(at, vn_minus(pieces[i].to, pieces[i].from));
        // Pieces that are too short to see are merged.
        bool shows = vn_length(vn_minus(at, path->items[path->count - 1].position)) > 2 * pixel;
        if (shows || i + 1 == count) added &= add_point(path, at, false);
    }
    if (added) shorten(path, view->frame.lag * length_in_tick(pieces, count, newest));
    if (view->glides.all.count) {
        vn_vec3 way = vni_glided_by(view, ref);
        for (uint32_t i = 0; i < path->count; i++)
            path->items[i].position = vn_plus(path->items[i].position, way);
    }
    return added;
}

bool vni_trace_beam(const vni_view *view, vni_ref ref, vni_beam_path *path) {
    const vn_beam *beam = vni_component(ref, VNI_BEAM);
    path->count = 0;
    return beam->trail > 0 ? trace_trail(view, ref, beam, path) : trace_line(view, ref, beam, path);
}

// Narrows a range of distances to where `start + distance * slope` is not negative.
static void keep_within(double range[2], double start, double slope) {
    if (slope > 0) range[0] = fmax(range[0], -start / slope);
    if (slope < 0) range[1] = fmin(range[1], -start / slope);
    if (slope == 0 && start < 0) range[1] = -1;
}

// Cuts a stretch down to the frustum, so that an endless one costs no precision. False if nothing
// is left. Whatever is cut off ends out of sight.
static bool clip(const vni_view *view, vni_stretch *stretch, float margin) {
    const float *m = view->list.world.matrix;
    const vn_vec3 from = stretch->from, way = stretch->way;
    double start[4], slope[4], range[2] = {0, stretch->length};
    for (int row = 0; row < 4; row++) {
        start[row] = (double)m[row] * from.x + (double)m[4 + row] * from.y +
                     (double)m[8 + row] * from.z + m[12 + row];
        slope[row] =
            (double)m[row] * way.x + (double)m[4 + row] * way.y + (double)m[8 + row] * way.z;
    }
    const vni_frustum *frustum = &view->camera.frustum;
    double slack = 4.0 * margin / vni_min(frustum->half_width, frustum->half_height);
    for (int plane = 0; plane < 6; plane++) {
        double side = plane % 2 ? 1 : -1;
        keep_within(range, start[3] + side * start[plane / 2] + (plane < 4 ? slack : 0),
                    slope[3] + side * slope[plane / 2]);
    }
    if (!(range[0] <= range[1])) return false;
    stretch->from =
        (vn_vec3){(float)(from.x + way.x * range[0]), (float)(from.y + way.y * range[0]),
                  (float)(from.z + way.z * range[0])};
    stretch->distance += range[0];
    stretch->length = (float)(range[1] - range[0]);
    return true;
}

typedef struct walk {
    const vni_view *view;
    float margin;
    vni_stretch_visit *visit;
    void *context;
} walk;

static void visit_copies(const walk *w, const vni_stretch *stretch) {
    const vni_camera *camera = &w->view->camera;
    vn_vec3 from = stretch->from, to = vn_plus(from, vn_times(stretch->way, stretch->length));
    vni_world_rect rect = {{vni_min(from.x, to.x) - w->margin, vni_min(from.y, to.y) - w->margin},
                           {vni_max(from.x, to.x) + w->margin, vni_max(from.y, to.y) + w->margin}};
    vni_copy_range copies = vni_camera_copies(camera, rect, from.z);
    for (int32_t y = copies.first[1]; y <= copies.last[1]; y++) {
        for (int32_t x = copies.first[0]; x <= copies.last[0]; x++) {
            vni_stretch copy = *stretch;
            copy.from.x += (float)x * camera->period[0];
            copy.from.y += (float)y * camera->period[1];
            if (clip(w->view, &copy, w->margin)) w->visit(w->context, &copy);
        }
    }
}

// A lap at a time, so that each has few copies.
static void visit_laps(const walk *w, vni_stretch stretch) {
    const float *period = w->view->camera.period;
    float lap = INFINITY, left = stretch.length, head_joint = stretch.head_joint;
    if (period[0] > 0) lap = vni_min(period[0] / fabsf(stretch.way.x), lap);
    if (period[1] > 0) lap = vni_min(period[1] / fabsf(stretch.way.y), lap);
    // A beam along an axis runs in its own track, and more laps would only thicken its halo.
    float drift = vni_min(fabsf(stretch.way.x), fabsf(stretch.way.y)) * lap * MAX_LAPS;
    if (left > lap && drift < w->view->list.world.pixel) {
        left = lap;
        stretch.tail_joint = head_joint = 0;
    }
    for (int i = 1;; i++) {
        bool last = left <= lap || i == MAX_LAPS;
        stretch.length = vni_min(left, lap);
        stretch.head_joint = last ? head_joint : 0;
        visit_copies(w, &stretch);
        if (last) return;
        stretch.from = vn_plus(stretch.from, vn_times(stretch.way, lap));
        stretch.distance += lap;
        stretch.tail_joint = 0;
        left -= lap;
    }
}

// The next point after `index` that is elsewhere, or 0 if the path ends or jumps first.
static uint32_t next_point(const vni_beam_path *path, uint32_t index) {
    for (uint32_t i = index + 1; i < path->count && !path->items[i].starts; i++) {
        if (path->items[i].distance > path->items[index].distance) return i;
    }
    return 0;
}

static vn_vec3 way_between(const vni_beam_path *path, uint32_t from, uint32_t to) {
    return vn_unit(vn_minus(path->items[to].position, path->items[from].position));
}

// Two stretches meet along the line that halves the angle between them.
void vni_each_stretch(const vni_view *view, const vni_beam_path *path, float margin,
                      vni_stretch_visit *visit, void *context) {
    const walk w = {view, margin, visit, context};
    float joint = VNI_OPEN_END;
    for (uint32_t i = 0; i < path->count;) {
        const vni_path_point *point = &path->items[i];
        uint32_t next = next_point(path, i), after = next ? next_point(path, next) : 0;
        vni_stretch stretch = {point->position, vn_xy(0, 1), 0,
                               point->distance, joint,       VNI_OPEN_END};
        if (next) {
            stretch.way = way_between(path, i, next);
            stretch.length = vn_length(vn_minus(path->items[next].position, point->position));
        }
        if (after) {
            vn_vec3 way = stretch.way, onward = way_between(path, next, after);
            stretch.head_joint =
                atan2f(way.x * onward.y - way.y * onward.x, way.x * onward.x + way.y * onward.y) /
                2;
        }
        if (next || point->starts) visit_laps(&w, stretch); // a trail at rest is a dot
        joint = after ? -stretch.head_joint : VNI_OPEN_END;
        i = next ? next : i + 1;
    }
}
