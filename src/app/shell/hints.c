// The advice at the foot of each menu. It names only what the player has in hand, and no key that
// the game has taken for itself.
#include "app/shell/menu.h"

#include "app/game_state.h"

#include <stdio.h>
#include <string.h>

static const char *by_device(const vni_shell *shell, const char *keys, const char *pad,
                             const char *touch) {
    vni_device_kind device = vni_shell_device(shell);
    return device == VNI_DEVICE_TOUCH ? touch : device == VNI_DEVICE_PAD ? pad : keys;
}

static const char *if_free(const vni_shell *shell, vni_control control, const char *text) {
    return vni_shell_is_unbound(shell, control) ? text : "";
}

static const char *title_hint(const vni_shell *shell) {
    vn_name own = vni_shell_style_of(shell->content)->hint;
    if (vni_menu_idle_fade(shell) > 0)
        return by_device(shell, VNI_TEXT("PRESS ENTER OR CLICK TO PLAY"),
                         VNI_TEXT("PRESS A TO PLAY"), VNI_TEXT("TAP TO PLAY"));
    if (own) return vni_content_text(shell->content, own);
    const char *keys =
        vni_shell_offers(shell).rewind && vni_shell_is_unbound(shell, VNI_KEYBOARD_BACKSPACE)
            ? VNI_TEXT("Enter chooses.  In a game, Esc pauses and Backspace rewinds time.")
            : VNI_TEXT("Enter chooses.  In a game, Esc pauses.");
    const char *pad = vni_shell_is_unbound(shell, VNI_PAD_START)
                          ? VNI_TEXT("A chooses.  In a game, Start pauses.")
                          : VNI_TEXT("A chooses.");
    return by_device(shell, keys, pad, VNI_TEXT("Tap to choose."));
}

static void list_shortcuts(const vni_shell *shell, char *hint, size_t size) {
    bool is_game = !shell->session->replay, on_pad = vni_shell_device(shell) == VNI_DEVICE_PAD;
    vni_offers offers = vni_shell_offers(shell);
    const struct {
        vni_control control;
        const char *text;
        bool works;
    } shortcuts[] = {
        {VNI_KEYBOARD_BACKSPACE, VNI_TEXT("Backspace rewinds"), is_game && offers.rewind},
        {VNI_KEYBOARD_FUNCTION(5), VNI_TEXT("F5 saves"),
         vni_shell_can_save(shell) && offers.quick_save},
        {VNI_KEYBOARD_FUNCTION(9), VNI_TEXT("F9 loads"), is_game && offers.quick_save},
        {VNI_KEYBOARD_FUNCTION(1), VNI_TEXT("F1 inspects"), offers.inspector},
        {VNI_KEYBOARD_FUNCTION(2), VNI_TEXT("F2 shows timings"), offers.timings},
        {VNI_PAD_BACK, VNI_TEXT("Back rewinds"), is_game && offers.rewind},
    };
    for (size_t i = 0; i < VNI_COUNT_OF(shortcuts); i++) {
        const char *text =
            vni_shell_text(shell, if_free(shell, shortcuts[i].control, shortcuts[i].text));
        size_t used = strlen(hint);
        if (text[0] && shortcuts[i].works && vni_control_on_pad(shortcuts[i].control) == on_pad)
            snprintf(hint + used, size - used, "%s%s", used ? "    " : "", text);
    }
}

static const char *hint_of(const vni_shell *shell) {
    switch (shell->menu.id) {
    case VNI_MENU_TITLE: return title_hint(shell);
    case VNI_MENU_LOBBY: return vni_lobby_hint(shell);
    case VNI_MENU_ONLINE:
        if (!shell->menu.is_typing)
            return VNI_TEXT("Host a game and send its link, or enter a friend's code.");
        return by_device(shell, VNI_TEXT("Type, or paste with Ctrl+V.  Enter keeps it."),
                         VNI_TEXT("Type on a keyboard.  A keeps it."), "");
    case VNI_MENU_PAUSE: return shell->online.net ? VNI_TEXT("The game goes on.") : "";
    case VNI_MENU_OVER:
        if (shell->online.net && !shell->online.is_host) return vni_lobby_hint(shell);
        if (!vni_shell_offers(shell).rewind || vni_state_flag(shell->session->world, "won"))
            return "";
        return by_device(shell,
                         if_free(shell, VNI_KEYBOARD_BACKSPACE,
                                 VNI_TEXT("Or hold Backspace, and take it back.")),
                         if_free(shell, VNI_PAD_BACK, VNI_TEXT("Or hold Back, and take it back.")),
                         "");
    case VNI_MENU_OPTIONS:
        return by_device(shell, VNI_TEXT("Left and right change a setting.  Esc goes back."),
                         VNI_TEXT("Left and right change a setting.  B goes back."),
                         VNI_TEXT("Tap a setting to change it."));
    case VNI_MENU_CONTROLS:
        if (!shell->menu.listening)
            return VNI_TEXT("Choose an action, then press what you want for it.");
        return by_device(shell, VNI_TEXT("Esc keeps it as it is."),
                         VNI_TEXT("Start keeps it as it is."),
                         VNI_TEXT("A tap keeps it as it is."));
    default: return "";
    }
}

void vni_menu_hint(const vni_shell *shell, char *hint, size_t size) {
    snprintf(hint, size, "%s", vni_shell_text(shell, hint_of(shell)));
    if (shell->menu.id == VNI_MENU_PAUSE && vni_shell_device(shell) != VNI_DEVICE_TOUCH)
        list_shortcuts(shell, hint, size);
}
