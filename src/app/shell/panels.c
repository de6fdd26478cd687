// The panels beside a menu: how they look, and the one of the high scores.
#include "app/shell/menu.h"

#include "app/game_state.h"

#include <stdio.h>
#include <time.h>

enum { TALLEST = 310, FOOT = 12, RANK_WIDTH = 34, EMPTY_ROWS = 3 };

typedef struct vni_panel_line line;

void vni_scores_panel(const vni_shell *shell, int mode, vni_panel *panel) {
    panel->count = 0;
    panel->heading[0] = 0;
    int64_t points = 0;
    if (!vni_state_score(shell->session->world, &points)) return;
    const char *name = vni_mode_name(shell->program->game, mode);
    char caption[VNI_LABEL_SIZE];
    vni_ui_caption(name ? name : "", caption, sizeof caption);
    vni_fill_in(panel->heading, sizeof panel->heading,
                vni_shell_text(shell, name ? VNI_TEXT("HIGH SCORES: {}") : VNI_TEXT("HIGH SCORES")),
                vni_shell_text(shell, caption));
    panel->if_empty = vni_shell_text(shell, VNI_TEXT("None yet. Be the first."));
    for (; panel->count < VNI_RANKS; panel->count++) {
        const vni_score *score =
            vni_scores_at(&shell->scores, vni_shell_mode_key(shell, mode), panel->count);
        if (!score) break;
        line *l = &panel->lines[panel->count];
        *l = (line){.fresh = score->run == shell->play.id};
        snprintf(l->rank, sizeof l->rank, "%d", panel->count + 1);
        snprintf(l->value, sizeof l->value, "%lld", (long long)score->points);
        time_t when = (time_t)score->time;
        const struct tm *date = localtime(&when);
        if (!date || !strftime(l->name, sizeof l->name, "%Y-%m-%d", date)) l->name[0] = 0;
    }
}

// A wide window squeezes the lines to fit. A compact one wraps them, and leaves the last ones out.
typedef struct table {
    vn_pen heading;
    float margin, head, pitch;
    float name_room, value_room;
    float heights[16];
    int shown;
    float height;
} table;

static table lay_out(const vni_ui *ui, const vni_panel *panel, float width, float room) {
    table t = {.margin = ui->compact ? 14 : 20, .head = 52, .pitch = 24};
    float inner = width - 2 * t.margin;
    t.heading = (vn_pen){ui->accent, ui->compact ? 12 : 13, .wrap = ui->compact ? inner : 0};
    if (ui->compact) t.head = vni_ui_measure(ui, t.heading, panel->heading).y + 26;
    if (!ui->compact)
        t.pitch = fminf(28, (TALLEST - t.head - FOOT) / fmaxf((float)panel->count, 1));
    bool ranks = !panel->count || panel->lines[0].rank[0];
    t.name_room = ranks ? 130 : inner * 0.42f;
    t.value_room = inner - t.name_room - (ranks ? RANK_WIDTH - 20.0f : 10);
    t.height = t.head + FOOT;
    for (; t.shown < panel->count; t.shown++) {
        const line *l = &panel->lines[t.shown];
        float name = vni_ui_measure(ui, (vn_pen){.size = 11, .wrap = t.name_room}, l->name).y;
        float value = vni_ui_measure(ui, (vn_pen){.size = 11, .wrap = t.value_room}, l->value).y;
        t.heights[t.shown] = ui->compact ? fmaxf(name, value) + 11 : t.pitch;
        if (t.height + t.heights[t.shown] > room + 0.01f) break;
        t.height += t.heights[t.shown];
    }
    if (!ui->compact && ranks) t.height = fmaxf(t.height, t.head + FOOT + EMPTY_ROWS * t.pitch);
    if (ui->compact && !panel->count)
        t.height += vni_ui_measure(ui, (vn_pen){.wrap = inner}, panel->if_empty).y + 14;
    if (t.height > room + 0.01f || (panel->count && !t.shown)) t.height = 0;
    return t;
}

float vni_panel_height(const vni_ui *ui, const vni_panel *panel, float width, float room) {
    return panel->heading[0] ? lay_out(ui, panel, width, room).height : 0;
}

void vni_panel_draw(const vni_ui *ui, const vni_panel *panel, vni_rect area) {
    if (!panel->heading[0]) return;
    const vni_shell_style *style = ui->style;
    table t = lay_out(ui, panel, vni_rect_width(area), vni_rect_height(area));
    if (t.height <= 0) return;
    area.bottom = area.top - t.height;
    vni_ui_panel(ui, area);
    area = vni_rect_inset(area, t.margin, 0);
    vni_ui_text(ui, vni_rect_x(area), area.top - t.head / 2 - 2, t.heading, vni_rect_width(area),
                panel->heading);
    area.top -= t.head;
    if (!panel->count)
        vni_ui_text(ui, vni_rect_x(area), vni_rect_y(area) + FOOT / 2.0f,
                    (vn_pen){style->dim_color, 11}, vni_rect_width(area), panel->if_empty);
    for (int i = 0; i < t.shown; i++) {
        const line *l = &panel->lines[i];
        float y = area.top - t.heights[i] / 2, size = fminf(11, t.pitch * 0.55f);
        vn_pen faint = {l->fresh ? style->highlight_color : style->dim_color, size,
                        .align = VN_LEFT};
        vn_pen clear = {l->fresh ? style->highlight_color : style->text_color,
                        l->rank[0] ? 13 : size, .align = VN_RIGHT};
        float indent = !l->rank[0] ? 0 : ui->compact ? 22 : RANK_WIDTH;
        vni_ui_write(ui, area.left, y, faint, l->rank);
        vni_ui_text(ui, area.left + indent, y, faint, t.name_room, l->name);
        vni_ui_text(ui, area.right, y, clear, t.value_room, l->value);
        area.top -= t.heights[i];
    }
}
