// What every workload is handed: the options, and the report that it adds to.
#ifndef BENCH_BENCH_H
#define BENCH_BENCH_H

#include "harness/report.h"
#include "harness/samples.h"

typedef struct Bench {
    int size; // in place of each workload's own, if not 0; then no target applies
    int ticks;
    const char *simd;
    const char *only;   // the one case of `cliffs` to run
    const char *folder; // for the table and the chart
    const char *game;   // the program of Swarm
    const char *wasm;   // the script that Node runs
    bool phases, no_peers;
    double (*clock)(void);
    Report report;
} Bench;

// The workload's usual size, unless the command line gave another.
int size_for(const Bench *bench, int usual);

// Names a row "title, 100,000", prints it and keeps it.
void add_row(Bench *bench, const char *title, int size, Row row);

// Whether to run a peer. One that was not built in is skipped with a message.
bool use_peer(const Bench *bench, bool built, const char *name);

// Ends the program unless `holds`: a figure for work that was not done is worth nothing.
void require(bool holds, const char *format, ...) VN_PRINTF(2);

// Zeroed memory, or the end of the program.
void *allocate(int count, size_t item_size);

// Files. Failing to write one ends the program.
typedef struct Path {
    char text[4096];
} Path;
// In the folder of --out.
Path output_path(const Bench *bench, const char *name);
// For a workload's own files. It is in the build folder, wherever the program is run from.
Path scratch_path(const char *name);
FILE *create_file(Path path);
void close_file(FILE *file, Path path);

void run_swarm(Bench *bench);
void run_million(Bench *bench);
void run_game(Bench *bench);
void run_crowd(Bench *bench);
void run_horde(Bench *bench);
void run_chase(Bench *bench);
void run_seekers(Bench *bench);
void run_shapes(Bench *bench);
void run_behaviors(Bench *bench);
void run_queries(Bench *bench);
void run_tags(Bench *bench);
void run_sets(Bench *bench);
void run_rewind(Bench *bench);
void run_move(Bench *bench);
void run_churn(Bench *bench);
void run_system(Bench *bench);
void run_snapshot(Bench *bench);
void run_rollback(Bench *bench);
void run_online(Bench *bench);
void run_ships(Bench *bench);
void run_sprites(Bench *bench);
void run_cliffs(Bench *bench);
void run_scaling(Bench *bench);
void run_wasm(Bench *bench);

#endif
