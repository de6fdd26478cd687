// How the menus look.
#include "app/shell/menu.h"

#include "app/game_state.h"
#include "content/keys/shell_keys.h"

#include <stdio.h>
#include <string.h>

enum { ROW = 44, SIDE = 425, FOOTER_Y = -332 };

static void draw_level(vni_shell *shell, vni_rect row, int index, int level) {
    vni_ui *ui = &shell->ui;
    vni_rect bar = {row.right - 220, row.bottom, row.right - 20, row.top};
    vni_ui_hotspot(ui, bar, VNI_HOTSPOT_SLIDER, index);
    for (int i = 0; i < VNI_FULL_VOLUME; i++) {
        vni_rect step =
            vni_rect_around(bar.left + 12 + 20 * (float)i, (row.top + row.bottom) / 2, 15, 14);
        vni_ui_fill(ui, step, i < level ? ui->accent : 0xffffff20, 2);
    }
}

static void draw_item(vni_shell *shell, const vni_menu_item *item, int index, vni_rect row) {
    vni_ui *ui = &shell->ui;
    bool selected = index == shell->menu.selected;
    float y = (row.top + row.bottom) / 2;
    float room = row.right - row.left - 40;
    vni_ui_hotspot(ui, row, VNI_HOTSPOT_MENU, index);
    if (selected) {
        vni_rect plate = {row.left, row.bottom + 3, row.right, row.top - 3};
        vni_ui_fill(ui, plate, vn_fade(ui->accent, 0.18f), 8);
        vni_ui_outline(ui, plate, ui->accent, 8);
    }
    vn_pen pen = {.color = selected ? 0xffffffff : 0xb4bedcff, .size = 16};
    if (!item->value[0] && !item->level) {
        vni_ui_text(ui, 0, y, pen, room, item->label);
        return;
    }
    pen.align = VN_LEFT;
    vni_ui_text(ui, row.left + 20, y, pen, room * 0.5f, item->label);
    if (item->level) draw_level(shell, row, index, *item->level);
    bool asks = selected && shell->menu.listening;
    vni_ui_text(ui, row.right - 20, y,
                (vn_pen){asks ? VNI_HIGHLIGHT_COLOR : ui->accent, 13, .align = VN_RIGHT},
                room * 0.62f, asks ? "PRESS A KEY OR A BUTTON" : item->value);
}

// An arrow for the items that are scrolled out of sight. A click on it brings one in.
static void draw_more(vni_shell *shell, int index, float y, float pointing) {
    vni_ui_hotspot(&shell->ui, vni_rect_around(0, y, 200, 24), VNI_HOTSPOT_SLIDER, index);
    const vn_pen pen = {.color = VNI_DIM_TEXT_COLOR, .width = 2};
    vn_draw_line(shell->ui.canvas, vn_xy(-9, y - 3 * pointing), vn_xy(0, y + 3 * pointing), &pen);
    vn_draw_line(shell->ui.canvas, vn_xy(9, y - 3 * pointing), vn_xy(0, y + 3 * pointing), &pen);
}

static void draw_items(vni_shell *shell, float top, float width) {
    vni_menu_state *menu = &shell->menu;
    vni_menu_item_list items;
    vni_menu_items(shell, &items);
    int rows = (int)((top - FOOTER_Y - 36) / ROW);
    if (rows > items.count) rows = items.count;
    if (menu->selected < 0 || menu->selected >= items.count) menu->selected = 0;
    if (menu->first_shown > menu->selected) menu->first_shown = menu->selected;
    if (menu->first_shown <= menu->selected - rows) menu->first_shown = menu->selected - rows + 1;
    if (menu->first_shown > items.count - rows) menu->first_shown = items.count - rows;
    vni_rect box = {-width / 2 - 12, top - (float)(rows * ROW) - 10, width / 2 + 12, top + 10};
    vni_ui_panel(&shell->ui, box);
    vni_ui_hotspot(&shell->ui, box, VNI_HOTSPOT_PANEL, 0);
    for (int row = 0; row < rows; row++) {
        int index = menu->first_shown + row;
        draw_item(shell, &items.at[index], index,
                  vni_rect_around(0, top - ((float)row + 0.5f) * ROW, width, ROW));
    }
    if (menu->first_shown > 0) draw_more(shell, menu->first_shown - 1, box.top + 12, 1);
    if (menu->first_shown + rows < items.count)
        draw_more(shell, menu->first_shown + rows, box.bottom - 12, -1);
}

// Puts a soft shadow behind a centred line, so that it is legible over any art.
static void shade(const vni_ui *ui, float y, vn_pen pen, float room, const char *text) {
    enum { LAYERS = 6 };
    float width = fminf(vn_text_size(ui->canvas, &pen, "%s", text).x, room);
    for (int i = 0; text[0] && i < LAYERS; i++) {
        float height = pen.size + 6 + (float)i * (4 + pen.size / 10);
        vni_ui_fill(ui, vni_rect_around(0, y, width + height, height), 0x02030a28, height / 2);
    }
}

static void draw_line(const vni_ui *ui, float y, vn_pen pen, const char *text) {
    shade(ui, y, pen, 1160, text);
    vni_ui_text(ui, 0, y, pen, 1160, text);
}

static void draw_heading(const vni_ui *ui, float y, float size, const char *text) {
    vn_pen pen = {.color = ui->accent, .size = size, .width = size / 9, .glow = size / 3};
    shade(ui, y, pen, 1120, text);
    vni_ui_text(ui, 0, y, pen, 1120, text);
    // A pale core within the colour makes it look like neon.
    pen = (vn_pen){.color = 0xffffffb0, .size = size, .width = size / 24};
    vni_ui_text(ui, 0, y, pen, 1120, text);
}

static void draw_footer(const vni_ui *ui, const char *text) {
    draw_line(ui, FOOTER_Y, (vn_pen){.color = VNI_DIM_TEXT_COLOR, .size = 11}, text);
}

static void draw_title(vni_shell *shell) {
    const vni_ui *ui = &shell->ui;
    const vni_shell_style *style = vni_shell_style_of(shell->content);
    char title[128];
    vni_ui_caption(vni_shell_title(shell), title, sizeof title);
    float fade = vni_menu_idle_fade(shell);
    draw_heading(ui, 205 + 105 * fade, 88 - 52 * fade,
                 style->title ? vni_shell_title(shell) : title);
    if (fade > 0) {
        draw_line(ui, FOOTER_Y, (vn_pen){.color = VNI_TEXT_COLOR, .size = 14},
                  shell->pad_in_use ? "PRESS A TO PLAY" : "PRESS ENTER OR CLICK TO PLAY");
        return;
    }
    draw_line(ui, 112, (vn_pen){.color = VNI_TEXT_COLOR, .size = 18},
              vni_content_text(shell->content, style->tagline));
    draw_items(shell, 10, 320);
    bool on_mode = vni_mode_name(shell->program->game, shell->menu.selected) != NULL;
    vni_draw_controls_panel(shell, -SIDE, 20);
    vni_draw_scores_panel(shell, on_mode ? shell->menu.selected : shell->mode, SIDE, 20);
    draw_footer(ui, style->hint
                        ? vni_content_text(shell->content, style->hint)
                        : "Enter chooses.  In a game, Esc pauses and Backspace rewinds time.");
}

static void draw_game_over(vni_shell *shell) {
    const vni_ui *ui = &shell->ui;
    draw_heading(ui, 210, 64,
                 vni_state_flag(shell->session->world, "won") ? "YOU WIN" : "GAME OVER");
    int64_t points = 0;
    if (vni_state_score(shell->session->world, &points)) {
        const vni_score *best =
            vni_scores_at(&shell->scores, vni_shell_mode_key(shell, shell->mode), 0);
        bool record = best && best->run == shell->play.id && best->points == points;
        vn_draw_text(ui->canvas, vn_xy(0, 105),
                     &(vn_pen){record ? VNI_HIGHLIGHT_COLOR : VNI_TEXT_COLOR, 28}, "%s %lld",
                     record ? "NEW HIGH SCORE" : "SCORE", (long long)points);
    }
    draw_items(shell, 10, 320);
    vni_draw_scores_panel(shell, shell->mode, SIDE, 20);
    if (vni_shell_is_unbound(shell, VNI_KEYBOARD_BACKSPACE))
        draw_footer(ui, "Or hold Backspace, and take it back.");
}

void vni_menu_draw(vni_shell *shell) {
    vni_ui *ui = &shell->ui;
    vni_menu_id id = shell->menu.id;
    float dimming = id == VNI_MENU_TITLE ? 0.35f * (1 - vni_menu_idle_fade(shell)) : 0.7f;
    if (id == VNI_MENU_OVER) dimming *= vn_clamp((float)shell->menu.age * 2 + 0.2f, 0, 1);
    vni_ui_fill(ui, ui->window, vn_fade(0x02030aff, dimming), 0);
    switch (id) {
    case VNI_MENU_TITLE: draw_title(shell); break;
    case VNI_MENU_OVER: draw_game_over(shell); break;
    case VNI_MENU_PAUSE:
        draw_heading(ui, 245, 44, "PAUSED");
        draw_items(shell, 160, 320);
        vni_draw_controls_panel(shell, -SIDE, 170);
        draw_footer(ui,
                    "Backspace rewinds    F5 saves    F9 loads    F1 inspects    F2 shows timings");
        break;
    case VNI_MENU_OPTIONS:
        draw_heading(ui, 245, 44, "OPTIONS");
        draw_items(shell, 160, 560);
        draw_footer(ui, "Left and right change a setting.  Esc goes back.");
        break;
    case VNI_MENU_CONTROLS:
        draw_heading(ui, 245, 44, "CONTROLS");
        draw_items(shell, 160, 820);
        draw_footer(ui, shell->menu.listening
                            ? "Esc keeps it as it is."
                            : "Choose an action, then press what you want for it.");
        break;
    case VNI_MENU_NONE: break;
    }
}
