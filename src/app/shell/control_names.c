// Controls, as a player reads them.
#include "app/shell/menu.h"

#include <stdio.h>
#include <string.h>

static const char *spelling_of(const char *word, size_t length) {
    static const char *const spellings[][2] = {
        {"left", "←"},
        {"right", "→"},
        {"up", "↑"},
        {"down", "↓"},
        {"mouse.left", "click"},
        {"mouse.middle", "middle click"},
        {"mouse.right", "right click"},
        {"mouse.wheelup", "wheel ↑"},
        {"mouse.wheeldown", "wheel ↓"},
        {"pageup", "page up"},
        {"pagedown", "page down"},
    };
    for (size_t i = 0; i < VNI_COUNT_OF(spellings); i++) {
        if (strlen(spellings[i][0]) == length && memcmp(spellings[i][0], word, length) == 0)
            return spellings[i][1];
    }
    return NULL;
}

static void append(char *text, size_t size, const char *separator, const char *word,
                   size_t length) {
    size_t used = strlen(text);
    snprintf(text + used, size - used, "%s%.*s", used ? separator : "", (int)length, word);
}

// "pad.leftstick.up" becomes "pad left stick ↑".
static void spell_out(const char *name, char *text, size_t size) {
    const char *whole = spelling_of(name, strlen(name));
    snprintf(text, size, "%s", whole ? whole : "");
    while (!whole && *name) {
        size_t length = strcspn(name, ".");
        const char *known = spelling_of(name, length);
        size_t side = strncmp(name, "left", 4) == 0 ? 4 : strncmp(name, "right", 5) == 0 ? 5 : 0;
        if (side && !known) length = side;
        append(text, size, " ", known ? known : name, known ? strlen(known) : length);
        name += length + (name[length] == '.');
    }
}

bool vni_control_caption(const vni_shell *shell, int player, int action, bool pad, int nth,
                         char text[VNI_CONTROL_CAPTION_SIZE]) {
    const vni_control *bound = vni_controls_bound(shell->controls, player, action);
    for (int i = 0, count = vni_bound_count(bound); i < count; i++) {
        const char *name = vni_control_name(bound[i]);
        if (!name || vni_control_on_pad(bound[i]) != pad || nth-- > 0) continue;
        char caption[32] = {vni_platform_key_cap(bound[i])};
        if (!caption[0]) {
            char words[32];
            spell_out(name, words, sizeof words);
            vni_ui_caption(words, caption, sizeof caption);
        }
        snprintf(text, VNI_CONTROL_CAPTION_SIZE, "%s", vni_shell_text(shell, caption));
        return true;
    }
    return false;
}

void vni_describe_controls(const vni_shell *shell, int player, int action, bool pad, int most,
                           char *text, size_t size) {
    char caption[VNI_CONTROL_CAPTION_SIZE];
    text[0] = 0;
    for (int i = 0; i < most && vni_control_caption(shell, player, action, pad, i, caption); i++)
        append(text, size, " / ", caption, strlen(caption));
}

void vni_label_action(const void *user, int action, char label[VNI_ACTION_LABEL_SIZE]) {
    const vni_shell *shell = user;
    vni_device_kind device = vni_shell_device(shell);
    int players = shell->session->is_online ? 1 : vn_player_count(shell->session->world);
    char caption[VNI_CONTROL_CAPTION_SIZE];
    label[0] = 0;
    for (int player = 1; player <= players && device != VNI_DEVICE_TOUCH; player++) {
        if (vni_control_caption(shell, player, action, device == VNI_DEVICE_PAD, 0, caption) &&
            strcmp(label, caption) != 0)
            append(label, VNI_ACTION_LABEL_SIZE, " / ", caption, strlen(caption));
    }
    if (label[0]) return;
    // That is also what its button says on a touch screen.
    vni_ui_caption(vni_content_text(shell->content, shell->content->actions[action]), caption,
                   sizeof caption);
    snprintf(label, VNI_ACTION_LABEL_SIZE, "%s", vni_shell_text(shell, caption));
}

const char *vni_last_word(const char *action) {
    for (const char *at = action; *at; at++) {
        if (strchr("-_. ", *at)) action = at + 1;
    }
    return action;
}
