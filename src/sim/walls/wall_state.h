// What the files of the walls share.
#ifndef VNI_WALL_STATE_H
#define VNI_WALL_STATE_H

#include "base/exact.h"
#include "base/sort.h"
#include "sim/walls/walls.h"
#include "sim/world.h"

// A body's meeting with a wall, kept from its motion until the hits are done.
typedef struct vni_wall_contact {
    vn_entity entity;
    vn_vec3 position;
    float speed;
    bool fatal;
} vni_wall_contact;

struct vni_walls {
    vni_ledger *layout, *cells;
    VNI_ARRAY(vni_wall_contact) contacts;
    vni_keyed_list order; // of the contacts
};

static inline uint8_t *vni_wall_cells(vn_world *world) { return world->walls->cells->items; }

static inline vn_cell vni_cell_under(const vn_grid *grid, float x, float y) {
    return (vn_cell){vni_floor_int((x - grid->origin.x) / grid->cell_width),
                     vni_floor_int((y - grid->origin.y) / grid->cell_height)};
}

// Gives the world another grid, and leaves its cells for the caller to fill.
vn_result vni_walls_lay_out(vn_world *world, vn_grid grid, vn_name map);

#endif
