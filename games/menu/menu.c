// The menu of the games. It is a game itself: each card is an entity of menu.yaml.
#define _POSIX_C_SOURCE 200809L
#include <vernier/vernier.h>

#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>

extern char **environ;

typedef struct {
    vn_name program, title, blurb;
    vn_color color;
} Card;
VN_COMPONENT(Card, "card", VN_NAME(program), VN_NAME(title), VN_NAME(blurb), VN_COLOR(color));

typedef struct {
    int32_t selected;
    vn_vec3 pointer;
    bool quit;
} Menu;
VN_COMPONENT(Menu, "menu", VN_I32(selected), VN_VEC3(pointer), VN_BOOL(quit));

// What outlasts the menu's world, while the chosen game runs.
typedef struct {
    int32_t selected;
    char program[64];
} Choice;

// In world units, which the camera makes equal to those of the HUD. A card's art is at its origin.
enum { HALF_WIDTH = 118, ABOVE = 130, BELOW = 225 };

static bool covers(const vn_world *world, vn_entity card, vn_vec3 point) {
    vn_vec3 offset = vn_minus(point, vn_position(world, card));
    return fabsf(offset.x) < HALF_WIDTH && offset.y < ABOVE && offset.y > -BELOW;
}

static void start(vn_world *world) {
    vn_state(world, Menu)->selected = ((const Choice *)vn_user(world))->selected;
}

static void choose(vn_world *world) {
    Menu *menu = vn_state(world, Menu);
    int count = vn_count(world, &(vn_query){.with = {VN_TYPE(Card)}});
    int step = vn_pressed(world, 1, "next") - vn_pressed(world, 1, "previous");
    if (count) menu->selected = (menu->selected + count + step) % count;

    vn_vec3 pointer = vn_pointer(world, 1);
    bool clicked = vn_pressed(world, 1, "click");
    bool pointing = clicked || vn_length(vn_minus(pointer, menu->pointer)) > 0;
    menu->pointer = pointer;
    int index = 0;
    VN_EACH(world, card, .with = {VN_TYPE(Card)}) {
        bool pointed = pointing && covers(world, card, pointer);
        if (pointed) menu->selected = index;
        if (index++ != menu->selected || !(vn_pressed(world, 1, "play") || (pointed && clicked)))
            continue;
        Choice *choice = vn_user(world);
        choice->selected = menu->selected;
        snprintf(choice->program, sizeof choice->program, "%s",
                 vn_name_text(world, vn_get(world, card, Card)->program));
        menu->quit = true;
    }
}

static void draw_card(const vn_world *world, vn_canvas *canvas, vn_entity entity, bool selected) {
    const Card *card = vn_get(world, entity, Card);
    vn_vec3 at = vn_hud_point(canvas, vn_position(world, entity));
    vn_vec3 low = vn_plus(at, vn_xy(-HALF_WIDTH, -BELOW));
    vn_vec3 high = vn_plus(at, vn_xy(HALF_WIDTH, ABOVE));
    vn_color faint = (card->color & 0xffffff00) | (selected ? 0x14 : 0x50);
    vn_draw_rect(canvas, low, high, &(vn_pen){selected ? faint : 0x03040c70, .rounding = 14});
    vn_draw_rect(canvas, low, high,
                 &(vn_pen){selected ? card->color : faint, .width = 2, .rounding = 14,
                           .glow = selected ? 14 : 0});
    vn_draw_text(canvas, vn_plus(at, vn_xy(0, -135)),
                 &(vn_pen){selected ? 0xffffffff : card->color, 22}, "%s",
                 vn_name_text(world, card->title));
    vn_draw_text(canvas, vn_plus(at, vn_xy(0, -183)), &(vn_pen){0xa9b4d6ff, 11}, "%s",
                 vn_name_text(world, card->blurb));
}

static void draw(const vn_world *world, vn_canvas *canvas) {
    vn_draw_text(canvas, vn_xy(0, 262), &(vn_pen){0x8fe9ffff, 62, .width = 6, .glow = 20},
                 "VERNIER");
    vn_draw_text(canvas, vn_xy(0, 192), &(vn_pen){0xe6ecffff, 15},
                 "Five games, one small C engine");
    int index = 0;
    VN_EACH(world, card, .with = {VN_TYPE(Card)})
        draw_card(world, canvas, card, index++ == vn_state(world, Menu)->selected);
    vn_draw_text(canvas, vn_xy(0, -300), &(vn_pen){0x8f9bbdff, 11},
                 "Left and right choose.  Enter plays.  Esc quits.");
}

// Runs the program of that name which lies beside this one, and waits for it.
static bool play(const char *own_path, const char *program) {
    const char *slash = strrchr(own_path, '/');
    char path[4096];
    snprintf(path, sizeof path, "%.*s%s", slash ? (int)(slash + 1 - own_path) : 0, own_path,
             program);
    pid_t child = 0;
    int error = posix_spawnp(&child, path, NULL, NULL, (char *[]){path, NULL}, environ);
    if (error) fprintf(stderr, "%s: cannot start it: %s\n", path, strerror(error));
    int status = 0;
    return !error && waitpid(child, &status, 0) == child && status == 0;
}

int main(int argc, char **argv) {
    Choice choice = {0};
    const vn_game_desc menu = {
        .scene = "menu.yaml",
        .types = {.state = VN_TYPE(Menu), .components = {VN_TYPE(Card)}},
        .start = start,
        .before_tick = choose,
        .draw = draw,
        .user = &choice,
    };
    for (;;) {
        choice.program[0] = 0;
        int status = vn_run(argc, argv, &menu);
        if (status != 0 || !choice.program[0]) return status;
        if (!play(argv[0], choice.program)) return 1;
    }
}
