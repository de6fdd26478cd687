// A world's walls as they are now, for the simulation and the view.
#ifndef VNI_WALLS_H
#define VNI_WALLS_H

#include "sim/inspect.h"

#include <vernier/wall.h>

// Good until the walls are replaced or the world is restored.
typedef struct vni_wall_grid {
    vn_grid grid;         // without columns or rows if there are no walls
    const uint8_t *cells; // the bottom row first
    // The asset of the map that the grid was made from, cell for cell, or 0 if code made it.
    // Code may have opened or filled cells since: where the two disagree, `cells` is right.
    vn_name map;
} vni_wall_grid;

vni_wall_grid vni_walls_of(const vn_world *world);

static inline bool vni_in_grid(const vn_grid *grid, int32_t x, int32_t y) {
    return (uint32_t)x < (uint32_t)grid->columns && (uint32_t)y < (uint32_t)grid->rows;
}

static inline uint8_t vni_wall_at(const vni_wall_grid *walls, int32_t x, int32_t y) {
    return vni_in_grid(&walls->grid, x, y) ? walls->cells[y * walls->grid.columns + x] : 0;
}

// Grows whenever a cell opens or closes, or the grid is replaced. A restore, a load and a reload
// need not count, so a cache must also look at the world's epoch.
uint64_t vni_wall_changes(const vn_world *world);

// Whether a root ignores walls. `rule` is its component, or NULL.
static inline bool vni_passes_walls(const vn_on_wall *rule, float radius) {
    return rule ? rule->mode == VN_WALL_PASS : radius < 0;
}

// The part of `push` by which the walls let a root move.
vn_vec3 vni_walls_clip_push(const vn_world *world, vni_ref ref, vn_vec3 push);

#endif
