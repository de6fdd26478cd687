#include "view/entities/part_art.h"

#include "view/entities/cull.h"
#include "view/entities/entity_art.h"

bool vni_is_tilted(vni_ref ref, int rotation_lane) {
    return vni_lane(ref, rotation_lane).f != 0 || vni_lane(ref, rotation_lane + 1).f != 0 ||
           vni_lane(ref, VNI_SPIN).f != 0 || vni_lane(ref, VNI_SPIN + 1).f != 0;
}

static vni_row_group living_parts(const vni_view *view, vni_row_group group, uint16_t *rows) {
    const vni_cell *slot = vni_group_cells(&group, VNI_SLOT);
    const vni_cell *root = vni_group_cells(&group, VNI_ROOT_LINK);
    size_t count = 0;
    if (!group.table->holes.count && !vni_has_pending_moves(view->world)) return group;
    for (size_t i = 0; i < group.count; i++) {
        uint16_t row = rows[count] = group.rows[i];
        count += (slot[row].i >= 0) & (root[row].u != 0);
    }
    group.rows = rows;
    group.count = (uint32_t)count;
    return group;
}

// What few parts have, so that the loop over all of them need not ask.
static void add_pivots_and_tilts(const vni_row_group *group, vni_art_node *nodes) {
    bool pivots = !vni_lanes_zero(group->table, VNI_PIVOT, 3);
    for (uint32_t i = 0; pivots && i < group->count; i++) {
        vn_vec3 pivot = vni_lanes3(vni_group_ref(group, i), VNI_PIVOT);
        vn_vec3 turned = vni_turn_flat(pivot, vni_sincos_of(nodes[i].degrees));
        nodes[i].instance.x -= turned.x;
        nodes[i].instance.y -= turned.y;
        nodes[i].instance.z -= turned.z;
        nodes[i].apart += vn_length(pivot);
    }
    bool tilts = vni_may_tilt(group->table, VNI_MOUNT_ROTATION);
    for (uint32_t i = 0; tilts && i < group->count; i++)
        nodes[i].is_flat &= !vni_is_tilted(vni_group_ref(group, i), VNI_MOUNT_ROTATION);
}

static void add_glides(const vni_view *view, const vni_row_group *group, vni_art_node *nodes) {
    const vni_cell *slot = vni_group_cells(group, VNI_SLOT);
    for (uint32_t i = 0; i < group->count; i++) {
        const vni_pose *offset = vni_glide_in_slot(&view->glides, slot[group->rows[i]].u);
        if (!offset) continue;
        nodes[i].instance.x += offset->position.x;
        nodes[i].instance.y += offset->position.y;
        nodes[i].instance.z += offset->position.z;
        nodes[i].apart += vn_length(offset->position);
        nodes[i].degrees += offset->rotation.z;
        nodes[i].instance.heading = vni_pack_angle(nodes[i].degrees);
    }
}

static void read_mounts(const vni_view *view, const vni_table *table, uint32_t page,
                        vni_part_art *restrict art) {
    const vni_cell *x = vni_page(table, VNI_MOUNT_POSITION, page);
    const vni_cell *y = vni_page(table, VNI_MOUNT_POSITION + 1, page);
    const vni_cell *z = vni_page(table, VNI_MOUNT_POSITION + 2, page);
    vni_interpolate_angles(view, table, page, VNI_MOUNT_ROTATION + 2, art->degrees);
    for (size_t i = 0, count = vni_page_rows(table, page); i < count; i++) {
        art->apart[i] = sqrtf(x[i].f * x[i].f + y[i].f * y[i].f + z[i].f * z[i].f);
        art->heading[i] = vni_pack_angle(art->degrees[i]);
    }
}

static void make_nodes(vni_view *view, vni_part_art *art, const vni_row_group *group,
                       const vni_row_groups *groups) {
    const vni_look *look = group->look;
    const vni_cell *x = vni_group_cells(group, VNI_MOUNT_POSITION);
    const vni_cell *y = vni_group_cells(group, VNI_MOUNT_POSITION + 1);
    const vni_cell *z = vni_group_cells(group, VNI_MOUNT_POSITION + 2);
    const vni_cell *tint = vni_group_cells(group, VNI_TINT);
    const uint16_t *rows = group->rows;
    for (size_t i = 0, count = group->count; i < count; i++) {
        size_t row = rows[i];
        art->instances[i] = (vni_instance){
            x[row].f, y[row].f,   z[row].f, groups->sizes[row], (uint16_t)art->heading[row],
            0,        tint[row].u};
    }
    vni_flash_rows(view, group, art->instances);
    bool flat =
        !look->upright && vni_animate_rows(view, group, art->instances, art->entries, art->shapes);

    const vni_cell *slot = vni_group_cells(group, VNI_SLOT);
    const vni_cell *first = vni_group_cells(group, VNI_FIRST_PART_LINK);
    const vni_cell *next = vni_group_cells(group, VNI_NEXT_PART_LINK);
    const vni_art_node like = {.layer = group->layer,
                               .shape = look->shape_entry,
                               .has_art = look->has_art,
                               .is_flat = flat};
    uint32_t start = art->nodes.count, *node_of_slot = art->node_of_slot.items;
    vni_art_node *nodes = art->nodes.items + start;
    for (uint32_t i = 0, count = group->count; i < count; i++) {
        size_t row = rows[i];
        nodes[i] = (vni_art_node){art->instances[i],  art->degrees[row], art->apart[row],
                                  groups->radii[row], first[row].u,      next[row].u,
                                  like.layer,         like.shape,        art->entries[i],
                                  like.has_art,       like.is_flat};
        node_of_slot[slot[row].u] = start + i;
    }
    for (uint32_t i = 0; flat && group->may_warp && i < group->count; i++)
        nodes[i].shape = art->shapes[i];
    if (vni_page_may_glide(&view->glides, group->table, group->page))
        add_glides(view, group, nodes);
    add_pivots_and_tilts(group, nodes);
    art->nodes.count += group->count;
}

bool vni_part_art_make(vni_view *view, vni_part_art *art, vni_row_groups *scratch) {
    const vni_store *store = view->store;
    art->nodes.count = 0;
    for (uint32_t t = 0; t < store->tables.count; t++) {
        vni_table *table = store->tables.items[t];
        if (table->key.depth == 0 && !vni_has_pending_moves(view->world)) continue;
        if (table->count == 0 || vni_lanes_zero(table, VNI_ROOT_LINK, 1)) continue;
        if (!VNI_RESERVE(NULL, &art->node_of_slot, store->slots.count) ||
            !VNI_RESERVE(NULL, &art->nodes, (size_t)art->nodes.count + table->count))
            return false;
        for (uint32_t page = 0; page < vni_table_pages(table); page++) {
            vni_group_rows(view, table, page, scratch);
            read_mounts(view, table, page, art);
            for (uint32_t i = 0; i < scratch->count; i++) {
                uint16_t rows[VNI_PAGE_ROWS];
                vni_row_group parts = living_parts(view, scratch->items[i], rows);
                make_nodes(view, art, &parts, scratch);
            }
        }
    }
    return true;
}

void vni_part_art_free(vni_part_art *art) {
    vni_free(NULL, art->nodes.items);
    vni_free(NULL, art->node_of_slot.items);
}

static uint32_t measure_branch(vni_part_art *art, vni_art_node *part);

// Relinks the parts by layer as it goes. Most come in order, so each is first tried after the last.
// This is inlined so that only a part with parts of its own costs a call.
// NOLINTNEXTLINE(misc-no-recursion): no deeper than VNI_MAX_DEPTH
__attribute__((always_inline)) static inline vni_parts_below measure(vni_part_art *art,
                                                                     uint32_t link) {
    vni_art_node *nodes = art->nodes.items, *last = NULL;
    vni_parts_below all = {.are_flat = true};
    while (link) {
        uint32_t index = art->node_of_slot.items[link - 1];
        VNI_ASSERT(index < art->nodes.count);
        vni_art_node *part = &nodes[index];
        link = part->next;
        all.count += 1 + (part->first ? measure_branch(art, part) : 0);
        all.radius = vni_max(all.radius, part->apart + part->radius);
        all.have_art |= part->has_art;
        all.are_flat &= part->is_flat;
        if (last && last->layer > part->layer)
            last = nodes[all.first - 1].layer <= part->layer ? &nodes[all.first - 1] : NULL;
        while (last && last->next && nodes[last->next - 1].layer <= part->layer)
            last = &nodes[last->next - 1];
        if (last) {
            part->next = last->next;
            last->next = index + 1;
        } else {
            if (link || all.first) part->next = all.first; // an only part is not written to
            all.first = index + 1;
        }
        last = part;
    }
    return all;
}

// Makes a part's node stand for all that is below it too, and returns how many that is.
// NOLINTNEXTLINE(misc-no-recursion): no deeper than VNI_MAX_DEPTH
static uint32_t measure_branch(vni_part_art *art, vni_art_node *part) {
    vni_parts_below below = measure(art, part->first);
    if (below.have_art && !part->has_art) part->instance.scale = 0;
    part->first = below.first;
    part->radius = vni_max(part->radius, below.radius);
    part->has_art |= below.have_art;
    part->is_flat &= below.are_flat;
    return below.count;
}

void vni_measure_parts(vni_part_art *art, const vni_table *table, uint32_t page,
                       vni_parts_below *below) {
    const vni_cell *slot = vni_page(table, VNI_SLOT, page);
    const vni_cell *root = vni_page(table, VNI_ROOT_LINK, page);
    const vni_cell *first = vni_page(table, VNI_FIRST_PART_LINK, page);
    for (uint32_t i = 0, count = vni_page_rows(table, page); i < count; i++)
        below[i] = measure(art, slot[i].i >= 0 && !root[i].u ? first[i].u : 0);
}
