// The results: one row a comparison, printed as it comes, and kept for the table and the chart.
#ifndef BENCH_REPORT_H
#define BENCH_REPORT_H

#include <stdbool.h>
#include <stdio.h>

typedef enum Comparison {
    SPEED_UP, // theirs / ours, at least the target
    COST,     // ours / theirs, at most the target
    AMOUNT,   // ours by itself, at most the target
} Comparison;

typedef struct Row {
    char name[64];
    const char *unit;
    double ours, worst; // the mean or the median, and the worst sample or 0
    const char *against;
    double theirs;
    Comparison comparison;
    double target; // for a ratio, 0 is none
    bool charted;
    char note[128];
} Row;

enum { MAX_ROWS = 256 };

typedef struct Report {
    Row rows[MAX_ROWS];
    int count;
} Report;

// A row's figures as text.
typedef struct Cells {
    char ours[32], worst[32], theirs[96], ratio[32], target[32];
    const char *verdict; // "met", "missed" or ""
} Cells;

Cells cells_of(const Row *row);
void format_figure(char *text, size_t size, double value);
void print_row(const Row *row);
void print_summary(const Report *report);
void write_table(FILE *file, const Report *report);
void write_chart(FILE *file, const Report *report);

#endif
