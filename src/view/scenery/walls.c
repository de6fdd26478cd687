// The world's walls: a map's tiles, and for cells that have none, corner tiles or glowing blocks.
#include "base/log.h"
#include "sim/walls/map_shapes.h"
#include "view/scenery/tiles.h"

typedef struct blocks {
    vni_view *view;
    vni_wall_grid walls;
    const uint8_t *tiled; // the walls that a map's tiles show, from the top row; or NULL
    vni_seen_cells seen;
    bool repeats[2]; // on this axis the grid's last cell adjoins its first
} blocks;

// Wraps a cell that is at most one outside the grid, on the axes that repeat.
static vn_cell wrap_cell(const blocks *all, int32_t x, int32_t y) {
    const vn_grid *grid = &all->walls.grid;
    return (vn_cell){all->repeats[0] ? (x + grid->columns) % grid->columns : x,
                     all->repeats[1] ? (y + grid->rows) % grid->rows : y};
}

static bool is_block(const blocks *all, int32_t x, int32_t y) {
    vn_cell cell = wrap_cell(all, x, y);
    if (!vni_wall_at(&all->walls, cell.x, cell.y)) return false;
    const vn_grid *grid = &all->walls.grid;
    return !all->tiled || !all->tiled[(grid->rows - 1 - cell.y) * grid->columns + cell.x];
}

static vn_vec3 corner_of(const blocks *all, int32_t x, int32_t y) {
    const vn_grid *grid = &all->walls.grid;
    return vn_plus(grid->origin, vn_xy((float)x * grid->cell_width, (float)y * grid->cell_height));
}

static void draw_fills(const blocks *all, vn_color color) {
    float overlap = 2 * all->view->list.world.pixel; // hides the soft edges between rows
    for (int32_t y = all->seen.low.y; y < all->seen.high.y; y++) {
        for (int32_t x = all->seen.low.x; x < all->seen.high.x; x++) {
            int32_t start = x;
            while (x < all->seen.high.x && is_block(all, x, y)) x++;
            if (x == start) continue;
            vn_vec3 low = corner_of(all, start, y), high = corner_of(all, x, y + 1);
            vni_push_rect(&all->view->list, VNI_PASS_UNDER, vn_times(vn_plus(low, high), 0.5f),
                          vn_plus(vn_minus(high, low), vn_xy(0, overlap)),
                          &(vn_pen){.color = color});
        }
    }
}

// Whether a cell's lower side, or if `upright` its left one, lies between a block and an open cell.
static bool is_edge(const blocks *all, bool upright, int32_t along, int32_t across) {
    return upright ? is_block(all, across, along) != is_block(all, across - 1, along)
                   : is_block(all, along, across) != is_block(all, along, across - 1);
}

// Edges that line up are drawn as one line.
static void draw_edges(const blocks *all, bool upright, const vn_pen *pen) {
    vn_cell low = all->seen.low, high = all->seen.high;
    if (upright) {
        low = (vn_cell){low.y, low.x};
        high = (vn_cell){high.y, high.x};
    }
    for (int32_t across = low.y; across <= high.y; across++) {
        for (int32_t along = low.x; along < high.x; along++) {
            int32_t start = along;
            while (along < high.x && is_edge(all, upright, along, across)) along++;
            if (along == start) continue;
            vni_push_line(&all->view->list, VNI_PASS_UNDER,
                          upright ? corner_of(all, across, start) : corner_of(all, start, across),
                          upright ? corner_of(all, across, along) : corner_of(all, along, across),
                          pen);
        }
    }
}

// Each corner of the grid gets the tile that shows which of the four cells around it are walls.
static bool draw_corner_tiles(const blocks *all, const vni_asset *asset) {
    enum { KINDS = 16 };
    const vni_sheet *sheet = &asset->sheet;
    const vni_frame *whole = &sheet->frames[0];
    uint32_t side = whole->width / KINDS;
    if (!side || whole->width % KINDS || !whole->height || whole->height % side) {
        if (vni_view_first_warning(all->view, asset->name, 0)) {
            vni_warning(&all->view->log, VNI_IN_FILE(asset->path),
                        "%u by %u pixels are not rows of 16 square tiles, as `wall_look` needs",
                        whole->width, whole->height);
        }
        return false;
    }
    uint32_t styles = whole->height / side;
    vni_draw_list *list = &all->view->list;
    uint32_t texture = vni_texture_index(list, &sheet->images[whole->image], false);
    const vn_grid *grid = &all->walls.grid;
    for (int32_t y = all->seen.low.y; y <= all->seen.high.y; y++) {
        for (int32_t x = all->seen.low.x; x <= all->seen.high.x; x++) {
            uint32_t kind = 0, highest = 0;
            for (int i = 0; i < 4; i++) {
                vn_cell cell = wrap_cell(all, x - 1 + i % 2, y - i / 2);
                uint8_t value = vni_wall_at(&all->walls, cell.x, cell.y);
                if (value) kind |= 1u << i;
                if (value > highest) highest = value;
            }
            vni_frame tile;
            if (!kind ||
                !vni_frame_cell(whole, KINDS, styles, (highest - 1) % styles * KINDS + kind, &tile))
                continue;
            vni_quad quad = vni_frame_quad(&tile, grid->cell_width, grid->cell_height, 0.5f, 0.5f);
            // A hair too large, so that rounding opens no crack between neighbours.
            vni_push_quad(list, VNI_PASS_UNDER, texture,
                          vni_instance_at(corner_of(all, x, y), 0, 1.0005f, 0xffffffff), &quad);
        }
    }
    return true;
}

static void draw_copy(blocks all) {
    vni_view *view = all.view;
    const vn_grid *grid = &all.walls.grid;
    const vni_wall_look *look = VNI_SETTING(view, vni_wall_look);
    float cell = vni_min(grid->cell_width, grid->cell_height);
    vn_pen pen = {.color = look->edge, .width = look->width * cell, .glow = look->glow * cell};
    all.seen = vni_cells_seen(view, grid, cell);
    const vni_asset *tiles = vni_content_asset(view->content, VNI_ASSET_SHEET, look->tiles);
    if (tiles && tiles->sheet.frame_count && draw_corner_tiles(&all, tiles)) return;
    if (look->fill & 255) draw_fills(&all, look->fill);
    if (pen.width <= 0 || !(pen.color & 255)) return;
    draw_edges(&all, false, &pen);
    draw_edges(&all, true, &pen);
}

// A camera that follows looks across the seam, and sees the walls again on the other side.
void vni_draw_walls(vni_view *view) {
    blocks all = {view, vni_walls_of(view->world)};
    const vn_grid grid = all.walls.grid;
    if (grid.columns <= 0 || grid.rows <= 0) return;
    const vni_asset *asset =
        all.walls.map ? vni_content_asset(view->content, VNI_ASSET_MAP, all.walls.map) : NULL;
    if (asset && asset->map.width == (uint32_t)grid.columns &&
        asset->map.height == (uint32_t)grid.rows) {
        vni_draw_map(view, &asset->map, &all.walls);
        // A scene that gives walls a look wants it on those of its map too.
        if (!vni_setting_of(view->world, VN_TYPE(vni_wall_look)))
            all.tiled = vni_map_walls(view->world, &asset->map);
    }

    const float *period = view->camera.period;
    const float size[2] = {(float)grid.columns * grid.cell_width,
                           (float)grid.rows * grid.cell_height};
    int copies[2];
    for (int axis = 0; axis < 2; axis++) {
        copies[axis] = view->camera.roams && period[axis] > 0;
        all.repeats[axis] = copies[axis] && fabsf(size[axis] - period[axis]) <= 1e-5f * size[axis];
    }
    for (int y = -copies[1]; y <= copies[1]; y++) {
        for (int x = -copies[0]; x <= copies[0]; x++) {
            vn_vec3 shift = vn_xy((float)x * period[0], (float)y * period[1]);
            all.walls.grid.origin = vn_plus(grid.origin, shift);
            draw_copy(all);
        }
    }
}
