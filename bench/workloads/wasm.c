// The swarm as a pack under Node, against the native path with vectors of the same width.
#define _POSIX_C_SOURCE 200809L
#include "harness/stage.h"

#include <vernier/import.h>

#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static Path cook(const Scene *scene) {
    Path source = scratch_path("swarm.yaml"), pack = scratch_path("swarm.pack");
    FILE *file = create_file(source);
    fputs(scene->text, file);
    close_file(file, source);
    require(vn_pack_scene(source.text, pack.text, NULL) == VN_OK, "wasm: no pack");
    return pack;
}

static Ticks time_under_node(const Bench *bench, Path pack) {
    char count[16], answer[128] = "";
    snprintf(count, sizeof count, "%d", bench->ticks);
    int ends[2], status = 1;
    require(pipe(ends) == 0, "wasm: no pipe");
    pid_t child = fork();
    if (child == 0) {
        dup2(ends[1], STDOUT_FILENO);
        execlp("node", "node", bench->wasm, pack.text, count, (char *)NULL);
        _exit(127);
    }
    close(ends[1]);
    waitpid(child, &status, 0);
    require(status == 0 && read(ends[0], answer, sizeof answer - 1) > 0, "wasm: node failed");
    close(ends[0]);

    char *rest;
    Ticks ticks = {.median = strtod(answer, &rest)};
    ticks.worst = strtod(rest, &rest);
    ticks.hash = strtoull(rest, NULL, 16);
    return ticks;
}

void run_wasm(Bench *bench) {
    if (!use_peer(bench, bench->wasm != NULL, "emscripten, which `make web` installs,")) return;
    int size = size_for(bench, 100000);
    Scene scene = swarm_scene(size);
    Ticks native = time_scene(bench, &scene, &(StageDesc){.simd = "baseline"}, bench->ticks);
    Ticks wasm = time_under_node(bench, cook(&scene));
    require(wasm.hash == native.hash, "wasm: the hash differs from the native one");
    Row row = row_of_ticks(wasm);
    row.against = "native baseline";
    row.theirs = native.median;
    row.comparison = COST;
    row.target = 3;
    add_row(bench, "swarm in wasm", size, row);
}
