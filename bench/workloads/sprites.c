// Processor time from a world of rotating sprites to what a draw call takes, without rasterising.
// A frame has no public entry of its own, so this one workload calls the view directly.
#include "harness/stage.h"
#include "peers/peers.h"

#include "view/view.h"

#include <stdlib.h>

static void write_image(const char *name) {
    enum { SIDE = 16 };
    static const unsigned char tga_header[18] = {[2] = 2, [12] = SIDE, [14] = SIDE, [16] = 24};
    Path path = scratch_path(name);
    FILE *file = create_file(path);
    fwrite(tga_header, 1, sizeof tga_header, file);
    for (int i = 0; i < SIDE * SIDE * 3; i++) fputc(i % 256, file);
    close_file(file, path);
}

// The camera sees a square with a half side of SPRITE_FIELD.
static Stage *open_sprites(const Bench *bench, int count, double half_side) {
    Scene scene = {.size = 0};
    append(&scene, "camera: {height: %d}\nentities:\n", 2 * SPRITE_FIELD);
    scatter(&scene, "sprite: {sheet: sprite.tga, size: 16}, spin: {random: [-180, 180]}", count,
            (Area){.half_side = half_side});
    return open_stage(bench, &scene, NULL);
}

// Returns how many quads the last frame held.
static int time_frames(const Bench *bench, Stage *stage, Samples *samples) {
    vni_view *view = vni_view_create(NULL);
    require(view != NULL, "out of memory");
    vni_frame_desc frame = {2 * SPRITE_FIELD, 2 * SPRITE_FIELD, .lag = 0.5f, .elapsed = PEER_DT};
    for (int i = 0; i < bench->ticks; i++) {
        tick(stage);
        sample_begin(samples);
        vni_view_tick(view, stage->world);
        vni_view_begin(view, stage->world, &frame);
        vni_view_end(view);
        sample_end(samples);
    }
    int quads = (int)vni_view_count(view).quads;
    vni_view_free(view);
    return quads;
}

static Row row_of_frames(const Samples *samples, int quads) {
    Row row = {
        .unit = "ms a frame", .ours = median_of(samples) * 1e3, .worst = worst_of(samples) * 1e3};
    snprintf(row.note, sizeof row.note, "%d are drawn", quads);
    return row;
}

static void compare_with_sdl(const Bench *bench, const vn_world *world, int count, Row *row) {
    Sprite *sprites = allocate(count, sizeof *sprites), *next = sprites;
    VN_EACH(world, entity, .prefab = NULL) {
        vn_vec3 position = vn_position(world, entity);
        *next++ = (Sprite){position.x + SPRITE_FIELD, SPRITE_FIELD - position.y,
                           vn_rotation(world, entity).z, vn_spin(world, entity).z};
    }
    Samples samples = {.clock = bench->clock};
    const char *failure = sdl_sprites(sprites, count, bench->ticks, &samples);
    free(sprites);
    if (failure) {
        printf("Skipped: SDL cannot draw here: %s\n", failure);
        return;
    }
    row->against = "SDL_RenderGeometry";
    row->theirs = median_of(&samples) * 1e3;
    row->target = 5;
    row->charted = true;
}

typedef struct Variety {
    const char *title, *prefab;
    double target; // times the cost of plain ones; 0 is none
    int quads;     // for each root
    bool restarted, other_look, tinted, shuffled;
    bool tenfold; // it has a row at ten times the size too
} Variety;

static const Variety varieties[] = {
    {"sprites, plain", "plain", 0, 1, .tenfold = true},
    {"sprites, out of spawn order", "plain", 0, 1, .shuffled = true},
    {"sprites, animated", "animated", 3, 1},
    {"sprites, animated from different times", "animated", 3, 1, .restarted = true,
     .tenfold = true},
    {"sprites, animated and tinted", "animated", 3, 1, .tinted = true},
    {"sprites, half with another look", "plain", 3, 1, .other_look = true, .tenfold = true},
    {"sprites, with a part each", "carrier", 8, 2, .tenfold = true},
    {"sprites, with an animated part each", "animated_carrier", 8, 2},
};

static void vary(Stage *stage, const Variety *variety) {
    enum { ROUNDS = 16 };
    vn_world *world = stage->world;
    for (int round = 0; round < ROUNDS; round++) {
        VN_EACH(world, entity, .prefab = variety->prefab) {
            if (vn_random(world, 0, (float)(ROUNDS - round)) >= 1) continue;
            if (variety->restarted) vn_animate(world, entity, "all");
            if (variety->tinted) vn_set_tint(world, entity, (vn_color)entity << 8 | 255);
            if (!variety->shuffled) continue;
            vn_spawn_desc desc = {.position = vn_position(world, entity)};
            vn_destroy(world, entity);
            vn_set_spin(world, vn_spawn(world, variety->prefab, &desc), (vn_vec3){0, 0, 90});
        }
        tick(stage);
    }
    VN_EACH(world, entity, .prefab = variety->prefab) {
        if (variety->other_look && vn_random(world, 0, 2) < 1) vn_set_look(world, entity, "other");
    }
}

static Row time_variety(const Bench *bench, const Variety *variety, int count) {
    Scene scene = {.size = 0};
    append(&scene,
           "camera: {height: %d}\n"
           "prefabs:\n"
           "  plain: {sprite: {sheet: sprite.tga, size: 16}}\n"
           "  other: {sprite: {sheet: other.tga, size: 16}}\n"
           "  animated: {sprite: {sheet: sprite.tga, size: 16, grid: [2, 2], animation: all}}\n"
           "  carrier: {prefab: plain, parts: {top: {prefab: other, position: [0, 4]}}}\n"
           "  animated_carrier:\n"
           "    {prefab: animated, parts: {top: {prefab: animated, position: [0, 4]}}}\n"
           "entities:\n",
           2 * SPRITE_FIELD);
    char keys[96];
    snprintf(keys, sizeof keys, "prefab: %s, spin: {random: [-180, 180]}", variety->prefab);
    scatter(&scene, keys, count, (Area){.half_side = SPRITE_FIELD});
    Stage *stage = open_stage(bench, &scene, NULL);
    vary(stage, variety);
    Samples samples = {.clock = bench->clock};
    int quads = time_frames(bench, stage, &samples);
    close_stage(stage);
    require(quads == variety->quads * count, "%s: %d quads for %d", variety->title, quads, count);
    return row_of_frames(&samples, quads);
}

static void compare_varieties(Bench *bench, int count, bool all) {
    double plain = 0;
    for (size_t i = 0; i < sizeof varieties / sizeof *varieties; i++) {
        const Variety *variety = &varieties[i];
        if (!all && !variety->tenfold) continue;
        Row row = time_variety(bench, variety, count);
        if (i == 0) plain = row.ours;
        if (i > 0) {
            row.against = "plain sprites";
            row.theirs = plain;
            row.comparison = COST;
            row.target = variety->target;
        }
        add_row(bench, variety->title, count, row);
    }
}

void run_sprites(Bench *bench) {
    int count = size_for(bench, 50000);
    write_image("sprite.tga");
    write_image("other.tga");
    Samples all = {.clock = bench->clock}, culled = all;
    Stage *stage = open_sprites(bench, count, SPRITE_FIELD);
    int quads = time_frames(bench, stage, &all);
    require(quads == count, "sprites: %d of %d were drawn", quads, count);
    Row row = row_of_frames(&all, quads);
    if (use_peer(bench, HAVE_SDL, "SDL2") && HAVE_SDL)
        compare_with_sdl(bench, stage->world, count, &row);
    close_stage(stage);
    add_row(bench, "sprites", count, row);

    stage = open_sprites(bench, count, 4 * SPRITE_FIELD);
    quads = time_frames(bench, stage, &culled);
    close_stage(stage);
    require(quads > count / 32 && quads < count / 8, "sprites: %d drawn, not a sixteenth", quads);
    add_row(bench, "sprites, a sixteenth on screen", count, row_of_frames(&culled, quads));

    compare_varieties(bench, size_for(bench, 100000), true);
    if (bench->size) return;
    int ticks = bench->ticks;
    bench->ticks = ticks / 6 + 1;
    compare_varieties(bench, 1000000, false);
    bench->ticks = ticks;
}
