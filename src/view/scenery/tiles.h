// Tiled maps.
#ifndef VNI_TILES_H
#define VNI_TILES_H

#include "sim/walls/walls.h"
#include "view/state.h"

// The cells of a grid from `low` up to, but without, `high`.
typedef struct vni_seen_cells {
    vn_cell low, high;
} vni_seen_cells;

// The cells that the camera sees, and those within `margin` world units of them.
vni_seen_cells vni_cells_seen(const vni_view *view, const vn_grid *grid, float margin);

// Draws a map over a grid. Where `walls` has cells they are the world's: the wall tiles that they
// lack are left out, and the map shows again beyond a seam.
void vni_draw_map(vni_view *view, const vni_tilemap *map, const vni_wall_grid *walls);

#endif
