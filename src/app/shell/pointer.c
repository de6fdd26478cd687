// The mouse and a finger in menus. The mouse clicks as its button goes down. A finger clicks as it
// lifts, unless it has dragged.
#include "app/shell/menu.h"

#define DOUBLE_CLICK_SECONDS 0.4
enum { SLOP = 12 }; // how far a finger or a double click strays, in the menus' units

static bool in_shell_menu(const vni_shell *shell) { return shell->menu.id != VNI_MENU_NONE; }

static void drag(vni_shell *shell) {
    vni_click *click = &shell->click;
    float moved = shell->ui.pointer.y - click->point.y;
    click->has_dragged |= fabsf(moved) > SLOP * shell->ui.unit;
    vni_scroll *scroll = click->hotspot.scroll;
    if (!click->has_dragged || !scroll || !(scroll->pitch > 0)) return;
    int steps = (int)lroundf(vn_clamp(moved / scroll->pitch, -1e4f, 1e4f));
    vni_scroll_by(scroll, steps - click->steps);
    click->steps = steps;
}

void vni_pointer_move(vni_shell *shell, const vni_platform_event *event) {
    if (!shell->width) return;
    shell->menu.idle = 0;
    shell->pointer_x = event->x / (float)shell->width;
    shell->pointer_y = event->y / (float)shell->height;
    shell->ui.pointer = vni_view_hud_point(shell->view, shell->pointer_x, shell->pointer_y);
    if (vn_length(vn_minus(shell->ui.pointer, shell->parked_at)) > SLOP * shell->ui.unit)
        shell->is_parked = false;
    if (shell->click.is_held && shell->click.screens == shell->screens) drag(shell);
    if (event->touch) return;
    if (in_shell_menu(shell)) {
        vni_menu_point(shell, vni_ui_hovered(&shell->ui));
    } else if (vni_shell_in_play(shell)) {
        vni_game_menus_point(shell, vni_ui_hovered(&shell->ui));
    }
}

static void click_on(vni_shell *shell, vni_hotspot hotspot) {
    if (hotspot.kind == VNI_HOTSPOT_PAUSE) {
        vni_menu_open(shell, VNI_MENU_PAUSE);
    } else if (hotspot.kind == VNI_HOTSPOT_MORE && !shell->menu.listening) {
        vni_scroll_by(hotspot.scroll, hotspot.index * ((hotspot.scroll->shown + 1) / 2));
    } else if (in_shell_menu(shell)) {
        vni_menu_click(shell, hotspot);
    } else {
        vni_game_menus_click(shell, hotspot);
    }
}

static bool admits(vni_shell *shell, vni_hotspot hotspot) {
    if (in_shell_menu(shell)) return vni_menu_admits(shell, VNI_MOUSE_LEFT);
    return hotspot.kind == VNI_HOTSPOT_PAUSE ||
           (vni_shell_in_play(shell) && vni_game_menus_admit_click(shell, hotspot));
}

void vni_pointer_press(vni_shell *shell, const vni_platform_event *event) {
    const vni_click last = shell->click;
    vni_click *click = &shell->click;
    *click =
        (vni_click){vni_ui_hovered(&shell->ui), shell->ui.pointer, shell->clock, shell->screens};
    // The second half of a double click is not meant for the screen that the first has opened.
    bool is_double = last.counted && last.screens != shell->screens &&
                     click->time - last.time < DOUBLE_CLICK_SECONDS &&
                     vn_length(vn_minus(click->point, last.point)) < SLOP * shell->ui.unit;
    click->counted = admits(shell, click->hotspot) && !is_double;
    click->is_held = click->counted && event->touch;
    if (click->counted && !event->touch) click_on(shell, click->hotspot);
}

void vni_pointer_release(vni_shell *shell) {
    vni_click *click = &shell->click;
    vni_hotspot hotspot = click->hotspot;
    bool stayed = hotspot.kind == VNI_HOTSPOT_NONE || hotspot.kind == VNI_HOTSPOT_SLIDER ||
                  fabsf(shell->ui.pointer.x - click->point.x) < 4 * SLOP * shell->ui.unit;
    bool taps = click->is_held && !click->has_dragged && stayed && click->screens == shell->screens;
    click->is_held = false;
    if (taps) click_on(shell, hotspot);
}
