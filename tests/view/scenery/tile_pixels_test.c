// Tiled maps.
#include "view/fixture.h"

#include "content/assets/asset.h"

#include <stdio.h>

static void map_tiles_flip_as_in_tiled(void **state) {
    scene_image("tile.png", 2, 2, (vn_color[]){RED, GREEN, BLUE, MAGENTA});
    for (uint32_t flags = 0; flags < 8; flags++) {
        char map[512];
        (void)snprintf(
            map, sizeof map,
            "<map orientation='orthogonal' width='1' height='1' tilewidth='2' tileheight='2'>"
            "<tileset firstgid='1' name='t' tilewidth='2' tileheight='2' tilecount='1' columns='1'>"
            "<image source='tile.png' width='2' height='2'/></tileset>"
            "<layer name='floor' width='1' height='1'><data encoding='csv'>%u</data></layer></map>",
            flags << 29 | 1);
        scene_file("tile.tmx", map);
        scene *s = scene_load(state, PLAIN "map: {file: tile.tmx, cell: 40}");
        scene_draw(s);
        for (int i = 0; i < 4; i++) {
            int x = (i % 2) ^ ((flags & 4) != 0), y = (i / 2) ^ ((flags & 2) != 0);
            const vn_color colors[] = {RED, GREEN, BLUE, MAGENTA};
            assert_pixel(s, 10 + i % 2 * 20, 30 - i / 2 * 20,
                         colors[flags & 1 ? x * 2 + y : y * 2 + x] >> 8);
        }
    }
}

#define SHAPED_MAP(offset, layers)                                                                 \
    "<map width='2' height='1' tilewidth='2' tileheight='2'><tileset firstgid='1'>" offset         \
    "<image source='pair.png'/>"                                                                   \
    "<tile id='0'><objectgroup><object width='2' height='2'/></objectgroup></tile>"                \
    "<tile id='1'><objectgroup><object width='1' height='1'/></objectgroup></tile>"                \
    "</tileset>" layers "</map>"

static scene *load_shaped(void **state, const char *map) {
    scene_image("pair.png", 4, 2, (vn_color[]){RED, RED, GREEN, GREEN, RED, RED, GREEN, GREEN});
    scene_file("pair.tmx", map);
    return scene_load(state, PLAIN "map: {file: pair.tmx, cell: 20, shapes: true}");
}

// Only its shape makes the first cell a wall, and only its shape keeps the second from being one.
static void shapes_neither_hide_nor_cover_their_tiles(void **state) {
    scene *s = load_shaped(state, SHAPED_MAP("", "<layer><data>1,0</data></layer>"
                                                 "<layer name='walls'><data>0,2</data></layer>"));
    scene_draw(s);
    assert_pixel(s, 10, 10, RED >> 8);
    assert_pixel(s, 30, 10, GREEN >> 8);
}

static void a_tile_object_is_drawn_at_its_tiles_offset(void **state) {
    scene *s = load_shaped(state, SHAPED_MAP("<tileoffset x='2' y='-2'/>",
                                             "<objectgroup><object gid='1' y='2'/></objectgroup>"));
    scene_draw(s);
    assert_pixel(s, 30, 30, RED >> 8);
}

static void terrain_that_no_tile_shows_looks_like_walls(void **state) {
    scene *s = load_shaped(
        state,
        SHAPED_MAP("", "<layer><data>0,2</data></layer><objectgroup name='walls'>"
                       "<object x='-4' y='0'><polygon points='0,0 3,0 0,3'/></object>"
                       "<object x='-4' y='4' width='3' height='1' visible='0'/></objectgroup>"));
    scene_draw(s);
    assert_pixel(s, -33, 12, 0x0a1028);
    assert_true((scene_pixel(s, -30, 20) & 255) > 120);
    assert_pixel(s, -14, -6, 0);
    assert_pixel(s, -25, -25, 0);
    assert_pixel(s, 25, 15, GREEN >> 8);
}

// A map of 64 by 64 pixels. Tile 1 is red and green side by side, and tile 2 is blue.
#define MAP(attributes, tileset, layers)                                                           \
    "<map width='2' height='2' tilewidth='32' tileheight='32' " attributes ">"                     \
    "<tileset firstgid='1' tilewidth='4' tileheight='2' " tileset ">"                              \
    "<image source='stripes.png'/></tileset>" layers "</map>"
#define CELLS(attributes, cells) "<layer " attributes "><data>" cells "</data></layer>"
#define FULL "tilerendersize='grid'"

// `camera` has the keys besides its height.
static scene *draw_map(void **state, const char *map, const char *camera, const char *keys) {
    scene_image("stripes.png", 8, 2,
                (vn_color[]){RED, RED, GREEN, GREEN, BLUE, BLUE, BLUE, BLUE, RED, RED, GREEN, GREEN,
                             BLUE, BLUE, BLUE, BLUE});
    scene_file("stripes.tmx", map);
    scene *s =
        scene_load(state, "camera: {height: 128, %s}\nbackground: '#000000'\nmap: stripes.tmx\n%s",
                   camera, keys);
    scene_draw(s);
    return s;
}

#define assert_lit(s, left_, bottom_, right_, top_)                                                \
    do {                                                                                           \
        lit_area lit = scene_lit_area(s);                                                          \
        assert_int_equal(lit.left, left_);                                                         \
        assert_int_equal(lit.bottom, bottom_);                                                     \
        assert_int_equal(lit.right, right_);                                                       \
        assert_int_equal(lit.top, top_);                                                           \
    } while (0)

static void a_tile_takes_the_size_of_its_cell(void **state) {
    scene *s = draw_map(state, MAP("", FULL, CELLS("", "0,0,1,0")), "", "");
    assert_lit(s, 0, 0, 32, 32);
    assert_pixel(s, 8, 30, RED >> 8);
    assert_pixel(s, 24, 2, GREEN >> 8);
}

#define FITTED "fillmode='preserve-aspect-fit' "

static void a_tile_that_keeps_its_aspect_is_centred(void **state) {
    scene *s = draw_map(state, MAP("", FITTED FULL, CELLS("", "0,0,1,0")), "", "");
    assert_lit(s, 0, 8, 32, 24);
    s = draw_map(state,
                 MAP("", FITTED,
                     "<objectgroup><object gid='2' y='64' width='60' height='10'/></objectgroup>"),
                 "", "");
    assert_lit(s, 20, 0, 40, 10);
}

static void a_tile_of_a_collection_is_a_part_of_its_image(void **state) {
    scene *s = draw_map(state,
                        MAP("", "",
                            "<tileset firstgid='9'><tile id='0' x='2' y='1' width='3' height='1'>"
                            "<image source='stripes.png'/></tile></tileset>" CELLS("", "0,0,9,0")),
                        "", "");
    assert_lit(s, 0, 0, 3, 1);
    assert_pixel(s, 1, 0, GREEN >> 8);
    assert_pixel(s, 2, 0, BLUE >> 8);
}

static void the_render_order_decides_which_large_tile_is_on_top(void **state) {
#define OVERLAPPING(order)                                                                         \
    "<map width='2' height='1' tilewidth='2' tileheight='2' renderorder='" order "'>"              \
    "<tileset tilewidth='4'><image source='stripes.png'/></tileset>"                               \
    "<tileset firstgid='5' source=':/automap-tiles.tsx'/>" CELLS("", "1,2") "</map>"
    scene *s = draw_map(state, OVERLAPPING("right-down"), "", "");
    assert_pixel(s, 3, 1, BLUE >> 8);
    s = draw_map(state, OVERLAPPING("left-up"), "", "");
    assert_pixel(s, 3, 1, GREEN >> 8);
}

static void an_images_x_and_y_count_only_without_an_offset(void **state) {
#define IMAGE(attributes) "<imagelayer " attributes "><image source='stripes.png'/></imagelayer>"
    scene *s = draw_map(state, MAP("", "", IMAGE("x='9' y='9' offsetx='16' offsety='16'")), "", "");
    assert_lit(s, 16, 46, 24, 48);
    s = draw_map(state, MAP("", "", IMAGE("x='16' y='16'")), "", "");
    assert_lit(s, 16, 46, 24, 48);
}

static void a_layer_adds_light_and_an_object_fades(void **state) {
    scene *s = draw_map(state,
                        MAP("", FULL,
                            CELLS("", "0,0,1,0")
                                CELLS("mode='add' opacity='0.5'",
                                      "0,0,2,0") "<objectgroup opacity='0.5'><object gid='2' y='8' "
                                                 "opacity='0.5'/></objectgroup>"),
                        "", "");
    assert_pixel(s, 8, 16, 0xff0080);
    assert_pixel(s, 1, 57, 0x000040);
}

// The camera is 40 pixels right of the origin, and 20 below it.
static void parallax_factors_multiply_through_groups(void **state) {
    const char *maps[] = {
        MAP("parallaxoriginx='-16' parallaxoriginy='24'", FULL,
            "<group parallaxx='0.5'><group parallaxy='2'>" CELLS("parallaxx='0.5' parallaxy='0.75'",
                                                                 "0,0,2,0") "</group></group>"),
        MAP("parallaxoriginx='-16' parallaxoriginy='24'", "",
            "<objectgroup parallaxx='0.25' parallaxy='1.5'>"
            "<object gid='2' y='64' width='32' height='32'/></objectgroup>"),
        "<map infinite='1' tilewidth='32' tileheight='32' parallaxoriginx='-112' "
        "parallaxoriginy='152'><tileset tilewidth='4' tileheight='2' " FULL
        "><image source='stripes.png'/></tileset><layer parallaxx='0.25' parallaxy='1.5'><data>"
        "<chunk x='-3' y='5' width='1' height='1'>2</chunk></data></layer></map>"};
    for (int i = 0; i < 3; i++) {
        scene *s = draw_map(state, maps[i], "target: [24, 20]", "");
        assert_lit(s, -24 + 30, -20 + 10, 8 + 30, 12 + 10);
    }
}

static void a_far_layer_shows_where_its_map_does_not(void **state) {
    scene *s = draw_map(state, MAP("", FULL, CELLS("parallaxx='0' parallaxy='0'", "2,0,0,0")),
                        "target: [5000, -3000]", "");
    assert_lit(s, 0, -32, 32, 0);
    s = draw_map(state, MAP("", "", IMAGE("repeatx='1' parallaxx='0.5' offsety='64'")),
                 "target: [8004, 0]", "");
    assert_lit(s, -64, -2, 64, 0);
    assert_pixel(s, -2, -1, RED >> 8);
    assert_pixel(s, 0, -1, GREEN >> 8);
}

// The camera goes 8 units a tick, and round the world more than twice.
static void parallax_does_not_jump_at_a_seam(void **state) {
    scene *s = draw_map(state,
                        MAP("", FULL,
                            IMAGE("repeatx='1' parallaxx='0.125' offsety='60'")
                                CELLS("parallaxx='0.25'", "0,0,2,0")),
                        "follow: eye",
                        "world: {bounds: {min: [0, -500], max: [128, 500]}}\n"
                        "entities: [{name: eye, velocity: [480, 0], show: never}]");
    for (int tick = 1; tick < 40; tick++) {
        scene_tick(s, 1);
        scene_draw(s);
        int left = (64 + 128 - 2 * tick) % 128 - 64;
        assert_pixel(s, left, 16, BLUE >> 8);
        assert_pixel(s, (left + 64 + 127) % 128 - 64, 16, 0);
        assert_pixel(s, (left + 64 + 20) % 128 - 64, 3, BLUE >> 8);
        int beside = left > 0 ? -16 : 48;
        assert_pixel(s, beside - tick % 8, 3, RED >> 8);
        assert_pixel(s, beside - tick % 8 + 2, 3, GREEN >> 8);
    }
}

static void text_lies_in_its_box(void **state) {
#define TEXT(attributes, words)                                                                    \
    MAP("", "",                                                                                    \
        "<objectgroup><object x='4' y='4' width='56' height='56'><text "                           \
        "color='#ffffff' " attributes ">" words "</text></object></objectgroup>")
    lit_area lit = scene_lit_area(draw_map(state, TEXT("pixelsize='20'", "H"), "", ""));
    assert_about(lit.left, 5, 2);
    assert_about(lit.top, 56, 2);
    assert_about(lit.top - lit.bottom, 15, 2);
    int plain = lit.count;
    lit = scene_lit_area(draw_map(
        state, TEXT("pixelsize='20' bold='1' halign='right' valign='bottom'", "H"), "", ""));
    assert_about(lit.right, 59, 2);
    assert_about(lit.bottom, 8, 2);
    assert_true(lit.count > plain);
    lit = scene_lit_area(draw_map(state, TEXT("wrap='1'", "HHH HHH"), "", ""));
    assert_true(lit.right <= 60 && lit.top - lit.bottom > 28);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(map_tiles_flip_as_in_tiled),
        cmocka_unit_test(shapes_neither_hide_nor_cover_their_tiles),
        cmocka_unit_test(a_tile_object_is_drawn_at_its_tiles_offset),
        cmocka_unit_test(terrain_that_no_tile_shows_looks_like_walls),
        cmocka_unit_test(a_tile_takes_the_size_of_its_cell),
        cmocka_unit_test(a_tile_that_keeps_its_aspect_is_centred),
        cmocka_unit_test(a_tile_of_a_collection_is_a_part_of_its_image),
        cmocka_unit_test(the_render_order_decides_which_large_tile_is_on_top),
        cmocka_unit_test(an_images_x_and_y_count_only_without_an_offset),
        cmocka_unit_test(a_layer_adds_light_and_an_object_fades),
        cmocka_unit_test(parallax_factors_multiply_through_groups),
        cmocka_unit_test(a_far_layer_shows_where_its_map_does_not),
        cmocka_unit_test(parallax_does_not_jump_at_a_seam),
        cmocka_unit_test(text_lies_in_its_box),
    };
    return cmocka_run_group_tests(tests, scene_open, scene_close);
}
