// The options: the engine's settings, the game's own from its profile, and the controls.
#include "app/shell/menu.h"

#include "content/keys/languages.h"
#include "content/scene/grammar.h"

#include <stdio.h>
#include <string.h>

enum { USUAL_STEPS = 10, MOST_STEPS = 1000 };

// A slider stops at its ends, but a press goes round.
static int slid(int level, int steps, int step) {
    return step ? (int)vn_clamp((float)(level + step), 0, (float)steps) : (level + 1) % (steps + 1);
}

static int turned(int index, int count, int step) {
    return (index + count + (step < 0 ? -1 : 1)) % count;
}

static void show_switch(const vni_shell *shell, vni_menu_item *item, bool on) {
    item->setting = true;
    snprintf(item->value, sizeof item->value, "%s",
             vni_shell_text(shell, on ? VNI_TEXT("ON") : VNI_TEXT("OFF")));
}

void vni_show_choice(vni_menu_item *item, const char *choice) {
    item->setting = true;
    snprintf(item->value, sizeof item->value, "<  %.140s  >", choice);
}

static void flip(vni_shell *shell, int offset, int step) {
    (void)step;
    bool *flag = (bool *)((char *)&shell->settings + offset);
    *flag = !*flag;
    vni_shell_store_settings(shell);
}

static void slide(vni_shell *shell, int offset, int step) {
    int *level = (int *)(void *)((char *)&shell->settings + offset);
    *level = slid(*level, VNI_FULL_VOLUME, step);
    vni_shell_store_settings(shell);
}

static int offset_of(const vni_shell *shell, const void *setting) {
    return (int)((const char *)setting - (const char *)&shell->settings);
}

static void add_switch(const vni_shell *shell, vni_menu_item_list *items, const char *label,
                       const bool *flag) {
    show_switch(shell, vni_add_item(shell, items, label, flip, offset_of(shell, flag)), *flag);
}

static void add_slider(const vni_shell *shell, vni_menu_item_list *items, const char *label,
                       const int *level) {
    vni_menu_item *item = vni_add_item(shell, items, label, slide, offset_of(shell, level));
    item->setting = true;
    item->level = *level;
    item->steps = VNI_FULL_VOLUME;
}

static void turn_language(vni_shell *shell, int unused, int step) {
    (void)unused;
    vn_name now = vni_language_name(shell->content, shell->settings.language);
    int index = 0, count = 0;
    for (vn_name name; (name = vni_language_at(shell->content, count)) != 0; count++) {
        if (name == now) index = count;
    }
    if (!count) return;
    shell->settings.language = vni_language_at(shell->content, turned(index, count, step));
    shell->content_changed = true; // the touch controls have labels
    vni_shell_store_settings(shell);
}

// An option of the game's own, as a level from 0 to `steps`.
typedef struct scale {
    const vn_field *field;
    double low, high, step, value;
    int level, steps;
} scale;

static double read_number(const vn_field *field, const void *profile) {
    const void *at = (const char *)profile + field->offset;
    switch (field->kind) {
    case VN_KIND_BOOL: return *(const bool *)at;
    case VN_KIND_U8: return *(const uint8_t *)at;
    case VN_KIND_U32: return *(const uint32_t *)at;
    case VN_KIND_F32: return *(const float *)at;
    default: return *(const int32_t *)at;
    }
}

static void write_number(vni_shell *shell, const vn_field *field, double value) {
    union {
        uint8_t byte;
        uint32_t natural;
        int32_t whole;
        float number;
    } as = {0};
    switch (field->kind) {
    case VN_KIND_BOOL:
    case VN_KIND_U8: as.byte = (uint8_t)value; break;
    case VN_KIND_U32: as.natural = (uint32_t)value; break;
    case VN_KIND_F32: as.number = (float)value; break;
    default: as.whole = (int32_t)fmax(fmin(value, INT32_MAX), INT32_MIN); break;
    }
    vni_shell_set_profile_field(shell, field, &as);
}

static scale scale_of(const vni_shell *shell, const vni_shell_option *option) {
    scale s = {vni_option_field(shell->content, option), .high = 1, .step = 1};
    if (!s.field) return s;
    if (s.field->kind == VN_KIND_ENUM) {
        for (s.high = 0; s.field->choices[(int)s.high + 1];) s.high++;
    } else if (s.field->kind != VN_KIND_BOOL) {
        vni_field_limits limits = vni_limits_of(s.field);
        s.low = limits.low;
        s.high = limits.high;
        s.step = option->step > 0 ? option->step : (s.high - s.low) / USUAL_STEPS;
        s.step = fmax(s.step, (s.high - s.low) / MOST_STEPS);
        if (s.field->kind != VN_KIND_F32) s.step = fmax(round(s.step), 1);
    }
    s.value = read_number(s.field, shell->profile.value);
    s.steps = (int)ceil((s.high - s.low) / s.step - 1e-3);
    double level = s.value >= s.high ? s.steps : round((s.value - s.low) / s.step);
    s.level = (int)fmin(fmax(level, 0), s.steps);
    return s;
}

static void change_own_option(vni_shell *shell, int index, int step) {
    scale s = scale_of(shell, &vni_shell_style_of(shell->content)->options[index]);
    if (!s.field) return;
    bool turns = s.field->kind == VN_KIND_BOOL || s.field->kind == VN_KIND_ENUM;
    int level = turns ? turned(s.level, s.steps + 1, step) : slid(s.level, s.steps, step);
    write_number(shell, s.field, level == s.steps ? s.high : s.low + level * s.step);
}

static void add_own_option(const vni_shell *shell, vni_menu_item_list *items, int index) {
    const vni_shell_option *option = &vni_shell_style_of(shell->content)->options[index];
    scale s = scale_of(shell, option);
    if (!s.field) return;
    char caption[VNI_LABEL_SIZE];
    vni_ui_caption(s.field->name, caption, sizeof caption);
    const char *label = option->label ? vni_content_text(shell->content, option->label) : caption;
    vni_menu_item *item = vni_add_item(shell, items, label, change_own_option, index);
    item->text = vni_shell_own_text(shell, option->text);
    if (s.field->kind == VN_KIND_BOOL) {
        show_switch(shell, item, s.level);
    } else if (s.field->kind == VN_KIND_ENUM) {
        vni_ui_caption(s.field->choices[s.level], caption, sizeof caption);
        vni_show_choice(item, vni_shell_text(shell, caption));
    } else {
        item->setting = true;
        item->level = s.level;
        item->steps = s.steps;
        // What rounding leaves of a zero is none.
        snprintf(item->value, sizeof item->value, "%.*g", s.field->kind == VN_KIND_F32 ? 4 : 10,
                 fabs(s.value) < s.step * 1e-4 ? 0 : s.value);
    }
}

static void open_controls(vni_shell *shell, int unused, int step) {
    (void)unused;
    (void)step;
    vni_menu_open(shell, VNI_MENU_CONTROLS);
}

void vni_list_options(const vni_shell *shell, vni_menu_item_list *items) {
    const vn_content *content = shell->content;
    const vni_settings *settings = &shell->settings;
    add_slider(shell, items, VNI_TEXT("VOLUME"), &settings->volume);
    if (vni_audio_has_music(shell->audio))
        add_slider(shell, items, VNI_TEXT("MUSIC"), &settings->music_volume);
    add_switch(shell, items, VNI_TEXT("FULLSCREEN"), &settings->fullscreen);
    add_switch(shell, items, VNI_TEXT("BLOOM"), &settings->bloom);
    add_switch(shell, items, VNI_TEXT("REDUCED FLASHING"), &settings->reduced_flashing);
    if (vni_language_at(content, 1))
        vni_show_choice(vni_add_item(shell, items, VNI_TEXT("LANGUAGE"), turn_language, 0),
                        vni_content_text(content, vni_language_name(content, settings->language)));
    for (int i = 0; i < VNI_MAX_OWN_OPTIONS; i++) add_own_option(shell, items, i);
    if (content->binding_count) vni_add_item(shell, items, VNI_TEXT("CONTROLS"), open_controls, 0);
    vni_add_back(shell, items);
}

static void turn_player(vni_shell *shell, int count, int step) {
    shell->menu.player = turned(shell->menu.player - 1, count, step) + 1;
}

static void start_rebinding(vni_shell *shell, int action, int step) {
    (void)action;
    (void)step;
    shell->menu.listening = true;
    shell->screens++; // so that a double click does not bind the mouse
}

static void reset_controls(vni_shell *shell, int unused, int step) {
    (void)unused;
    (void)step;
    shell->settings.rebinding_count = 0;
    vni_settings_apply(&shell->settings, shell->controls, shell->content);
    vni_shell_store_settings(shell);
}

static bool scene_binds(const vn_content *content, int player, int action) {
    for (uint32_t i = 0; i < content->binding_count; i++) {
        const vni_control_binding *binding = &content->bindings[i];
        if (binding->player == player && (int)binding->action == action) return true;
    }
    return false;
}

void vni_list_controls(const vni_shell *shell, vni_menu_item_list *items) {
    const vn_content *content = shell->content;
    int player = shell->menu.player, players = vni_control_sets(content);
    if (players > 1)
        vni_show_choice(vni_add_item(shell, items, VNI_TEXT("PLAYER"), turn_player, players),
                        (char[]){(char)('0' + player), 0});
    for (int action = 0; action < (int)content->action_count; action++) {
        if (!scene_binds(content, player, action)) continue;
        char caption[VNI_LABEL_SIZE], keys[92], pad[62];
        vni_ui_caption(vni_content_text(content, content->actions[action]), caption,
                       sizeof caption);
        vni_menu_item *item = vni_add_item(shell, items, caption, start_rebinding, action);
        vni_describe_controls(shell, player, action, false, 3, keys, sizeof keys);
        vni_describe_controls(shell, player, action, true, 1, pad, sizeof pad);
        snprintf(item->value, sizeof item->value, "%s%s%s", keys, keys[0] && pad[0] ? " / " : "",
                 keys[0] || pad[0] ? pad : vni_shell_text(shell, VNI_TEXT("NONE")));
    }
    vni_add_item(shell, items, VNI_TEXT("RESET ALL"), reset_controls, 0);
    vni_add_back(shell, items);
}
