// Processor time from a world of rotating sprites to what a draw call takes, without rasterising.
// A frame has no public entry of its own, so this one workload calls the view directly.
#include "harness/stage.h"
#include "peers/peers.h"

#include "view/view.h"

#include <stdlib.h>

static void write_image(void) {
    enum { SIDE = 16 };
    static const unsigned char tga_header[18] = {[2] = 2, [12] = SIDE, [14] = SIDE, [16] = 24};
    Path path = scratch_path("sprite.tga");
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
}

void run_sprites(Bench *bench) {
    int count = size_for(bench, 50000);
    write_image();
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
}
