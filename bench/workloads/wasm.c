// The swarm as a pack under Node, against the native path with vectors of the same width.
#include "harness/program.h"
#include "harness/stage.h"

#include <vernier/import.h>

#include <stdlib.h>

static Path cook(const Scene *scene) {
    Path source = scratch_path("swarm.yaml"), pack = scratch_path("swarm.pack");
    FILE *file = create_file(source);
    fputs(scene->text, file);
    close_file(file, source);
    require(vn_pack_scene(source.text, pack.text, NULL) == VN_OK, "wasm: no pack");
    return pack;
}

static Ticks time_under_node(const Bench *bench, Path pack) {
    char count[16];
    snprintf(count, sizeof count, "%d", bench->ticks);
    Output answer = run_program((const char *[]){"node", bench->wasm, pack.text, count, NULL});
    char *rest;
    Ticks ticks = {.mean = strtod(answer.text, &rest)};
    ticks.worst = strtod(rest, &rest);
    ticks.hash = strtoull(rest, NULL, 16);
    return ticks;
}

static void time_wasm(Bench *bench, int size) {
    Scene scene = swarm_scene(size);
    Ticks native = time_scene(bench, &scene, &(StageDesc){.simd = "baseline"}, bench->ticks);
    Ticks wasm = time_under_node(bench, cook(&scene));
    require(wasm.hash == native.hash, "wasm: the hash differs from the native one");
    Row row = row_of_ticks(wasm);
    row.against = "native baseline";
    row.theirs = native.mean;
    row.comparison = COST;
    row.target = 3;
    add_row(bench, "swarm in wasm", size, row);
}

void run_wasm(Bench *bench) {
    if (!use_peer(bench, bench->wasm != NULL, "emscripten, which `make web` installs,")) return;
    time_wasm(bench, size_for(bench, 100000));
    if (!bench->size) time_wasm(bench, 1000000);
}
