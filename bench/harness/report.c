#include "harness/report.h"

#include <string.h>

// Three significant digits, and never an exponent.
void format_figure(char *text, size_t size, double value) {
    int decimals = value >= 100 || value == 0 ? 0 : value >= 10 ? 1 : value >= 1 ? 2 : 3;
    snprintf(text, size, "%.*f", decimals, value);
}

static void judge(const Row *row, Cells *cells) {
    if (row->comparison == AMOUNT) {
        snprintf(cells->target, sizeof cells->target, "at most %g", row->target);
        cells->verdict = row->ours <= row->target ? "met" : "missed";
        return;
    }
    if (!row->against) return;
    bool speed_up = row->comparison == SPEED_UP;
    double ratio = speed_up ? row->theirs / row->ours : row->ours / row->theirs;
    snprintf(cells->ratio, sizeof cells->ratio, "%.2fx %s", ratio,
             speed_up ? "as fast" : "the cost");
    if (row->target == 0) return;
    snprintf(cells->target, sizeof cells->target, "at %s %gx", speed_up ? "least" : "most",
             row->target);
    bool met = ratio > 0 && (speed_up ? ratio >= row->target : ratio <= row->target);
    cells->verdict = met ? "met" : "missed";
}

Cells cells_of(const Row *row) {
    Cells cells = {.verdict = ""};
    format_figure(cells.ours, sizeof cells.ours, row->ours);
    if (row->worst > 0) format_figure(cells.worst, sizeof cells.worst, row->worst);
    if (row->against) {
        char figure[32];
        format_figure(figure, sizeof figure, row->theirs);
        snprintf(cells.theirs, sizeof cells.theirs, "%s %s", row->against, figure);
    }
    judge(row, &cells);
    return cells;
}

void print_row(const Row *row) {
    Cells cells = cells_of(row);
    printf("%-44s %8s %s", row->name, cells.ours, row->unit);
    if (*cells.worst) printf(" (worst %s)", cells.worst);
    if (*cells.theirs) printf("; %s: %s", cells.theirs, cells.ratio);
    if (*cells.verdict) printf("; %s: %s", cells.target, cells.verdict);
    printf("\n");
    if (*row->note) printf("    %s\n", row->note);
    fflush(stdout);
}

void print_summary(const Report *report) {
    int met = 0, missed = 0;
    for (int i = 0; i < report->count; i++) {
        const char *verdict = cells_of(&report->rows[i]).verdict;
        met += strcmp(verdict, "met") == 0;
        missed += strcmp(verdict, "missed") == 0;
    }
    printf("\nTargets: %d met, %d missed.\n", met, missed);
}

void write_table(FILE *file, const Report *report) {
    fputs("| workload | unit | ours | worst | against | ratio | target | result | note |\n"
          "| --- | --- | ---: | ---: | --- | --- | --- | --- | --- |\n",
          file);
    for (int i = 0; i < report->count; i++) {
        const Row *row = &report->rows[i];
        Cells cells = cells_of(row);
        fprintf(file, "| %s | %s | %s | %s | %s | %s | %s | %s | %s |\n", row->name, row->unit,
                cells.ours, cells.worst, cells.theirs, cells.ratio, cells.target, cells.verdict,
                row->note);
    }
}
