#include "sim/collision/body_list.h"

#include "sim/pages.h"

enum { SAMPLES = 32, MAX_PIECES = 1024, MAX_LAPS = 8 };

void vni_body_list_add(vn_world *world, vni_body_list *list, vni_table *table, bool swept) {
    static const float still[VNI_PAGE_ROWS];
    uint32_t pages = vni_table_pages(table);
    bool room = VNI_RESERVE(vni_allocator_of(world), &list->pages, list->pages.count + pages);
    for (uint32_t page = 0; vni_check_alloc(world, room) && page < pages; page++) {
        vni_bodies bodies = vni_bodies_of(world, table, page);
        for (int axis = 0; !swept && axis < 3; axis++) {
            bodies.velocity[axis] = bodies.step[axis] = still;
        }
        list->pages.items[list->pages.count++] =
            (vni_body_page){bodies, {table, page << VNI_PAGE_SHIFT}, list->rows};
        list->rows += (uint32_t)bodies.count;
    }
}

int vni_piece_count(vni_path path, float length, const vni_seam *seam) {
    // Pieces of a path of many laps lie on top of each other, and each would find the same pairs.
    if (vni_laps_of(seam, path.step) > MAX_LAPS) return 1;
    float pieces = vn_length(path.step) / vni_max(length, 2 * path.radius);
    return pieces > 2 ? (int)vni_min(pieces + 1, MAX_PIECES) : 1;
}

vni_sphere vni_piece_sphere(vni_path path, int index, int count) {
    VNI_ASSERT(index >= 0 && index < count);
    vn_vec3 step = vn_times(path.step, 1 / (float)count);
    vn_vec3 end = vn_minus(path.end, vn_times(step, (float)index));
    return vni_bounding_sphere((vni_path){end, step, vni_padded(path.radius, path.step)});
}

vni_radii vni_sample_radii(const vni_body_list *list) {
    float radii[SAMPLES];
    uint32_t count = list->rows < SAMPLES ? list->rows : SAMPLES;
    const vni_body_page *page = list->pages.items;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t row = (2 * i + 1) * list->rows / (2 * count);
        while (row - page->before >= (uint32_t)page->bodies.count) page++;
        float radius = vni_bounding_sphere(vni_path_at(&page->bodies, row - page->before)).radius;
        uint32_t at = i;
        for (; at > 0 && radii[at - 1] > radius; at--) radii[at] = radii[at - 1];
        radii[at] = radius;
    }
    if (count == 0) return (vni_radii){1, 1};
    float most = radii[count * 7 / 8];
    return (vni_radii){radii[count / 2], 1.02f * vni_min(radii[count - 1], 1.5f * most)};
}
