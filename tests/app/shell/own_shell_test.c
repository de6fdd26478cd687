// What a game makes its own in the shell: the look, items, options and languages.
#define _XOPEN_SOURCE 700
#include "app/shell/shop_game.h"

#include "app/storage/user_file.h"

#include <glob.h>

static player *start_scene(const char *scene) {
    write_shop_scene(scene);
    return START_SHOP(NULL);
}

static size_t quads_of_color(player *p, vn_color color) {
    const vni_draw_list *list = vni_shell_draw(p->shell, p->width, p->height, 0, false);
    size_t count = 0;
    for (uint32_t i = 0; i < list->quads.count; i++)
        count += list->quads.items[i].color == color || list->instances.items[i].tint == color;
    return count;
}

static float loudness(player *p) {
    float samples[2 * 4800], peak = 0;
    vni_audio_mix(p->shell->audio, samples, 4800);
    for (size_t i = 0; i < VNI_COUNT_OF(samples); i++) peak = fmaxf(peak, fabsf(samples[i]));
    return peak;
}

static void the_shell_takes_the_games_style(void **state) {
    (void)state;
    size_t size = 0;
    char *picture = read_bytes(SOURCE_DIR "/examples/lightning.png", &size);
    write_bytes("logo.png", picture, size);
    vni_free(NULL, picture);
    player *p = start_scene("shell: {title: WORDS, logo: logo.png, emblem: gem, text_color: "
                            "'#112233', dim_color: '#445566',\n"
                            "        panel_color: '#778899', sounds: {move: hush}, modes: [{name: "
                            "wild, text: No mercy.}]}\n"
                            "prefabs: {gem: {shape: {kind: star, color: '#aabbcc'}}}\n"
                            "sounds: {hush: {volume: 0}}\n");
    static const vn_color colors[] = {0x112233ff, 0x445566ff, 0x778899ff, 0xaabbccff};
    for (size_t i = 0; i < VNI_COUNT_OF(colors); i++) assert_true(quads_of_color(p, colors[i]) > 0);
    assert_int_equal(quads_of_color(p, VNI_TEXT_COLOR) + quads_of_color(p, VNI_DIM_TEXT_COLOR), 0);
    assert_false(shows(p, "WORDS") || shows(p, "No mercy."));
    const vni_draw_list *list = vni_shell_draw(p->shell, WIDTH, HEIGHT, 0, false);
    size_t pictures = 0;
    for (const vni_batch *b = list->batches.items; b < list->batches.items + list->batches.count;
         b++)
        pictures += b->pass == VNI_PASS_HUD && b->kind == VNI_QUAD_TEXTURE;
    assert_int_equal(pictures, 1);
    frames(p, 1);
    tap(p, "down");
    assert_true(loudness(p) == 0);
    assert_shows(p, "No mercy.");
    tap(p, "escape");
    assert_true(loudness(p) > 0);
    stop(p);
}

static void paint(const vn_world *world, vn_canvas *canvas) {
    (void)world;
    vn_canvas_world(canvas);
    vn_draw_text(canvas, vn_xy(0, 0), NULL, "GROUND");
    vn_canvas_hud(canvas, VN_CENTER);
    vn_draw_text(canvas, vn_xy(0, 0), NULL, "%s", vn_translate(canvas, "GAUGE"));
}

static void what_draw_paints_in_the_world_can_show_behind_the_title(void **state) {
    (void)state;
    vn_game_desc game = shop_game();
    game.draw = paint;
    for (int wanted = 0; wanted < 2; wanted++) {
        write_shop_scene(wanted ? "shell: {draw_behind_title: true}\n" : "");
        player *p = start_game(game, (const char *[]){NULL});
        assert_string_equal(read_pass(p, VNI_PASS_CANVAS)->text, wanted ? "GROUND" : "");
        assert_false(shows(p, "GAUGE"));
        assert_shows(p, "CALM");
        tap(p, "enter");
        assert_shows(p, "GAUGE");
        stop(p);
    }
}

static void own_items_show_a_page_visit_a_stage_and_hold_an_action(void **state) {
    (void)state;
    char scene[4096] =
        "stages: {field: {}, store: {behavior: [{say: Look around.}, {set: {state.over: 1}}]}}\n"
        "shell:\n  items:\n"
        "    - {label: STORE, stage: store}\n"
        "    - {label: WAVE, action: wave}\n"
        "    - label: CREDITS\n      page: |\n";
    for (int i = 1; i <= 40; i++)
        snprintf(scene + strlen(scene), sizeof scene - strlen(scene), "        Line %d, %%n.\n", i);
    write_shop_scene(scene);
    player *p = START_SHOP("--record", "game.replay");
    assert_int_equal(item_index(p, "WAVE"), -1);
    click_item(p, "CREDITS");
    assert_shows(p, "Line 1, %n.");
    assert_false(shows(p, "Line 40"));
    for (int i = 0; i < 20; i++) tap(p, "down");
    assert_shows(p, "Line 40, %n.");
    tap(p, "escape");

    click_item(p, "STORE");
    frames(p, A_LULL);
    assert_shows(p, "Look around.");
    tap(p, "enter");
    frames(p, 5);
    assert_int_equal(p->shell->menu.id, VNI_MENU_TITLE);

    tap(p, "enter");
    tap(p, "escape");
    click_item(p, "WAVE");
    frames(p, 5);
    assert_int_equal(shop_of(p)->waves, 1);
    stop(p);
    p = START_SHOP("--replay", "game.replay");
    while (!p->shell->done) frame(p, 0.1);
    assert_int_equal(shop_of(p)->waves, 1);
    stop(p);
}

static void own_options_are_kept_in_the_profile(void **state) {
    (void)state;
    player *p = start_scene("shell: {options: [autofire, hull, {field: lives, label: SHIPS},\n"
                            "                  {field: pace, step: 0.25}]}\n");
    click_item(p, "OPTIONS");
    click_item(p, "AUTOFIRE");
    click_item(p, "HULL");
    click_hotspot(p, VNI_HOTSPOT_SLIDER, item_index(p, "SHIPS"), 0.97f);
    tap(p, "right");
    tap(p, "down");
    for (int i = 0; i < 3; i++) tap(p, "right");
    assert_shows(p, "AUTOFIRE ON HULL < HEAVY > SHIPS 5 PACE 0.75");
    stop(p);

    p = START_SHOP("--mode", "calm");
    const Habits *habits = vn_profile(world_of(p), Habits);
    assert_true(habits->autofire && habits->hull == 1 && habits->lives == 5 &&
                habits->pace == 0.75f);
    tap(p, "escape");
    click_item(p, "OPTIONS");
    click_item(p, "HULL");
    assert_int_equal(vn_profile(world_of(p), Habits)->hull, 0);
    stop(p);
}

static void keep_message(void *user, const vn_message *message) {
    snprintf(user, 512, "%s:%d: %s", vni_base_name(message->file), message->line, message->text);
}

static void wrong_keys_are_errors_with_their_place(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"shell: {options: [autofir]}", "'autofir', but the game's profile has none"},
        {"shell: {options: [wins]}", "'wins' cannot be an option"},
        {"shell: {modes: [{name: tame}]}", "'tame', which is no mode"},
        {"shell: {modes: [{name: wild, versus: true}]}",
         "`versus` needs a `score` for each player"},
        {"shell: {items: [{label: X}]}", "item 1 of the shell needs"},
        {"shell: {items: [{label: X, stage: moon}]}", "moon"},
        {"shell: {language: Norsk}", "Norsk"},
        {"languages: {Norsk: {PLAY: SPILL}}", "key of a language"},
        {"languages: {Norsk: {texts: {PLAY: [SPILL]}}}", "PLAY"},
    };
    for (size_t i = 0; i < VNI_COUNT_OF(cases); i++) {
        write_shop_scene(cases[i][0]);
        char said[512] = "";
        assert_null(vn_import_scene("game.yaml", &(vn_content_desc){.types = shop_game().types,
                                                                    .log = {keep_message, said}}));
        if (!strstr(said, "game.yaml:4: ") || !strstr(said, cases[i][1])) fail_msg("%s", said);
    }
}

static void the_players_language_is_everywhere_and_lasts(void **state) {
    (void)state;
    write_text("norsk.yaml", "languages: {Norsk: {texts: {CALM: ROLIG, GAUGE: GAMMEL}}}\n");
    write_shop_scene("include: norsk.yaml\n"
                     "shell: {language: English}\n"
                     "languages:\n"
                     "  English: {texts: {OPTIONS: SETUP, Enter chooses.: ''}}\n"
                     "  Norsk: {texts: {GAUGE: MALER, Hello.: Hei %s., Saved: '%n lagret', 'HIGH "
                     "SCORES: {}': '{} BEST'}}\n"
                     "entities: [{behavior: [{say: Hello., over: 9}]}]\n");
    vn_game_desc game = shop_game();
    game.draw = paint;
    player *p = start_game(game, (const char *[]){NULL});
    click_item(p, "SETUP");
    assert_shows(p, "LANGUAGE < English >");
    click_item(p, "LANGUAGE");
    stop(p);

    p = start_game(game, (const char *[]){NULL});
    assert_shows(p, "ROLIG WILD OPTIONS");
    assert_shows(p, "ROLIG BEST");
    tap(p, "enter");
    frames(p, A_LULL);
    tap(p, "f5");
    assert_shows(p, "MALER Hei %s. %n lagret");
    stop(p);
}

static void settings_of_version_1_are_read_and_a_language_is_merged(void **state) {
    (void)state;
    vni_writer body = {0};
    vni_put_bytes(&body, (const unsigned char[]){3, 4, 0, 1, 0, 0}, 6);
    assert_true(vni_user_file_write(&(vni_user_file){"game", "settings", 1}, &body));
    vni_settings base, one, other;
    vni_settings_load(&base, "game", NULL);
    assert_true(base.volume == 3 && base.music_volume == 4 && base.language == 0);
    one = other = base;
    one.language = vn_name_of("Norsk");
    other.volume = 9;
    assert_true(vni_settings_store_changes(&one, &base, "game", NULL));
    assert_true(vni_settings_store_changes(&other, &base, "game", NULL));
    vni_settings_load(&base, "game", NULL);
    assert_true(base.volume == 9 && base.language == vn_name_of("Norsk"));
}

typedef struct text_list {
    char at[256][160];
    size_t count;
} text_list;

// A literal may go on in another on the next line.
static void add_marked_texts(text_list *texts, const char *source) {
    static const char mark[] = "VNI_TEXT(";
    while ((source = strstr(source, mark)) != NULL) {
        assert_true(texts->count < VNI_COUNT_OF(texts->at));
        char *text = texts->at[texts->count++];
        for (source += strlen(mark); *(source += strspn(source, " \n")) == '"'; source++) {
            size_t length = strcspn(++source, "\"");
            snprintf(text + strlen(text), sizeof *texts->at - strlen(text), "%.*s", (int)length,
                     source);
            source += length;
        }
    }
}

static int compare_texts(const void *a, const void *b) { return strcmp(a, b); }

// All that the sources mark, sorted, each once.
static const text_list *shell_texts(void) {
    static text_list texts;
    if (texts.count) return &texts;
    glob_t found;
    assert_int_equal(glob(SOURCE_DIR "/src/app/*/*.c", 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        char *source = read_bytes(found.gl_pathv[i], &(size_t){0});
        add_marked_texts(&texts, source);
        vni_free(NULL, source);
    }
    globfree(&found);
    qsort(texts.at, texts.count, sizeof *texts.at, compare_texts);
    size_t kept = 0;
    for (size_t i = 0; i < texts.count; i++) {
        if (!kept || strcmp(texts.at[i], texts.at[kept - 1]) != 0)
            memmove(texts.at[kept++], texts.at[i], sizeof *texts.at);
    }
    texts.count = kept;
    return &texts;
}

static void the_docs_list_every_text(void **state) {
    (void)state;
    FILE *page = fopen(BINARY_DIR "/shell-texts.md", "w");
    assert_non_null(page);
    fputs("# The shell's texts\n\nAll of them, to copy into a [language](menus.md#languages). "
          "`{}` stands for a name or a number.\n`own_shell_test` makes this page from the "
          "sources.\n\n```yaml\nlanguages:\n  English:\n    texts:\n",
          page);
    const text_list *texts = shell_texts();
    for (size_t i = 0; i < texts->count; i++)
        fprintf(page, "      \"%s\": \"%s\"\n", texts->at[i], texts->at[i]);
    fputs("```\n", page);
    assert_int_equal(fclose(page), 0);
    char *fresh = read_bytes(BINARY_DIR "/shell-texts.md", &(size_t){0});
    char *kept = read_bytes(SOURCE_DIR "/docs/shell-texts.md", &(size_t){0});
    bool same = strcmp(fresh, kept) == 0;
    vni_free(NULL, fresh);
    vni_free(NULL, kept);
    if (!same)
        fail_msg("a text has changed; run: cp '%s/shell-texts.md' '%s/docs/'", BINARY_DIR,
                 SOURCE_DIR);
}

static void expect_no_letters(player *p) {
    for (vni_device_kind device = VNI_DEVICE_TOUCH; device >= VNI_DEVICE_KEYS; device--) {
        p->shell->device = device;
        const char *text = read_screen(p)->text;
        if (!strchr(text, '#') ||
            strpbrk(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"))
            fail_msg("menu %d shows %s", p->shell->menu.id, text);
    }
}

static void open_and_read(player *p, vni_menu_id id) {
    vni_menu_open(p->shell, id);
    expect_no_letters(p);
}

// So no text is drawn that is not on the list.
static void a_language_with_every_text_leaves_no_english(void **state) {
    (void)state;
    char scene[16000] = "languages:\n  '1':\n  '2':\n    texts:\n";
    const text_list *texts = shell_texts();
    static const char *const own[] = {
        "T", "CALM", "WILD", "UP", "DOWN", "FIRE",        "WAVE",  "GIVE UP", "W",    "S",
        "Z", "V",    "Q",    "I",  "K",    "RIGHT SHIFT", "PAD X", "PAD ↑",   "PAD ↓"};
    for (size_t i = 0; i < texts->count + VNI_COUNT_OF(own); i++)
        snprintf(scene + strlen(scene), sizeof scene - strlen(scene), "      \"%s\": '#'\n",
                 i < texts->count ? texts->at[i] : own[i - texts->count]);
    snprintf(scene + strlen(scene), sizeof scene - strlen(scene),
             "shell: {title: T, language: '2'}\n");
    player *p = start_scene(scene);
    expect_no_letters(p);
    p->shell->menu.idle = 60;
    expect_no_letters(p);
    tap(p, "enter");
    frames(p, 10);
    static const char *const keys[] = {"f9", "f5", "f9", "f8", "backspace"};
    for (size_t i = 0; i < VNI_COUNT_OF(keys); i++) {
        hold_for(p, keys[i], 1);
        expect_no_letters(p);
    }
    open_and_read(p, VNI_MENU_PAUSE);
    open_and_read(p, VNI_MENU_CONFIRM);
    open_and_read(p, VNI_MENU_OPTIONS);
    open_and_read(p, VNI_MENU_CONTROLS);
    tap(p, "down");
    tap(p, "enter");
    expect_no_letters(p);
    open_and_read(p, VNI_MENU_OVER);
    char replay[VNI_MAX_PATH];
    assert_true(vni_shell_data_path(p->shell, "last.replay", replay));
    assert_true(vni_shell_watch_replay(p->shell, replay));
    expect_no_letters(p);
    stop(p);
}

static void an_error_about_an_entry_has_the_entrys_line(void **state) {
    (void)state;
    write_text("more.yaml", "shell:\n  options:\n    - autofire\n    - nothing\n");
    write_text("twice.yaml", "stages: {twin: {}}\n");
    static const char *const cases[][2] = {
        {"shell:\n  title: X\n  modes:\n    - calm\n    - tame\n", "game.yaml:8: `modes`"},
        {"shell:\n  title: X\n  items: {label: X}\n", "game.yaml:6: item 1"},
        {"include: more.yaml\nshell: {title: X}\n", "more.yaml:4: an option's"},
        {"include: twice.yaml\nstages: {twin: {}}\n", "is already in twice.yaml"},
    };
    for (size_t i = 0; i < VNI_COUNT_OF(cases); i++) {
        write_shop_scene(cases[i][0]);
        char said[512] = "";
        assert_null(vn_import_scene("game.yaml", &(vn_content_desc){.types = shop_game().types,
                                                                    .log = {keep_message, said}}));
        if (!strstr(said, cases[i][1])) fail_msg("%s", said);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_shell_takes_the_games_style),
        SCRATCH_TEST(what_draw_paints_in_the_world_can_show_behind_the_title),
        SCRATCH_TEST(own_items_show_a_page_visit_a_stage_and_hold_an_action),
        SCRATCH_TEST(own_options_are_kept_in_the_profile),
        SCRATCH_TEST(wrong_keys_are_errors_with_their_place),
        SCRATCH_TEST(the_players_language_is_everywhere_and_lasts),
        SCRATCH_TEST(settings_of_version_1_are_read_and_a_language_is_merged),
        SCRATCH_TEST(the_docs_list_every_text),
        SCRATCH_TEST(a_language_with_every_text_leaves_no_english),
        SCRATCH_TEST(an_error_about_an_entry_has_the_entrys_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
