// A pair of bars for each whole tick or frame that has a peer, each pair on its own scale.
#include "harness/report.h"

enum { WIDTH = 760, MARGIN = 24, HEADING = 64, PAIR = 76, BAR_LEFT = 190, BAR_LENGTH = 400 };

static void write_bar(FILE *file, int top, const char *label, double value, const Row *row,
                      const char *color) {
    double length = 1 + BAR_LENGTH * value / (row->ours > row->theirs ? row->ours : row->theirs);
    char figure[32];
    format_figure(figure, sizeof figure, value);
    fprintf(file,
            "<text x='%d' y='%d' text-anchor='end'>%s</text>"
            "<rect x='%d' y='%d' width='%.1f' height='15' rx='2' fill='%s'/>"
            "<text x='%.1f' y='%d'>%s %s</text>\n",
            BAR_LEFT - 10, top + 12, label, BAR_LEFT, top, length, color, BAR_LEFT + length + 8,
            top + 12, figure, row->unit);
}

static void write_pair(FILE *file, int top, const Row *row) {
    fprintf(file,
            "<text x='%d' y='%d' font-weight='bold' fill='#f2f5fa'>%s</text>"
            "<text x='%d' y='%d' font-weight='bold' text-anchor='end' fill='#4fd6c8'>%s</text>\n",
            MARGIN, top + 12, row->name, WIDTH - MARGIN, top + 12, cells_of(row).ratio);
    write_bar(file, top + 22, "Vernier", row->ours, row, "#4fd6c8");
    write_bar(file, top + 41, row->against, row->theirs, row, "#5b6782");
}

void write_chart(FILE *file, const Report *report) {
    int height = HEADING;
    for (int i = 0; i < report->count; i++) height += report->rows[i].charted ? PAIR : 0;
    fprintf(file,
            "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %d %d' "
            "font-family='sans-serif' font-size='13' fill='#b4bdd0'>\n"
            "<rect width='%d' height='%d' rx='10' fill='#10141f'/>\n"
            "<text x='%d' y='38' font-size='17' fill='#f2f5fa'>"
            "Times from one run: shorter is better</text>\n",
            WIDTH, height, WIDTH, height, WIDTH, height, MARGIN);
    int top = HEADING - 6;
    for (int i = 0; i < report->count; i++) {
        if (!report->rows[i].charted) continue;
        write_pair(file, top, &report->rows[i]);
        top += PAIR;
    }
    fputs("</svg>\n", file);
}
