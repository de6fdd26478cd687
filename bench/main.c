// Times the engine beside its peers, through scene files and the public API.
#include "harness/bench.h"

#include <stdlib.h>
#include <string.h>

static const struct Workload {
    const char *name;
    void (*run)(Bench *bench);
    const char *about;
} workloads[] = {
    {"swarm", run_swarm, "100,000 bullets and targets, against Chipmunk and Box2D"},
    {"million", run_million, "1,000,000 of them, with memory and the cost of spawning"},
    {"game", run_game, "the stress mode of the game Swarm, played by its bot"},
    {"crowd", run_crowd, "100,000 solids that jostle, against Chipmunk"},
    {"horde", run_horde, "10,000 solids that close in on a hero, or start at one point"},
    {"chase", run_chase, "5,000 enemies that find their way round walls"},
    {"shapes", run_shapes, "the swarm with colliders, among terrain, and under beams"},
    {"behaviors", run_behaviors, "bullets that curve, and BulletML against libbulletml"},
    {"seekers", run_seekers, "the swarm, whose bullets home, in two teams and in many"},
    {"queries", run_queries, "10,000 bodies that each look around them, or for a name"},
    {"tags", run_tags, "enemies that gain and lose tags, and a very large component"},
    {"sets", run_sets, "an entity set in which little changes"},
    {"rewind", run_rewind, "steps back in time among 100,000 solids"},
    {"move", run_move, "motion and spin in 3D, against an EnTT group"},
    {"churn", run_churn, "destroying and spawning, against EnTT"},
    {"system", run_system, "a user's loop over two components, against an EnTT view"},
    {"snapshot", run_snapshot, "snapshot and restore, against memcpy"},
    {"rollback", run_rollback, "eight ticks run again, against eight plain ones"},
    {"online", run_online, "the largest swarm that holds 60 Hz, and rolls back on every frame"},
    {"ships", run_ships, "10,000 ships of five parts, against the swarm"},
    {"sprites", run_sprites, "50,000 rotating sprites, against SDL_RenderGeometry"},
    {"cliffs", run_cliffs, "uneven worlds, against the even swarm"},
    {"scaling", run_scaling, "the swarm from 10,000 to 10,000,000 bodies"},
    {"wasm", run_wasm, "the swarm under Node, against the native baseline"},
};
enum { WORKLOAD_COUNT = sizeof workloads / sizeof *workloads };

static void print_usage(FILE *file) {
    fputs("Usage: vernier-bench [OPTION...] [WORKLOAD...]\n\nWorkloads (all of them):\n", file);
    for (int i = 0; i < WORKLOAD_COUNT; i++) {
        fprintf(file, "  %-14s %s\n", workloads[i].name, workloads[i].about);
    }
    fputs("\nOptions:\n"
          "  --size N       this many bodies, from 1000; no target applies then\n"
          "  --ticks N      ticks or rounds to time, up to 2000 (120)\n"
          "  --simd NAME    scalar, baseline, avx2 or avx512 (the best there is)\n"
          "  --case NAME    only this case of cliffs\n"
          "  --phases       print the mean time of each phase of a tick\n"
          "  --no-peers     time the engine alone, as for a profile\n"
          "  --cpu-time     time one thread by its processor time, for a busy machine\n"
          "  --game FILE    the program of Swarm; `make bench` builds it\n"
          "  --wasm FILE    the script for Node; `make bench` builds it\n"
          "  --out FOLDER   where performance.md and performance.svg go (.)\n",
          file);
}

static bool read_number(const char *text, int low, int high, int *number) {
    char *end;
    long value = strtol(text, &end, 10);
    *number = (int)value;
    return *end == 0 && value >= low && value <= high;
}

static bool read_option(Bench *bench, const char *name, const char *value) {
    if (strcmp(name, "--size") == 0) return read_number(value, 1000, 100000000, &bench->size);
    if (strcmp(name, "--ticks") == 0) return read_number(value, 1, MAX_SAMPLES, &bench->ticks);
    const char **text = strcmp(name, "--simd") == 0   ? &bench->simd
                        : strcmp(name, "--case") == 0 ? &bench->only
                        : strcmp(name, "--game") == 0 ? &bench->game
                        : strcmp(name, "--wasm") == 0 ? &bench->wasm
                        : strcmp(name, "--out") == 0  ? &bench->folder
                                                      : NULL;
    if (text) *text = value;
    return text != NULL;
}

static bool read_word(Bench *bench, const char *word, unsigned *chosen) {
    if (strcmp(word, "--phases") == 0) return bench->phases = true;
    if (strcmp(word, "--no-peers") == 0) return bench->no_peers = true;
    if (strcmp(word, "--cpu-time") == 0) {
        bench->clock = processor_clock;
        return true;
    }
    for (int i = 0; i < WORKLOAD_COUNT; i++) {
        if (strcmp(word, workloads[i].name) != 0) continue;
        *chosen |= 1U << i;
        return true;
    }
    return false;
}

static void publish(const Bench *bench, const char *name, void (*write)(FILE *, const Report *)) {
    Path path = output_path(bench, name);
    FILE *file = create_file(path);
    write(file, &bench->report);
    close_file(file, path);
    printf("Wrote %s\n", path.text);
}

int main(int argc, char **argv) {
    Bench bench = {.ticks = 120, .folder = ".", .clock = wall_clock};
    unsigned chosen = 0;
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--help") == 0) {
            print_usage(stdout);
            return 0;
        }
        if (read_word(&bench, argv[i], &chosen)) continue;
        if (i + 1 == argc || !read_option(&bench, argv[i], argv[i + 1])) {
            fprintf(stderr, "vernier-bench: '%s' is unknown, or its value is wrong\n\n", argv[i]);
            print_usage(stderr);
            return 2;
        }
        i++;
    }
    for (int i = 0; i < WORKLOAD_COUNT; i++) {
        if (chosen == 0 || chosen & 1U << i) workloads[i].run(&bench);
    }
    print_summary(&bench.report);
    if (chosen == 0) {
        publish(&bench, "performance.md", write_table);
        publish(&bench, "performance.svg", write_chart);
    }
    return 0;
}
