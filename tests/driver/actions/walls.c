#include "driver/action.h"

enum { MOST_CELLS = 12 * 12 };

ACTION(set_walls, 2, CHANGES) {
    vn_grid grid = {.cell_width = a->flag ? 8 : a->amount, .origin = vn_xy(-40, a->number)};
    grid.columns = draw(world, 13);
    grid.rows = draw(world, 13);
    grid.cell_height = (float)draw(world, 9);
    uint8_t cells[MOST_CELLS];
    int sparseness = 1 + draw(world, 10);
    for (int i = 0; i < MOST_CELLS; i++) cells[i] = draw(world, sparseness) ? 0 : (uint8_t)(i + 1);
    TRY(vn_set_walls(world, grid, draw(world, 4) ? cells : NULL));
}

ACTION(reset_walls, 2, CHANGES) { TRY(vn_reset_walls(world)); }

ACTION(set_wall, 4, CHANGES) {
    vn_vec3 point = a->flag ? a->point : vn_position(world, a->entity);
    TRY(vn_set_wall(world, vn_cell_at(world, point), (uint8_t)draw(world, 3)));
}

ACTION(read_walls, 2, READS) {
    vn_cell cell = vn_cell_at(world, a->point);
    NOTE(cell);
    NOTE(vn_wall(world, cell));
    NOTE(vn_cell_position(world, cell));
    NOTE(vn_wall_grid(world));
}

ACTION(find_a_path, 2, READS) {
    int32_t steps[MOST_CELLS] = {0};
    vn_result result = vn_path_field(world, vn_cell_at(world, a->point), steps, MOST_CELLS);
    TRY(result);
    if (result != VN_OK) return;
    note(world, "vn_path_field's steps", steps, sizeof steps);
    NOTE(vn_path_next(world, steps, vn_cell_at(world, a->vector)));
}
