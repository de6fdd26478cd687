// The names and properties of a Tiled map's objects, and what a check says of those that are
// unused.
#include "support/worlds.h"

#include "base/file.h"
#include "content/content.h"

#include <vernier/import.h>

#define FILE_NAMED(extension) BINARY_DIR "/tests/sim/properties." extension
#define PROPERTY(name, value) "<property name='" name "' value='" value "'/>"
#define WITH(properties) "<properties>" properties "</properties>"
#define FOE(attributes, properties)                                                                \
    "<object type='foe' " attributes ">" WITH(properties) "</object>"
#define OBJECTS(objects) "<objectgroup name='things'>" objects "</objectgroup>"
#define USED "properties: true"

static char messages[2048];

static void record(void *user, const vn_message *message) {
    (void)user;
    size_t used = strlen(messages);
    snprintf(messages + used, sizeof messages - used, "%s\n", message->text);
}

static const vn_content_desc recording = {.log = {record}};

static void save_scene(const char *layers, const char *keys) {
    char text[4096];
    int size =
        snprintf(text, sizeof text,
                 "<map width='2' height='1' tilewidth='16' tileheight='16'>%s</map>", layers);
    assert_int_equal(vni_write_file(FILE_NAMED("tmx"), text, (size_t)size, NULL), VN_OK);
    size = snprintf(text, sizeof text,
                    "prefabs:\n  shot: {}\n  foe: {defense: 2, parts: {gun: {weapon: {shot: shot, "
                    "cooldown: 1, automatic: true}}}}\nmap: {file: properties.tmx, %s}",
                    keys);
    assert_int_equal(vni_write_file(FILE_NAMED("yaml"), text, (size_t)size, NULL), VN_OK);
    messages[0] = 0;
}

static vn_world *world_of(vn_content *content) {
    if (!content) fail_msg("%s", messages);
    return vn_world_create(&(vn_world_desc){.content = content, .user = content});
}

static vn_world *open_map(const char *layers, const char *keys) {
    save_scene(layers, keys);
    return world_of(vn_import_scene(FILE_NAMED("yaml"), &recording));
}

static void assert_checks(const char *layers, const char *keys, bool passes, const char *message) {
    save_scene(layers, keys);
    assert_int_equal(vn_pack_scene(FILE_NAMED("yaml"), NULL, &recording) == VN_OK, passes);
    if (message[0] ? !strstr(messages, message) : messages[0])
        fail_msg("expected \"%s\" in \"%s\"", message, messages);
}

static const char two_foes[] =
    OBJECTS(FOE("id='3' name='boss' x='4' y='6'",
                PROPERTY("defense", "9") PROPERTY("tint", "#80ff0000") PROPERTY("team", "")
                    PROPERTY("parts.gun.weapon.cooldown",
                             "0.1") "<property name='velocity' type='list'><item value='1'/><item "
                                    "value='-2'/></property>"
                                    "<property name='on_death' type='class'>" WITH(PROPERTY(
                                        "spawn", "shot") PROPERTY("count", "5")) "</property>")
                FOE("id='4' name='grunt'", ""));

static void assert_properties_hold(vn_world *world) {
    vn_entity boss = vn_find(world, "boss");
    assert_string_equal(vn_name_text(world, vn_name_of("boss")), "boss");
    assert_int_equal(count_of(world, "foe"), 2);
    assert_near(vn_defense(world, boss), 9);
    assert_near(vn_defense(world, vn_find(world, "grunt")), 2);
    assert_vec3(vn_position(world, boss), 4, 10, 0);
    assert_vec3(vn_velocity(world, boss), 1, -2, 0);
    assert_int_equal(vn_tint(world, boss), 0xff000080);
    assert_int_equal(run_counting(world, 60, VN_EVENT_FIRE), 10 + 1);
    vn_strike(world, VN_NONE, boss, 9);
    run_ticks(world, 1);
    assert_int_equal(count_of(world, "shot"), 11 + 1 + 5);
    close_world(world);
}

TEST(properties_are_keys_of_the_entity) {
    assert_properties_hold(open_map(two_foes, USED));
    assert_string_equal(messages, "");
}

TEST(a_pack_has_them_too) {
    save_scene(two_foes, USED);
    assert_int_equal(vn_pack_scene(FILE_NAMED("yaml"), FILE_NAMED("pack"), &recording), VN_OK);
    size_t size;
    void *pack = vni_read_file(FILE_NAMED("pack"), 1 << 20, &size, NULL, NULL);
    assert_properties_hold(world_of(vn_content_create(&(vn_bytes){pack, size}, &recording)));
    free(pack);
}

TEST(a_reload_brings_an_edited_property) {
    vn_world *world = open_map(OBJECTS(FOE("id='3' name='boss'", PROPERTY("radius", "1"))), USED);
    save_scene(OBJECTS(FOE("id='2' y='-1'", PROPERTY("radius", "7"))
                           FOE("id='3' name='boss'", PROPERTY("radius", "4"))),
               USED);
    vn_content *edited = vn_import_scene(FILE_NAMED("yaml"), &recording);
    assert_int_equal(vn_reload(world, edited), VN_OK);
    assert_near(vn_radius(world, vn_find(world, "boss")), 4);
    close_world(world);
    vn_content_free(edited);
}

TEST(a_radius_that_is_a_property_wins_over_the_shape) {
    vn_world *world =
        open_map(OBJECTS(FOE("name='boss' width='8' height='4'", PROPERTY("radius", "1"))),
                 USED ", shapes: true");
    assert_near(vn_collider_of(world, vn_find(world, "boss")).box[0], 0);
    close_world(world);
}

static uint64_t digest_of(const char *layers, const char *keys) {
    vn_world *world = open_map(layers, keys);
    uint64_t digest = ((const vn_content *)vn_user(world))->digest;
    close_world(world);
    return digest;
}

#define LIST(value)                                                                                \
    OBJECTS(FOE("", "<property name='velocity'><item value='1'/>" value "</property>"))

TEST(members_are_game_data_only_where_they_are_used) {
    const char *one = LIST("<item value='1'/>"), *other = LIST("<item value='2'/>");
    assert_true(digest_of(one, "") == digest_of(other, ""));
    assert_true(digest_of(one, USED) != digest_of(other, USED));
}

// The numbers are those that the first release gives.
TEST(without_the_key_a_map_keeps_its_digest_and_hash) {
    char layers[2048];
    snprintf(layers, sizeof layers,
             "%s<imagelayer x='16' y='3' offsetx='16' offsety='5' repeatx='1' parallaxx='0.5'>"
             "<image source='gone.png' width='8' height='8'/></imagelayer>",
             two_foes);
    assert_int_equal(digest_of(layers, ""), 0x799e8e6117f7ce88);
    save_scene(layers, "");
    vn_content *content = vn_import_scene(FILE_NAMED("yaml"), &recording);
    vn_world *world =
        vn_world_create(&(vn_world_desc){.content = content, .user = content, .rules = 1});
    assert_int_equal(vn_hash(world), 0x827282cd0e93f2ac);
    assert_near(vn_defense(world, vn_find(world, "boss")), 2);
    close_world(world);
}

TEST(a_wrong_property_is_reported_with_its_object) {
    assert_checks(OBJECTS(FOE("id='7'", PROPERTY("defense", "much"))), USED, false,
                  "in object 7 of 'properties.tmx': 'defense' must be a finite number");
    assert_checks(OBJECTS(FOE("", PROPERTY("velocity.1", "2"))), USED, false, "velocity");
    assert_checks(OBJECTS(FOE("", PROPERTY("sprite", SOURCE_DIR "/tests/sim/walls/ground.png"))),
                  USED, false, "a property cannot name a file");
    assert_checks(OBJECTS(FOE("", PROPERTY("count", "3"))), USED, true, "'count' is ignored");
    assert_checks(OBJECTS(FOE("", PROPERTY("note", "x"))), USED, true, "'note' is ignored");
}

TEST(a_check_names_what_is_unused) {
    const char *wall = "<objectgroup name='walls'><object width='2' height='2'/></objectgroup>";
    assert_checks(two_foes, "", true, "such as 'defense', are unused; `properties: true`");
    assert_checks(OBJECTS("<object type='fo'/>"), "", true, "such as 'fo', spawn nothing");
    assert_checks(OBJECTS("<object>" WITH(PROPERTY("to", "cave")) "</object>"), USED, true,
                  "spawn nothing, such as 'to', are unused");
    assert_checks(wall, "", true, "'walls' of 'properties.tmx' stop nothing");
    assert_checks("<group parallaxy='2'>" OBJECTS(FOE("", "")) "</group>", "", true,
                  "the parallax of the layer 'things'");
    assert_checks("<tileset><image source='gone.png'/><tile id='0'><objectgroup><object width='1' "
                  "height='1'/></objectgroup></tile></tileset>"
                  "<layer name='far' parallaxx='0'><data>1,0</data></layer>",
                  "shapes: true", true, "the parallax of the layer 'far'");
    assert_checks(wall, "shapes: true", true, "");
    assert_checks(two_foes, USED, true, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(properties_are_keys_of_the_entity),
        cmocka_unit_test(a_pack_has_them_too),
        cmocka_unit_test(a_reload_brings_an_edited_property),
        cmocka_unit_test(a_radius_that_is_a_property_wins_over_the_shape),
        cmocka_unit_test(members_are_game_data_only_where_they_are_used),
        cmocka_unit_test(without_the_key_a_map_keeps_its_digest_and_hash),
        cmocka_unit_test(a_wrong_property_is_reported_with_its_object),
        cmocka_unit_test(a_check_names_what_is_unused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
