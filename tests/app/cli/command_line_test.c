// The programs, as a script drives them.
#define _XOPEN_SOURCE 700
#include "app/scratch.h"

#include <fcntl.h>
#include <jansson.h>
#include <spawn.h>
#include <sys/wait.h>

#define VERNIER BINARY_DIR "/bin/vernier"
#define PROBE BINARY_DIR "/tests/bin/probe"
#define SHIPPED BINARY_DIR "/tests/bin/probe_shipped"

extern char **environ;

typedef struct outcome {
    int status;
    char out[1 << 15], err[1 << 12];
} outcome;

static void take_text(const char *path, char *text, size_t room) {
    size_t size = 0;
    char *bytes = read_bytes(path, &size);
    snprintf(text, room, "%s", bytes);
    vni_free(NULL, bytes);
}

static outcome run_words(const char *const *words) {
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, 1, "out", O_WRONLY | O_CREAT | O_TRUNC, 0600);
    posix_spawn_file_actions_addopen(&files, 2, "err", O_WRONLY | O_CREAT | O_TRUNC, 0600);
    pid_t child = 0;
    int status = 0;
    assert_int_equal(posix_spawn(&child, words[0], &files, NULL, (char *const *)words, environ), 0);
    posix_spawn_file_actions_destroy(&files);
    assert_int_equal(waitpid(child, &status, 0), child);
    outcome o = {WIFEXITED(status) ? WEXITSTATUS(status) : -1};
    take_text("out", o.out, sizeof o.out);
    take_text("err", o.err, sizeof o.err);
    return o;
}

#define RUN(...) run_words((const char *[]){__VA_ARGS__, NULL})
#define HEADLESS(...) RUN((PROBE), "--headless", __VA_ARGS__)

static json_t *report_of(outcome o) {
    if (o.status != 0) fail_msg("exit status %d: %s", o.status, o.err);
    json_error_t error;
    json_t *report = json_loads(o.out, JSON_REJECT_DUPLICATES, &error);
    if (!report) fail_msg("%s in %s", error.text, o.out);
    return report;
}

static uint64_t hash_of(outcome o) {
    json_t *report = report_of(o);
    const char *text = json_string_value(json_object_get(report, "hash"));
    assert_int_equal(strlen(text), 16);
    uint64_t hash = strtoull(text, NULL, 16);
    json_decref(report);
    return hash;
}

static void expect(outcome o, int status, const char *message) {
    assert_int_equal(o.status, status);
    assert_string_equal(o.out, "");
    if (!strstr(o.err, message)) fail_msg("no '%s' in: %s", message, o.err);
}

static void expect_member(const json_t *object, const char *key, const char *text) {
    json_t *wanted = json_loads(text, JSON_DECODE_ANY, NULL);
    const json_t *got = json_object_get(object, key);
    if (!json_equal(wanted, got)) fail_msg("%s is %s", key, json_dumps(got, JSON_ENCODE_ANY));
    json_decref(wanted);
}

static void expect_text_or_none(const json_t *object, const char *key, const char *text) {
    const json_t *got = json_object_get(object, key);
    if (text)
        assert_string_equal(json_is_string(got) ? json_string_value(got) : "(no text)", text);
    else
        assert_null(got);
}

static void the_report_says_what_happened(void **state) {
    (void)state;
    write_text("s.yaml", "world: {rate: 4}\n"
                         "prefabs: {rock: {defense: 2, radius: 1}, shot: {attack: 1, radius: 1}}\n"
                         "entities:\n"
                         "  - {name: \"a \\\"b\\\" \\\\ %s é\", prefab: rock, position: [0, 2.5]}\n"
                         "  - {prefab: shot, velocity: [0, 4]}\n"
                         "  - {prefab: rock, count: 2, position: [9, 9]}\n");
    json_t *report = report_of(RUN((VERNIER), "sim", "s.yaml", "--ticks=2", "--events"));
    expect_member(report, "tick", "2");
    expect_member(report, "count", "3");
    expect_member(report, "prefabs", "{\"rock\": 3}");
    expect_member(report, "totals", "{\"hits\": 1, \"deaths\": 1}");
    expect_member(report, "state", "{}");
    expect_member(json_object_get(report, "entities"), "a \"b\" \\ %s é",
                  "{\"position\": [0, 2.5, 0], \"velocity\": [0, 0, 0], \"rotation\": [0, 0, 0],"
                  " \"spin\": [0, 0, 0], \"age\": 2, \"defense\": 1}");
    const json_t *events = json_object_get(report, "events");
    assert_int_equal(json_array_size(events), 2);
    expect_member(json_array_get(events, 0), "attacker", "\"shot\"");
    expect_member(json_array_get(events, 0), "tick", "0");
    expect_member(json_array_get(events, 1), "cause", "\"spent\"");
    json_decref(report);
}

static void the_report_holds_a_games_own_data(void **state) {
    (void)state;
    json_t *report = report_of(HEADLESS("--ticks", "0", "--mode", "head-start"));
    expect_member(report, "state",
                  "{\"score\": 1000, \"mode\": \"head-start\", \"presses\": 0, \"over\": false, "
                  "\"won\": false}");
    expect_member(json_object_get(json_object_get(report, "entities"), "target"), "bounty",
                  "{\"points\": 50}");
    assert_null(json_object_get(report, "events"));
    json_decref(report);
}

static void all_lists_the_living_oldest_first(void **state) {
    (void)state;
    // The dead rock's row and slot go to younger entities, so neither gives the order.
    write_text("s.yaml", "prefabs: {rock: {defense: 2}, shot: {}}\n"
                         "entities:\n"
                         "  - {prefab: rock, max_age: 0}\n"
                         "  - {prefab: rock, position: [1, 0]}\n"
                         "  - name: hero\n"
                         "    player: 1\n"
                         "    position: [2, 0]\n"
                         "    parts:\n"
                         "      gun: {position: [1, 0], weapon: {shot: shot, action: fire}}\n"
                         "  - {position: [4, 0]}\n"
                         "  - {name: last, prefab: rock, position: [5, 0]}\n"
                         "controls: {fire: [space]}\n"
                         "script: [{action: fire, from: 1, to: 2}]\n");
    json_t *report = report_of(RUN((VERNIER), "sim", "s.yaml", "--ticks=2"));
    assert_null(json_object_get(report, "all"));
    json_decref(report);

    report = report_of(RUN((VERNIER), "sim", "s.yaml", "--ticks=2", "--all"));
    static const struct {
        const char *name, *prefab;
        int x;
    } expected[] = {{NULL, "rock", 1}, {"hero", NULL, 2},   {"hero/gun", NULL, 3},
                    {NULL, NULL, 4},   {"last", "rock", 5}, {NULL, "shot", 3}};
    const json_t *all = json_object_get(report, "all");
    assert_int_equal(json_array_size(all), VNI_COUNT_OF(expected));
    for (size_t i = 0; i < VNI_COUNT_OF(expected); i++) {
        json_t *entity = json_array_get(all, i);
        expect_text_or_none(entity, "name", expected[i].name);
        expect_text_or_none(entity, "prefab", expected[i].prefab);
        assert_int_equal(json_integer_value(json_array_get(json_object_get(entity, "position"), 0)),
                         expected[i].x);
        if (!expected[i].name) continue;
        json_object_del(entity, "name");
        json_object_del(entity, "prefab");
        assert_true(json_equal(
            entity, json_object_get(json_object_get(report, "entities"), expected[i].name)));
    }
    json_decref(report);

    write_text("empty.yaml", "{}");
    report = report_of(RUN((VERNIER), "sim", "empty.yaml", "--ticks=0", "--all"));
    expect_member(report, "all", "[]");
    json_decref(report);
}

static void wrong_usage_is_status_2(void **state) {
    (void)state;
    expect(RUN((VERNIER)), 2, "usage");
    expect(RUN((VERNIER), "fly"), 2, "'fly'");
    expect(RUN((VERNIER), "sim", "--ticks", "1"), 2, "name a file");
    expect(RUN((VERNIER), "sim", "s.yaml"), 2, "--ticks");
    expect(RUN((VERNIER), "sim", "a.yaml", "b.yaml", "--ticks", "1"), 2, "'b.yaml'");
    expect(RUN((VERNIER), "diff", "a.save"), 2, "usage");
    static const char *const counts[] = {"-1", "1.5", "1e3", "x", "", "99999999999999999999999"};
    for (size_t i = 0; i < VNI_COUNT_OF(counts); i++)
        expect(HEADLESS("--ticks", counts[i]), 2, "--ticks");
    expect(HEADLESS("--tick", "1"), 2, "'--tick'; did you mean --ticks?");
    expect(HEADLESS("-sede=1"), 2, "did you mean --seed?");
    expect(HEADLESS("--banana"), 2, "--help lists them");
    expect(HEADLESS("--ticks", "9", "--every", "2"), 2, "--screenshot");
    expect(RUN((VERNIER), "view", "a.obj", "--record", "r"), 2, "--record is for games");
    expect(HEADLESS("--save", "--ticks", "1"), 2, "--save FILE");
    expect(HEADLESS("--ticks", "1", "--threads", "0"), 2, "--threads");
    expect(HEADLESS("--ticks", "1", "--simd", "mmx"), 2, "'mmx'");
    expect(HEADLESS("--ticks", "1", "--size", "800"), 2, "1280x720");
    expect(HEADLESS("--ticks", "1", "--mode", "hard"), 2, "normal, head-start");
}

static json_int_t whole_in(const json_t *object, const char *key) {
    return json_integer_value(json_object_get(object, key));
}

static void a_loop_starts_again_after_each_game(void **state) {
    (void)state;
    write_text("short.yaml", "entities: [{behavior: [{wait: 0.5}, {set: {state.score: 5}}]}]\n"
                             "script: [{action: give-up, from: 39, to: 40}]\n");
    json_t *report = report_of(HEADLESS("--scene", "short.yaml", "--ticks", "130", "--loop"));
    assert_int_equal(whole_in(report, "tick"), 10);
    assert_int_equal(whole_in(report, "seed"), 4);
    assert_int_equal(whole_in(json_object_get(report, "loop"), "games"), 4);
    assert_int_equal(whole_in(json_object_get(report, "loop"), "longest_lull"), 39);
    json_decref(report);
    expect(RUN((PROBE), "--loop"), 2, "--headless and --ticks");
    expect(HEADLESS("--loop", "--ticks", "1", "--record", "r"), 2, "many games");
}

static void a_game_says_what_it_is_and_for_how_many(void **state) {
    (void)state;
    write_text("three.yaml", "shell: {tagline: 'Say \"hi\"', players: 3}\n");
    json_t *facts = report_of(RUN((PROBE), "--scene", "three.yaml", "--describe"));
    assert_string_equal(json_string_value(json_object_get(facts, "description")), "Say \"hi\"");
    assert_int_equal(whole_in(facts, "players"), 3);
    json_decref(facts);
    expect(HEADLESS("--scene", "three.yaml", "--ticks", "1", "--players", "4"), 1, "at most 3");
}

static void bad_input_is_status_1(void **state) {
    (void)state;
    write_text("bad.yaml", "entities:\n  - {radius: -1}\n");
    expect(RUN((VERNIER), "sim", "bad.yaml", "--ticks", "1"), 1, "bad.yaml:2:");
    expect(RUN((VERNIER), "run", "missing.yaml"), 1, "missing.yaml");
    expect(RUN((VERNIER), "view", "missing.obj"), 1, "missing.obj");
    expect(HEADLESS("--ticks", "1", "--load", "bad.yaml"), 1, "bad.yaml");
    expect(HEADLESS("--replay", "bad.yaml"), 1, "bad.yaml");
    expect(HEADLESS("--ticks", "1", "--record", "no/such.replay"), 1, "no/such.replay");
    expect(HEADLESS("--ticks", "1", "--save", "no/such.save"), 1, "no/such.save");
    assert_int_equal(HEADLESS("--ticks", "1", "--save", "/dev/full").status, 1);
}

static void an_asset_in_place_of_a_scene_is_named(void **state) {
    (void)state;
    write_text("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    expect(RUN((VERNIER), "check", "a.obj"), 1, "a.obj: this model is not a scene");
    expect(RUN((VERNIER), "run", "a.obj"), 1, "a.obj: this model is not a scene");
}

static void a_pattern_is_checked_by_itself(void **state) {
    (void)state;
    write_text("good.xml", "<bulletml><action label='top'/></bulletml>");
    write_text("bad.xml", "<bulletml>\n<acton/></bulletml>");
    write_text("cut.xml", "<bulletml>");
    assert_int_equal(RUN((VERNIER), "check", "good.xml").status, 0);
    expect(RUN((VERNIER), "check", "bad.xml"), 1, "bad.xml:2:1: unknown element");
    expect(RUN((VERNIER), "check", "cut.xml"), 1, "the XML is cut short");
    expect(RUN((VERNIER), "run", "good.xml"), 1, "good.xml: this pattern is not a scene");
    write_text("sum.xml",
               "<bulletml><action label='top'>\n<wait>1 + $rnak</wait></action></bulletml>");
    expect(RUN((VERNIER), "check", "sum.xml"), 1, "sum.xml:2:");
    expect(RUN((VERNIER), "view", "sum.xml"), 1, "sum.xml:2:");
}

static const char acting[] = "behaviors:\n"
                             "  two:\n"
                             "    together:\n"
                             "      - {wait: 1}\n"
                             "      - {wait: 1 / rank}\n"
                             "entities: [{name: a, behavior: two}]\n";

static void the_report_has_the_lines_of_a_behavior(void **state) {
    (void)state;
    write_text("s.yaml", acting);
    assert_int_equal(RUN((VERNIER), "pack", "s.yaml", "-o", "s.pack").status, 0);
    outcome o = RUN((VERNIER), "sim", "./s.yaml", "--ticks", "5");
    assert_non_null(strstr(o.out, "\"behavior\": {\"at\": [\"s.yaml:4\", \"s.yaml:5\"]}"));
    assert_string_equal(o.out, RUN((VERNIER), "sim", "s.pack", "--ticks", "5").out);
}

static void a_fault_is_status_1_with_a_report(void **state) {
    (void)state;
    write_text("s.yaml", acting);
    write_text("easy.yaml", "include: s.yaml\nworld: {rank: 0}\n");
    const outcome runs[] = {
        RUN((VERNIER), "sim", "easy.yaml", "--ticks", "5"),
        RUN((VERNIER), "view", "--rank", "0", "s.yaml", "--ticks", "5", "two", "--headless")};
    for (size_t i = 0; i < VNI_COUNT_OF(runs); i++) {
        assert_int_equal(runs[i].status, 1);
        assert_non_null(strstr(runs[i].out, "{\"tick\": 5,"));
        assert_non_null(strstr(runs[i].err, "s.yaml:5:"));
    }
}

static void the_viewer_plays_what_is_named(void **state) {
    (void)state;
    write_text("s.yaml", acting);
    write_text("p.xml", "<bulletml><action label='top'><repeat><times>10 * $rank</times>"
                        "<action><fire><bullet/></fire></action></repeat></action></bulletml>");
    json_t *report =
        report_of(RUN((VERNIER), "view", "p.xml", "--rank=0.7", "--headless", "--ticks=9"));
    expect_member(report, "prefabs", "{\"shot\": 7}");
    json_decref(report);
    hash_of(RUN((VERNIER), "view", "s.yaml", "a", "--headless", "--ticks=9"));
    expect(RUN((VERNIER), "view", "s.yaml"), 1, "this scene has two, a");
    expect(RUN((VERNIER), "view", "p.xml", "top"), 2, "'top' is one argument too many");
    expect(RUN((VERNIER), "view", "s.yaml", "a", "b"), 2, "'b' is one argument too many");
    expect(RUN((VERNIER), "view", "p.xml", "--rank", "-1"), 2, "--rank takes");
    expect(RUN((VERNIER), "view", "p.xml", "--rank"), 2, "--rank takes");
}

static void no_output_replaces_what_is_played(void **state) {
    (void)state;
    write_text("s.yaml", "{}");
    uint64_t hash = hash_of(RUN((VERNIER), "sim", "s.yaml", "--ticks", "5", "--record", "r"));
    static const char *const outputs[] = {"--save", "--record", "--screenshot"};
    for (size_t i = 0; i < VNI_COUNT_OF(outputs); i++) {
        expect(RUN((VERNIER), "sim", "s.yaml", "--ticks=1", outputs[i], "./s.yaml"), 1,
               "overwrite");
        expect(RUN((VERNIER), "sim", "s.yaml", "--replay", "r", outputs[i], "./r"), 1, "overwrite");
    }
    expect(RUN((VERNIER), "view", "r", "--screenshot", "./r"), 1, "overwrite");
    assert_int_equal(hash, hash_of(RUN((VERNIER), "sim", "s.yaml", "--replay", "r")));
}

static void every_command_has_help(void **state) {
    (void)state;
    static const char *const commands[] = {"run",  "sim",  "check", "info",  "view",
                                           "pack", "diff", "new",   "schema"};
    for (size_t i = 0; i < VNI_COUNT_OF(commands); i++) {
        outcome o = RUN((VERNIER), commands[i], "--help");
        assert_int_equal(o.status, 0);
        assert_non_null(strstr(o.out, commands[i]));
        assert_string_equal(RUN((VERNIER), "help", commands[i]).out, o.out);
    }
    assert_non_null(strstr(RUN((PROBE), "--help").out, "head-start"));
    assert_non_null(strstr(RUN((PROBE), "--help").out, "--all "));
}

static void a_save_goes_on_like_a_run_that_never_stopped(void **state) {
    (void)state;
    uint64_t whole =
        hash_of(HEADLESS("--autoplay", "--ticks", "200", "--seed", "0", "--save", "a"));
    assert_int_not_equal(whole, hash_of(HEADLESS("--autoplay", "--ticks", "200")));
    hash_of(HEADLESS("--autoplay", "--ticks", "77", "--seed", "0", "--save", "half"));
    assert_int_equal(whole, hash_of(HEADLESS("--autoplay", "--ticks", "123", "--load", "half",
                                             "--save", "b", "--record", "rest")));
    assert_int_equal(whole, hash_of(HEADLESS("--replay", "rest")));
    assert_int_equal(RUN((VERNIER), "diff", "a", "b").status, 0);
    outcome different = RUN((VERNIER), "diff", "a", "half");
    assert_int_equal(different.status, 1);
    assert_non_null(strstr(different.out, "tick"));
}

static void a_replay_keeps_its_seed_and_mode(void **state) {
    (void)state;
    uint64_t played = hash_of(HEADLESS("--autoplay", "--ticks", "300", "--seed", "7", "--mode",
                                       "head-start", "--record", "r"));
    assert_int_equal(played, hash_of(HEADLESS("--replay", "r", "--simd", "scalar", "--sync-test")));
    assert_int_not_equal(played, hash_of(HEADLESS("--replay", "r", "--ticks", "299")));
}

static void state_in_a_global_fails_the_sync_test(void **state) {
    (void)state;
    outcome o = HEADLESS("--ticks", "20", "--mode", "leaky", "--sync-test");
    expect(o, 1, "tick");
    expect(o, 1, "target");
    expect(o, 1, "points");
}

static void a_global_that_start_reads_fails_the_sync_test(void **state) {
    (void)state;
    expect(HEADLESS("--ticks", "1", "--mode", "leaky-start", "--sync-test"), 1,
           "in `start`, entity world, component state, field score: 1 against 2");
}

static void a_replay_blames_a_start_that_read_a_file(void **state) {
    (void)state;
    uint64_t played = hash_of(HEADLESS("--ticks", "9", "--mode", "leaky-start", "--record", "r"));
    assert_int_equal(played, hash_of(HEADLESS("--replay", "r")));
    write_text("bonus", "");
    outcome o = HEADLESS("--replay", "r");
    expect(o, 1, "diverges before its first tick");
    expect(o, 1, "`start`");
}

static void a_shipped_game_plays_its_pack_alike(void **state) {
    (void)state;
    expect(RUN((SHIPPED), "--headless", "--ticks", "1"), 1, "probe.pack");
    expect(RUN((SHIPPED), "--schema"), 2, "development build");
    assert_int_equal(RUN((PROBE), "--check").status, 0);
    assert_int_equal(RUN((PROBE), "--pack", "probe.pack").status, 0);
    assert_int_equal(hash_of(HEADLESS("--autoplay", "--ticks", "99")),
                     hash_of(RUN((SHIPPED), "--headless", "--autoplay", "--ticks", "99")));
    assert_int_equal(RUN((PROBE), "--schema").status, 0);
    json_t *schema = json_load_file("out", 0, NULL);
    assert_true(json_is_object(schema));
    json_decref(schema);
}

static size_t screenshot_size(const char *scene) {
    assert_int_equal(hash_of(HEADLESS("--autoplay", "--ticks", "32", "--scene", scene)),
                     hash_of(HEADLESS("--autoplay", "--ticks", "32", "--scene", scene, "--size",
                                      "320x180", "--screenshot", "shot.png")));
    size_t size = 0;
    char *png = read_bytes("shot.png", &size);
    assert_memory_equal(png + 12, "IHDR\0\0\1\x40\0\0\0\xb4", 12);
    vni_free(NULL, png);
    return size;
}

static void a_screenshot_shows_recent_effects_and_changes_no_hash(void **state) {
    (void)state;
    write_probe_scene("with.yaml", "", "");
    write_probe_scene("without.yaml", ", effects: boom", "");
    assert_true(screenshot_size("with.yaml") > screenshot_size("without.yaml"));
}

static bool same_bytes(const char *a, const char *b) {
    size_t sizes[2] = {0};
    char *first = read_bytes(a, &sizes[0]);
    char *second = read_bytes(b, &sizes[1]);
    bool same = sizes[0] == sizes[1] && memcmp(first, second, sizes[0]) == 0;
    vni_free(NULL, first);
    vni_free(NULL, second);
    return same;
}

static void a_cue_in_start_is_in_the_screenshot_and_the_report(void **state) {
    (void)state;
    write_fanfare_scene("s.yaml");
    hash_of(HEADLESS("--scene=s.yaml", "--ticks=9", "--size=320x180", "--screenshot=plain.png"));
    json_t *report = report_of(HEADLESS("--scene=s.yaml", "--ticks=9", "--size=320x180",
                                        "--screenshot=cue.png", "--mode=fanfare", "--events"));
    assert_false(same_bytes("cue.png", "plain.png"));
    expect_member(report, "events",
                  "[{\"tick\": 0, \"type\": \"cue\", \"name\": \"fanfare\", "
                  "\"position\": [-40, 0, 0]}]");
    json_decref(report);
}

static void a_run_of_pictures_shows_every_nth_tick(void **state) {
    (void)state;
    write_text("s.yaml", "camera: {height: 20}\nentities: [{radius: 1, velocity: [30, 0]}]");
    hash_of(RUN((VERNIER), "sim", "s.yaml", "--size=64x64", "--ticks=7", "--every=3",
                "--screenshot=f.png"));
    hash_of(RUN((VERNIER), "sim", "s.yaml", "--size=64x64", "--ticks=6", "--screenshot=6.png"));
    assert_true(same_bytes("f-00002.png", "6.png"));
    assert_false(same_bytes("f-00001.png", "6.png") || same_bytes("f.png", "6.png"));
    assert_int_not_equal(access("f-00003.png", F_OK), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_report_says_what_happened),
        SCRATCH_TEST(the_report_holds_a_games_own_data),
        SCRATCH_TEST(all_lists_the_living_oldest_first),
        SCRATCH_TEST(wrong_usage_is_status_2),
        SCRATCH_TEST(a_loop_starts_again_after_each_game),
        SCRATCH_TEST(a_game_says_what_it_is_and_for_how_many),
        SCRATCH_TEST(bad_input_is_status_1),
        SCRATCH_TEST(an_asset_in_place_of_a_scene_is_named),
        SCRATCH_TEST(a_pattern_is_checked_by_itself),
        SCRATCH_TEST(the_report_has_the_lines_of_a_behavior),
        SCRATCH_TEST(a_fault_is_status_1_with_a_report),
        SCRATCH_TEST(the_viewer_plays_what_is_named),
        SCRATCH_TEST(no_output_replaces_what_is_played),
        SCRATCH_TEST(every_command_has_help),
        SCRATCH_TEST(a_save_goes_on_like_a_run_that_never_stopped),
        SCRATCH_TEST(a_replay_keeps_its_seed_and_mode),
        SCRATCH_TEST(state_in_a_global_fails_the_sync_test),
        SCRATCH_TEST(a_global_that_start_reads_fails_the_sync_test),
        SCRATCH_TEST(a_replay_blames_a_start_that_read_a_file),
        SCRATCH_TEST(a_shipped_game_plays_its_pack_alike),
        SCRATCH_TEST(a_screenshot_shows_recent_effects_and_changes_no_hash),
        SCRATCH_TEST(a_cue_in_start_is_in_the_screenshot_and_the_report),
        SCRATCH_TEST(a_run_of_pictures_shows_every_nth_tick),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
