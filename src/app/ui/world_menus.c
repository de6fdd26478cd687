#include "app/ui/world_menus.h"

#include "app/players.h"
#include "sim/inspect.h"

#include <limits.h>
#include <stdio.h>

enum { GAP = 16, NARROWEST_CELL = 290 };
enum { HUD = 190 }; // what a caption leaves to the HUD and the page's buttons on an upright phone

vni_rect vni_world_menus_area(const vni_ui *ui) {
    return ui->compact ? vni_rect_inset(ui->safe, 12, 16) : vni_rect_inset(ui->safe, 24, 32);
}

// The way out is no card, but a row under them.
static int count_cards(const vn_shown_menu *menu) {
    int count = menu->desc.cards ? menu->count : 0;
    while (count > 0 && menu->desc.items[count - 1].back) count--;
    return count;
}

static int letters_typed(const vni_ui *ui, const vni_world_menu *state) {
    if (!state->types || !(ui->style->typing > 0)) return INT_MAX;
    return (int)fmin(state->page_age * ui->style->typing, 1e9);
}

static vni_rect draw_menu(vni_ui *ui, const vn_shown_menu *menu, vni_world_menu *state,
                          vni_rect area, vn_anchor anchor, bool is_tagged) {
    const vn_canvas *canvas = ui->canvas;
    const vn_menu_desc *desc = &menu->desc;
    vni_list_row rows[VN_MAX_MENU_ITEMS];
    for (int i = 0; i < menu->count; i++) {
        const vn_menu_item *item = &desc->items[i];
        rows[i] = (vni_list_row){vn_translate(canvas, item->label),
                                 .text = vn_translate(canvas, item->text), .icon = item->icon,
                                 .price = item->price, .disabled = item->disabled};
    }
    char tag[64];
    const char number[] = {(char)('0' + desc->player), 0};
    vni_fill_in(tag, sizeof tag, vn_translate(canvas, VNI_TEXT("P{}")), number);
    bool has_moved = state->highlight >= 1 && state->highlight <= menu->count;
    const vni_box box = {vn_translate(canvas, desc->title),
                         vn_translate(canvas, desc->text),
                         desc->icon,
                         is_tagged ? tag : NULL,
                         menu->has_funds ? &menu->funds : NULL,
                         rows,
                         menu->count,
                         .selected = has_moved ? state->highlight - 1 : menu->highlight,
                         .cards = count_cards(menu),
                         .letters = letters_typed(ui, state),
                         .waits = menu->waiting,
                         .caption = desc->seconds > 0,
                         .anchor = desc->anchor ? desc->anchor : anchor,
                         .state = &state->box};
    ui->owner = vni_place_of_menu(menu) + 1;
    vni_rect covered = (menu->count ? vni_menu_box_draw : vni_dialogue_box_draw)(ui, &box, area);
    ui->owner = 0;
    return covered;
}

// Play goes on behind it, so it keeps off a masked playfield that has room at its side.
static vni_rect draw_caption(vni_ui *ui, const vn_shown_menu *caption, vni_world_menu *state,
                             vni_rect area) {
    vni_rect side = area;
    side.right = -vn_playfield_size(ui->canvas).x / 2 / ui->unit - GAP;
    if (!caption->desc.anchor && vni_rect_width(side) >= NARROWEST_CELL)
        return draw_menu(ui, caption, state, side, VN_BOTTOM_RIGHT, false);
    if (ui->compact && area.top > area.right) area.top = fminf(area.top, ui->safe.top - HUD);
    return draw_menu(ui, caption, state, area, VN_TOP, false);
}

// Each player has a cell of their own, so a menu stays where it is when another closes.
static vni_rect cell_of(vni_rect area, int player, int players) {
    int columns =
        (int)vn_clamp((vni_rect_width(area) + GAP) / (NARROWEST_CELL + GAP), 1, (float)players);
    if (columns == 3 && players == 4) columns = 2;
    int rows = (players + columns - 1) / columns, row = (player - 1) / columns;
    float width = (vni_rect_width(area) + GAP) / (float)columns;
    float height = (vni_rect_height(area) + GAP) / (float)rows;
    float left = area.left + width * (float)((player - 1) % columns);
    float top = area.top - height * (float)row;
    return (vni_rect){left, top - height + GAP, left + width - GAP, top};
}

// The taller of what is left above and below.
static vni_rect beside(vni_rect area, vni_rect covered) {
    if (area.top - covered.top > covered.bottom - area.bottom) {
        area.bottom = covered.top + GAP;
    } else {
        area.top = covered.bottom - GAP;
    }
    return area;
}

void vni_world_menus_draw(vni_ui *ui, const vn_world *world, vni_world_menu menus[VNI_WORLD_MENUS],
                          vni_rect area) {
    vn_shown_menu shown[VNI_WORLD_MENUS], next;
    bool has[VNI_WORLD_MENUS] = {0}, dims = false;
    int last_player = 0;
    for (int i = 0; vn_next_menu(world, &i, &next);) {
        int place = vni_place_of_menu(&next);
        shown[place] = next;
        has[place] = true;
        dims |= next.count && !next.desc.live;
        if (next.desc.player > last_player) last_player = next.desc.player;
    }
    if (dims) vni_ui_fill(ui, ui->window, vni_ui_veil(ui, 0.5f), 0);
    if (has[VNI_CAPTION_PLACE])
        area = beside(area,
                      draw_caption(ui, &shown[VNI_CAPTION_PLACE], &menus[VNI_CAPTION_PLACE], area));
    if (has[0]) {
        vni_rect share = area;
        if (last_player) share.top -= vni_rect_height(area) * 0.55f;
        vn_anchor anchor = shown[0].count && !last_player ? VN_CENTER : VN_BOTTOM;
        area = beside(area, draw_menu(ui, &shown[0], &menus[0], share, anchor, false));
    }
    int players = vni_players_in(world);
    if (!players) players = vni_control_sets(vni_content_of(world));
    if (last_player > players) players = last_player;
    // A phone has no room to keep for menus that are not there.
    bool is_one = true;
    for (int player = 1; player < last_player; player++) is_one &= !has[player];
    for (int player = 1; player <= last_player; player++) {
        if (!has[player]) continue;
        vni_rect cell = is_one && ui->compact ? area : cell_of(area, player, players);
        draw_menu(ui, &shown[player], &menus[player], cell,
                  shown[player].count ? VN_CENTER : VN_BOTTOM, players > 1);
    }
}
