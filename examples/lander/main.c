// A lunar lander. Each pad pays once, in points and fuel, for a slow and upright landing.
#include <vernier/vernier.h>

enum { COLUMNS = 160, ROWS = 80, DEPTH = 50, PAD_WIDTH = 8, HILL_WIDTH = 24 };
static const float safe_speed = 5, safe_tilt = 15;

typedef struct {
    int32_t score;
    bool over, won;
} Game;
VN_COMPONENT(Game, "game", VN_I32(score), VN_BOOL(over), VN_BOOL(won));

typedef struct {
    float fuel; // seconds at full thrust
} Tank;
VN_COMPONENT(Tank, "tank", VN_F32(fuel));

typedef struct {
    int32_t points;
    float fuel;
} Pad;
VN_COMPONENT(Pad, "pad", VN_I32(points), VN_F32(fuel));

static vn_entity nearest_pad(const vn_world *world, vn_vec3 point, float range) {
    return vn_nearest(world, point, range, &(vn_filter){.query.with = {VN_TYPE(Pad)}});
}

static float tilt_of(const vn_world *world, vn_entity ship) {
    return vn_turn(0, vn_rotation(world, ship).z);
}

// Hills of random height separate the level stretches, on each of which a pad lies.
static void build_moon(vn_world *world) {
    vn_set_walls(world, (vn_grid){COLUMNS, ROWS, .origin = {-COLUMNS / 2.0f, -DEPTH}}, NULL);
    for (int left = 0; left < COLUMNS; left += PAD_WIDTH + HILL_WIDTH) {
        float middle = (float)left + (PAD_WIDTH - COLUMNS) / 2.0f;
        vn_spawn(world, "pad", &(vn_spawn_desc){.position = {middle, 0}});
        float peak = vn_random(world, 6, 22);
        for (int x = -PAD_WIDTH; x < HILL_WIDTH; x++) {
            int hill = x < 0 ? 0 : (int)(peak * vn_sin(180 * (float)x / HILL_WIDTH));
            for (int y = 0; y < DEPTH + hill; y++) {
                vn_set_wall(world, (vn_cell){left + PAD_WIDTH + x, y}, 1);
            }
        }
    }
}

static void burn_fuel(vn_world *world) {
    vn_entity hero = vn_find(world, "hero");
    Tank *tank = vn_get(world, hero, Tank);
    if (!tank) return;
    vn_thruster *engine = vn_get(world, vn_part(world, hero, "engine"), vn_thruster);
    tank->fuel = fmaxf(0, tank->fuel - engine->level * vn_dt(world));
    engine->action = tank->fuel > 0 ? vn_name_of("thrust") : 0;
}

static void touch_down(vn_world *world) {
    VN_EACH_EVENT(world, touch, VN_EVENT_WALL) {
        vn_entity ship = touch.entity;
        if (touch.amount > safe_speed || fabsf(tilt_of(world, ship)) > safe_tilt) {
            vn_strike(world, VN_NONE, ship, 1);
            continue;
        }
        vn_set_velocity(world, ship, vn_xy(0, 0));
        vn_entity pad = nearest_pad(world, touch.position, PAD_WIDTH / 2.0f);
        if (!pad) continue;
        vn_state(world, Game)->score += vn_get(world, pad, Pad)->points;
        vn_get(world, ship, Tank)->fuel += vn_get(world, pad, Pad)->fuel;
        vn_cue(world, "landed", touch.position);
        vn_destroy(world, pad);
    }
}

static void judge(vn_world *world) {
    Game *game = vn_state(world, Game);
    vn_entity hero = vn_find(world, "hero");
    const Tank *tank = vn_get(world, hero, Tank);
    if (game->over) return;
    game->won = vn_count(world, &(vn_query){.with = {VN_TYPE(Pad)}}) == 0;
    bool stranded = tank && tank->fuel == 0 && vn_velocity(world, hero).y == 0;
    game->over = game->won || !tank || stranded;
    if (game->won && tank) game->score += (int32_t)(10 * tank->fuel);
}

// Climbs above the hills, crosses to the nearest pad, and sinks onto it.
static void bot(const vn_world *world, vn_input *input) {
    vn_entity hero = vn_find(world, "hero");
    vn_vec3 here = vn_position(world, hero);
    vn_entity pad = nearest_pad(world, here, 0);
    if (!pad) return;
    vn_vec3 way = vn_offset(world, here, vn_position(world, pad));
    vn_vec3 velocity = vn_velocity(world, hero);
    bool above = fabsf(way.x) < 2;
    float across = here.y < 22 && !above ? 0 : vn_clamp(way.x * 0.6f, -9, 9);
    float climb = above ? vn_clamp(way.y, -9, -3) : vn_clamp(27 - here.y, -6, 9);
    float lean = vn_clamp((velocity.x - across) * 16, -40, 40);
    float steer = lean - tilt_of(world, hero) - 0.15f * vn_spin(world, hero).z;
    vn_hold_axis(world, input, 1, "right", "left", steer);
    vn_hold(world, input, 1, "thrust", 0.4f + (climb - velocity.y) * 0.5f);
}

static void draw_hud(const vn_world *world, vn_canvas *canvas) {
    vn_entity hero = vn_find(world, "hero");
    const Tank *tank = vn_get(world, hero, Tank);
    vn_canvas_hud(canvas, VN_TOP_LEFT);
    vn_draw_text(canvas, vn_xy(32, -32), &(vn_pen){.size = 28}, "%d", vn_state(world, Game)->score);
    if (!tank) return;
    float climb = vn_velocity(world, hero).y;
    vn_color warning = climb < -safe_speed ? 0xff6a2bff : 0x5dff8fff;
    vn_canvas_hud(canvas, VN_TOP_RIGHT);
    vn_draw_text(canvas, vn_xy(-32, -32), NULL, "FUEL %4.1f", tank->fuel);
    vn_draw_bar(canvas, vn_xy(-36, -62), vn_xy(-236, -62), tank->fuel / 20, &(vn_pen){0xffb020ff});
    vn_draw_text(canvas, vn_xy(-32, -84), &(vn_pen){warning}, "CLIMB %+.1f", climb);
}

int main(int argc, char **argv) {
    vn_game_desc game = {
        .scene = "game.yaml",
        .types = {.state = VN_TYPE(Game), .components = {VN_TYPE(Tank), VN_TYPE(Pad)}},
        .start = build_moon,
        .systems = {{"fuel", burn_fuel, VN_BEFORE_TICK},
                    {"landing", touch_down, VN_AFTER_TICK},
                    {"ending", judge, VN_AFTER_TICK}},
        .bot = bot,
        .draw = draw_hud,
    };
    return vn_run(argc, argv, &game);
}
