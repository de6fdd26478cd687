#include "view/entities/entity_art.h"

float vni_longest_glide(const vni_view *view) {
    const vni_frustum *frustum = &view->camera.frustum;
    return vni_min(frustum->half_width, frustum->half_height) / 3;
}

static float shortest(float difference, float period) {
    return period > 0 ? vni_wrap(difference, -period / 2, period / 2) : difference;
}

static vn_vec3 shortest3(vn_vec3 difference, vn_vec3 period) {
    return (vn_vec3){shortest(difference.x, period.x), shortest(difference.y, period.y),
                     shortest(difference.z, period.z)};
}

static vn_vec3 shortest_turn(vn_vec3 degrees) {
    return shortest3(degrees, (vn_vec3){360, 360, 360});
}

void vni_glide_add(const vni_view *view, vni_glide *glide, vni_pose offset) {
    vni_pose sum = {vn_plus(glide->offset.position, offset.position),
                    shortest_turn(vn_plus(glide->offset.rotation, offset.rotation))};
    bool is_near = vn_length(sum.position) <= vni_longest_glide(view);
    *glide = is_near ? (vni_glide){sum, VNI_GLIDE_SECONDS} : (vni_glide){0};
}

// False once it is over.
static bool advance(vni_glide *glide, float seconds) {
    if (!(glide->seconds > seconds)) {
        *glide = (vni_glide){0};
        return false;
    }
    float kept = 1 - seconds / glide->seconds;
    *glide = (vni_glide){
        {vn_times(glide->offset.position, kept), vn_times(glide->offset.rotation, kept)},
        glide->seconds - seconds};
    return true;
}

static bool is_part(vni_ref ref) { return vni_lane(ref, VNI_ROOT_LINK).u != 0; }

// Empties the list, but leaves its items to be read. Returns how many they are.
static uint32_t unlist(vni_glides *glides) {
    uint32_t count = glides->all.count;
    for (uint32_t i = 0; i < count; i++)
        glides->of_slot.items[vni_slot_of(glides->all.items[i].entity)] = 0;
    glides->all.count = 0;
    return count;
}

// There must be room for it, and for its slot.
static void list(vni_glides *glides, vni_entity_glide glide) {
    glides->all.items[glides->all.count++] = glide;
    glides->of_slot.items[vni_slot_of(glide.entity)] = glides->all.count;
}

void vni_glides_advance(vni_view *view, float seconds) {
    vni_glides *glides = &view->glides;
    advance(&glides->scroll, seconds);
    advance(&glides->focus, seconds);
    if (glides->all.count) memset(glides->page_marks, 0, sizeof glides->page_marks);
    for (uint32_t i = 0, count = unlist(glides); i < count; i++) {
        vni_entity_glide next = glides->all.items[i];
        vni_ref ref = vni_living(view->store, next.entity);
        if (!ref.table || is_part(ref) != next.is_part || !advance(&next.glide, seconds)) continue;
        list(glides, next);
        glides->page_marks[vni_page_mark(ref.table, ref.row >> VNI_PAGE_SHIFT)] = true;
    }
}

// The way from where a root is to where it was, which may cross the seam of its bounds.
static vn_vec3 way_back(const vni_view *view, const vni_changed_body *now, vn_vec3 was) {
    vni_ref ref = vni_ref_of(view->store, now->slot);
    uint32_t mode = vni_lane(ref, VNI_BOUNDS_MODE).u;
    if (mode == VN_BOUNDS_INHERIT) return vn_offset(view->world, now->pose.position, was);
    vn_vec3 way = vn_minus(was, now->pose.position);
    vn_vec3 size = vn_minus(vni_lanes3(ref, VNI_BOUNDS + 3), vni_lanes3(ref, VNI_BOUNDS));
    return mode == VN_BOUNDS_WRAP ? shortest3(way, size) : way;
}

static void add_change(vni_view *view, const vni_changed_body *now, vni_pose was) {
    vni_glides *glides = &view->glides;
    vni_pose offset = {vn_minus(was.position, now->pose.position),
                       shortest_turn(vn_minus(was.rotation, now->pose.rotation))};
    if (vn_dot(offset.position, offset.position) + vn_dot(offset.rotation, offset.rotation) == 0)
        return;
    if (!now->is_part) offset.position = way_back(view, now, was.position);
    if (!glides->of_slot.items[now->slot])
        list(glides,
             (vni_entity_glide){vni_handle(view->store, now->slot), .is_part = now->is_part});
    vni_glide_add(view, &glides->all.items[glides->of_slot.items[now->slot] - 1].glide, offset);
}

void vni_glides_correct(vni_view *view, const vni_changes *changes) {
    vni_glides *glides = &view->glides;
    uint32_t count = unlist(glides);
    if (!VNI_RESERVE(NULL, &glides->of_slot, view->store->slots.count) ||
        !VNI_RESERVE(NULL, &glides->all, (size_t)count + changes->now.count))
        return;
    while (glides->of_slot.count < view->store->slots.count)
        glides->of_slot.items[glides->of_slot.count++] = 0;
    for (uint32_t i = 0; i < count; i++) {
        vni_entity_glide next = glides->all.items[i];
        next.entity = vni_changed_handle(changes, view->world, next.entity);
        if (next.entity) list(glides, next);
    }
    for (uint32_t i = 0; i < changes->now.count; i++) {
        const vni_changed_body *now = &changes->now.items[i];
        if (now->partner != VNI_MISSING)
            add_change(view, now, changes->was.items[now->partner].pose);
    }
}

void vni_glides_clear(vni_glides *glides) {
    unlist(glides);
    glides->scroll = glides->focus = (vni_glide){0};
}

void vni_glides_free(vni_glides *glides) {
    vni_free(NULL, glides->all.items);
    vni_free(NULL, glides->of_slot.items);
}

vni_pose vni_with_glide(const vni_view *view, vni_ref ref, vni_pose pose) {
    const vni_glides *glides = &view->glides;
    uint32_t slot = vni_ref_slot(ref);
    if (!vni_glide_in_slot(glides, slot)) return pose;
    const vni_entity_glide *found = &glides->all.items[glides->of_slot.items[slot] - 1];
    if (found->entity != vni_handle(view->store, slot) || found->is_part != is_part(ref))
        return pose;
    return (vni_pose){vn_plus(pose.position, found->glide.offset.position),
                      vn_plus(pose.rotation, found->glide.offset.rotation)};
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than VNI_MAX_DEPTH
vni_pose vni_glided_pose(const vni_view *view, vni_ref ref) {
    vni_ref parent = vni_parent_of(view->world, ref);
    if (!parent.table) return vni_with_glide(view, ref, vni_pose_of(ref));
    vni_pose mount = vni_pose_at(ref, VNI_MOUNT_POSITION, VNI_MOUNT_ROTATION);
    return vni_scaled_pose_on(vni_glided_pose(view, parent), vni_with_glide(view, ref, mount),
                              vni_lanes3(ref, VNI_PIVOT), 1);
}

vn_vec3 vni_glided_by(const vni_view *view, vni_ref ref) {
    return vn_offset(view->world, vni_lanes3(ref, VNI_POSITION),
                     vni_glided_pose(view, ref).position);
}
