#include "fixture.h"

#include "import/assets/tiled/tiled.h"

#define HERE SAMPLES "map/made"
#define MAP(inside)                                                                                \
    "<map width='2' height='1' tilewidth='2' tileheight='2'>"                                      \
    "<tileset firstgid='1' source='tiles.tsx'/>\n" inside "</map>"
#define LAYER(format, data) MAP("<layer><data " format ">" data "</data></layer>")

static const vni_frame *frame_of(const vni_tilemap *map, uint32_t cell) {
    return &map->sheet.frames[map->tiles[(cell & VNI_CELL_TILE) - 1].frame];
}

static void every_encoding_gives_the_same_cells(void **state) {
    const vni_tilemap *map = &load(*state, SAMPLES "map/encodings.tmx")->map;
    const uint32_t cells[] = {1, 0, 2 | VNI_FLIP_X | VNI_FLIP_DIAGONAL, 1};
    assert_int_equal(map->layer_count, 6);
    for (int i = 0; i < 6; i++) assert_memory_equal(map->layers[i].cells, cells, sizeof cells);
    assert_int_equal(frame_of(map, cells[2])->x, 4);
    assert_memory_equal(map->sheet.images[0].pixels, "\0\0\0\xff\0\0\0\0", 8); // the keyed colour
}

static void xml_and_json_give_the_same_map(void **state) {
    vni_reader from_xml = cooked(*state, load(*state, SAMPLES "map/level.tmx"));
    assert_same_bytes(from_xml, cooked(*state, load(*state, SAMPLES "map/level.tmj")));
    from_xml = cooked(*state, load(*state, SAMPLES "map/shapes.tmx"));
    assert_same_bytes(from_xml, cooked(*state, load(*state, SAMPLES "map/shapes.tmj")));
}

static void groups_fold_into_their_layers_and_walls_are_solid(void **state) {
    const vni_tilemap *map = &load(*state, SAMPLES "map/level.tmx")->map;
    const vni_map_layer *walls = &map->layers[1];
    assert_true(walls->offset_x == 10 && !walls->visible && walls->tint == 0xff000080);
    assert_int_equal(walls->cells[5], 1 | VNI_FLIP_Y);
    assert_memory_equal(map->solid, "\0\1\0\0\0\1", 6);
    assert_int_equal(map->background, 0x102030ff);
    const vni_frame *second = frame_of(map, map->layers[0].cells[1]);
    assert_true(second->x == 4 && second->y == 1);
    assert_true(map->layers[3].is_image && map->objects[map->layers[3].first_object].x == 4);

    const char *marked = MAP("<layer><properties><property name='solid' value='true'/></properties>"
                             "<data encoding='csv'>0,1</data></layer>");
    assert_memory_equal(load_text(*state, HERE, marked)->map.solid, "\0\1", 2);
}

static void objects_are_placed_by_their_centres_and_inherit(void **state) {
    fixture *fx = *state;
    const vni_tilemap *map = &load(fx, SAMPLES "map/level.tmx")->map;
    const vni_map_object *hero = &map->objects[0], *gem = hero + 1, *zone = hero + 2;
    assert_string_equal(hero->name, "héro");
    assert_string_equal(hero->type, "ship");
    assert_true(hero->x == 10 && hero->y == 24 && hero->rotation == 270);
    assert_string_equal(vni_object_property(hero, "speed"), "2.5");
    assert_null(vni_object_property(hero, "worth"));

    assert_string_equal(gem->type, "gem");
    assert_true(gem->x == 12 && gem->y == 27 && gem->width == 4);
    assert_string_equal(vni_object_property(gem, "worth"), "5");
    assert_string_equal(vni_object_property(gem, "glow"), "blue");
    const vni_animation *sparkle = &map->sheet.animations[map->tiles[gem->cell - 1].animation];
    assert_true(sparkle->frame_count == 2 && map->sheet.frames[sparkle->frames[1]].seconds == 0.5f);
    assert_true(zone->x == 9 && zone->y == 32 && zone->width == 6 && zone->height == 6);
    assert_contains(fx->opened, "gem.tj\n");
    assert_contains(fx->opened, "tiles.tsx\n");
    assert_contains(fx->opened, "ramp.png\n");
}

static void an_infinite_map_is_the_box_around_its_tiles(void **state) {
    const vni_tilemap *map = &load(*state, SAMPLES "map/infinite.tmj")->map;
    assert_true(map->first_column == -3 && map->first_row == -1);
    assert_true(map->width == 4 && map->height == 2);
    assert_memory_equal(map->solid, "\1\0\0\0\0\0\0\1", 8);
    assert_true(map->objects[0].x == 12 && map->objects[0].y == 4);
    assert_string_equal(vni_object_property(map->objects, "old"), "yes");
}

static void a_missing_tileset_image_gets_a_placeholder(void **state) {
    fixture *fx = *state;
    const char *text = MAP("<tileset firstgid='9'><image source='gone.png'/></tileset>"
                           "<layer><data encoding='csv'>9,700</data></layer>");
    assert_int_equal(load_text(fx, HERE, text)->map.tile_count, 2);
    assert_contains(fx->messages, "warning: the image \"gone.png\"");
}

static void looks_are_alike_in_xml_and_json_and_outlast_cooking(void **state) {
    fixture *fx = *state;
    vni_reader from_xml = cooked(fx, load(fx, SAMPLES "map/looks.tmx"));
    assert_string_equal(fx->messages, "");
    assert_same_bytes(from_xml, cooked(fx, load(fx, SAMPLES "map/looks.tmj")));
    assert_string_equal(fx->messages, "");

    vni_asset again;
    assert_int_equal(vni_asset_read(&from_xml, &fx->arena, &again), VN_OK);
    const vni_tilemap *map = &again.map;
    const vni_map_layer *sky = &map->layers[0], *floor = sky + 1;
    assert_true(map->upwards && !map->leftwards && map->parallax_origin[1] == -3);
    assert_true(sky->repeats[0] && !sky->repeats[1] && sky->drift[0] == 0.75f);
    assert_true(floor->additive && floor->drift[0] == 0.5f && floor->drift[1] == 0);
    const vni_tile *tile = &map->tiles[floor->cells[0] - 1];
    assert_true(tile->takes_cell_size && tile->keeps_aspect);
    const vni_map_object *sign = &map->objects[1];
    assert_string_equal(sign->text.text, "Go\non");
    assert_true(sign->id == 7 && sign->transparency == 0.25f && sign->text.size == 9);
    assert_true(sign->text.column == 2 && sign->text.row == 1 && sign->text.color == 0xff000080);
    assert_true(sign->text.wraps && sign->text.bold);

    const char *members[][2] = {{"gun", ""},           {"gun.aim.x", "3"},   {"gun.rate", "0.5"},
                                {"gun.shots.0", "a"},  {"gun.shots.1", "b"}, {"route", ""},
                                {"route.0.wait", "2"}, {"route.1.0", "4"},   {"route.2", "end"}};
    assert_int_equal(sign->property_count, VNI_COUNT_OF(members));
    for (size_t i = 0; i < VNI_COUNT_OF(members); i++)
        assert_string_equal(vni_object_property(sign, members[i][0]), members[i][1]);
}

#define PROPERTY "<properties><property name='wet' value='1'/></properties>"
#define CELLS(attributes, cells) "<layer " attributes "><data>" cells "</data></layer>"
#define TEXT(attributes) MAP("<objectgroup><object><text " attributes "/></object></objectgroup>")
#define OWN_TILES(attributes, inside, layers)                                                      \
    MAP("<tileset firstgid='9' " attributes "><image source='ramp.png'/>" inside                   \
        "</tileset>" layers)

static void what_is_not_supported_gets_one_warning_by_name(void **state) {
    fixture *fx = *state;
    const char *cases[][2] = {
        {MAP(CELLS("mode='multiply'", "1,1") CELLS("mode='multiply'", "1,1")),
         "made:2:1: warning: the \"mode\" \"multiply\" is not supported"},
        {MAP("<group mode='add'/>"), "the \"mode\" \"add\" is not supported here"},
        {MAP(CELLS("parallaxx='0,5'", "1,1")), "\"parallaxx\" is ignored: it is \"0,5\""},
        {MAP("<imagelayer repeatx='yes'><image source='ramp.png'/></imagelayer>"), "\"repeatx\""},
        {MAP("<objectgroup draworder='random'/>"), "\"draworder\" \"random\""},
        {MAP(CELLS("name='walls' offsetx='1'", "1,1")), "stay on the grid, though its offset"},
        {MAP(CELLS("name='walls' parallaxy='2'", "1,1")), "stay on the grid, though its parallax"},
        {MAP(CELLS("width='3'", "1,1,1")), "outside the map are left out"},
        {MAP("<tileset firstgid='9' source=':/automap-tiles.tsx'/>" CELLS("", "9,10")),
         "tile 9 is left out"},
        {MAP("<imagelayer><image><data>AAAA</data></image></imagelayer>"), "embedded in a layer"},
        {TEXT("italic='1'"), "\"italic\" is ignored"},
        {TEXT("underline='1'"), "\"underline\" is ignored"},
        {TEXT("strikeout='1'"), "\"strikeout\" is ignored"},
        {TEXT("kerning='0'"), "\"kerning\" is ignored"},
        {TEXT("fontfamily='Serif'"), "\"fontfamily\", \"Serif\""},
        {TEXT("halign='justify'"), "\"justify\""},
        {TEXT("color='red'"), "\"color\" is ignored"},
        {TEXT("outline='1'"), "the text's \"outline\" is unknown"},
        {MAP("<weather/>"), "the map's \"weather\" is unknown"},
        {MAP("<group><objectgroup blur='1'/></group>"), "the layer's \"blur\" is unknown"},
        {MAP("<objectgroup><object skew='1'/><object skew='2'/></objectgroup>"),
         "object's \"skew\""},
        {OWN_TILES("glow='1'", "", CELLS("", "9,9")), "the tileset's \"glow\""},
        {OWN_TILES("", "<tile id='0' z='1'/>", CELLS("", "9,9")), "the tile's \"z\""},
        {OWN_TILES("fillmode='crop'", "", CELLS("", "9,10")), "\"fillmode\" \"crop\""},
        {OWN_TILES("columns='3'", "", CELLS("", "9,10")), "its image now has 4"},
        {OWN_TILES("objectalignment='base'", "", "<objectgroup><object gid='9'/></objectgroup>"),
         "\"objectalignment\" \"base\""},
        {MAP("<group><properties><property name='solid' value='yes'/></properties></group>"),
         "counts as false"},
        {MAP(PROPERTY), "properties of a map, such as \"wet\""},
        {MAP("<group>" PROPERTY "</group>"), "properties of a layer"},
        {OWN_TILES("", PROPERTY, CELLS("", "9,9")), "properties of a tileset"},
        {OWN_TILES("", "<tile id='0'>" PROPERTY "</tile>", CELLS("", "9,9")),
         "of a tile in a layer"},
        {OWN_TILES("",
                   "<tile id='0'><objectgroup><object>" PROPERTY "</object></objectgroup></tile>",
                   CELLS("", "9,9")),
         "of a collision shape"},
    };
    for (size_t i = 0; i < VNI_COUNT_OF(cases); i++) {
        load_text(fx, HERE, cases[i][0]);
        assert_contains(fx->messages, cases[i][1]);
        assert_null(strstr(strstr(fx->messages, "warning: ") + 1, "warning: "));
    }
    load_text(
        fx, HERE,
        OWN_TILES("glow='1'", PROPERTY, "<tileset firstgid='99' source=':/automap-tiles.tsx'/>"));
    assert_string_equal(fx->messages, "");
}

static void a_member_with_too_long_a_name_is_left_out(void **state) {
    fixture *fx = *state;
    char text[1024];
    snprintf(text, sizeof text,
             MAP("<objectgroup><object><properties><property name='%0254d'><item value='1'/>"
                 "</property></properties></object></objectgroup>"),
             0);
    assert_int_equal(load_text(fx, HERE, text)->map.objects->property_count, 1);
    assert_contains(fx->messages, "names of up to 255 bytes");
}

static void texts_that_a_template_multiplies_stop_at_the_limit(void **state) {
    fixture *fx = *state;
    enum { SIZE = VNI_MAX_MAP_TEXT / 16 };
    char *text = vni_arena_alloc(&fx->arena, SIZE + 128, 1);
    snprintf(text, SIZE + 128, "<template><object><text>%0*d</text></object></template>", SIZE, 0);
    save_text(SCRATCH "sign.tx", text);
    int used =
        sprintf(text, "<map width='1' height='1' tilewidth='1' tileheight='1'><objectgroup>");
    for (int i = 0; i < 17; i++) used += sprintf(text + used, "<object template='sign.tx'/>");
    sprintf(text + used, "</objectgroup></map>");
    const vni_tilemap *map = &load_text(fx, SCRATCH "made", text)->map;
    assert_true(map->objects[15].text.text && !map->objects[16].text.text);
    assert_contains(fx->messages, "16777216 bytes");
}

static void bad_maps_are_refused_with_location_and_cause(void **state) {
    const char *cases[][2] = {
        {"<map orientation='isometric'/>", "made:1:1: the map is isometric"},
        {"<map width='100000' height='1'/>", "from 1 to 4096"},
        {LAYER("encoding='csv'", "1"), "made:2:8: the layer has fewer tiles"},
        {LAYER("encoding='csv'", "1,1,1"), "more tiles"},
        {LAYER("encoding='csv'", "1,-1"), "cell 2"},
        {LAYER("encoding='csv'", "1,5"), "the tileset \"tiles\" has no tile 4"},
        {LAYER("encoding='hex'", "00"), "\"hex\" is not supported"},
        {LAYER("encoding='base64'", "A?"), "not valid base64"},
        {LAYER("encoding='base64' compression='zlib'", "eJxj"), "zlib data is damaged"},
        {LAYER("encoding='base64' compression='lzma'", "AAAA"), "\"lzma\" is not supported"},
        {MAP("<layer/>"), "no data"},
        {"{\"width\": 2, \"height\": 1, \"tilewidth\": 2, \"tileheight\": 2, \"layers\": "
         "[{\"type\": \"tilelayer\", \"data\": [\"0\", \"0\"]}]}",
         "a list of numbers"},
        {MAP("<tileset source='gone.tsx'/>"), "the tileset \"gone.tsx\" is missing"},
        {MAP("<tileset source='level.tmx'/>"), "level.tmx:2:1: this is not a tileset"},
        {MAP("<objectgroup><object template='tiles.tsx'/></objectgroup>"),
         "not an object template"},
        {"<map infinite='1' tilewidth='2' tileheight='2'><tileset source='tiles.tsx'/><layer><data>"
         "<chunk x='0' width='1' height='1'>1</chunk><chunk x='9999' width='1' height='1'>1</chunk>"
         "</data></layer></map>",
         "limit of 4096"},
    };
    for (size_t i = 0; i < VNI_COUNT_OF(cases); i++)
        assert_refused(*state, HERE, cases[i][0], cases[i][1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(every_encoding_gives_the_same_cells),
        CASE(xml_and_json_give_the_same_map),
        CASE(groups_fold_into_their_layers_and_walls_are_solid),
        CASE(objects_are_placed_by_their_centres_and_inherit),
        CASE(an_infinite_map_is_the_box_around_its_tiles),
        CASE(a_missing_tileset_image_gets_a_placeholder),
        CASE(looks_are_alike_in_xml_and_json_and_outlast_cooking),
        CASE(what_is_not_supported_gets_one_warning_by_name),
        CASE(a_member_with_too_long_a_name_is_left_out),
        CASE(texts_that_a_template_multiplies_stop_at_the_limit),
        CASE(bad_maps_are_refused_with_location_and_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
