// Enemies that chase four heroes through a hall of walls, and then the same without the walls.
#include "harness/stage.h"

enum { HEROES = 4, ROOM = 16, TURNS_EVERY = 90, SPEED = 8 };

static const char prefabs[] =
    "prefabs:\n"
    "  hero: {radius: 0.4, on_wall: bounce}\n"
    "  enemy: {radius: 0.4, chase: {target: hero, speed: %d, face: true}}\n";

// Rooms of 16 cells, with a door at some place in each wall and a pillar in the middle.
static void build_rooms(vn_world *world, int side) {
    vn_set_walls(world, (vn_grid){side + 1, side + 1}, NULL);
    for (int line = 0; line <= side; line += ROOM) {
        for (int start = 0; start < side; start += ROOM) {
            for (int axis = 0; axis < 2; axis++) {
                int door = line % side ? vn_random_int(world, 1, ROOM - 4) : -ROOM;
                for (int i = 0; i <= ROOM; i++) {
                    vn_cell cell = axis ? (vn_cell){line, start + i} : (vn_cell){start + i, line};
                    if (i < door || i >= door + 3) vn_set_wall(world, cell, 1);
                }
            }
            for (int i = 0; i < 4; i++) {
                vn_set_wall(world, (vn_cell){line + ROOM / 2 + i % 2, start + ROOM / 2 + i / 2}, 1);
            }
        }
    }
}

static vn_entity spawn_in_the_open(vn_world *world, const char *prefab, int side) {
    for (;;) {
        vn_vec3 at = vn_xy(vn_random(world, 1, (float)side), 0);
        at.y = vn_random(world, 1, (float)side);
        if (!vn_wall(world, vn_cell_at(world, at)))
            return vn_spawn(world, prefab, &(vn_spawn_desc){at});
    }
}

static int count_arrived(vn_world *world, const vn_entity heroes[HEROES]) {
    int count = 0;
    VN_EACH(world, enemy, .prefab = "enemy") {
        bool near = false;
        for (int i = 0; i < HEROES; i++) {
            near |=
                vn_length(vn_minus(vn_position(world, heroes[i]), vn_position(world, enemy))) < 1;
        }
        count += near;
    }
    return count;
}

static Ticks time_chase(const Bench *bench, int count, int side, bool walls) {
    Scene scene = {0};
    append(&scene, prefabs, SPEED);
    Stage *stage = open_stage(bench, &scene, NULL);
    vn_world *world = stage->world;
    if (walls) build_rooms(world, side);
    vn_entity heroes[HEROES];
    for (int i = 0; i < HEROES; i++) {
        heroes[i] = spawn_in_the_open(world, "hero", side);
        vn_set_name(world, heroes[i], "hero");
    }
    for (int i = 0; i < count; i++) spawn_in_the_open(world, "enemy", side);

    Samples samples = {.clock = stage->clock};
    for (int t = 0; t < bench->ticks; t++) {
        for (int i = 0; i < HEROES && t % TURNS_EVERY == 0; i++) {
            vn_set_velocity(world, heroes[i], vn_times(vn_direction(vn_random(world, 0, 360)), 6));
        }
        sample_begin(&samples);
        tick(stage);
        sample_end(&samples);
    }

    for (int i = 0; i < HEROES; i++) vn_set_velocity(world, heroes[i], (vn_vec3){0});
    for (int second = 0; second < 3 * side / SPEED && count_arrived(world, heroes) < count;
         second++) {
        for (int t = 0; t < 60; t++) tick(stage);
    }
    int arrived = count_arrived(world, heroes);
    require(arrived == count, "chase: only %d of %d enemies came to a hero", arrived, count);
    close_stage(stage);
    return (Ticks){average_of(&samples) * 1e3, worst_of(&samples) * 1e3};
}

static void add_chase(Bench *bench, int count, int side, double swarm) {
    for (int walls = 1; walls >= 0; walls--) {
        Row row = row_against_swarm(time_chase(bench, count, side, walls), swarm, 0);
        snprintf(row.note, sizeof row.note, "on %d by %d cells", side, side);
        add_row(bench, walls ? "chase round walls" : "chase in the open", count, row);
    }
}

void run_chase(Bench *bench) {
    double swarm = swarm_unit(bench);
    add_chase(bench, size_for(bench, 5000), 8 * ROOM, swarm);
    if (!bench->size) add_chase(bench, 50000, 16 * ROOM, swarm);
}
