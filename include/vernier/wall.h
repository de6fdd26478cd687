// Walls are a grid of cells in the x-y plane, without end in z. They come from a scene's `map` or
// from code, and are part of the world: saved, rewound and hashed. See docs/walls.md.
#ifndef VERNIER_WALL_H
#define VERNIER_WALL_H

#include <vernier/component.h>

enum { VN_MAX_CELLS = 1 << 24 };

/// Where the cells lie. All outside them is open.
typedef struct vn_grid {
    int32_t columns, rows;
    float cell_width, cell_height; // in world units (1; the width)
    vn_vec3 origin;                // the lower left corner of cell (0, 0)
} vn_grid;

/// A column, from the left, and a row, from the bottom.
typedef struct vn_cell {
    int32_t x, y;
} vn_cell;

/// Replaces the walls. `cells` holds `columns * rows` values, the bottom row first, or is NULL for
/// all open. A grid without cells removes the walls.
VN_API vn_result vn_set_walls(vn_world *world, vn_grid grid, const uint8_t *cells);

/// Gives back the walls of the scene's map as they were at the start, or none if it has no map.
/// The map's objects do not spawn again.
VN_API vn_result vn_reset_walls(vn_world *world);

/// The world's grid; it has no columns or rows where there are no walls.
VN_API vn_grid vn_wall_grid(const vn_world *world);

/// A cell's value. 0 is open, and all others are solid: a map's are 1, and the rest are the game's.
VN_API uint8_t vn_wall(const vn_world *world, vn_cell cell);
VN_API vn_result vn_set_wall(vn_world *world, vn_cell cell, uint8_t value);

/// The cell in which a point lies, which may be outside the grid.
VN_API vn_cell vn_cell_at(const vn_world *world, vn_vec3 position);

/// The middle of a cell.
VN_API vn_vec3 vn_cell_position(const vn_world *world, vn_cell cell);

/// Fills `steps`, which has room for `capacity` numbers, with each cell's distance from `goal` in
/// moves between open neighbours, or -1 where there is no way. Its order is that of vn_set_walls.
VN_API vn_result vn_path_field(const vn_world *world, vn_cell goal, int32_t *steps, int capacity);

/// The neighbour of `from` that is a move nearer to the goal of a field that vn_path_field filled
/// for this grid. At the goal, and where there is no way, it is `from`.
VN_API vn_cell vn_path_next(const vn_world *world, const int32_t *steps, vn_cell from);

typedef enum vn_wall_mode {
    VN_WALL_AUTO,   // a shot, which has attack and no defense, dies; any other body slides
    VN_WALL_SLIDE,  // loses its speed into the wall, and keeps that along it
    VN_WALL_BOUNCE, // is mirrored
    VN_WALL_DIE,    // stops, and dies after this tick's hits
    VN_WALL_PASS,   // ignores walls
} vn_wall_mode;

/// How a root meets walls. Without it, a root that has a radius is VN_WALL_AUTO, and others pass.
typedef struct vn_on_wall {
    int32_t mode; // a vn_wall_mode
    float bounce; // how much of the closing speed a bounce gives back (1)
} vn_on_wall;
VN_API const vn_type *vn_type_of_vn_on_wall(void);

#endif
