#include "sim/fixture.h"

#include "content/content.h"
#include "sim/walls/map_shapes.h"

#include <vernier/import.h>

#define SAMPLE(shapes) "map: {file: shapes.tmx, cell: 1, shapes: " #shapes "}"
#define MADE "made.tmx"
#define FOLDER BINARY_DIR "/tests/sim/"
#define GROUND "<image source='" SOURCE_DIR "/tests/sim/walls/ground.png'/>"
#define TILESET(attributes, inside, shapes)                                                        \
    "<tileset firstgid='1' " attributes ">" GROUND inside "<tile id='0'><objectgroup>" shapes      \
    "</objectgroup></tile></tileset>"
#define TILES(shapes) TILESET("", "", shapes)
#define CELLS(attributes, cells)                                                                   \
    "<layer " attributes "><data encoding='csv'>" cells "</data></layer>"
#define WALLS(objects) "<objectgroup name='walls'>" objects "</objectgroup>"
#define WEDGE "<object><polygon points='0,0 8,0 0,4'/></object>"
#define BOW_TIE "<polygon points='0,0 8,8 8,0 0,8'/>"
#define PREFABS                                                                                    \
    "prefabs: {zone: {}, rock: {radius: 3}, askew: {position: [2, 0], rotation: [0, 0, 90]}}\n"

static char messages[2048];

static void record(void *user, const vn_message *message) {
    (void)user;
    size_t used = strlen(messages);
    snprintf(messages + used, sizeof messages - used, "%s\n", message->text);
}

static void save(const char *path, const char *text) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
}

static vn_content *bind_made(bool shapes) {
    char scene[256];
    snprintf(scene, sizeof scene, PREFABS "map: {file: " MADE ", shapes: %s}",
             shapes ? "true" : "false");
    save(FOLDER "made.yaml", scene);
    messages[0] = 0;
    return vn_import_scene(FOLDER "made.yaml", &(vn_content_desc){.log = {record}});
}

// Two cells of 16 pixels, at a unit a pixel. So a pixel's y is 16 - y in the world.
static vn_content *try_map(const char *inside, bool shapes) {
    static char text[8192];
    snprintf(text, sizeof text,
             "<map width='2' height='1' tilewidth='16' tileheight='16'>\n%s</map>", inside);
    save(FOLDER MADE, text);
    return bind_made(shapes);
}

static fixture open_map(const char *inside) {
    vn_content *content = try_map(inside, true);
    if (!content) fail_msg("%s", messages);
    vn_world *world = vn_world_create(&(vn_world_desc){.content = content});
    assert_non_null(world);
    return (fixture){content, world};
}

typedef struct picture {
    char text[2048];
    size_t used;
} picture;

#define PRINT(to, ...)                                                                             \
    ((to)->used +=                                                                                 \
     (size_t)snprintf((to)->text + (to)->used, sizeof(to)->text - (to)->used, __VA_ARGS__))

static double tidy(float value) { return (double)roundf(value * 100) / 100 + 0.0; }

// Starts at the leftmost of the lowest corners. One of many corners is given as its bounds.
static bool describe(void *context, const vni_corner *corners, uint32_t count, float radius) {
    picture *to = context;
    uint32_t first = 0;
    vni_corner low = corners[0], high = corners[0];
    for (uint32_t i = 1; i < count; i++) {
        vni_corner at = corners[i], best = corners[first];
        if (at.y < best.y || (at.y == best.y && at.x < best.x)) first = i;
        low = (vni_corner){vni_min(low.x, at.x), vni_min(low.y, at.y)};
        high = (vni_corner){vni_max(high.x, at.x), vni_max(high.y, at.y)};
    }
    if (count > 8) {
        PRINT(to, "[%u in %g,%g %g,%g]", count, tidy(low.x), tidy(low.y), tidy(high.x),
              tidy(high.y));
        return true;
    }
    for (uint32_t i = 0; i < count; i++) {
        vni_corner at = corners[(first + i) % count];
        PRINT(to, "%s%g,%g", i ? " " : "[", tidy(at.x), tidy(at.y));
    }
    if (radius != 0) PRINT(to, " r%g", tidy(radius));
    PRINT(to, "]");
    return true;
}

static void assert_terrain(const vn_content *content, const char *wanted) {
    picture got = {0};
    vni_placed_map placed =
        vni_place_map(content, vni_content_record(content, VN_TYPE(vni_map_setting), 0));
    assert_true(vni_each_map_shape(content, &placed, describe, &got));
    assert_string_equal(got.text, wanted);
}

static void assert_maps(const char *const (*cases)[2], int count) {
    for (int i = 0; i < count; i++) {
        fixture s = open_map(cases[i][0]);
        assert_terrain(s.content, cases[i][1]);
        close_fixture(s);
    }
}

static bool stop(void *context, const vni_corner *corners, uint32_t count, float radius) {
    (void)corners, (void)count, (void)radius;
    ++*(int *)context;
    return false;
}

TEST(the_sample_has_slopes_a_cup_a_roof_and_a_boulder) {
    fixture s = open_fixture(SAMPLE(true));
    assert_terrain(s.content, "[3,2 4,2 4,3][4,2 5,2 4,3][2,1 3,1 3,2][5,1 6,1 5,2]"
                              "[6,7 r0.5][1,6 3,7][5,6 3,7][7,2 11,2 11,5 10,5 10,3 8,3 8,5 7,5]");
    assert_int_equal(vn_wall(s.world, (vn_cell){3, 1}), 1);
    assert_int_equal(vn_wall(s.world, (vn_cell){2, 1}), 0);
    assert_int_equal(vn_wall(s.world, (vn_cell){11, 1}), 0);
    int visits = 0;
    vni_placed_map placed =
        vni_place_map(s.content, vni_content_record(s.content, VN_TYPE(vni_map_setting), 0));
    assert_false(vni_each_map_shape(s.content, &placed, stop, &visits));
    assert_int_equal(visits, 1);
    close_fixture(s);
}

TEST(a_reload_switches_shapes_and_keeps_what_the_game_changed) {
    fixture s = open_fixture(SAMPLE(false));
    vn_content *shaped = read_scene(SAMPLE(true));
    assert_terrain(s.content, "");
    assert_int_equal(vn_wall(s.world, (vn_cell){0, 0}), 0);
    vn_set_wall(s.world, (vn_cell){0, 7}, 5);
    assert_int_equal(vn_reload(s.world, shaped), VN_OK);
    assert_int_equal(vn_wall(s.world, (vn_cell){0, 0}), 1);
    assert_int_equal(vn_wall(s.world, (vn_cell){0, 7}), 5);
    vn_set_wall(s.world, (vn_cell){1, 0}, 0);
    assert_int_equal(vn_reset_walls(s.world), VN_OK);
    assert_int_equal(vn_wall(s.world, (vn_cell){1, 0}), 1);
    assert_int_equal(vn_reload(s.world, s.content), VN_OK);
    assert_int_equal(vn_wall(s.world, (vn_cell){0, 0}), 0);
    close_fixture(s);
    vn_content_free(shaped);
}

TEST(a_tiles_shapes_lie_where_it_is_drawn) {
    static const char *const cases[][2] = {
        {TILES(WEDGE) CELLS("", "0,1"), "[16,12 24,16 16,16]"},
        {TILES(WEDGE) CELLS("", "2147483649,0"), "[16,12 16,16 8,16]"},
        {TILES(WEDGE) CELLS("", "1073741825,0"), "[0,0 8,0 0,4]"},
        {TILES(WEDGE) CELLS("", "536870913,0"), "[0,8 4,16 0,16]"},
        {TILES(WEDGE) CELLS("", "2684354561,0"), "[16,8 16,16 12,16]"},
        {TILES(WEDGE) CELLS("offsetx='3' offsety='1' visible='0'", "1,0"), "[3,11 11,15 3,15]"},
        {TILESET("", "<tileoffset x='2' y='1'/>", WEDGE) CELLS("", "2147483649,0"),
         "[18,11 18,15 10,15]"},
        {TILESET("tilewidth='48'", "", WEDGE) CELLS("", "536870913,0"), "[0,40 4,48 0,48]"},
        {"<tileset firstgid='1'><tile id='0'>" GROUND "<objectgroup>" WEDGE
         "</objectgroup></tile></tileset>" CELLS("", "2147483649,0"),
         "[48,12 48,16 40,16]"},
        {TILES("<object x='4' y='2' width='4' height='2' rotation='90'/>") CELLS("", "1,0"),
         "[2,10 4,10 4,14 2,14]"},
        {TILES("<object width='16' height='16'/>") CELLS("offsetx='1'", "1,0"),
         "[1,0 17,0 17,16 1,16]"},
        {TILES(WEDGE "<object width='16' height='16'/>") CELLS("", "1,0"), "[0,12 8,16 0,16]"},
    };
    assert_maps(cases, COUNT_OF(cases));
}

TEST(shapes_take_the_place_of_a_solid_cell) {
    fixture s = open_map(TILES(WEDGE) CELLS("name='walls'", "1,2"));
    assert_int_equal(vn_wall(s.world, (vn_cell){0, 0}), 0);
    assert_int_equal(vn_wall(s.world, (vn_cell){1, 0}), 1);
    close_fixture(s);
}

TEST(solid_objects_are_terrain) {
#define SOLID(value) "<properties><property name='solid' value='" #value "'/></properties>"
    save(FOLDER "made.tx", "<template><object width='4' height='4'><ellipse/></object></template>");
    static const char *const cases[][2] = {
        {WALLS("<object x='4' y='2' width='4' height='2' rotation='90'/>"),
         "[2,10 4,10 4,14 2,14]"},
        {WALLS("<object width='8' height='4'><ellipse/></object>"), "[32 in 0,12 8,16]"},
        {WALLS("<object width='8' height='4'><capsule/></object>"), "[2,14 6,14 r2]"},
        {WALLS("<object x='1' y='2'><point/></object><object y='3' width='5'/>"),
         "[1,14][0,13 5,13]"},
        {WALLS("<object><polyline points='0,0 4,0 4,0 4,4'/></object>"), "[0,16 4,16][4,12 4,16]"},
        {WALLS("<object template='made.tx' x='1' width='6' height='6'/>"), "[4,13 r3]"},
        {"<group name='walls' offsetx='5'><objectgroup>" WEDGE "</objectgroup></group>",
         "[5,12 13,16 5,16]"},
        {"<objectgroup>" WEDGE "<object x='1'>" SOLID(true) "</object></objectgroup>", "[1,16]"},
        {WALLS("<object>" SOLID(false) "</object><object type='zone' width='4' height='4'/>"
                                       "<object width='4' height='4'><text>Exit</text></object>"),
         ""},
        {TILES(WEDGE) WALLS("<object gid='2' y='16'/>"), "[0,0 16,0 16,16 0,16]"},
        {TILES(WEDGE) WALLS("<object gid='2147483649' y='16' width='32' height='8'/>"),
         "[32,6 32,8 16,8]"},
        {TILESET("", "<tileoffset x='2' y='0'/>", WEDGE)
             WALLS("<object gid='1' width='32' height='16' rotation='90'/>"),
         "[16,-4 16,12 12,12]"},
        {TILES("<object width='8' height='8'><ellipse/></object>")
             WALLS("<object gid='1' y='16' width='32' height='32'/>"
                   "<object gid='1' y='16' width='32' height='16'/>"),
         "[8,24 r8][32 in 0,8 16,16]"},
    };
    assert_maps(cases, COUNT_OF(cases));
}

TEST(an_entity_without_a_body_takes_its_objects_shape) {
    fixture s =
        open_map(WALLS("<object name='box' type='zone' width='8' height='4' rotation='30'/>"
                       "<object name='disc' type='zone' width='6' height='6'><ellipse/></object>"
                       "<object name='pill' type='zone' width='2' height='8'><capsule/></object>"
                       "<object name='wedge' type='askew'><polygon points='0,0 8,0 0,4'/></object>"
                       "<object name='dot' type='zone'><point/></object>"
                       "<object name='own' type='rock' width='8' height='4'/>"));
    vn_world *world = s.world;
    vn_collider box = vn_collider_of(world, vn_find(world, "box"));
    assert_true(box.box[0] == 8 && box.box[1] == 4);
    assert_near(vn_radius(world, vn_find(world, "disc")), 3);
    assert_near(vn_radius(world, vn_find(world, "pill")), 1);
    assert_near(vn_collider_of(world, vn_find(world, "pill")).capsule, 6);
    assert_true(vn_radius(world, vn_find(world, "dot")) < 0);
    assert_true(vn_collider_of(world, vn_find(world, "own")).box[0] == 0);

    vn_entity wedge = vn_find(world, "wedge");
    vn_collider polygon = vn_collider_of(world, wedge);
    assert_int_equal(polygon.corner_count, 3);
    assert_near(vn_rotation(world, wedge).z, 90);
    vn_vec3 at = vn_position(world, wedge);
    vni_corner corners[3];
    for (int i = 0; i < 3; i++) {
        corners[i] = (vni_corner){at.x - polygon.polygon[i].y, at.y + polygon.polygon[i].x};
    }
    picture got = {0};
    describe(&got, corners, 3, 0);
    assert_string_equal(got.text, "[0,12 8,16 0,16]");
    close_fixture(s);
}

static void assert_refused_if_used(const char *inside, const char *message) {
    vn_content *content = try_map(inside, false);
    assert_non_null(content);
    vn_content_free(content);
    assert_null(bind_made(true));
    if (!strstr(messages, message)) fail_msg("expected \"%s\" in \"%s\"", message, messages);
}

TEST(a_wrong_shape_is_an_error_only_where_it_is_used) {
    assert_refused_if_used(WALLS("\n<object id='7'>" BOW_TIE "</object>"),
                           MADE ":3:1: the polygon of object 7 crosses itself");
    assert_refused_if_used(WALLS("<object type='zone'><polygon points='0,0 1,1 2,2'/></object>"),
                           "the polygon has no area");
    assert_refused_if_used(TILES("<object x='left'/>") CELLS("", "1,0"), "must be a number");
    assert_refused_if_used(TILES("<object template='none.tx'/>") CELLS("", "1,0"), "is missing");
    assert_refused_if_used(WALLS("<object x='1e9' width='1e9' height='1e9'/>"), "beyond 1e9");
    save(FOLDER "made.tsj",
         "{\"tilewidth\": 16, \"image\": \"none.png\", \"tiles\": [{\"id\": 0,\n"
         "\"objectgroup\": {\"objects\": [\n{\"id\": 4, \"polygon\": [{}]}]}}]}");
    assert_refused_if_used("<tileset source='made.tsj'/>" CELLS("", "1,0"),
                           "made.tsj:3:1: the polygon of object 4 has no area");

    char points[4096] = "<objectgroup name='walls'><object><polygon points='";
    for (int i = 0; i <= VN_MAX_CORNERS; i++) {
        snprintf(points + strlen(points), 16, "%d,%d ", i, i * i);
    }
    snprintf(points + strlen(points), 32, "'/></object></objectgroup>");
    assert_refused_if_used(points, "limit of 256 corners");

    close_fixture(open_map("<objectgroup><object>" BOW_TIE "</object><object type='rock'>" BOW_TIE
                           "</object></objectgroup>"));
}

TEST(too_many_shapes_are_refused) {
    enum { CELL_COUNT = VNI_MAX_MAP_CORNERS / 32 + 4096 };
    FILE *file = fopen(FOLDER MADE, "wb");
    assert_non_null(file);
    fprintf(file, "<map width='4096' height='%d' tilewidth='16' tileheight='16'>%s",
            CELL_COUNT / 4096,
            TILES("<object width='8' height='4'><ellipse/></object>") "<layer><data>");
    for (int i = 0; i < CELL_COUNT; i++) fputs("1,", file);
    fputs("</data></layer></map>", file);
    assert_int_equal(fclose(file), 0);
    assert_null(bind_made(true));
    assert_non_null(strstr(messages, "past the limit of 1048576 corners"));
}

static uint64_t digest_of(const char *inside, bool shapes) {
    vn_content *content = try_map(inside, shapes);
    assert_non_null(content);
    uint64_t digest = content->digest;
    vn_content_free(content);
    return digest;
}

TEST(the_digest_covers_shapes_only_where_they_count) {
#define ZONE(form) WALLS("<object type='zone' width='4' height='4'>" form "</object>")
    static const char *const pairs[][2] = {
        {TILES(WEDGE) CELLS("", "1,0"), TILES(WEDGE) CELLS("", "2147483649,0")},
        {TILES("<object width='16' height='16'/>") CELLS("", "1,0"), TILES("") CELLS("", "1,0")},
        {ZONE(""), ZONE("<ellipse/>")},
    };
    for (int i = 0; i < COUNT_OF(pairs); i++) {
        assert_true(digest_of(pairs[i][0], false) == digest_of(pairs[i][1], false));
        assert_true(digest_of(pairs[i][0], true) != digest_of(pairs[i][1], true));
    }
}

static const char *warnings_of(const char *inside, bool shapes) {
    vn_content_free(try_map(inside, shapes));
    assert_string_equal(messages, "");
    assert_int_equal(vn_pack_scene(FOLDER "made.yaml", NULL, &(vn_content_desc){.log = {record}}),
                     VN_OK);
    return messages;
}

TEST(a_check_warns_of_shapes_that_go_unused) {
    assert_non_null(strstr(warnings_of(TILES(WEDGE) CELLS("", "1,0"), false),
                           "'" MADE "' are unused; `shapes: true`"));
    assert_string_equal(warnings_of(TILES(WEDGE) CELLS("", "1,0"), true), "");
    assert_non_null(strstr(warnings_of(ZONE("<polyline points='0,0 4,4'/>"), true), "no collider"));
    assert_non_null(strstr(
        warnings_of(TILES(WEDGE WEDGE) WALLS("<object type='zone' gid='1'/>"), true), "only one"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sample_has_slopes_a_cup_a_roof_and_a_boulder),
        cmocka_unit_test(a_reload_switches_shapes_and_keeps_what_the_game_changed),
        cmocka_unit_test(a_tiles_shapes_lie_where_it_is_drawn),
        cmocka_unit_test(shapes_take_the_place_of_a_solid_cell),
        cmocka_unit_test(solid_objects_are_terrain),
        cmocka_unit_test(an_entity_without_a_body_takes_its_objects_shape),
        cmocka_unit_test(a_wrong_shape_is_an_error_only_where_it_is_used),
        cmocka_unit_test(too_many_shapes_are_refused),
        cmocka_unit_test(the_digest_covers_shapes_only_where_they_count),
        cmocka_unit_test(a_check_warns_of_shapes_that_go_unused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
