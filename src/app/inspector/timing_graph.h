// The time of each phase and system over the last ticks, and that of the frames.
#ifndef VNI_TIMING_GRAPH_H
#define VNI_TIMING_GRAPH_H

#include "app/ui/ui.h"

enum { VNI_GRAPH_TICKS = 110, VNI_GRAPH_SERIES = 20 };

// A zeroed graph is empty. The last series takes in all that do not fit.
typedef struct vni_timing_graph {
    char names[VNI_GRAPH_SERIES][32];
    float milliseconds[VNI_GRAPH_TICKS][VNI_GRAPH_SERIES];
    int series_count, next;
    int tick_count; // up to VNI_GRAPH_TICKS
    float frame_seconds;
} vni_timing_graph;

void vni_timing_graph_add_tick(vni_timing_graph *graph, const vn_world *world);
void vni_timing_graph_add_frame(vni_timing_graph *graph, double elapsed);

// Draws the graph in the window's bottom left corner.
void vni_timing_graph_draw(const vni_timing_graph *graph, vni_ui *ui, const vn_world *world);

#endif
