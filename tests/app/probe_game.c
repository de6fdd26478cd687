#include "probe_game.h"

#include <stdio.h>

const char *const probe_modes[] = {"normal", "head-start", "leaky", "leaky-start", "fanfare", NULL};

static bool has_file(const char *path) {
    FILE *file = fopen(path, "r");
    return file && fclose(file) == 0;
}

static void start(vn_world *world) {
    Probe *probe = vn_state(world, Probe);
    if (probe->mode == PROBE_HEAD_START) probe->score = 1000;
    static int32_t starts;
    if (probe->mode == PROBE_LEAKY_START) probe->score = ++starts + 100 * has_file("bonus");
    if (probe->mode == PROBE_FANFARE) vn_cue(world, "fanfare", vn_xy(-40, 0));
}

static void count_presses(vn_world *world) {
    Probe *probe = vn_state(world, Probe);
    probe->presses += vn_pressed(world, 1, "fire");
    if (vn_pressed(world, 1, "give-up")) probe->over = true;
    static int32_t leak;
    if (probe->mode == PROBE_LEAKY)
        vn_get(world, vn_find(world, "target"), Bounty)->points = ++leak;
}

static void score_kills(vn_world *world) {
    VN_EACH_EVENT(world, death, VN_EVENT_DEATH) {
        const Bounty *bounty = vn_get(world, death.entity, Bounty);
        if (bounty) vn_state(world, Probe)->score += bounty->points;
    }
}

static void bot(const vn_world *world, vn_input *input) {
    uint32_t tick = vn_tick_count(world);
    vn_hold(world, input, 1, "fire", (float)(tick % 20 < 10));
    vn_hold(world, input, 1, "thrust", (float)(tick % 70) / 140);
    vn_hold(world, input, 1, "turn", (float)(tick > 60 && tick % 50 < 10));
}

static void draw(const vn_world *world, vn_canvas *canvas) {
    vn_canvas_hud(canvas, VN_TOP_LEFT);
    vn_draw_text(canvas, vn_xy(24, -24), &(vn_pen){.size = 22}, "SCORE %d",
                 (int)vn_state(world, Probe)->score);
}

vn_game_desc probe_game(void) {
    return (vn_game_desc){
        .scene = "probe.yaml",
        .types = {.state = VN_TYPE(Probe), .components = {VN_TYPE(Bounty)}},
        .start = start,
        .before_tick = count_presses,
        .systems = {{"score", score_kills, VN_AFTER_TICK}},
        .bot = bot,
        .draw = draw,
    };
}
