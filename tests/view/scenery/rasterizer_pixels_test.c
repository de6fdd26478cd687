// Draws maps with the engine and with Tiled's tmxrasterizer (Debian's `tiled`), and compares each
// pixel. Only what Tiled 1.8 draws is here; tile_pixels_test.c has the rest.
#include "view/fixture.h"

#include "import/assets/assets.h"

#include <errno.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

// A map is 64 pixels wide and high. Two layers that lie 32 pixels off it widen Tiled's picture to
// that of the fixture.
enum { MAP_SIDE = 64, SEEDS = 24, TOLERANCE = 6 };

static char text[1 << 15];
static uint64_t random_state;

static int pick(int count) {
    random_state = random_state * 6364136223846793005u + 1442695040888963407u;
    return (int)((random_state >> 33) % (uint64_t)count);
}

static int between(int low, int high) { return low + pick(high - low + 1); }

static void put(const char *format, ...) VN_PRINTF(1);
static void put(const char *format, ...) {
    size_t used = strlen(text);
    va_list arguments;
    va_start(arguments, format);
    int added = vsnprintf(text + used, sizeof text - used, format, arguments);
    va_end(arguments);
    assert_true((size_t)added < sizeof text - used);
}

// No two neighbours are alike, so any shift or flip shows. Some are clear, and some are the key.
static void make_image(const char *name, int width, int height) {
    static vn_color colors[SIDE * SIDE];
    for (int i = 0; i < width * height; i++) {
        int kind = pick(8);
        colors[i] = kind == 0 ? 0 : kind == 1 ? MAGENTA : (vn_color)pick(1 << 24) << 8 | 255;
    }
    scene_image(name, width, height, colors);
}

static void make_images(void) {
    random_state = 1;
    make_image("noise-sheet.png", 44, 40);
    make_image("noise-wide.png", 12, 4);
    make_image("noise-tall.png", 6, 14);
    make_image("noise-sky.png", 13, 9);
}

static void begin_map(int tile_width, int tile_height, const char *attributes) {
    text[0] = 0;
    put("<map orientation='orthogonal' width='%d' height='%d' tilewidth='%d' tileheight='%d' %s>\n",
        MAP_SIDE / tile_width, MAP_SIDE / tile_height, tile_width, tile_height, attributes);
}

static void rasterize(char *map, char *picture, int milliseconds) {
    char time[16];
    (void)snprintf(time, sizeof time, "%d", milliseconds);
    char *arguments[] = {
        "tmxrasterizer", "--no-smoothing", "--advance-animations", time, map, picture, NULL};
    char *environment[] = {"QT_QPA_PLATFORM=offscreen", "QT_LOGGING_RULES=default=false", NULL};
    pid_t child;
    int status, error = posix_spawnp(&child, arguments[0], NULL, NULL, arguments, environment);
    if (error == ENOENT) {
        print_message("tmxrasterizer is missing; it is in the package tiled\n");
        skip();
    }
    assert_int_equal(error, 0);
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
}

static uint32_t over_black(const uint8_t *rgba) {
    uint32_t color = 0;
    for (int i = 0; i < 3; i++) color = color << 8 | (rgba[i] * rgba[3] + 127u) / 255;
    return color;
}

// Ends the map in `text`, and draws it both ways after so many ticks.
static void compare(void **state, const char *name, int ticks) {
    put("<objectgroup offsetx='-32' offsety='-32'/><objectgroup offsetx='32' offsety='32'/></map>");
    char map[1024], picture[1024];
    (void)snprintf(map, sizeof map, "%s", scene_path("compared.tmx"));
    (void)snprintf(picture, sizeof picture, "%s", scene_path("compared.png"));
    scene_file("compared.tmx", text);
    rasterize(map, picture, ticks * 1000 / 60);
    scene *s = scene_load(state, PLAIN "map: {file: compared.tmx, centered: true}");
    scene_tick(s, ticks);
    scene_draw(s);
    assert_true(scene_lit_area(s).count > 50);

    vni_arena arena = {0};
    vni_asset tiled;
    assert_int_equal(vni_import_asset(&(vni_import_desc){.file = picture, .arena = &arena}, &tiled),
                     VN_OK);
    assert_int_equal(tiled.image.width, SIDE);
    assert_int_equal(tiled.image.height, SIDE);
    int wrong = 0, first = 0;
    for (int i = SIDE * SIDE; i-- > 0;) {
        uint32_t ours = scene_pixel(s, i % SIDE - SIDE / 2, SIDE / 2 - 1 - i / SIDE);
        if (color_distance(ours, over_black(tiled.image.pixels + (size_t)i * 4)) <= TOLERANCE)
            continue;
        wrong++;
        first = i;
    }
    vni_arena_free(&arena);
    if (wrong) {
        fail_msg("%s: %d pixels of %s differ, from (%d, %d)", name, wrong, map, first % SIDE,
                 first / SIDE);
    }
}

#define LARGE_TILES                                                                                \
    "<tileset firstgid='1' tilewidth='20' tileheight='20'><image source='noise-sheet.png'/>"

static void large_tiles_overlap_in_each_render_order(void **state) {
    make_images();
    const char *orders[] = {"renderorder='right-up'", "renderorder='left-down'",
                            "renderorder='left-up'"};
    for (int i = 0; i < 3; i++) {
        begin_map(16, 16, orders[i]);
        put(LARGE_TILES "</tileset><layer width='4' height='4'><data encoding='csv'>"
                        "1,2,3,4,4,3,2,1,2,2,0,1,3,1,4,2</data></layer>");
        compare(state, orders[i], 0);
    }
}

static void images_lie_at_their_offsets_and_repeat(void **state) {
    make_images();
    begin_map(16, 16, "");
    put("<imagelayer x='16' y='16' offsetx='16' offsety='16'><image source='noise-sky.png'/>"
        "</imagelayer><group offsetx='3' offsety='-5'>"
        "<imagelayer x='28' y='7'><image source='noise-sky.png' trans='ff00ff'/></imagelayer>"
        "<imagelayer offsetx='-7' offsety='36' repeatx='1'><image source='noise-sky.png'/>"
        "</imagelayer>"
        "<imagelayer offsetx='2' offsety='4' repeaty='1'><image source='noise-tall.png'/>"
        "</imagelayer></group>");
    compare(state, "images", 0);
}

static void animations_keep_their_tiles_size_and_stop_at_no_duration(void **state) {
    make_images();
    begin_map(32, 32, "");
    put(LARGE_TILES "<tile id='0'><animation><frame tileid='1' duration='100'/>"
                    "<frame tileid='2' duration='0'/><frame tileid='3' duration='900'/>"
                    "</animation></tile><tile id='1'><animation><frame tileid='0' duration='300'/>"
                    "<frame tileid='3' duration='50'/></animation></tile></tileset>"
                    "<tileset firstgid='9' tilewidth='24' tileheight='28'>"
                    "<tile id='0'><image source='noise-tall.png'/></tile>"
                    "<tile id='1'><image source='noise-double.png'/><animation>"
                    "<frame tileid='0' duration='100'/></animation></tile></tileset>"
                    "<layer width='2' height='2'><data encoding='csv'>1,2,9,10</data></layer>");
    make_image("noise-double.png", 12, 28);
    compare(state, "animations", 40);
}

static void put_tileset_attributes(void) {
    static const char *const anchors[] = {"unspecified", "topleft",    "top",        "topright",
                                          "left",        "center",     "bottomleft", "right",
                                          "bottom",      "bottomright"};
    put(" objectalignment='%s'>", anchors[pick(10)]);
    if (pick(2)) return;
    put("<tileoffset x='%d'", between(-4, 4));
    put(" y='%d'/>", between(-4, 4));
}

// The ids 1 to 6 are cut from a sheet, and 101 and 108 have images of their own.
static void put_tilesets(int size[2]) {
    size[0] = 2 * between(3, 6);
    size[1] = 2 * between(3, 8);
    put("<tileset firstgid='1' tilewidth='%d' tileheight='%d'", size[0], size[1]);
    put(" margin='%d'", pick(3));
    put(" spacing='%d'", pick(3));
    put_tileset_attributes();
    put("<image source='noise-sheet.png' %s/></tileset>\n", pick(2) ? "trans='ff00ff'" : "");
    put("<tileset firstgid='101' tilewidth='12' tileheight='14'");
    put_tileset_attributes();
    put("<tile id='0'><image source='noise-wide.png'/></tile>"
        "<tile id='7'><image source='noise-tall.png'/></tile></tileset>\n");
}

static uint32_t pick_gid(void) {
    static const uint32_t ids[] = {1, 2, 3, 4, 5, 6, 101, 108};
    uint32_t id = ids[pick(8)];
    return id | (uint32_t)pick(8) << 29;
}

static void put_layer_attributes(void) {
    if (pick(2)) {
        put(" offsetx='%d'", between(-4, 4));
        put(" offsety='%d'", between(-4, 4));
    }
    if (pick(3) == 0) put(" opacity='0.%d'", between(4, 9));
    const char *alpha = pick(2) ? "c0" : "";
    if (pick(3) == 0) put(" tintcolor='#%s%06x'", alpha, pick(1 << 24) | 0x808080);
}

typedef struct layout {
    int columns, rows;
    int tile_size[2]; // in the sheet
} layout;

static void put_cells(const layout *map, bool visible) {
    put("<layer width='%d' height='%d' visible='%d'", map->columns, map->rows, visible);
    put_layer_attributes();
    put("><data encoding='csv'>");
    for (int i = 0; i < map->columns * map->rows; i++)
        put("%s%u", i ? "," : "", pick(2) ? pick_gid() : 0);
    put("</data></layer>\n");
}

// Sizes are whole multiples, greater across than down, and turns are right angles: the two filter
// all others differently.
static void put_objects(const layout *map) {
    put("<objectgroup draworder='%s'", pick(2) ? "index" : "topdown");
    put_layer_attributes();
    put(">");
    for (int count = between(3, 8); count > 0; count--) {
        uint32_t gid = pick_gid(), id = gid & 255;
        put("<object gid='%u' x='%d'", gid, pick(MAP_SIDE));
        put(" y='%d'", 8 * pick(9));
        put(" rotation='%d'", 90 * between(-1, 4));
        put(" visible='%d'", pick(8) > 0);
        if (pick(4)) {
            int across = between(1, 2), down = between(1, across);
            put(" width='%d'", across * (id == 101 ? 12 : id == 108 ? 6 : map->tile_size[0]));
            put(" height='%d'", down * (id == 101 ? 4 : id == 108 ? 14 : map->tile_size[1]));
        }
        put("/>");
    }
    put("</objectgroup>\n");
}

static void put_image(void) {
    put("<imagelayer x='%d'", pick(24));
    put(" y='%d'", pick(24));
    put(" repeatx='%d'", pick(2));
    put(" repeaty='%d'", pick(3) == 0);
    put_layer_attributes();
    put("><image source='noise-sky.png'/></imagelayer>\n");
}

static void put_layers(const layout *map, int depth) {
    for (int count = between(2, 3); count > 0; count--) {
        int kind = pick(depth < 2 ? 4 : 3);
        if (kind == 0) put_cells(map, pick(6) > 0);
        if (kind == 1) put_objects(map);
        if (kind == 2) put_image();
        if (kind < 3) continue;
        put("<group visible='%d'", pick(8) > 0);
        put_layer_attributes();
        put(">\n");
        put_layers(map, depth + 1);
        put("</group>\n");
    }
}

static void random_maps_look_alike(void **state) {
    static const char *const orders[] = {"renderorder='right-down'", "renderorder='right-up'",
                                         "renderorder='left-down'", "renderorder='left-up'"};
    make_images();
    for (int seed = 0; seed < SEEDS; seed++) {
        random_state = (uint64_t)seed * 0x9e3779b97f4a7c15u;
        int tile_width = 8 << pick(2), tile_height = 8 << pick(2);
        layout map = {MAP_SIDE / tile_width, MAP_SIDE / tile_height};
        begin_map(tile_width, tile_height, orders[seed % 4]);
        put_tilesets(map.tile_size);
        put_cells(&map, true);
        put_layers(&map, 0);
        char name[32];
        (void)snprintf(name, sizeof name, "seed %d", seed);
        compare(state, name, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(large_tiles_overlap_in_each_render_order),
        cmocka_unit_test(images_lie_at_their_offsets_and_repeat),
        cmocka_unit_test(animations_keep_their_tiles_size_and_stop_at_no_duration),
        cmocka_unit_test(random_maps_look_alike),
    };
    return cmocka_run_group_tests(tests, scene_open, scene_close);
}
