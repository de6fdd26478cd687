#include "content/behavior/behavior_keys.h"

#include "content/keys/keys.h"
#include "ecs/field.h"

static VNI_DEFINE_TYPE(vni_bullet_label, "bullet", NULL,
                       "The prefab of the bullets with one label.",
                       VN_NAME(label, .doc = "The label of a bullet in the file."),
                       VN_NAME(shot, .refers_to = "prefab", .doc = "Its prefab."));

static const vni_bulletml_key default_bulletml = {.rank = -1, .scale = 1};
VNI_DEFINE_TYPE(vni_bulletml_key, "bulletml", &default_bulletml, "Plays a BulletML pattern.",
                VN_NAME(file, .refers_to = "pattern", .doc = "A BulletML file."),
                VN_NAME(shot, .refers_to = "prefab", .doc = "The prefab of its bullets."),
                VN_F32(rank, .max = 1e6f, .doc = "Its $rank, in place of the world's."),
                VN_F32(scale, .min = 1e-6f, .max = 1e6f, .doc = "The units in one of its pixels."),
                VN_STRUCT(vni_bullet_label, bullets,
                          .doc = "Other prefabs, for labelled bullets."));

VNI_DEFINE_TYPE(vni_named_behavior, "behaviors", NULL,
                "Behaviours by name: steps, or a map of these.",
                VN_NAME(steps, .refers_to = "steps", .doc = "What it does."),
                VN_NAME(args, .refers_to = "arguments",
                        .doc = "Its arguments, each with a default."));

const vni_key vni_behavior_keys[] = {
    {vn_type_of_vni_bulletml_key, VNI_KEY_STYLE, .needs_first_field = true},
    {vn_type_of_vni_named_behavior, VNI_KEY_LIBRARY},
    {0},
};

bool vni_is_behavior_type(const vn_type *type) {
    return type->builtin_ && strcmp(type->name, "behavior") == 0;
}

#define WORDS(...) ((const vni_word[]){__VA_ARGS__, {0}})
#define CHOICES(...) .choices = ((const char *const[]){__VA_ARGS__, NULL})

#define OVER "over", VNI_WORD_NUMBER, "The seconds that it takes (0)."
#define EASE                                                                                       \
    "ease", VNI_WORD_CHOICE, "Where it is slow (linear).", CHOICES("linear", "in", "out", "in_out")
#define FACE "face", VNI_WORD_BOOL, "Its heading follows its way."
#define MIRROR "mirror", VNI_WORD_SWITCH, "Swaps left and right."
#define PATH_SPEED                                                                                 \
    "speed", VNI_WORD_NUMBER, "Its speed along the path, in place of `over` (its own)."
#define PATH_FACE "face", VNI_WORD_BOOL, "Its heading follows its way (true)."
#define RELATIVE "relative", VNI_WORD_BOOL, "The path is shifted to start where the entity is."
#define SPEED "speed", VNI_WORD_NUMBER, "Changes its speed; from rest, along its heading."
#define TURN                                                                                       \
    "turn", VNI_WORD_NUMBER, "Makes its heading and its velocity turn, in degrees a second."
#define HEADING "heading", VNI_WORD_NUMBER, "Turns it and its velocity to a heading, the short way."
#define AIM "aim", VNI_WORD_NAME, "Turns it to the `nearest` enemy, or to the entity of that name."

static const vni_word steering[] = {
    {SPEED},
    {TURN},
    {HEADING},
    {AIM},
    {"angle", VNI_WORD_NUMBER, "Degrees to the left of its aim."},
    {OVER},
    {EASE},
    {0},
};

static const vni_word conditions[] = {
    {"none", VNI_WORD_NAME, "None of this prefab is left."},
    {"signal", VNI_WORD_NAME, "This signal came."},
    {"action", VNI_WORD_NAME, "Its player holds this action; without one, any player."},
    {"when", VNI_WORD_NUMBER, "This expression is true."},
    {"after", VNI_WORD_NUMBER, "So many seconds have passed; only for `until`."},
    {0},
};

static const vni_word volley[] = {
    {"from", VNI_WORD_NAME,
     "The part that fires, with its weapon's pattern if it has one (itself)."},
    {"shot", VNI_WORD_NAME, "The prefab that it fires."},
    {"count", VNI_WORD_NUMBER, "Shots in the volley."},
    {"arc", VNI_WORD_NUMBER, "Degrees from the first shot to the last; 360 is a ring."},
    {"gap", VNI_WORD_NUMBER, "Units between shots, side by side."},
    {"spread", VNI_WORD_NUMBER, "The degrees over which each shot strays at random."},
    {"speed", VNI_WORD_NUMBER, "Added to each shot's own."},
    {"angle", VNI_WORD_NUMBER, "Degrees from the heading, or from the aim."},
    {"range", VNI_WORD_NUMBER, "How far it looks for an enemy."},
    {"aim", VNI_WORD_CHOICE, "Ahead, at the nearest enemy, or leading it.",
     CHOICES("ahead", "nearest", "lead")},
    {"inherit", VNI_WORD_BOOL, "Shots gain the root's velocity."},
    {"behavior", VNI_WORD_STEPS, "What each shot does besides its own; `n` is its number, from 0."},
    {0},
};

#define ICON "icon", VNI_WORD_NAME, "A prefab that is shown with it."
#define LIVE "live", VNI_WORD_BOOL, "The world goes on behind it."
#define ANCHOR                                                                                     \
    "anchor", VNI_WORD_CHOICE, "Where in the window it is.",                                       \
        CHOICES("center", "left", "right", "top", "top_left", "top_right", "bottom",               \
                "bottom_left", "bottom_right")

static const vni_word item[] = {
    {"label", VNI_WORD_NAME, "What it is called."},
    {"text", VNI_WORD_NAME, "Describes it."},
    {ICON},
    {"price", VNI_WORD_NUMBER, "What it takes from the `funds`."},
    {"enabled", VNI_WORD_SWITCH, "Whether it can be chosen (true)."},
    {"back", VNI_WORD_BOOL, "The way out. With one, the menu shows again after each other item."},
    {"do", VNI_WORD_STEPS, "What happens when it is chosen."},
    {0},
};

const vni_word vni_verbs[] = {
    {"repeat", VNI_WORD_STEPS, "Does its steps again and again; `i` counts from 0.",
     .options = WORDS({"times", VNI_WORD_NUMBER, "How often (for ever)."},
                      {"every", VNI_WORD_NUMBER, "The seconds that it waits after each round."},
                      {"as", VNI_WORD_NAME, "A name for the counter, in place of `i`."})},
    {"together", VNI_WORD_BRANCHES, "Does all its branches at once, and waits for the last."},
    {"choose", VNI_WORD_BRANCHES, "Does one of its branches, at random.",
     .options = WORDS({"weights", VNI_WORD_NUMBERS, "How likely each is (all alike)."})},
    {"do", VNI_WORD_STEPS, "Does some steps as one, or the behaviour of that name.",
     .options = WORDS({"with", VNI_WORD_NAMED_NUMBERS, "That behaviour's arguments."})},
    {"spawn", VNI_WORD_NAME, "Spawns a formation of a prefab; `i` counts from 0.",
     .options = WORDS({"count", VNI_WORD_NUMBER, "How many (1)."},
                      {"every", VNI_WORD_NUMBER, "The seconds from one to the next."},
                      {"at", VNI_WORD_POINT, "Where each starts (where this entity is)."},
                      {"heading", VNI_WORD_NUMBER, "Added to the prefab's."},
                      {"path", VNI_WORD_NAME, "A path that each follows."}, {PATH_SPEED}, {OVER},
                      {EASE}, {MIRROR}, {PATH_FACE}, {RELATIVE},
                      {"behavior", VNI_WORD_STEPS, "What each does, besides its own."},
                      {"wait", VNI_WORD_BOOL, "Waits until none of the prefab is left."})},
    {"path", VNI_WORD_NAME, "Follows one of the scene's `paths`, and flies on from its end.",
     .options = WORDS({PATH_SPEED}, {OVER}, {EASE}, {MIRROR}, {PATH_FACE}, {RELATIVE})},
    {"orbit", VNI_WORD_NAME_OR_POINT, "Circles a point, the entity of that name, or its `shooter`.",
     .options =
         WORDS({"rate", VNI_WORD_NUMBER, "Degrees a second, counter-clockwise (90)."},
               {"radius", VNI_WORD_NUMBER, "It spirals to this, within `over` or a second."},
               {"over", VNI_WORD_NUMBER, "The seconds that it lasts (for ever)."}, {EASE}, {FACE})},
    {"move", VNI_WORD_POINT, "Goes to a point, and stops there.",
     .options = WORDS({OVER}, {EASE}, {FACE})},
    {"set", VNI_WORD_SETTINGS,
     "Changes any numbers, such as `scale`, `weapon.arc` or `rank`, and colours.",
     .options = WORDS({OVER}, {EASE})},
    {SPEED, .options = steering},
    {TURN, .options = steering},
    {HEADING, .options = steering},
    {AIM, .options = steering},
    {"fire", VNI_WORD_MAP, "Fires one volley.", volley},
    {"bulletml", VNI_WORD_BULLETML, "Plays a BulletML pattern to its end."},
    {"swap", VNI_WORD_NAME, "Replaces a part.",
     .options = WORDS({"into", VNI_WORD_NAME, "The new one's prefab."})},
    {"drive", VNI_WORD_NAME, "Holds an action on its thrusters, weapons and beams.",
     .options = WORDS({"amount", VNI_WORD_SWITCH, "From 0, which lets go, to 1 (1)."},
                      {"over", VNI_WORD_NUMBER, "It lets go after so many seconds."})},
    {"beam", VNI_WORD_SWITCH, "Switches its beams on or off.",
     .options = WORDS({"from", VNI_WORD_NAME, "Only those of this part."},
                      {"over", VNI_WORD_NUMBER, "They go off after so many seconds."})},
    {"cue", VNI_WORD_NAME, "Plays the effect and the sound of that name."},
    {"animate", VNI_WORD_NAME, "Shows an animation or a frame of its sheet."},
    {"clear", VNI_WORD_MAP, "Removes a team's shots.",
     WORDS({"team", VNI_WORD_NAME, "Whose (its own team's)."},
           {"prefab", VNI_WORD_NAME, "In place of shots, all roots of this prefab."},
           {"into", VNI_WORD_NAME, "A prefab that each leaves."},
           {"within", VNI_WORD_NUMBER, "Only those nearer than this."})},
    {"signal", VNI_WORD_NAME, "Tells the game's code and all behaviours.",
     .options =
         WORDS({"amount", VNI_WORD_NUMBER, "A number for the game's code to read."},
               {"local", VNI_WORD_BOOL, "Only the behaviours of its own hierarchy hear it."})},
    {"say", VNI_WORD_NAME, "Shows dialogue, and waits for a player to dismiss it.",
     .options = WORDS({"who", VNI_WORD_NAME, "The speaker."}, {ICON},
                      {"over", VNI_WORD_NUMBER, "Makes it a caption, for so many seconds of play."},
                      {LIVE}, {ANCHOR})},
    {"menu", VNI_WORD_NAME,
     "Shows a menu with this title to its player, or to all, and does the chosen item.",
     .options = WORDS({"items", VNI_WORD_MAPS, "What there is to choose.", item},
                      {"text", VNI_WORD_NAME, "Stands under the title."}, {ICON},
                      {"funds", VNI_WORD_NAME, "The number that pays, such as `state.coins`."},
                      {"offer", VNI_WORD_NUMBER, "Shows only so many enabled items, at random."},
                      {"cards", VNI_WORD_BOOL, "The items stand side by side."}, {LIVE}, {ANCHOR})},
    {"stage", VNI_WORD_NAME, "Fades out, and enters one of the scene's `stages`."},
    {"music", VNI_WORD_NAME, "Loops an entry of `sounds`, or `none`, until the next stage.",
     .options = WORDS({"fade", VNI_WORD_NUMBER, "The seconds of the crossfade (1)."})},
    {"hit_stop", VNI_WORD_NUMBER, "Freezes the world for so many seconds."},
    {"slow_motion", VNI_WORD_NUMBER, "Runs the world at this speed, above 0 and at most 1.",
     .options =
         WORDS({"over", VNI_WORD_NUMBER, "The player's seconds that it lasts (until the next)."})},
    {"die", VNI_WORD_CHOICE,
     "Dies: `destroyed`, or of `damage`, which `on_death` answers. `die` alone is the first.",
     CHOICES("destroyed", "damage")},
    {"wait", VNI_WORD_NUMBER, "Waits for so many seconds."},
    {"until", VNI_WORD_CONDITION, "Waits until any of the conditions holds.", conditions},
    {0},
};

const vni_word vni_common_options[] = {
    {"if", VNI_WORD_CONDITION, "The step is skipped unless any of these holds.", conditions},
    {"until", VNI_WORD_CONDITION,
     "The step lasts until any of these holds, and then all that it began ends.", conditions},
    {0},
};

// In the order of their terms, from VNI_TERM_RANDOM on.
const vni_word vni_variables[] = {
    {"random", .doc = "A new draw from 0 to 1."},
    {"rank", .doc = "The world's rank."},
    {"players", .doc = "How many play."},
    {"x", .doc = "Where it is; a part's is on its parent."},
    {"y", .doc = "Likewise."},
    {"heading", .doc = "Degrees; a part's is relative to its parent."},
    {"speed", .doc = "Units a second."},
    {"age", .doc = "In seconds."},
    {"health",
     .doc = "The share that is left of the most defense that it has had; or else of its root's."},
    {"aim", .doc = "The heading to the nearest enemy, or its own if there is none."},
    {"distance", .doc = "To the nearest enemy, or 1e9."},
    {0},
};
