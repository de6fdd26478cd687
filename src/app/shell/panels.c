// The two panels beside a menu: the controls, and the high scores.
#include "app/shell/menu.h"

#include "app/game_state.h"
#include "content/content.h"

#include <stdio.h>
#include <time.h>

enum { WIDTH = 350, HALF = WIDTH / 2, MARGIN = 20, HEAD = 52, TALLEST = 310, MAX_LINES = 16 };

// Returns the height of a row.
static float draw_frame(const vni_ui *ui, float x, float top, int rows, const char *heading) {
    float row = fminf(28, (float)(TALLEST - HEAD - 12) / (float)rows);
    vni_ui_panel(ui, (vni_rect){x - HALF, top - HEAD - row * (float)rows - 12, x + HALF, top});
    vni_ui_text(ui, x, top - 28, (vn_pen){.color = ui->accent, .size = 13}, WIDTH - 2 * MARGIN,
                heading);
    return row;
}

typedef struct line {
    char action[48], controls[64];
} line;

static int list_controls(const vni_shell *shell, line lines[MAX_LINES]) {
    const vn_content *content = shell->content;
    int count = 0;
    for (int player = 1; player <= VN_MAX_PLAYERS; player++) {
        for (int action = 0; action < (int)content->action_count && count < MAX_LINES; action++) {
            line *l = &lines[count];
            vni_describe_controls(shell, player, action, shell->pad_in_use,
                                  shell->pad_in_use ? 1 : 2, l->controls, sizeof l->controls);
            if (!l->controls[0]) continue;
            int used = player > 1 ? snprintf(l->action, sizeof l->action, "P%d ", player) : 0;
            vni_ui_caption(vni_content_text(content, content->actions[action]), l->action + used,
                           sizeof l->action - (size_t)used);
            count++;
        }
    }
    return count;
}

void vni_draw_controls_panel(const vni_shell *shell, float x, float top) {
    const vni_ui *ui = &shell->ui;
    line lines[MAX_LINES];
    int count = list_controls(shell, lines);
    if (count == 0) return;
    float row = draw_frame(ui, x, top, count, "CONTROLS");
    float size = fminf(11, row * 0.55f);
    for (int i = 0; i < count; i++) {
        float y = top - HEAD - row * ((float)i + 0.5f);
        vni_ui_text(ui, x - HALF + MARGIN, y, (vn_pen){VNI_DIM_TEXT_COLOR, size, .align = VN_LEFT},
                    125, lines[i].action);
        vni_ui_text(ui, x + HALF - MARGIN, y, (vn_pen){VNI_TEXT_COLOR, size, .align = VN_RIGHT},
                    175, lines[i].controls);
    }
}

static void draw_score(const vni_shell *shell, const vni_score *score, int rank, float x, float y) {
    const vni_ui *ui = &shell->ui;
    bool fresh = score->run == shell->play.id;
    vn_pen faint = {fresh ? VNI_HIGHLIGHT_COLOR : VNI_DIM_TEXT_COLOR, 11, .align = VN_LEFT};
    vn_draw_text(ui->canvas, vn_xy(x - HALF + MARGIN, y), &faint, "%d", rank + 1);
    char text[32] = "";
    time_t when = (time_t)score->time;
    const struct tm *date = localtime(&when);
    if (date && strftime(text, sizeof text, "%Y-%m-%d", date))
        vni_ui_text(ui, x - HALF + MARGIN + 34, y, faint, 130, text);
    snprintf(text, sizeof text, "%lld", (long long)score->points);
    vni_ui_text(ui, x + HALF - MARGIN, y,
                (vn_pen){fresh ? VNI_HIGHLIGHT_COLOR : VNI_TEXT_COLOR, 13, .align = VN_RIGHT}, 135,
                text);
}

void vni_draw_scores_panel(const vni_shell *shell, int mode, float x, float top) {
    const vni_ui *ui = &shell->ui;
    int64_t points = 0;
    if (!vni_state_score(shell->session->world, &points)) return;
    vn_name key = vni_shell_mode_key(shell, mode);
    int count = 0;
    while (count < VNI_RANKS && vni_scores_at(&shell->scores, key, count)) count++;
    char heading[96] = "HIGH SCORES";
    const char *name = vni_mode_name(shell->program->game, mode);
    if (name) {
        char caption[64];
        vni_ui_caption(name, caption, sizeof caption);
        snprintf(heading, sizeof heading, "HIGH SCORES: %s", caption);
    }
    float row = draw_frame(ui, x, top, count > 3 ? count : 3, heading);
    for (int rank = 0; rank < count; rank++)
        draw_score(shell, vni_scores_at(&shell->scores, key, rank), rank, x,
                   top - HEAD - row * ((float)rank + 0.5f));
    if (count == 0)
        vni_ui_text(ui, x, top - HEAD - row * 1.3f,
                    (vn_pen){.color = VNI_DIM_TEXT_COLOR, .size = 11}, WIDTH,
                    "None yet. Be the first.");
}
