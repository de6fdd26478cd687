#include "content/keys/shell_keys.h"

#include "base/log.h"
#include "content/keys/keys.h"
#include "content/keys/languages.h"
#include "ecs/field.h"

static VNI_DEFINE_TYPE(vni_shell_mode, "shell.modes", NULL, "What a mode of the game is like.",
                       VN_NAME(name, .doc = "One of the choices of the state's `mode`."),
                       VN_NAME(text, .doc = "Describes it on the title screen."),
                       VN_I32(players, .max = VN_MAX_PLAYERS,
                              .doc = "It is for just so many; 0 for any number."),
                       VN_BOOL(versus,
                               .doc = "The player with the best `score` is named as the winner."));

static VNI_DEFINE_TYPE(
    vni_shell_item, "shell.items", NULL,
    "An item of the game's own. It has one of `page`, `stage` and `action`.",
    VN_NAME(label, .doc = "What the menu calls it."), VN_NAME(text, .doc = "Describes it."),
    VN_NAME(page, .doc = "On the title screen: a text to read, such as credits."),
    VN_NAME(stage, .refers_to = "stages",
            .doc = "On the title screen: a stage to visit, until the state is `over`."),
    VN_NAME(action, .refers_to = "action",
            .doc = "In the pause menu: player 1 holds it for one tick."));

static VNI_DEFINE_TYPE(
    vni_shell_option, "shell.options", NULL, "An option of the game's own.",
    VN_NAME(field, .doc = "Of the profile: a bool, an enum, or a number with a `max`."),
    VN_NAME(label, .doc = "What the menu calls it, in place of the field's name."),
    VN_NAME(text, .doc = "Describes it."),
    VN_F32(step, .max = 1e9f, .doc = "Of a number, in place of about a tenth of its range."));

#define SOUND(member, text) VN_NAME(member, .refers_to = "sounds|sound", .doc = text)

static VNI_DEFINE_TYPE(vni_shell_sounds, "shell.sounds", NULL,
                       "What menus sound like: names in `sounds`, or files.",
                       SOUND(move, "When the cursor moves, or a setting changes."),
                       SOUND(choose, "When an item is chosen."),
                       SOUND(back, "When a menu is left, or an item cannot be chosen."));

static const vni_shell_style default_style = {.color = 0x40e0ffff,
                                              .text_color = 0xe6ecffff,
                                              .dim_color = 0x8f9bbdff,
                                              .highlight_color = 0xffd257ff,
                                              .panel_color = 0x070a18ec,
                                              .rounding = 10,
                                              .typing = 60,
                                              .rewind = true,
                                              .rank_rewound = true,
                                              .quick_save = true,
                                              .replays = true};
VNI_DEFINE_TYPE(
    vni_shell_style, "shell", &default_style, "The title screen and the menus.",
    VN_NAME(title, .doc = "The game's name as players see it."),
    VN_NAME(tagline, .doc = "One line under the title."),
    VN_NAME(hint, .doc = "One line of advice at the foot of the title screen."),
    VN_COLOR(color, .doc = "The colour of the title and the menus."),
    VN_BOOL(bare, .doc = "No title screen and no menus: the escape key quits."),
    VN_NAME(logo, .refers_to = "sheet", .doc = "A picture in place of the title's letters."),
    VN_NAME(emblem, .refers_to = "prefab", .doc = "Its art stands over the title."),
    VN_COLOR(text_color, .doc = "Of the menus' text."),
    VN_COLOR(dim_color, .doc = "Of hints and descriptions."),
    VN_COLOR(highlight_color, .doc = "Of prices and new scores."),
    VN_COLOR(panel_color, .doc = "Behind the menus' text."),
    VN_F32(rounding, .max = 24, .doc = "The radius of a panel's corners."),
    VN_NAME(font, .refers_to = "fonts", .doc = "Of the menus, in place of the scene's."),
    VN_STRUCT(vni_shell_sounds, sounds, .doc = "In place of the menus' own."),
    VN_F32(typing, .max = 1000,
           .doc = "Letters a second at which dialogue appears; 0 for at once."),
    VN_BOOL(draw_behind_title,
            .doc = "Shows what the game's `draw` paints in the world behind the title screen too."),
    VN_NAME(language, .refers_to = "languages",
            .doc = "Until the player chooses, in place of the first."),
    VN_NAME(description, .doc = "For the index of games on the web, in place of the tagline."),
    VN_NAME(mouse, .doc = "What moving the mouse does, such as `aim`, for the list of controls."),
    // No `refers_to`, by which it would make an action, and so change what replays are held
    // against.
    VN_NAME(unlisted, .doc = "Actions that the list of controls leaves out."),
    VN_I32(players, .max = VN_MAX_PLAYERS,
           .doc = "The most who can play, on one machine or online; 0 leaves it to `modes`."),
    VN_STRUCT(vni_shell_mode, modes, .doc = "Descriptions of the game's modes."),
    VN_STRUCT(vni_shell_item, items, .doc = "More items for the title screen and the pause menu."),
    VN_STRUCT(vni_shell_option, options, .doc = "More options, which are kept in the profile."),
    VN_BOOL(rewind, .doc = "Players can rewind."),
    VN_BOOL(rank_rewound, .doc = "The score of a game that was rewound still counts."),
    VN_BOOL(quick_save, .doc = "Players can save and load."),
    VN_BOOL(replays, .doc = "Players can save and watch replays."),
    VN_BOOL(inspector, .doc = "A release has the inspector too."),
    VN_BOOL(timings, .doc = "A release has the timing overlay too."));

const vni_shell_style *vni_shell_style_of(const vn_content *content) {
    const vni_shell_style *style = vni_content_record(content, VN_TYPE(vni_shell_style), 0);
    return style ? style : &default_style;
}

const vni_shell_mode *vni_shell_mode_of(const vn_content *content, vn_name name) {
    const vni_shell_mode *modes = vni_shell_style_of(content)->modes;
    for (int i = 0; name && i < VNI_MAX_MODES_LISTED; i++) {
        if (modes[i].name == name) return &modes[i];
    }
    return NULL;
}

const vn_field *vni_option_field(const vn_content *content, const vni_shell_option *option) {
    const vn_type *profile = content->types.profile;
    return profile ? vni_type_field(profile, vni_content_text(content, option->field)) : NULL;
}

static bool can_be_option(const vn_field *field) {
    bool is_number = field->kind == VN_KIND_U8 || field->kind == VN_KIND_I32 ||
                     field->kind == VN_KIND_U32 || field->kind == VN_KIND_F32;
    return vni_field_items(field) == 1 &&
           (field->kind == VN_KIND_BOOL || (field->kind == VN_KIND_ENUM && field->choices[0]) ||
            (is_number && field->max > field->min));
}

static void check_option(const vn_content *content, const vni_shell_option *option,
                         const vn_log *log, vni_location at) {
    const char *name = vni_content_text(content, option->field);
    const vn_field *field = vni_option_field(content, option);
    if (!field) {
        vni_error(log, at,
                  "an option's `field` is '%s', but the game's profile has none "
                  "of that name",
                  name);
    } else if (!can_be_option(field)) {
        vni_error(log, at,
                  "the profile's '%s' cannot be an option; that takes one bool, "
                  "enum, or number with a .max",
                  name);
    }
}

static void check_mode(const vn_content *content, const vni_shell_mode *mode, const vn_log *log,
                       vni_location at) {
    const char *name = vni_content_text(content, mode->name);
    const vn_type *state = content->types.state;
    const vn_field *field = state ? vni_type_field(state, "mode") : NULL;
    const vn_field *score = state ? vni_type_field(state, "score") : NULL;
    if (mode->versus && (!score || vni_field_items(score) < 2))
        vni_error(log, at, "`versus` needs a `score` for each player: make the state's an array");
    for (int i = 0; field && field->choices && field->choices[i]; i++) {
        if (strcmp(field->choices[i], name) == 0) return;
    }
    vni_error(log, at, "`modes` describes '%s', which is no mode of this game", name);
}

static void check_shell(const vn_content *content, const void *value, const vn_log *log) {
    const vni_shell_style *style = value;
    for (const vni_shell_item *item = style->items; item < style->items + VNI_MAX_OWN_ITEMS;
         item++) {
        int deeds = (item->page != 0) + (item->stage != 0) + (item->action != 0);
        vni_location at = {"items", (int)(item - style->items) + 1};
        if (item->label ? deeds != 1 : deeds || item->text)
            vni_error(
                log, at,
                "item %d of the shell needs a `label`, and one of `page`, `stage` and `action`",
                at.line);
    }
    for (int i = 0; style->players && i < VNI_MAX_MODES_LISTED; i++) {
        if (style->modes[i].players > style->players)
            vni_error(log, (vni_location){"modes", i + 1},
                      "this mode is for %d players, but the shell's `players` allows only %d",
                      (int)style->modes[i].players, (int)style->players);
    }
    for (int i = 0; i < VNI_MAX_UNLISTED; i++) {
        if (style->unlisted[i] && vni_content_action(content, style->unlisted[i]) < 0)
            vni_error(log, (vni_location){"unlisted", i + 1},
                      "`unlisted` has '%s', which is no action of this scene",
                      vni_content_text(content, style->unlisted[i]));
    }
    // Without the game's types, as in `vernier check`, there is nothing to hold the rest against.
    if (!content->types.state && !content->types.profile) return;
    for (int i = 0; i < VNI_MAX_OWN_OPTIONS; i++) {
        const vni_shell_option *option = &style->options[i];
        if (option->field || option->label)
            check_option(content, option, log, (vni_location){"options", i + 1});
    }
    for (int i = 0; i < VNI_MAX_MODES_LISTED; i++) {
        if (style->modes[i].name || style->modes[i].text)
            check_mode(content, &style->modes[i], log, (vni_location){"modes", i + 1});
    }
}

const vni_key vni_shell_keys[] = {
    {vn_type_of_vni_shell_style, VNI_KEY_SETTING, .check = check_shell},
    {vn_type_of_vni_language, VNI_KEY_LIBRARY},
    {0},
};
