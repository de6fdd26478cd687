// Shortest ways through the open cells.
#include "sim/walls/walls.h"

enum { UNSEEN = -1, LAST = -2 };

static const vn_cell moves[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

// Adds a cell's unseen open neighbours to the list that starts at `first`; returns its new start.
static int32_t list_neighbours(const vni_wall_grid *walls, int32_t *steps, int32_t cell,
                               int32_t first) {
    int32_t columns = walls->grid.columns;
    for (size_t i = 0; i < VNI_COUNT_OF(moves); i++) {
        int32_t x = cell % columns + moves[i].x;
        int32_t y = cell / columns + moves[i].y;
        if (!vni_in_grid(&walls->grid, x, y)) continue;
        int32_t neighbour = y * columns + x;
        if (walls->cells[neighbour] || steps[neighbour] != UNSEEN) continue;
        steps[neighbour] = first;
        first = neighbour;
    }
    return first;
}

// Breadth first, with no memory of its own: a cell that waits holds the next that waits.
vn_result vn_path_field(const vn_world *world, vn_cell goal, int32_t *steps, int capacity) {
    vni_wall_grid walls = vni_walls_of(world);
    int32_t count = walls.grid.columns * walls.grid.rows;
    if (capacity < count) return VN_ERROR_LIMIT;
    if (!steps) return VN_ERROR_ARGUMENT;
    for (int32_t i = 0; i < count; i++) steps[i] = UNSEEN;
    if (!vni_in_grid(&walls.grid, goal.x, goal.y)) return VN_ERROR_ARGUMENT;

    int32_t waiting = goal.y * walls.grid.columns + goal.x;
    steps[waiting] = LAST;
    for (int32_t distance = 0; waiting != LAST; distance++) {
        int32_t farther = LAST;
        while (waiting != LAST) {
            int32_t cell = waiting;
            waiting = steps[cell];
            steps[cell] = distance;
            farther = list_neighbours(&walls, steps, cell, farther);
        }
        waiting = farther;
    }
    return VN_OK;
}

static int32_t steps_at(const vn_grid *grid, const int32_t *steps, vn_cell cell) {
    return vni_in_grid(grid, cell.x, cell.y) ? steps[cell.y * grid->columns + cell.x] : UNSEEN;
}

vn_cell vn_path_next(const vn_world *world, const int32_t *steps, vn_cell from) {
    vn_grid grid = vn_wall_grid(world);
    int32_t here = steps ? steps_at(&grid, steps, from) : UNSEEN;
    for (size_t i = 0; here > 0 && i < VNI_COUNT_OF(moves); i++) {
        vn_cell next = {from.x + moves[i].x, from.y + moves[i].y};
        if (steps_at(&grid, steps, next) == here - 1) return next;
    }
    return from;
}
