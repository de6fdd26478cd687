// The panel that lists the controls of those who play, on the device in use.
#include "app/shell/menu.h"

#include <stdio.h>
#include <string.h>

typedef struct vni_panel_line line;

static const char *const directions[] = {"up", "left", "down", "right"}; // as in W A S D
enum { DIRECTIONS = VNI_COUNT_OF(directions) };

// Actions that share a line: one, or the four of a stick.
typedef struct group {
    char name[VNI_LABEL_SIZE];
    int actions[DIRECTIONS], count;
} group;

static group alone(const vn_content *content, int action) {
    group g = {.actions = {action}, .count = 1};
    snprintf(g.name, sizeof g.name, "%s", vni_content_text(content, content->actions[action]));
    return g;
}

// "aim-up" to "aim-right" are "aim", and "up" to "right" are "MOVE".
static group group_of(const vn_content *content, int action) {
    const char *name = vni_content_text(content, content->actions[action]);
    int stem = (int)(vni_last_word(name) - name);
    group stick = {0};
    bool is_part = false;
    for (int i = 0; i < DIRECTIONS; i++) {
        char other[VNI_LABEL_SIZE];
        snprintf(other, sizeof other, "%.*s%s", stem, name, directions[i]);
        stick.actions[i] = vni_content_action(content, vn_name_of(other));
        stick.count += stick.actions[i] >= 0;
        is_part |= stick.actions[i] == action;
    }
    snprintf(stick.name, sizeof stick.name, "%s", VNI_TEXT("MOVE"));
    if (stem) snprintf(stick.name, sizeof stick.name, "%.*s", stem - 1, name);
    return is_part && stick.count == DIRECTIONS ? stick : alone(content, action);
}

// The words that a name shares with the first are left out: "PAD ↑ ← ↓ →".
static const char *own_part(const char *name, const char *first) {
    const char *last_word = strrchr(first, ' ');
    size_t shared = last_word ? (size_t)(last_word - first) + 1 : 0;
    return strncmp(name, first, shared) == 0 ? name + shared : name;
}

// Adds the actions' nth controls to the line, if each has one and they fit.
static void add_controls(const vni_shell *shell, int player, const group *g, bool pad, int nth,
                         line *l) {
    char names[DIRECTIONS][VNI_CONTROL_CAPTION_SIZE], all[sizeof l->value + sizeof names + 8];
    size_t used = (size_t)snprintf(all, sizeof all, "%s%s", l->value, l->value[0] ? " /" : "");
    for (int i = 0; i < g->count; i++) {
        if (!vni_control_caption(shell, player, g->actions[i], pad, nth, names[i])) return;
        used += (size_t)snprintf(all + used, sizeof all - used, "%s%s", used ? " " : "",
                                 i ? own_part(names[i], names[0]) : names[i]);
    }
    if (used < sizeof l->value) memcpy(l->value, all, used + 1);
}

static void name_line(const vni_shell *shell, const char *name, line *l) {
    char caption[VNI_LABEL_SIZE];
    vni_ui_caption(name, caption, sizeof caption);
    snprintf(l->name, sizeof l->name, "%.70s", vni_shell_text(shell, caption));
}

static bool describe(const vni_shell *shell, int player, const group *g, bool pad, line *l) {
    *l = (line){0};
    for (int nth = 0; nth < (pad ? 1 : 2); nth++) add_controls(shell, player, g, pad, nth, l);
    name_line(shell, g->name, l);
    return l->value[0];
}

static void add_line(vni_panel *panel, const line *l) {
    if (panel->count < (int)VNI_COUNT_OF(panel->lines)) panel->lines[panel->count++] = *l;
}

// The mouse joins the keys that do the same, or has a line of its own.
static void list_mouse(const vni_shell *shell, vni_panel *list) {
    vn_name use = vni_shell_style_of(shell->content)->mouse;
    if (!use) return;
    line mouse = {0}, *keys = list->lines;
    name_line(shell, vni_content_text(shell->content, use), &mouse);
    while (keys < list->lines + list->count && strcmp(keys->name, mouse.name) != 0) keys++;
    const char *word = vni_shell_text(shell, VNI_TEXT("MOUSE"));
    if (keys < list->lines + list->count) {
        snprintf(mouse.value, sizeof mouse.value, "%.30s / %.60s", word, keys->value);
        *keys = mouse;
    } else {
        snprintf(mouse.value, sizeof mouse.value, "%s", word);
        add_line(list, &mouse);
    }
}

static void list_actions(const vni_shell *shell, int player, bool pad, vni_panel *list) {
    bool is_done[VN_MAX_ACTIONS] = {0};
    for (int i = 0; i < VNI_MAX_UNLISTED; i++) {
        int action =
            vni_content_action(shell->content, vni_shell_style_of(shell->content)->unlisted[i]);
        if (action >= 0) is_done[action] = true;
    }
    // In the order of the scene's `controls`, as a prefab may have named an action before those.
    for (uint32_t n = 0; n < shell->content->binding_count; n++) {
        int action = (int)shell->content->bindings[n].action;
        if (is_done[action]) continue;
        group g = group_of(shell->content, action);
        line l;
        if (!describe(shell, player, &g, pad, &l) && g.count > 1) {
            g = alone(shell->content, action);
            describe(shell, player, &g, pad, &l);
        }
        for (int i = 0; i < g.count; i++) is_done[g.actions[i]] = true;
        if (l.value[0]) add_line(list, &l);
    }
    if (!pad && player == vni_controls_pointer_owner(shell->controls)) list_mouse(shell, list);
}

static bool is_same(const vni_panel *a, const vni_panel *b) {
    return a->count == b->count &&
           memcmp(a->lines, b->lines, (size_t)a->count * sizeof a->lines[0]) == 0;
}

// One who has no keys, or a pad that works as the first player's does, gets one line.
static void add_player(const vni_shell *shell, int player, bool pad, const vni_panel *first,
                       vni_panel *panel) {
    vni_panel own = {0};
    list_actions(shell, player, pad, &own);
    int number = vni_controls_pad_of(shell->controls, player);
    if (number && (!own.count || (pad && player > 1 && is_same(&own, first)))) {
        own = (vni_panel){.count = 1};
        vni_shell_numbered(shell, VNI_TEXT("PAD {}"), number, own.lines[0].value,
                           sizeof own.lines[0].value);
    }
    char whose[24];
    vni_shell_numbered(shell, VNI_TEXT("P{}"), player, whose, sizeof whose);
    for (int i = 0; i < own.count; i++) {
        line l = own.lines[i];
        snprintf(l.name, sizeof l.name, "%s %.70s", whose, own.lines[i].name);
        add_line(panel, &l);
    }
}

void vni_controls_panel(const vni_shell *shell, vni_panel *panel) {
    *panel = (vni_panel){0};
    if (vni_shell_device(shell) == VNI_DEVICE_TOUCH) return; // its controls have their own labels
    bool pad = vni_shell_device(shell) == VNI_DEVICE_PAD;
    int players = vni_shell_local_players(shell);
    if (!players) players = vni_control_sets(shell->content);
    list_actions(shell, 1, pad, panel);
    if (players > 1) {
        const vni_panel first = *panel;
        panel->count = 0;
        for (int player = 1; player <= players; player++)
            add_player(shell, player, pad, &first, panel);
    }
    if (panel->count)
        snprintf(panel->heading, sizeof panel->heading, "%s",
                 vni_shell_text(shell, VNI_TEXT("CONTROLS")));
}
