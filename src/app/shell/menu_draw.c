// How the shell's menus look. Each is a screen with the same parts, which a wide window has at
// fixed places, and a compact one from the top down.
#include "app/shell/menu.h"

#include "app/game_state.h"
#include "view/picture.h"

#include <stdio.h>

enum { SIDE = 425, PANEL_WIDTH = 350, FOOTER_Y = -332, EDGE = 12, GAP = 12 };

typedef struct screen {
    const char *heading;
    bool is_title; // it may have a logo and an emblem
    char line[512], hint[512];
    vn_pen line_pen;
    vni_list list;
    vni_panel controls, scores;
    // In a wide window:
    float heading_y, heading_size, line_y, list_top, list_width;
} screen;

// Puts a soft shadow behind centred text, so that it is legible over any art.
static void shade(const vni_ui *ui, float y, vn_vec3 size, float letter) {
    enum { LAYERS = 6 };
    for (int i = 0; size.x > 0 && i < LAYERS; i++) {
        float more = 6 + (float)i * (4 + letter / 10);
        vni_ui_fill(ui, vni_rect_around(0, y, size.x + letter + more, size.y + more),
                    vni_ui_veil(ui, 0.16f), (letter + more) / 2);
    }
}

static float line_room(const vni_ui *ui) { return fminf(1160, vni_rect_width(ui->safe) - 32); }

static float line_height(const vni_ui *ui, vn_pen pen, const char *text) {
    pen.wrap = line_room(ui);
    return vni_ui_measure(ui, pen, text).y;
}

static void draw_line(const vni_ui *ui, float y, vn_pen pen, const char *text) {
    if (ui->compact) pen.wrap = line_room(ui);
    vn_vec3 size = vni_ui_measure(ui, pen, text);
    shade(ui, y, vn_xy(fminf(size.x, line_room(ui)), size.y), pen.size);
    vni_ui_text(ui, 0, y, pen, line_room(ui) + 1, text);
}

static void draw_heading(const vni_ui *ui, const screen *s, float y, float size) {
    float room = fminf(1120, vni_rect_width(ui->safe) - 40);
    if (s->is_title && ui->style->logo) {
        vni_draw_picture(ui->canvas, ui->style->logo, vn_xy(0, y * ui->unit),
                         vn_times(vn_xy(room, size * 1.7f), ui->unit));
        return;
    }
    vn_pen pen = {.color = ui->accent, .size = size, .width = size / 9, .glow = size / 3};
    shade(ui, y, vn_xy(fminf(vni_ui_measure(ui, pen, s->heading).x, room), size), size);
    vni_ui_text(ui, 0, y, pen, room, s->heading);
    // A pale core within the colour makes it look like neon.
    pen = (vn_pen){.color = 0xffffffb0, .size = size, .width = size / 24};
    vni_ui_text(ui, 0, y, pen, room, s->heading);
}

static void draw_emblem(const vni_shell *shell, const screen *s, float y, float size) {
    if (s->is_title)
        vni_ui_icon(&shell->ui, 0, y, size, false,
                    vni_content_text(shell->content, shell->ui.style->emblem));
}

static float list_height(const vni_ui *ui, const screen *s, float width, float room) {
    return vni_list_height(ui, &s->list, width - 2 * EDGE, room - 20) + 20;
}

// Returns the height that it took.
static float draw_list(vni_ui *ui, const screen *s, vni_rect area) {
    area.bottom = area.top - list_height(ui, s, vni_rect_width(area), vni_rect_height(area));
    vni_ui_panel(ui, area);
    vni_ui_hotspot(ui, area, VNI_HOTSPOT_PANEL, 0);
    vni_list_draw(ui, &s->list, vni_rect_inset(area, EDGE, 10));
    return vni_rect_height(area);
}

static vni_rect column(float x, float width, float top, float bottom) {
    return (vni_rect){x - width / 2, bottom, x + width / 2, top};
}

static void draw_wide(vni_shell *shell, const screen *s) {
    vni_ui *ui = &shell->ui;
    draw_emblem(shell, s, 314, 56);
    draw_heading(ui, s, s->heading_y, s->heading_size);
    draw_line(ui, s->line_y, s->line_pen, s->line);
    float top = s->list_top + 10, bottom = FOOTER_Y + 26;
    draw_list(ui, s, column(0, s->list_width + 2 * EDGE, top, bottom));
    vni_panel_draw(ui, &s->controls, column(-SIDE, PANEL_WIDTH, top, bottom));
    vni_panel_draw(ui, &s->scores, column(SIDE, PANEL_WIDTH, top, bottom));
    // Only the title screen has room for an item's description beside the hint.
    const char *text = s->list.describes ? NULL : s->list.rows[s->list.selected].text;
    draw_line(ui, s->is_title ? top + 30 : FOOTER_Y, (vn_pen){ui->accent, 13}, text);
    if (s->is_title || !text || !text[0])
        draw_line(ui, FOOTER_Y, (vn_pen){ui->style->dim_color, 11}, s->hint);
}

// The panels stand on both sides of the list if they can, or else the more useful one on one side.
static void draw_columns(vni_ui *ui, const screen *s, vni_rect area) {
    enum { NARROWEST_LIST = 280, NARROWEST_PANEL = 240 };
    const vni_panel *only = s->scores.heading[0] ? &s->scores : &s->controls;
    float width = vni_rect_width(area),
          side = fminf((width - NARROWEST_LIST) / 2 - GAP, PANEL_WIDTH);
    if (!only->heading[0]) {
        draw_list(ui, s, column(0, fminf(s->list_width + 2 * EDGE, width), area.top, area.bottom));
    } else if (side >= NARROWEST_PANEL && s->scores.heading[0] && s->controls.heading[0]) {
        float x = (NARROWEST_LIST + side) / 2 + GAP;
        draw_list(ui, s, column(0, NARROWEST_LIST, area.top, area.bottom));
        vni_panel_draw(ui, &s->controls, column(-x, side, area.top, area.bottom));
        vni_panel_draw(ui, &s->scores, column(x, side, area.top, area.bottom));
    } else {
        side = fminf((width - GAP) / 2, PANEL_WIDTH);
        draw_list(ui, s, column(-(side + GAP) / 2, side, area.top, area.bottom));
        vni_panel_draw(ui, only, column((side + GAP) / 2, side, area.top, area.bottom));
    }
}

// The list, and under it as much of the panels as fits. Returns the height that they take.
static float stack(vni_ui *ui, const screen *s, vni_rect area, bool draws) {
    float top = area.top, width = vni_rect_width(area);
    area.top -= draws ? draw_list(ui, s, area) : list_height(ui, s, width, vni_rect_height(area));
    for (int i = 0; i < 2; i++) {
        const vni_panel *panel = i ? &s->controls : &s->scores;
        vni_rect below = {area.left, area.bottom, area.right, area.top - GAP};
        float height = vni_panel_height(ui, panel, width, vni_rect_height(below));
        if (height > 0) area.top = below.top - height;
        if (draws) vni_panel_draw(ui, panel, below);
    }
    return top - area.top;
}

static void draw_compact(vni_shell *shell, screen *s) {
    vni_ui *ui = &shell->ui;
    bool upright = ui->window.top > ui->window.right;
    vni_rect area = vni_rect_inset(ui->safe, GAP, upright ? 28 : 10);
    const vn_pen hint_pen = {ui->style->dim_color, 12};
    float hint = line_height(ui, hint_pen, s->hint);
    draw_line(ui, area.bottom + 4 + hint / 2, hint_pen, s->hint);
    if (hint > 0) area.bottom += hint + 16;

    s->line_pen.size = upright ? s->line_pen.size * 0.75f : 13;
    float size = upright ? fminf(s->heading_size * 0.7f, 48) : s->is_title ? 30 : 22;
    float emblem = upright && s->is_title && ui->style->emblem ? 60 : 0;
    float heading = size * (upright ? 1.9f : 1.75f), line = line_height(ui, s->line_pen, s->line);
    if (line > 0) line += upright ? 24 : 14;
    float gap = upright ? 14 : 4, above = emblem + heading + line + gap;
    area.top -= above;
    if (upright) {
        area = column(0, fminf(vni_rect_width(area), 440), area.top, area.bottom);
        area.top -= fmaxf(vni_rect_height(area) - stack(ui, s, area, false), 0) * 0.4f;
    }
    if (emblem > 0) draw_emblem(shell, s, area.top + above - emblem / 2, emblem - 16);
    draw_heading(ui, s, area.top + gap + line + heading / 2, size);
    draw_line(ui, area.top + gap + line / 2 + 2, s->line_pen, s->line);
    if (upright) {
        stack(ui, s, area, true);
    } else {
        draw_columns(ui, s, area);
    }
}

// Only the title and an invitation are left over the bot's play.
static void draw_resting(const vni_shell *shell, const screen *s, float fade) {
    const vni_ui *ui = &shell->ui;
    float y = ui->compact ? ui->safe.top - 70 + 24 * fade : 205 + 105 * fade;
    draw_heading(ui, s, y, ui->compact ? 36 - 12 * fade : 88 - 52 * fade);
    draw_line(ui, ui->compact ? ui->safe.bottom + 48 : FOOTER_Y,
              (vn_pen){ui->style->text_color, 14}, s->hint);
}

static void describe_title(const vni_shell *shell, screen *s, char caption[VNI_LABEL_SIZE]) {
    const vni_shell_style *style = shell->ui.style;
    vni_ui_caption(vni_shell_title(shell), caption, VNI_LABEL_SIZE);
    s->heading = style->title ? vni_shell_title(shell) : caption;
    s->is_title = true;
    s->heading_y = 205;
    s->heading_size = 88;
    s->line_y = 112;
    s->list_top = 10;
    s->line_pen = (vn_pen){style->text_color, 18};
    snprintf(s->line, sizeof s->line, "%s", vni_shell_own_text(shell, style->tagline));
    int mode = vni_menu_selected_mode(shell);
    vni_controls_panel(shell, &s->controls);
    vni_scores_panel(shell, mode >= 0 ? mode : shell->mode, &s->scores);
}

static const char *verdict(const vni_shell *shell, vni_outcome outcome, char *text) {
    const vni_shell_mode *mode =
        vni_shell_mode_of(shell->content, vni_shell_mode_key(shell, outcome.mode));
    if (!mode || !mode->versus || vni_players_in(shell->session->world) == 1)
        return outcome.won ? VNI_TEXT("YOU WIN") : VNI_TEXT("GAME OVER");
    if (!outcome.leader) return VNI_TEXT("A DRAW");
    if (outcome.leader == vni_shell_local_player(shell)) return VNI_TEXT("YOU WIN");
    vni_shell_numbered(shell, VNI_TEXT("PLAYER {} WINS"), outcome.leader, text, VNI_LABEL_SIZE);
    return text;
}

static void describe_game_over(const vni_shell *shell, screen *s, char caption[VNI_LABEL_SIZE]) {
    vni_outcome outcome = vni_shell_outcome(shell);
    s->heading = verdict(shell, outcome, caption);
    s->heading_y = 210;
    s->heading_size = 64;
    s->line_y = 105;
    s->list_top = 10;
    vni_scores_panel(shell, shell->mode, &s->scores);
    if (shell->online.net) vni_members_panel(shell, &s->controls);
    if (!outcome.has_score) return;
    const vni_score *best =
        vni_scores_at(&shell->scores, vni_shell_mode_key(shell, shell->mode), 0);
    bool record = best && best->run == shell->play.id && best->points == outcome.score;
    vni_shell_numbered(shell, record ? VNI_TEXT("NEW HIGH SCORE {}") : VNI_TEXT("SCORE {}"),
                       outcome.score, s->line, sizeof s->line);
    s->line_pen =
        (vn_pen){record ? shell->ui.style->highlight_color : shell->ui.style->text_color, 28};
}

static void describe_lobby(const vni_shell *shell, screen *s) {
    s->heading = VNI_TEXT("LOBBY");
    s->line_y = 170;
    s->list_top = 110;
    s->line_pen = (vn_pen){shell->ui.style->highlight_color, 20};
    snprintf(s->line, sizeof s->line, "%s", shell->online.room);
    vni_controls_panel(shell, &s->controls);
    vni_members_panel(shell, &s->scores);
}

static void draw_screen(vni_shell *shell, vni_list list) {
    screen s = {
        .list = list, .heading_y = 245, .heading_size = 44, .list_top = 160, .list_width = 320};
    char caption[VNI_LABEL_SIZE];
    switch (shell->menu.id) {
    case VNI_MENU_TITLE: describe_title(shell, &s, caption); break;
    case VNI_MENU_OVER: describe_game_over(shell, &s, caption); break;
    case VNI_MENU_PAUSE:
        s.heading = shell->online.net ? VNI_TEXT("ONLINE") : VNI_TEXT("PAUSED");
        vni_controls_panel(shell, &s.controls);
        if (shell->online.net) vni_members_panel(shell, &s.scores);
        break;
    case VNI_MENU_LOBBY: describe_lobby(shell, &s); break;
    case VNI_MENU_ONLINE:
        s.heading = VNI_TEXT("PLAY ONLINE");
        s.list_width = 620;
        break;
    case VNI_MENU_OPTIONS:
        s.heading = VNI_TEXT("OPTIONS");
        s.list_width = 560;
        break;
    default:
        s.heading = VNI_TEXT("CONTROLS");
        s.list_width = 820;
        break;
    }
    s.heading = vni_shell_text(shell, s.heading);
    vni_menu_hint(shell, s.hint, sizeof s.hint);
    float fade = vni_menu_idle_fade(shell);
    if (fade > 0) {
        draw_resting(shell, &s, fade);
    } else if (shell->ui.compact) {
        draw_compact(shell, &s);
    } else {
        draw_wide(shell, &s);
    }
}

static void draw_box(vni_shell *shell, vni_list list) {
    vni_ui *ui = &shell->ui;
    vni_box box = {.rows = list.rows,
                   .count = list.count,
                   .selected = list.selected,
                   .state = &shell->menu.box};
    vni_rect area = vni_rect_inset(ui->safe, GAP, ui->compact ? 20 : 60);
    if (shell->menu.id == VNI_MENU_PAGE) {
        const vni_shell_item *item = &ui->style->items[shell->menu.subject];
        box.title = vni_shell_own_text(shell, item->label);
        box.text = vni_shell_own_text(shell, item->page);
    } else if (shell->menu.id == VNI_MENU_OFFLINE) {
        box.title = vni_shell_text(shell, VNI_TEXT("OFFLINE"));
        box.text = vni_shell_text(shell, shell->online.message);
    } else {
        box.title = vni_shell_text(shell, vni_menu_question(shell));
        box.text = vni_shell_text(shell, shell->online.is_host && shell->online.net
                                             ? VNI_TEXT("This ends the game for everybody.")
                                             : VNI_TEXT("What is not saved will be lost."));
    }
    vni_menu_box_draw(ui, &box, area);
}

void vni_menu_draw(vni_shell *shell) {
    vni_ui *ui = &shell->ui;
    vni_menu_state *menu = &shell->menu;
    float dimming = menu->id == VNI_MENU_TITLE ? 0.35f * (1 - vni_menu_idle_fade(shell)) : 0.7f;
    if (menu->id == VNI_MENU_OVER) dimming *= vn_clamp((float)menu->age * 2 + 0.2f, 0, 1);
    vni_ui_fill(ui, ui->window, vni_ui_veil(ui, dimming), 0);

    vni_menu_item_list items;
    vni_menu_items(shell, &items);
    if (items.count == 0) return;
    if (menu->selected >= items.count) menu->selected = 0;
    vni_list_row rows[VNI_MAX_ITEMS];
    for (int i = 0; i < items.count; i++) {
        const vni_menu_item *item = &items.at[i];
        bool asks = menu->listening && i == menu->selected;
        const char *value =
            asks ? vni_shell_text(shell, VNI_TEXT("PRESS A KEY OR A BUTTON")) : item->value;
        rows[i] = (vni_list_row){item->label,          value,
                                 item->text,           .level = item->level,
                                 .steps = item->steps, .disabled = item->disabled,
                                 .asks = asks};
    }
    const vni_list list = {rows,           0, items.count, menu->selected, ui->compact || ui->touch,
                           &menu->box.rows};
    bool is_box =
        menu->id == VNI_MENU_CONFIRM || menu->id == VNI_MENU_PAGE || menu->id == VNI_MENU_OFFLINE;
    (is_box ? draw_box : draw_screen)(shell, list);
}
