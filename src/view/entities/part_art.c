#include "view/entities/part_art.h"

#include "view/entities/entity_art.h"

enum { CHUNK = 256 };

bool vni_is_tilted(vni_ref ref, int rotation_lane) {
    return vni_lane(ref, rotation_lane).f != 0 || vni_lane(ref, rotation_lane + 1).f != 0 ||
           vni_lane(ref, VNI_SPIN).f != 0 || vni_lane(ref, VNI_SPIN + 1).f != 0;
}

static vni_row_group living_parts(vni_row_group group, uint16_t *rows) {
    const vni_cell *slot = vni_group_cells(&group, VNI_SLOT);
    const vni_cell *root = vni_group_cells(&group, VNI_ROOT_LINK);
    size_t count = 0;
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

static void make_nodes(vni_view *view, vni_part_art *art, const vni_row_group *group,
                       const vni_row_groups *groups) {
    const vni_look *look = group->look;
    const vni_cell *x = vni_group_cells(group, VNI_MOUNT_POSITION);
    const vni_cell *y = vni_group_cells(group, VNI_MOUNT_POSITION + 1);
    const vni_cell *z = vni_group_cells(group, VNI_MOUNT_POSITION + 2);
    const vni_cell *tint = vni_group_cells(group, VNI_TINT);
    for (size_t i = 0, count = group->count; i < count; i++) {
        size_t row = group->rows[i];
        art->instances[i] =
            (vni_instance){x[row].f, y[row].f, z[row].f, groups->sizes[row], 0, 0, tint[row].u};
    }
    vni_flash_rows(view, group, art->instances);
    bool flat = vni_animate_rows(view, group, art->instances, art->entries);

    const vni_cell *heading = vni_group_cells(group, VNI_MOUNT_ROTATION + 2);
    const vni_cell *spin = vni_group_cells(group, VNI_SPIN + 2);
    const vni_cell *born = vni_group_cells(group, VNI_BORN);
    const vni_cell *slot = vni_group_cells(group, VNI_SLOT);
    const vni_cell *first = vni_group_cells(group, VNI_FIRST_PART_LINK);
    const vni_cell *next = vni_group_cells(group, VNI_NEXT_PART_LINK);
    const float seconds[2] = {view->frame.lag * view->dt, 0};
    uint32_t now = view->age_clock, start = art->nodes.count;
    uint32_t *restrict node_of_slot = art->node_of_slot.items;
    vni_art_node *restrict nodes = art->nodes.items + start;
    for (uint32_t i = 0, count = group->count; i < count; i++) {
        size_t row = group->rows[i];
        vni_art_node *node = &nodes[i];
        node->instance = art->instances[i];
        node->degrees = heading[row].f - spin[row].f * seconds[born[row].u == now];
        node->apart = sqrtf(x[row].f * x[row].f + y[row].f * y[row].f + z[row].f * z[row].f);
        node->radius = groups->radii[row];
        node->first = first[row].u;
        node->next = next[row].u;
        node->layer = look->layer;
        node->shape = look->shape_entry;
        node->sprite = art->entries[i];
        node->has_art = look->has_art;
        node->is_flat = flat;
        node_of_slot[slot[row].u] = start + i;
    }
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
            for (uint32_t i = 0; i < scratch->count; i++) {
                uint16_t rows[VNI_PAGE_ROWS];
                vni_row_group parts = living_parts(scratch->items[i], rows);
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

// Relinks the parts by layer as it goes. Most come in order, so each is first tried after the last.
// NOLINTNEXTLINE(misc-no-recursion): no deeper than VNI_MAX_DEPTH
static inline void measure(vni_part_art *art, uint32_t link, vni_parts_below *all) {
    vni_art_node *nodes = art->nodes.items, *last = NULL;
    *all = (vni_parts_below){.are_flat = true};
    while (link) {
        uint32_t index = art->node_of_slot.items[link - 1];
        VNI_ASSERT(index < art->nodes.count);
        vni_art_node *part = &nodes[index];
        link = part->next;
        if (part->first) {
            vni_parts_below below;
            measure(art, part->first, &below);
            if (below.have_art && !part->has_art) part->instance.scale = 0;
            part->first = below.first;
            part->radius = vni_max(part->radius, below.radius);
            part->has_art |= below.have_art;
            part->is_flat &= below.are_flat;
            all->count += below.count;
        }
        all->count++;
        all->radius = vni_max(all->radius, part->apart + part->radius);
        all->have_art |= part->has_art;
        all->are_flat &= part->is_flat;

        uint32_t *after = last && last->layer <= part->layer ? &last->next : &all->first;
        while (*after && nodes[*after - 1].layer <= part->layer) after = &nodes[*after - 1].next;
        part->next = *after;
        *after = index + 1;
        last = part;
    }
}

void vni_measure_parts(vni_part_art *art, const vni_table *table, uint32_t page,
                       vni_parts_below *below) {
    const vni_cell *slot = vni_page(table, VNI_SLOT, page);
    const vni_cell *root = vni_page(table, VNI_ROOT_LINK, page);
    const vni_cell *first = vni_page(table, VNI_FIRST_PART_LINK, page);
    for (uint32_t i = 0, count = vni_page_rows(table, page); i < count; i++)
        measure(art, slot[i].i >= 0 && !root[i].u ? first[i].u : 0, &below[i]);
}

// Where the next piece goes.
typedef struct cursor {
    vni_instance *instances;
    uint16_t *entries;
    uint32_t *serials;
    size_t at;
} cursor;

static inline void add_piece(cursor *out, vni_instance instance, uint16_t entry, uint32_t serial) {
    out->instances[out->at] = instance;
    out->entries[out->at] = entry;
    out->serials[out->at++] = serial;
}

static inline void add_art(cursor *out, vni_instance instance, uint16_t shape, uint16_t sprite,
                           uint32_t serial) {
    if (instance.scale <= 0 || (instance.tint & 255) == 0) return;
    if (shape != VNI_NO_ENTRY) add_piece(out, instance, shape, serial);
    if (sprite != VNI_NO_ENTRY) add_piece(out, instance, sprite, serial);
}

// Of its parent's tint a part takes only the opacity, so that a ship blinks as a whole.
static inline vni_instance instance_on(const vni_art_node *parent, vni_sincos turn,
                                       const vni_art_node *part) {
    const vni_instance *on = &parent->instance, *own = &part->instance;
    vn_vec3 offset = vni_turn_flat((vn_vec3){own->x, own->y, own->z}, turn);
    return (vni_instance){on->x + offset.x,
                          on->y + offset.y,
                          on->z + offset.z,
                          own->scale,
                          vni_pack_angle(parent->degrees + part->degrees),
                          on->flash > own->flash ? on->flash : own->flash,
                          (own->tint & ~255u) | (on->tint & 255) * (own->tint & 255) / 255};
}

// `top` is in the world. It is layer 0, and comes before its parts of that layer.
// NOLINTNEXTLINE(misc-no-recursion): no deeper than VNI_MAX_DEPTH
static size_t add_branch(const vni_art_node *nodes, cursor out, vni_art_node top, uint32_t serial);

// NOLINTNEXTLINE(misc-no-recursion): no deeper than VNI_MAX_DEPTH
__attribute__((always_inline)) static inline void add_tree(const vni_art_node *nodes, cursor *out,
                                                           const vni_art_node *top, vni_sincos turn,
                                                           uint32_t serial) {
    bool added = false;
    for (uint32_t link = top->first; link; link = nodes[link - 1].next) {
        const vni_art_node *part = &nodes[link - 1];
        if (!added && part->layer >= 0) {
            add_art(out, top->instance, top->shape, top->sprite, serial);
            added = true;
        }
        vni_instance instance = instance_on(top, turn, part);
        if (part->first) {
            vni_art_node placed = *part;
            placed.instance = instance;
            placed.degrees = top->degrees + part->degrees;
            out->at = add_branch(nodes, *out, placed, serial);
        } else {
            add_art(out, instance, part->shape, part->sprite, serial);
        }
    }
    if (!added) add_art(out, top->instance, top->shape, top->sprite, serial);
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than VNI_MAX_DEPTH
static size_t add_branch(const vni_art_node *nodes, cursor out, vni_art_node top, uint32_t serial) {
    add_tree(nodes, &out, &top, vni_sincos_of(top.degrees), serial);
    return out.at;
}

static void add_chunk(const vni_part_art *art, const vni_shown_roots *roots, uint32_t first,
                      uint32_t count) {
    static const vni_parts_below none = {.are_flat = true};
    const vni_row_group *group = roots->group;
    const uint16_t *rows = group->rows + first;
    vni_look *look = group->look;
    vni_pieces *pieces = &look->pieces;
    size_t entities = count;
    vni_sincos turns[CHUNK];
    float degrees[CHUNK];
    for (size_t i = 0; i < count; i++) degrees[i] = roots->degrees[rows[i]];
    for (size_t i = 0; i < count; i++) turns[i] = vni_sincos_of(degrees[i]);
    for (size_t i = 0; roots->below && i < count; i++) entities += roots->below[rows[i]].count;
    if (!vni_pieces_reserve(pieces, 2 * entities)) return;

    bool tilts = vni_may_tilt(group->table, VNI_ROTATION);
    cursor out = {pieces->instances.items, pieces->entries.items, pieces->serials.items,
                  pieces->count};
    for (uint32_t i = 0, at = first; i < count; i++, at++) {
        const vni_parts_below *below = roots->below ? &roots->below[rows[i]] : &none;
        vni_art_node root = {roots->instances[at], degrees[i], .first = below->first};
        if (!roots->entries || !below->are_flat ||
            (tilts && below->first && vni_is_tilted(vni_group_ref(group, at), VNI_ROTATION))) {
            root.instance.tint = vni_ref_slot(vni_group_ref(group, at));
            add_piece(&out, root.instance, VNI_WHOLE_HIERARCHY, roots->serials[at]);
            pieces->have_hierarchies = true;
            continue;
        }
        root.shape = below->have_art && !look->has_art ? VNI_NO_ENTRY : look->shape_entry;
        root.sprite = roots->entries[at];
        add_tree(art->nodes.items, &out, &root, turns[i], roots->serials[at]);
    }
    pieces->count = (uint32_t)out.at;
}

void vni_add_hierarchies(const vni_part_art *art, const vni_shown_roots *roots) {
    roots->group->look->pieces.have_parts |= roots->below != NULL;
    for (uint32_t first = 0, count = roots->group->count; first < count; first += CHUNK)
        add_chunk(art, roots, first, count - first < CHUNK ? count - first : CHUNK);
}
