#include "scenes.h"

// The keys start in column 4 of line 2.
#define ENTRY(keys) "entities:\n- {" keys "}\n"

static const struct {
    const char *scene, *error;
} wrong[] = {
    {ENTRY("raduis: 1"), "a.yaml:2:4: unknown key 'raduis'; did you mean 'radius'?"},
    {ENTRY("maxSpeed: 1"), "did you mean 'max_speed'?"},
    {"behaviors: {'': die}", "1:13: 'behaviors' must be a name"},
    {ENTRY("defence: 1"), "did you mean 'defense'?"},
    {ENTRY("bounty: {pionts: 1}"), "2:13: unknown key 'pionts'; did you mean 'points'?"},
    {ENTRY("bounty: {zzz: 1}"), "the choices are: points, luck"},
    {ENTRY("heading: 90"), "unknown key 'heading'; did you mean 'rotation'?"},
    {"controls: {fire: z}\nhud: {touch: [fier]}",
     "`touch` names 'fier', for which player 1 has no"},
    {ENTRY("health: 3"), "unknown key 'health'; did you mean 'defense'?"},
    {"entities:\n- {tint: #ff0000}\n- {radius: 1}", "put a colour in quotes"},
    {ENTRY("zzzzz: 1"), "list it under 'components'"},
    {ENTRY("radius: 0,5"), "2:14: unknown key '5'; write decimals with a point"},
    {"entities:\n- radius: 0,5", "2:11: 'radius' must be a number, not '0,5'; write decimals"},
    {"entitys: []", "1:1: unknown key 'entitys'; did you mean 'entities'?"},
    {ENTRY("radius: -1"), "2:12: 'radius' must be at least 0, not -1"},
    {ENTRY("radius: .nan"), "'radius' must be a finite number, not '.nan'"},
    {ENTRY("position: [0, -.inf]"), "2:18: 'position' must be a finite number"},
    {ENTRY("speed: 1e999"), "must be at most 1000000000, not 1e999"},
    {ENTRY("radius: '1'"), "not the quoted text \"1\""},
    {"entities:\n- radius:\n", "'radius' has no value"},
    {ENTRY("position: [1]"), "a list of 2 or 3 numbers, not a list of 1"},
    {ENTRY("position: 1"), "a list of 2 or 3 numbers, not '1'"},
    {ENTRY("max_age: 1.5"), "must be a whole number"},
    {ENTRY("count: -1"), "'count' must be at least 0"},
    {ENTRY("count: 1e12"), "'count' must be at most 16000000"},
    {ENTRY("count: 9000000, parts: {a: {}}"), "limit of 16000000 entities"},
    {ENTRY("player: 5"), "'player' must be at most 4"},
    {"entities:\n- tint: #ff0000", "with its quotes"},
    {ENTRY("thruster: {level: 1}"), "a scene cannot set it"},
    {ENTRY("route: {leader: 1}"), "a scene cannot set it"},
    {ENTRY("route: {laps: 256}"), "at most 255"},
    {ENTRY("route: {loops: 1}"), "true or false"},
    {ENTRY("route: [[1, 1], [1, 1], [1, 1], [1, 1]]"), "has 4 items, but takes at most 3"},
    {ENTRY("spin: {random: [2, 1]}"), "its low is above its high"},
    {ENTRY("spin: {random: 2}"), "[low, high]"},
    {ENTRY("spin: {rnadom: [1, 2]}"), "did you mean 'random'?"},
    {ENTRY("spin: {random: [1, 2], seed: 3}"), "unknown key 'seed'"},
    {ENTRY("radius: {random: [-1, 1]}"), "at least 0"},
    {"world: {rate: {random: [1, 2]}}", "only an entity's properties and components"},
    {"controls: {go: [a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q]}", "at most 16 controls"},
    {"world: {rate: 0}", "'rate' must be at least 1"},
    {"world: {seed: 18446744073709551616}", "less than 2 to the power of 64"},
    {"world: {bounds: {min: [1, 0], max: [0, 1]}}", "1:17: the bounds' 'min' is above"},
    {"world: {bounds: {min: [0, 0], max: [1, 1, 1]}}", "both a z, or neither"},
    {ENTRY("bounds: {min: [0, 0], max: [1, 1], mode: warp}"), "did you mean 'wrap'?"},
    {ENTRY("bounds: {min: [{random: [0, 2]}, 0], max: [1, 1]}"), "is above their 'max' in x"},
    {ENTRY("bounds: {mode: clamp}"), "need a 'min' and a greater 'max'"},
    {ENTRY("radius: auto"), "needs a 'model'"},
    {ENTRY("weapon: {cooldown: 1}"), "2:12: 'weapon' needs a 'shot'"},
    {ENTRY("model: nothing.obj"), "a.yaml:2:11: nothing.obj: "},
    {"sounds: {boom: {}}\n" ENTRY("sound: {hit: bom}"), "did you mean 'boom'?"},
    {"prefabs: {ship: {}}\n" ENTRY("prefab: shp"), "unknown prefab 'shp'; did you mean 'ship'?"},
    {ENTRY("on_death: {spawn: x}"), "unknown prefab 'x'"},
    {"prefabs: {a: {prefab: b}, b: {prefab: a}}", "1:39: the prefab 'a' inherits from itself"},
    {"prefabs: {a: {parts: {x: {prefab: a}, y: {prefab: a}}}}", "1:26: the part 'x' contains"},
    {"prefabs: {a: {count: 2}}", "'count' belongs in an entry"},
    {ENTRY("parts: {a: {name: b}}"), "'name' belongs in an entry"},
    {ENTRY("parts: {a/b: {}}"), "cannot hold '/'"},
    {ENTRY("parts: {a: null}"), "unknown part to remove: 'a'"},
    {ENTRY("name: a, count: 2"), "can only be one entity's"},
    {"entities:\n- {name: a, parts: {p: {}}}\n- {name: a, parts: {p: {}}}",
     "3:3: the name 'a' is repeated: it is already at a.yaml:2"},
    {"entities:\n- mass: 1\n  mass: 2", "3:3: the key 'mass' is repeated: it is already on line 2"},
    {"{\n\t\"world\": {\"rate\": 1,\n\t\t\"rate\": 2}}", "3:3: the key 'rate' is repeated"},
    {"controls: {fire: [spcae]}", "1:19: unknown control 'spcae'; did you mean 'space'?"},
    {"controls: {player5: {fire: w}}", "unknown player 'player5'"},
    {"script: [{from: 1}]", "needs an 'action'"},
    {"script: [{action: a, from: 2, to: 1}]", "'to' is before 'from'"},
    {"components: [bonty]", "did you mean 'bounty'?"},
    {"entities: {a: {}}", "'entities' must be a list"},
    {"- a", "a scene is a map"},
    {"# nothing\n", "1:1: the file is empty"},
    {"world: {}\n---\nentities: []", "3:1: a second YAML document"},
    {"world:\n\trate: 1", "indent with spaces, not tabs"},
    {ENTRY("model: \"art\\ship.obj\""), "in single quotes"},
    {"entities: [{mass: 1", "the file ends too early"},
    {"```yaml\nworld: {}\n```", "remove the Markdown backticks"},
    {"world:\n  rate:\xc2\xa0"
     "1\n  seed: 1",
     "no-break space"},
    {"{\n// note\n\"world\": {}}", "a comment starts with #"},
    {"entities: &a [*a]", "within its own anchor"},
    {"entities: *a", "needs an anchor"},
    {"entities: !set []", "no tag '!set'"},
    {"{[a]: 1}", "a key must be a word"},
    {"entities:\n- name: h\xe9ro", "2:11: this is not UTF-8 text"},
    {ENTRY("name: \"a\\0b\""), "cannot hold a NUL"},
    {ENTRY("\"%s%n\\e\": 1"), "unknown key '%s%n '"},
};

static void each_mistake_has_its_error(void **state) {
    (void)state;
    for (size_t i = 0; i < VNI_COUNT_OF(wrong); i++) assert_refused(wrong[i].scene, wrong[i].error);
}

static void an_inherited_error_is_reported_once_at_its_own_location(void **state) {
    (void)state;
#define HEIRS "  b: {prefab: a}\nentities: [{prefab: b}, {prefab: a, parts: {x: {mass: 1}}}]"
    assert_refused("prefabs:\n  a: {radius: -1}\n" HEIRS, "a.yaml:2:15:");
    assert_refused("prefabs:\n  a: {parts: {x: {radus: 1}}}\n" HEIRS, "a.yaml:2:19:");
    assert_refused("prefabs:\n  a: {bounds: {min: [1, 1], max: [0, 0]}}\n" HEIRS, "a.yaml:2:15:");
}

static void all_errors_are_listed_in_the_order_of_the_file(void **state) {
    (void)state;
    const char scene[] = "entities:\n- {mass: -1, spin: x}\n- {prefab: a}\nworld: {rate: 0}\n";
    messages kept;
    vn_content_desc desc = game_desc(&kept);
    assert_null(vn_import_scene_bytes(&(vn_bytes){scene, strlen(scene), "a.yaml"}, &desc));
    assert_string_equal(kept.text, "a.yaml:2:10: 'mass' must be at least 0, not -1\n"
                                   "a.yaml:2:20: 'spin' must be a finite number, not 'x'\n"
                                   "a.yaml:3:12: unknown prefab 'a'; there are none here\n"
                                   "a.yaml:4:15: 'rate' must be at least 1, not 0\n");
}

// A scene of `head`, then `line` `count` times. Each # in it stands for the line's number, and each
// ^ for the number before that.
static void assert_repeats_refused(const char *head, const char *line, int count,
                                   const char *error) {
    char *text = test_malloc(strlen(head) + strlen(line) * 8 * (size_t)count + 1);
    char *end = text + sprintf(text, "%s", head);
    for (int i = 1; i <= count; i++) {
        for (const char *at = line; *at; at++) {
            bool is_number = *at == '#' || *at == '^';
            end += is_number ? sprintf(end, "%d", i - (*at == '^')) : sprintf(end, "%c", *at);
        }
    }
    assert_refused(text, error);
    test_free(text);
}

static void what_is_past_a_limit_is_refused(void **state) {
    (void)state;
    assert_repeats_refused("a: ", "[", 100000, "limit of 256 levels");
    assert_repeats_refused("a0: &a0 []\n", "a#: &a# [*a^]\n", 300, "limit of 256 levels");
    assert_repeats_refused("a0: &a0 [1]\n", "a#: &a# [*a^, *a^]\n", 60, "limit of 4000000 values");
    assert_repeats_refused("a: ", "x", 1001, "limit of 1000 bytes");
    assert_repeats_refused("controls:\n", "  a#: w\n", 33, "limit of 32 actions");
    const char *first = "prefabs:\n  p0: {}\n";
    assert_repeats_refused(first, "  p#: {prefab: p^}\n", 300, "limit of 256 prefabs");
    assert_repeats_refused(first, "  p#: {parts: {a: {prefab: p^}, b: {prefab: p^}}}\n", 60,
                           "limit of 10000 parts");
    assert_repeats_refused(first, "  p#: {parts: {a: {prefab: p^}}}\n", 300, "limit of 256");
    size_t size = (32 << 20) + 1;
    char *large = test_malloc(size);
    for (size_t i = 0; i < size; i++) large[i] = "0,"[i % 2];
    assert_bytes_refused(large, size / 2, "limit of 4000000 values");
    large[0] = '{';
    assert_bytes_refused(large, size / 2, "limit of 4000000 values");
    assert_bytes_refused(large, size, "limit of 32 MiB");
    test_free(large);
}

static void a_name_with_a_combining_accent_is_pointed_out(void **state) {
    (void)state;
    assert_refused("prefabs: {caf\u00e9: {}}\n" ENTRY("prefab: cafe\u0301"),
                   "its accent is a character of its own");
    const char *scene = "entities: [{team: caf\u00e9}, {team: cafe\u0301}, {team: cafe\u0301}]";
    messages kept = {0};
    vn_content_desc desc = game_desc(&kept);
    digest_of(vn_import_scene_bytes(&(vn_bytes){scene, strlen(scene), "a.yaml"}, &desc));
    assert_int_equal(kept.warnings, 1);
    assert_says(&kept, "a.yaml:1:33: warning: an accent in");
}

static void a_component_that_can_do_nothing_gets_one_warning(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"prefabs: {a: {explode: {damage: 5}}, b: {prefab: a}}",
         "a.yaml:1:24: warning: this blast"},
        {"entities: [{beam: {automatic: true}}]", "give it a 'length'"},
        {"prefabs: {eye: {damage_to: root}}\nentities: [{damage_to: root}]", "a.yaml:2:"},
        {"entities: [{solid: {crowd: true}, collider: {box: [1, 1]}}]", "'crowd' is for spheres"},
        {"entities: [{parts: {a: {solid: {fixed: true}, collider: {box: [1, 1]}}}}]",
         "only a root"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        messages kept;
        vn_content_desc desc = game_desc(&kept);
        digest_of(
            vn_import_scene_bytes(&(vn_bytes){cases[i][0], strlen(cases[i][0]), "a.yaml"}, &desc));
        assert_says(&kept, cases[i][1]);
        assert_int_equal(kept.warnings, 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_mistake_has_its_error),
        cmocka_unit_test(a_component_that_can_do_nothing_gets_one_warning),
        cmocka_unit_test(an_inherited_error_is_reported_once_at_its_own_location),
        cmocka_unit_test(all_errors_are_listed_in_the_order_of_the_file),
        cmocka_unit_test(a_name_with_a_combining_accent_is_pointed_out),
        cmocka_unit_test(what_is_past_a_limit_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
