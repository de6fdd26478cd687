// Chasers in random mazes, against a plain search of the same mazes.
#include "support/worlds.h"

enum { SIDE = 24, CELLS = SIDE * SIDE, CHASERS = 40, HEROES = 3 };

typedef struct maze {
    vn_world *world;
    float width, height; // of a cell
    int block;           // cells across, that a chaser needs
    bool wraps;
    float radius, speed;
    vn_entity heroes[HEROES], chasers[CHASERS];
    float far[CELLS]; // from the block that starts at each cell to the nearest hero
} maze;

static int wrapped(int value) { return (value + SIDE) % SIDE; }

static bool fits(const maze *m, int x, int y) {
    for (int i = 0; i < m->block * m->block; i++) {
        if (vn_wall(m->world, (vn_cell){wrapped(x + i % m->block), wrapped(y + i / m->block)})) {
            return false;
        }
    }
    return true;
}

static int any_open_block(const maze *m) {
    for (;;) {
        int at = vn_random_int(m->world, 0, CELLS - 1);
        if (fits(m, at % SIDE, at / SIDE)) return at;
    }
}

// Anywhere in the block that is clear of its edges.
static vn_entity spawn_in(const maze *m, const char *prefab, int at, float radius) {
    int column = at % SIDE, row = at / SIDE;
    vn_vec3 position = vn_xy((float)column * m->width, (float)row * m->height);
    position.x += vn_random(m->world, radius, (float)m->block * m->width - radius);
    position.y += vn_random(m->world, radius, (float)m->block * m->height - radius);
    return vn_spawn(m->world, prefab, &(vn_spawn_desc){position});
}

// Steps to the eight neighbours, but past no corner.
static void search(maze *m) {
    for (bool changed = true; changed;) {
        changed = false;
        for (int at = 0; at < CELLS * 9; at++) {
            int x = at / 9 % SIDE, y = at / 9 / SIDE, dx = at % 3 - 1, dy = at / 3 % 3 - 1;
            float far = m->far[wrapped(y + dy) * SIDE + wrapped(x + dx)] +
                        vn_length(vn_xy((float)dx * m->width, (float)dy * m->height));
            if (far < m->far[at / 9] && fits(m, x, y) && fits(m, x + dx, y) && fits(m, x, y + dy)) {
                m->far[at / 9] = far;
                changed = true;
            }
        }
    }
}

static void build_walls(const maze *m, int pieces) {
    vn_set_walls(m->world, (vn_grid){SIDE, SIDE, m->width, m->height}, NULL);
    for (int i = 0; i < SIDE && !m->wraps; i++) {
        const vn_cell border[] = {{i, 0}, {0, i}, {i, SIDE - 1}, {SIDE - 1, i}};
        for (int side = 0; side < 4; side++) vn_set_wall(m->world, border[side], 1);
    }
    for (int i = 0; i < pieces; i++) {
        int at = vn_random_int(m->world, 0, CELLS - 1);
        int length = one_in(m->world, 2) ? 1 : vn_random_int(m->world, 2, 9);
        int step = vn_random_int(m->world, 1, 3); // across, up, or diagonal
        for (int j = 0; j < length; j++) {
            vn_set_wall(m->world,
                        (vn_cell){at % SIDE + j * (step & 1), at / SIDE + j * (step >> 1)}, 1);
        }
    }
}

static maze open_maze(int seed, const char *simd) {
    maze m = {open_world_with("prefabs: {hero: {defense: 1, team: good}, dog: {chase: {}}}",
                              (vn_world_desc){.seed = (uint64_t)seed, .simd = simd}),
              .block = seed % 4 == 3 ? 2 + seed / 4 % 2 : 1, .wraps = seed % 3 == 0};
    m.width = seed % 2 ? 1 : 4;
    m.height = m.block == 1 && seed % 5 == 0 ? m.width * 1.5f : m.width;
    float share = seed % 7 == 0 ? 1 : vn_random(m.world, 0.1f, 0.95f);
    m.radius = ((float)m.block - 1 + share) * m.width / 2;
    m.speed = vn_random(m.world, 4, 20) * m.width;
    if (m.wraps) {
        vn_set_world_bounds(m.world, (vn_box){.max = vn_xy(SIDE * m.width, SIDE * m.height),
                                              .mode = VN_BOUNDS_WRAP});
    }
    build_walls(&m, vn_random_int(m.world, 10, 60) / (m.block * m.block));
    for (int i = 0; i < CELLS; i++) m.far[i] = INFINITY;
    for (int i = 0; i <= seed / 2 % HEROES; i++) {
        int at = any_open_block(&m);
        m.heroes[i] = spawn_in(&m, "hero", at, m.radius);
        vn_set_name(m.world, m.heroes[i], "hero");
        m.far[at] = 0;
    }
    search(&m);
    return m;
}

// Returns how far it is from a hero.
static float add_chaser(maze *m, int i) {
    int at = any_open_block(m);
    m->chasers[i] = spawn_in(m, "dog", at, m->radius);
    vn_set_radius(m->world, m->chasers[i], m->radius);
    *vn_get(m->world, m->chasers[i], vn_chase) =
        (vn_chase){i % 2 ? vn_name_of("hero") : 0, m->speed};
    return m->far[at];
}

static bool is_within(const maze *m, vn_entity chaser, float cells) {
    return vn_nearest(m->world, vn_position(m->world, chaser), cells * m->width,
                      &(vn_filter){{.team = "good"}});
}

// A body that fills its corridor must touch it, and a large one may graze a corner by its hero.
static bool may_touch(const maze *m, vn_entity chaser) {
    return 2 * m->radius > ((float)m->block - 0.01f) * m->width ||
           (m->block > 1 && is_within(m, chaser, (float)m->block + 1));
}

TEST(all_that_can_arrive_do_so_by_a_short_way_and_touch_no_wall) {
    int arrivals = 0;
    for (int seed = 1; seed <= 60; seed++) {
        maze m = open_maze(seed, NULL);
        float far[CHASERS];
        int due[CHASERS];
        int last = 0;
        for (int i = 0; i < CHASERS; i++) {
            far[i] = add_chaser(&m, i);
            due[i] = isinf(far[i]) ? 0 : (int)((far[i] * 1.1f + 3 * m.height) / m.speed * 60) + 1;
            if (due[i] > last) last = due[i];
        }
        for (int tick = 1; tick <= last; tick++) {
            run_ticks(m.world, 1);
            for (int i = 0; i < CHASERS; i++) {
                bool arrived = is_within(&m, m.chasers[i], 0.01f);
                if (!due[i] && m.block == 1) assert_false(arrived);
                if (tick == due[i] && !arrived) fail_msg("seed %d: chaser %d is late", seed, i);
                arrivals += tick == due[i];
                VN_EACH_EVENT(m.world, event, VN_EVENT_WALL) {
                    if (event.entity != m.chasers[i] || !due[i] || may_touch(&m, event.entity))
                        continue;
                    fail_msg("seed %d: chaser %d touches a wall", seed, i);
                }
            }
        }
        close_world(m.world);
    }
    assert_true(arrivals > 1500);
}

static void stir(maze *m, int tick) {
    vn_set_velocity(m->world, m->heroes[0], vn_times(vn_direction((float)tick * 3), m->speed / 2));
    if (tick % 9) return;
    int at = vn_random_int(m->world, 0, CELLS - 1);
    vn_cell cell = {at % SIDE, at / SIDE};
    vn_set_wall(m->world, cell, !vn_wall(m->world, cell));
}

// A restore drops the fields, and a chaser without a range makes one spread as far as it can.
TEST(a_field_that_was_kept_gives_the_bits_of_a_new_one) {
    for (int seed = 1; seed <= 20; seed++) {
        maze mazes[2] = {open_maze(seed, NULL), open_maze(seed, "scalar")};
        for (int i = 0; i < 2 * CHASERS; i++) {
            maze *m = &mazes[i % 2];
            add_chaser(m, i / 2);
            vn_chase *chase = vn_get(m->world, m->chasers[i / 2], vn_chase);
            chase->speed *= one_in(m->world, 4) ? -1 : 1;
            chase->range = vn_random(m->world, 0, 12) * m->width;
            chase->distance = one_in(m->world, 3) ? 3 * m->width : 0;
            chase->agility = one_in(m->world, 3) ? 5 * m->speed : 0;
            chase->face = one_in(m->world, 2);
        }
        for (int tick = 0; tick < 90; tick++) {
            vn_world *world = mazes[1].world;
            size_t size = vn_snapshot_size(world);
            void *snapshot = malloc(size);
            assert_int_equal(vn_snapshot(world, snapshot, size), VN_OK);
            assert_int_equal(vn_restore(world, snapshot, size), VN_OK);
            free(snapshot);
            for (int i = 0; i < 2; i++) {
                stir(&mazes[i], tick);
                vn_get(mazes[i].world, mazes[i].chasers[tick % 2], vn_chase)->range =
                    tick % 10 < 2 ? 0 : 1;
                run_ticks(mazes[i].world, 1);
            }
            assert_int_equal(vn_hash(mazes[0].world), vn_hash(world));
        }
        for (int i = 0; i < 2; i++) close_world(mazes[i].world);
    }
}

TEST(all_that_flee_come_to_rest_farther_away) {
    for (int seed = 1; seed <= 20; seed++) {
        maze m = open_maze(seed, NULL);
        float far[CHASERS];
        for (int i = 0; i < CHASERS; i++) {
            far[i] = add_chaser(&m, i);
            vn_get(m.world, m.chasers[i], vn_chase)->speed *= -1;
        }
        run_ticks(m.world, (int)(80 * m.height / m.speed * 60));
        for (int i = 0; i < CHASERS; i++) {
            if (isinf(far[i])) continue;
            vn_vec3 at = vn_position(m.world, m.chasers[i]);
            int x = (int)floorf(at.x / m.width - (float)m.block / 2 + 0.5f);
            int y = (int)floorf(at.y / m.height - (float)m.block / 2 + 0.5f);
            assert_true(m.far[wrapped(y) * SIDE + wrapped(x)] > far[i] - m.height);
            assert_true(vn_length(vn_velocity(m.world, m.chasers[i])) < 0.01f);
        }
        close_world(m.world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_that_can_arrive_do_so_by_a_short_way_and_touch_no_wall),
        cmocka_unit_test(a_field_that_was_kept_gives_the_bits_of_a_new_one),
        cmocka_unit_test(all_that_flee_come_to_rest_farther_away),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
