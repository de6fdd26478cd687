// Makes a maze from the world's random numbers, and furnishes it.
#include "game.h"

enum { PITCH = 4 }; // from room to room: three open cells and a wall

static const vn_cell ways[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

static vn_cell go(vn_cell from, int way, int cells) {
    return (vn_cell){from.x + ways[way % 4].x * cells, from.y + ways[way % 4].y * cells};
}

// Opens the three cells by three around one. On a wall between rooms, that is a door.
static void hollow(vn_world *world, vn_cell middle) {
    for (int i = 0; i < 9; i++)
        vn_set_wall(world, (vn_cell){middle.x - 1 + i % 3, middle.y - 1 + i / 3}, 0);
}

// Depth first, with now and then a door into a room that is dug already, which makes a loop.
static void dig(vn_world *world, vn_cell room) {
    vn_grid grid = vn_wall_grid(world);
    hollow(world, room);
    int first = vn_random_int(world, 0, 3);
    int turn = vn_random_int(world, 0, 1) ? 1 : 3;
    for (int way = first; way < first + 4 * turn; way += turn) {
        vn_cell next = go(room, way, PITCH);
        if (next.x < 0 || next.y < 0 || next.x >= grid.columns || next.y >= grid.rows) continue;
        bool fresh = vn_wall(world, next);
        if (fresh || vn_random(world, 0, 1) < 0.07f) hollow(world, go(room, way, PITCH / 2));
        if (fresh) dig(world, next);
    }
}

static vn_entity put(vn_world *world, const char *prefab, vn_cell cell, float heading) {
    return vn_spawn(world, prefab, &(vn_spawn_desc){vn_cell_position(world, cell), heading});
}

// Something that the hero does not have.
static void put_upgrade(vn_world *world, vn_cell room) {
    static const char *const crates[] = {"green-crate",   "gold-crate",     "retro-crate",
                                         "scatter-crate", "ricochet-crate", "seeker-crate"};
    int first = vn_random_int(world, 0, 5);
    for (int i = 0; i < 6; i++) {
        const char *prefab = crates[(first + i) % 6];
        if (vn_count(world, &(vn_query){.prefab = prefab})) continue;
        vn_entity crate = put(world, prefab, room, 0);
        const Prize *prize = vn_get(world, crate, Prize);
        if (prize && !is_fitted(world, prize)) return;
        vn_destroy(world, crate);
    }
    put(world, "repair", room, 0);
}

// Each maze has more kinds of enemy to choose from, and tougher ones.
static void put_enemy(vn_world *world, vn_cell room, int number) {
    static const char *const kinds[] = {"turret",  "hunter", "hunter", "wheel",
                                        "gunship", "hunter", "gunship"};
    const char *kind = kinds[vn_random_int(world, 0, number < 4 ? number + 2 : 6)];
    vn_entity enemy = put(world, kind, room, vn_random(world, 0, 360));
    vn_set_defense(world, enemy, vn_defense(world, enemy) * (0.85f + 0.1f * (float)number));
}

static void furnish(vn_world *world, vn_cell room, int32_t from_start, int number) {
    int doors = 0;
    for (int way = 0; way < 4; way++) doors += !vn_wall(world, go(room, way, PITCH / 2));
    float luck = vn_random(world, 0, 1);
    if (doors == 1 || luck > 0.96f) {
        put_upgrade(world, room);
    } else if (from_start > 2 * PITCH && luck < vn_clamp(0.3f + 0.05f * (float)number, 0, 0.8f)) {
        put_enemy(world, room, number);
    } else {
        put(world, luck > 0.9f ? "repair" : "star", room, 0);
    }
    for (int way = 0; way < 2; way++) {
        vn_cell door = go(room, way, PITCH / 2);
        if (!vn_wall(world, door) && vn_random(world, 0, 1) < 0.5f) put(world, "star", door, 0);
    }
}

// Three rooms in a row, with the ball in the first and ten pins in the last.
static void build_alley(vn_world *world, vn_cell first) {
    for (int cells = 0; cells <= 2 * PITCH; cells++) hollow(world, go(first, 0, cells));
    put(world, "bowling-ball", first, 270);
    vn_vec3 head = vn_cell_position(world, go(first, 0, 2 * PITCH - 1));
    for (int rank = 0; rank < 4; rank++) {
        for (int file = -rank; file <= rank; file += 2) {
            vn_vec3 place = vn_plus(head, vn_xy(36 * (float)rank, 22 * (float)file));
            vn_spawn(world, "pin", &(vn_spawn_desc){place});
        }
    }
}

void generate_maze(vn_world *world, int number) {
    int across = number < 7 ? 4 + number : 11, up = number < 8 ? 3 + number / 2 : 7;
    vn_grid grid = {across * PITCH + 1, up * PITCH + 1, .cell_width = 64};
    uint8_t rock[MAX_CELLS];
    for (int i = 0; i < MAX_CELLS; i++) rock[i] = (uint8_t)(1 + (number - 1) % 4); // its colour
    vn_set_walls(world, grid, rock);

    vn_cell start = {2, 2 + PITCH * vn_random_int(world, 0, up - 1)};
    vn_cell alley = {2 + PITCH * vn_random_int(world, 2, across - 3)};
    alley.y = 2 + PITCH * vn_random_int(world, 0, up - 1);
    dig(world, start);
    build_alley(world, alley);

    int32_t steps[MAX_CELLS];
    vn_path_field(world, start, steps, MAX_CELLS);
    vn_cell rooms[MAX_CELLS / (PITCH * PITCH)], exit = start;
    int count = 0;
    for (int i = 0; i < across * up; i++) {
        vn_cell room = {2 + PITCH * (i % across), 2 + PITCH * (i / across)};
        int32_t distance = steps[room.y * grid.columns + room.x];
        bool in_alley = room.y == alley.y && room.x >= alley.x && room.x <= alley.x + 2 * PITCH;
        if (in_alley || distance == 0) continue;
        if (distance > steps[exit.y * grid.columns + exit.x]) exit = room;
        rooms[count++] = room;
    }
    for (int i = 0; i < count; i++) {
        if (rooms[i].x == exit.x && rooms[i].y == exit.y) continue;
        furnish(world, rooms[i], steps[rooms[i].y * grid.columns + rooms[i].x], number);
    }
    int way_out = 0;
    while (vn_wall(world, go(start, way_out, PITCH / 2))) way_out++;
    put(world, "pad", start, (float)(90 * way_out - 90));
    put(world, "exit", exit, 0);
}
