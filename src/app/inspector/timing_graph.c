#include "app/inspector/timing_graph.h"

#include "base/memory.h"

#include <vernier/query.h>
#include <vernier/system.h>
#include <vernier/world.h>

#include <stdio.h>
#include <string.h>

enum { BAR_WIDTH = 3, PLOT_WIDTH = BAR_WIDTH * VNI_GRAPH_TICKS, PLOT_HEIGHT = 70, ROW = 16 };

static int series_of(vni_timing_graph *graph, const char *name) {
    for (int i = 0; i < graph->series_count; i++) {
        if (strncmp(graph->names[i], name, sizeof graph->names[i] - 1) == 0) return i;
    }
    if (graph->series_count == VNI_GRAPH_SERIES) return VNI_GRAPH_SERIES - 1;
    int series = graph->series_count++;
    snprintf(graph->names[series], sizeof graph->names[series], "%s",
             series == VNI_GRAPH_SERIES - 1 ? "others" : name);
    return series;
}

void vni_timing_graph_add_tick(vni_timing_graph *graph, const vn_world *world) {
    float *column = graph->milliseconds[graph->next];
    memset(column, 0, sizeof graph->milliseconds[0]);
    const vn_timing *timings = NULL;
    int count = vn_timings(world, &timings);
    for (int i = 0; i < count; i++)
        column[series_of(graph, timings[i].name)] += (float)(timings[i].seconds * 1000);
    graph->next = (graph->next + 1) % VNI_GRAPH_TICKS;
    if (graph->tick_count < VNI_GRAPH_TICKS) graph->tick_count++;
}

void vni_timing_graph_add_frame(vni_timing_graph *graph, double elapsed) {
    float weight = graph->frame_seconds > 0 ? 0.1f : 1;
    graph->frame_seconds += ((float)elapsed - graph->frame_seconds) * weight;
}

static vn_color color_of(int series) {
    static const vn_color colors[] = {0x4fc3f7ff, 0xffb74dff, 0x81c784ff, 0xf06292ff, 0xba9cf5ff,
                                      0xfff176ff, 0x26a69aff, 0xe53935ff, 0xb0bec5ff, 0x5c6bc0ff,
                                      0xa1887fff, 0xc6ff00ff, 0xf8bbd0ff, 0x84ffffff, 0xd500f9ff};
    return colors[(size_t)series % VNI_COUNT_OF(colors)];
}

typedef struct summary {
    float means[VNI_GRAPH_SERIES];
    float mean, worst;
} summary;

static summary summarise(const vni_timing_graph *graph) {
    summary s = {0};
    for (int tick = 0; tick < graph->tick_count; tick++) {
        float total = 0;
        for (int i = 0; i < graph->series_count; i++) {
            total += graph->milliseconds[tick][i];
            s.means[i] += graph->milliseconds[tick][i] / (float)graph->tick_count;
        }
        s.mean += total / (float)graph->tick_count;
        s.worst = fmaxf(s.worst, total);
    }
    return s;
}

static void draw_bars(const vni_timing_graph *graph, const vni_ui *ui, vn_vec3 corner,
                      float ceiling) {
    vni_ui_fill(ui, (vni_rect){corner.x, corner.y, corner.x + PLOT_WIDTH, corner.y + PLOT_HEIGHT},
                0xffffff0c, 0);
    for (int i = 0; i < VNI_GRAPH_TICKS; i++) {
        const float *column = graph->milliseconds[(graph->next + i) % VNI_GRAPH_TICKS];
        float left = corner.x + (float)(i * BAR_WIDTH);
        vni_rect bar = {left, corner.y, left + BAR_WIDTH, corner.y};
        for (int series = 0; series < graph->series_count; series++) {
            bar.bottom = bar.top;
            bar.top =
                fminf(bar.top + column[series] / ceiling * PLOT_HEIGHT, corner.y + PLOT_HEIGHT);
            if (bar.top - bar.bottom > 0.1f) vni_ui_fill(ui, bar, color_of(series), 0);
        }
    }
}

static void draw_legend(const vni_timing_graph *graph, const vni_ui *ui, vn_vec3 top,
                        const summary *s) {
    for (int i = 0; i < graph->series_count; i++) {
        int row = i / 2;
        float x = top.x + (i % 2 ? 172 : 0);
        float y = top.y - (float)(row * ROW);
        vni_ui_fill(ui, vni_rect_around(x + 4, y, 8, 8), color_of(i), 2);
        vni_ui_text(ui, x + 14, y, (vn_pen){VNI_DIM_TEXT_COLOR, 8, .align = VN_LEFT}, 96,
                    graph->names[i]);
        vn_draw_text(ui->canvas, vn_xy(x + 158, y), &(vn_pen){VNI_TEXT_COLOR, 8, .align = VN_RIGHT},
                     "%.3f", (double)s->means[i]);
    }
}

void vni_timing_graph_draw(const vni_timing_graph *graph, vni_ui *ui, const vn_world *world) {
    summary s = summarise(graph);
    int legend_rows = (graph->series_count + 1) / 2;
    vni_rect box = {ui->window.left + 12, ui->window.bottom + 92};
    box.right = box.left + PLOT_WIDTH + 24;
    box.top = box.bottom + PLOT_HEIGHT + 68 + (float)(legend_rows * ROW);
    vni_ui_panel(ui, box);
    float left = box.left + 12;
    vn_draw_text(ui->canvas, vn_xy(left, box.top - 17),
                 &(vn_pen){VNI_TEXT_COLOR, 9, .align = VN_LEFT}, "tick %.2f ms of %.1f, worst %.2f",
                 (double)s.mean, (double)vn_dt(world) * 1000, (double)s.worst);
    vn_draw_text(ui->canvas, vn_xy(left, box.top - 35),
                 &(vn_pen){VNI_DIM_TEXT_COLOR, 9, .align = VN_LEFT}, "%.0f fps, %d entities, %s",
                 graph->frame_seconds > 0 ? 1 / (double)graph->frame_seconds : 0,
                 vn_count(world, NULL), vn_simd(world));
    vn_vec3 corner = vn_xy(left, box.top - 48 - PLOT_HEIGHT);
    // One freak tick must not flatten all the others.
    draw_bars(graph, ui, corner, fmaxf(fminf(s.worst, 4 * s.mean), 1e-3f));
    draw_legend(graph, ui, vn_xy(left, corner.y - ROW), &s);
}
