#include "app/cli/options.h"

#include "app/game_state.h"
#include "app/storage/paths.h"
#include "backend/platform.h"
#include "base/log.h"
#include "base/memory.h"
#include "base/parse.h"
#include "content/scene/suggest.h"
#include "transport/code_length.h"

#include <vernier/transport.h>

#include <stdio.h>
#include <string.h>

enum { MIN_SIDE = 64, MAX_SIDE = 8192, MAX_THREADS = 1024 };

typedef struct flag {
    const char *name;
    const char *argument; // NULL for a switch
    size_t offset;
    uint64_t min, max; // both 0 unless it takes a number
    const char *help;
} flag;

#define AT(member) offsetof(vni_options, member)
static const flag flags[] = {
    {"--headless", NULL, AT(headless), 0, 0, "no window and no sound, as fast as it can"},
    {"--ticks", "N", AT(ticks), 0, INT32_MAX, "stop after N more ticks and print the report"},
    {"--seed", "N", AT(seed), 0, UINT64_MAX, "in place of the scene's seed"},
    {"--mode", "NAME", AT(mode_name), 0, 0, "start in one of the game's modes"},
    {"--stage", "NAME", AT(stage), 0, 0, "start in one of the scene's stages"},
    {"--autoplay", NULL, AT(autoplay), 0, 0, "the game's own bot plays"},
    {"--loop", NULL, AT(loop), 0, 0, "with --headless and --ticks: a new game when one is over"},
    {"--events", NULL, AT(events), 0, 0, "list the events in the report"},
    {"--all", NULL, AT(all), 0, 0, "list every living entity in the report"},
    {"--screenshot", "FILE", AT(screenshot), 0, 0, "draw the last tick into a PNG file"},
    {"--every", "N", AT(every), 1, INT32_MAX, "and every Nth tick, into FILE-00001.png and so on"},
    {"--record", "FILE", AT(record), 0, 0, "write a replay"},
    {"--replay", "FILE", AT(replay), 0, 0, "play one to its end, and fail if it diverges"},
    {"--save", "FILE", AT(save), 0, 0, "write the world at the end"},
    {"--load", "FILE", AT(load), 0, 0, "start from such a file"},
    {"--sync-test", NULL, AT(sync_test), 0, 0, "on each tick, run the last 8 again and compare"},
    {"--players", "N", AT(players), 1, VN_MAX_PLAYERS,
     "how many play; online, only the host says so"},
    {"--host", "ADDRESS:PORT", AT(host), 0, 0, "listen there on UDP, and start once all are in"},
    {"--join", "ADDRESS:PORT", AT(join), 0, 0, "join that game"},
    {"--code", "CODE", AT(code), 0, 0, "with those two: only who knows it can join"},
    {"--room", "CODE", AT(room), 0, 0, "meet through a broker; a link does for the code"},
    {"--broker", "ADDRESS:PORT", AT(broker), 0, 0, "an MQTT broker, in place of the scene's"},
    {"--relay", NULL, AT(relay), 0, 0, "send all through the broker, and try no direct way"},
    {"--spectate", NULL, AT(spectate), 0, 0, "only watch an online game"},
    {"--name", "NAME", AT(name), 0, 0, "what the other players see"},
    {"--threads", "N", AT(threads), 1, MAX_THREADS, "the most threads to use (all cores)"},
    {"--simd", "NAME", AT(simd), 0, 0, "scalar, baseline, avx2 or avx512 (the best there is)"},
    {"--size", "WxH", AT(size), 0, 0, "of the window or the screenshot (1280x720)"},
    {"--fullscreen", NULL, AT(fullscreen), 0, 0, "start on the whole screen"},
    {"--scene", "FILE", AT(scene), 0, 0, "the scene or pack to play"},
    {"--rebuild", "COMMAND", AT(rebuild), 0, 0, "run this when a C file is saved, and play on"},
    {"--check", NULL, AT(check), 0, 0, "only validate the scene and all that it refers to"},
    {"--pack", "FILE", AT(pack), 0, 0, "only cook the scene and its assets into one file"},
    {"--describe", NULL, AT(describe), 0, 0, "only print what the game is, as JSON"},
    {"--schema", NULL, AT(schema), 0, 0, "only print a JSON Schema for the scene"},
    {"--version", NULL, AT(version), 0, 0, "only print the engine's version"},
    {"--help", NULL, AT(help), 0, 0, "only print this"},
};

typedef struct parser {
    vni_options *options;
    const vn_log *log;
    vni_location place;
} parser;

#define REFUSE(p, ...) (vni_error((p)->log, (p)->place, __VA_ARGS__), false)

static bool set_value(const parser *p, const flag *f, const char *value) {
    void *member = (char *)p->options + f->offset;
    if (!value || !value[0]) return REFUSE(p, "write %s %s", f->name, f->argument);
    if (f->max == 0) {
        *(const char **)member = value;
        return true;
    }
    vni_number_flag *number = member;
    number->given = true;
    if (vni_parse_digits(value, 10, &number->value) && number->value >= f->min &&
        number->value <= f->max)
        return true;
    return REFUSE(p, "%s takes a whole number from %llu to %llu, not '%s'", f->name,
                  (unsigned long long)f->min, (unsigned long long)f->max, value);
}

static const flag *find_flag(const char *word) {
    if (strcmp(word, "-h") == 0) word = "--help";
    size_t length = strcspn(word, "=");
    for (size_t i = 0; i < VNI_COUNT_OF(flags); i++) {
        if (strlen(flags[i].name) == length && !memcmp(flags[i].name, word, length))
            return &flags[i];
    }
    return NULL;
}

bool vni_flag_wants_value(const char *word) {
    const flag *f = find_flag(word);
    return f && f->argument && !strchr(word, '=');
}

static bool refuse_flag(const parser *p, const char *word) {
    char wrong[64];
    const char *bare = word + strspn(word, "-");
    snprintf(wrong, sizeof wrong, "%.*s", (int)strcspn(bare, "="), bare);
    const char *best = NULL;
    int least = 0;
    for (size_t i = 0; i < VNI_COUNT_OF(flags); i++) {
        int distance = vni_edit_distance(wrong, flags[i].name + 2);
        if (distance < 0 || (best && distance >= least)) continue;
        best = flags[i].name;
        least = distance;
    }
    if (best) return REFUSE(p, "unknown flag '%s'; did you mean %s?", word, best);
    return REFUSE(p, "unknown flag '%s'; --help lists them", word);
}

// Takes the flag at `*at` with its value, which follows it or an equals sign.
static bool take_flag(const parser *p, int argc, char **argv, int *at) {
    const char *word = argv[*at];
    const flag *f = find_flag(word);
    if (!f) return refuse_flag(p, word);
    const char *equals = strchr(word, '=');
    if (!f->argument) {
        *(bool *)((char *)p->options + f->offset) = true;
        return !equals || REFUSE(p, "%s takes no value", f->name);
    }
    if (equals) return set_value(p, f, equals + 1);
    bool follows = *at + 1 < argc && strncmp(argv[*at + 1], "--", 2) != 0;
    return set_value(p, f, follows ? argv[++*at] : NULL);
}

static bool resolve_size(const parser *p) {
    uint64_t width = 1280;
    uint64_t height = 720;
    const char *size = p->options->size;
    if (size) {
        const char *at = vni_scan_digits(size, 10, &width);
        if (*at != 'x' || !vni_parse_digits(at + 1, 10, &height) || width < MIN_SIDE ||
            height < MIN_SIDE || width > MAX_SIDE || height > MAX_SIDE) {
            return REFUSE(p, "--size takes two numbers from %d to %d, as in 1280x720, not '%s'",
                          MIN_SIDE, MAX_SIDE, size);
        }
    }
    p->options->width = (int)width;
    p->options->height = (int)height;
    return true;
}

static void list_modes(const vn_game_desc *game, char *text, size_t size) {
    size_t used = 0;
    text[0] = 0;
    for (int i = 0; vni_mode_name(game, i) && used < size; i++)
        used += (size_t)snprintf(text + used, size - used, "%s%s", i ? ", " : "",
                                 vni_mode_name(game, i));
}

static bool resolve_mode(const parser *p, const vn_game_desc *game) {
    const char *wanted = p->options->mode_name;
    if (!wanted) return true;
    for (int i = 0; vni_mode_name(game, i); i++) {
        p->options->mode = i;
        if (strcmp(vni_mode_name(game, i), wanted) == 0) return true;
    }
    char modes[512];
    list_modes(game, modes, sizeof modes);
    return REFUSE(p, "there is no mode '%s'; this game has %s", wanted, modes[0] ? modes : "none");
}

static bool check_simd(const parser *p) {
    static const char *const names[] = {"scalar", "baseline", "sse2", "neon", "avx2", "avx512"};
    const char *wanted = p->options->simd;
    for (size_t i = 0; wanted && i < VNI_COUNT_OF(names); i++) {
        if (strcmp(wanted, names[i]) == 0) return true;
    }
    return !wanted || REFUSE(p, "--simd takes scalar, baseline, avx2 or avx512, not '%s'", wanted);
}

static bool check_online(const parser *p) {
    const vni_options *o = p->options;
    if ((o->host != NULL) + (o->join != NULL) + (o->room != NULL) > 1)
        return REFUSE(p, "give only one of --host, --join and --room");
    if (o->code && !o->host && !o->join) return REFUSE(p, "--code goes with --host or --join");
    if (o->broker && (o->host || o->join)) return REFUSE(p, "--broker goes with --room");
    if (o->spectate && (!(o->join || o->room) || o->players.given))
        return REFUSE(p, "--spectate goes with --join or --room, and not with --players");
    if (!vni_options_are_online(o)) return true;
    if (vni_is_code_too_short(o->room) || vni_is_code_too_short(o->code))
        return REFUSE(p, "a code has at least %d characters", VN_MIN_CODE);
    if (o->host && !o->players.given) return REFUSE(p, "say how many will play: --players N");
    if (o->join && o->players.given)
        return REFUSE(p, "the host says how many play: drop --players");
    if (o->load && !o->players.given) return REFUSE(p, "only the host loads a save: drop --load");
    if (o->headless && vni_platform_is_browser())
        return REFUSE(p, "a page cannot be headless online");
    if (o->replay || o->every.given)
        return REFUSE(p, "an online game cannot have %s", o->replay ? "--replay" : "--every");
    if ((o->headless || o->ticks.given) && o->ticks.value == 0)
        return REFUSE(p, "say at which tick the online game ends: --ticks N, from 1");
    return true;
}

static bool check_combination(const parser *p, const vn_game_desc *game) {
    const vni_options *o = p->options;
    if (!o->scene && !game->scene) return REFUSE(p, "name a file; --help says more");
    if (o->replay && o->load) return REFUSE(p, "a replay brings its own start: drop --load");
    if (o->stage && (o->replay || o->load))
        return REFUSE(p, "a save or a replay brings its own stage: drop --stage");
    if (o->replay && (o->autoplay || o->seed.given || o->mode_name))
        vni_warning(p->log, p->place, "the replay's own seed, mode and input are used");
    if (o->autoplay && !game->bot)
        vni_warning(p->log, p->place, "this game has no bot, so only its menus are answered");
    if (o->every.given && !(o->screenshot && o->headless))
        return REFUSE(p, "--every goes with --headless and --screenshot FILE.png");
    if (o->loop && !(o->headless && o->ticks.given))
        return REFUSE(p, "--loop goes with --headless and --ticks N");
    if (o->loop && (o->replay || o->record || o->screenshot || vni_options_are_online(o)))
        return REFUSE(p, "--loop plays many games, so it has no replay, screenshot or online play");
    bool ends = o->ticks.given || o->replay || o->screenshot || o->check || o->pack || o->describe;
    return !o->headless || ends || REFUSE(p, "without a window, say when to stop: --ticks N");
}

bool vni_options_parse(vni_options *options, int argc, char **argv, const vn_game_desc *game,
                       const vn_log *log) {
    *options = (vni_options){.program = argc > 0 ? vni_base_name(argv[0]) : "game"};
    const parser p = {options, log, VNI_IN_FILE(options->program)};
    bool flags_ended = false;
    for (int i = 1; i < argc; i++) {
        if (!flags_ended && strcmp(argv[i], "--") == 0) {
            flags_ended = true;
        } else if (!flags_ended && argv[i][0] == '-') {
            if (!take_flag(&p, argc, argv, &i)) return false;
        } else if (game->scene || options->scene) {
            return REFUSE(&p, "'%s' is one argument too many; --help says more", argv[i]);
        } else {
            options->scene = argv[i];
        }
    }
    if (options->help || options->version || options->schema) return true;
    return resolve_size(&p) && resolve_mode(&p, game) && check_simd(&p) && check_online(&p) &&
           check_combination(&p, game);
}

// Each of these flags takes a text.
static bool is_withheld(const flag *f, vni_offers offers) {
    switch (f->offset) {
    case AT(save):
    case AT(load):
    case AT(stage): return !offers.quick_save;
    case AT(record):
    case AT(replay): return !offers.replays;
    // Another pack could choose otherwise.
    case AT(scene):
        return !(offers.rewind && offers.rank_rewound && offers.quick_save && offers.replays);
    default: return false;
    }
}

const char *vni_withheld_flag(const vni_options *options, vni_offers offers) {
    for (const flag *f = flags; f < flags + VNI_COUNT_OF(flags); f++) {
        if (is_withheld(f, offers) && *(const char *const *)((const char *)options + f->offset))
            return f->name;
    }
    return NULL;
}

static void print_keys(vni_offers offers) {
    printf("\nKeys: Esc menu,%s%s%s%s\n%s%sF11 fullscreen.\n",
           offers.rewind ? " Backspace rewind," : "", offers.inspector ? " F1 inspector," : "",
           offers.timings ? " F2 timings," : "", offers.quick_save ? " F5 quick-save," : "",
           offers.replays ? "F8 save the replay, " : "",
           offers.quick_save ? "F9 quick-load, " : "");
}

void vni_options_print_help(const vni_options *options, const vn_game_desc *game, vni_offers offers,
                            bool is_release) {
    printf("usage: %s%s [FLAG...]\n\n", options->program, game->scene ? "" : " SCENE");
    for (size_t i = 0; i < VNI_COUNT_OF(flags); i++) {
        if (is_release && is_withheld(&flags[i], offers)) continue;
        char left[32];
        snprintf(left, sizeof left, "%s %s", flags[i].name,
                 flags[i].argument ? flags[i].argument : "");
        printf("  %-23s%s\n", left, flags[i].help);
    }
    char modes[512];
    list_modes(game, modes, sizeof modes);
    if (modes[0]) printf("\nModes: %s\n", modes);
    print_keys(offers);
    printf("Exit status: 0 fine, 1 bad input or a failed check, 2 wrong usage.\n");
}
