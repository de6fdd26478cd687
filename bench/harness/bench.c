#include "harness/bench.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

int size_for(const Bench *bench, int usual) { return bench->size ? bench->size : usual; }

void add_row(Bench *bench, const char *title, int size, Row row) {
    if (size >= 1000000) {
        snprintf(row.name, sizeof row.name, "%s, %d,%03d,%03d", title, size / 1000000,
                 size / 1000 % 1000, size % 1000);
    } else if (size >= 1000) {
        snprintf(row.name, sizeof row.name, "%s, %d,%03d", title, size / 1000, size % 1000);
    } else {
        snprintf(row.name, sizeof row.name, "%s, %d", title, size);
    }
    if (bench->size) {
        row.target = 0;
        if (row.comparison == AMOUNT) row.comparison = COST;
    }
    print_row(&row);
    require(bench->report.count < MAX_ROWS, "the report is full");
    bench->report.rows[bench->report.count++] = row;
}

bool use_peer(const Bench *bench, bool built, const char *name) {
    if (!built && !bench->no_peers) printf("Skipped: %s is not installed.\n", name);
    return built && !bench->no_peers;
}

void require(bool holds, const char *format, ...) {
    if (holds) return;
    va_list arguments;
    va_start(arguments, format);
    fputs("bench: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(1);
}

void *allocate(int count, size_t item_size) {
    void *memory = calloc((size_t)count, item_size);
    require(memory != NULL, "out of memory");
    return memory;
}

Path output_path(const Bench *bench, const char *name) {
    Path path;
    snprintf(path.text, sizeof path.text, "%s/%s", bench->folder, name);
    return path;
}

Path scratch_path(const char *name) {
    Path path;
    snprintf(path.text, sizeof path.text, "%s/%s", SCRATCH_FOLDER, name);
    return path;
}

FILE *create_file(Path path) {
    FILE *file = fopen(path.text, "wb");
    require(file != NULL, "cannot write %s: %s", path.text, strerror(errno));
    return file;
}

void close_file(FILE *file, Path path) {
    bool failed = ferror(file);
    require(fclose(file) == 0 && !failed, "cannot write %s", path.text);
}
