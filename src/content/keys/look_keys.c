#include "content/keys/look_keys.h"

#include "content/keys/keys.h"
#include "ecs/field.h"

#define WHITE 0xffffffffu
#define LARGE 1e6f
#define LAYER                                                                                      \
    VN_I32(layer, .min = -1000, .max = 1000,                                                       \
           .doc = "Higher covers lower. A part's orders it within its hierarchy.")

const char *const vni_side_names[] = {"none", "up",         "up_left", "left",     "down_left",
                                      "down", "down_right", "right",   "up_right", NULL};

static const vni_sprite default_sprite = {.pivot = {-1, -1}, .tint = WHITE};
VNI_DEFINE_TYPE(
    vni_sprite, "sprite", &default_sprite, "A picture, or a frame or animation of an atlas.",
    VN_NAME(sheet, .refers_to = "sheet", .doc = "An image or an atlas file."),
    VN_NAME(frame, .doc = "The name of a frame, or its number from 0."),
    VN_NAME(animation, .doc = "An animation, the start of frames' names, or a range such as 2-5."),
    VN_NAME(burn, .doc = "The animation or frame while its thruster burns."),
    VN_F32(fps, .max = 1000, .doc = "Frames a second, in place of the sheet's own (12)."),
    VN_BOOL(once, .doc = "Stops on the last frame."),
    VN_I32(grid, .max = 256, .doc = "Cuts an image into columns and rows."),
    VN_F32(size, .max = LARGE, .doc = "Width and height; one number keeps the proportions."),
    VN_F32(pivot, .min = -1, .max = 1, .doc = "Its centre, from [0, 0] at top left to [1, 1]."),
    VN_F32(angle, .doc = "Turns art that does not face up."), LAYER,
    VN_COLOR(tint, .doc = "Multiplies its colours."),
    VN_BOOL(flip_x, .doc = "Mirrors left and right."),
    VN_BOOL(flip_y, .doc = "Mirrors top and bottom."),
    VN_BOOL(additive, .doc = "Adds light, and covers nothing."),
    VN_BOOL(pixelated, .doc = "Keeps pixels square when it is enlarged."),
    VN_NAME(moving, .doc = "The animation or frame while its root moves."),
    VN_I32(directions, .max = 8,
           .doc = "2, 4 or 8: it stays upright, and shows walk_left for walk."),
    VN_ENUM(rows, .choices = vni_side_names, .doc = "The way that each row of its grid faces."),
    VN_F32(bank, .max = LARGE, .doc = "The sideways speed above which it shows fly_left for fly."));

static const vni_sort_by_y all_layers = {-2000, 2000};
VNI_DEFINE_TYPE(vni_sort_by_y, "sort_by_y", &all_layers,
                "Within each of these layers, what is lower covers what is higher.",
                VN_I32(from, .min = -2000, .max = 2000, .doc = "The lowest such layer."),
                VN_I32(to, .min = -2000, .max = 2000, .doc = "The highest."));

static const vni_model_style default_model = {.scale = 1, .tint = WHITE};
VNI_DEFINE_TYPE(vni_model_style, "model", &default_model, "A lit 3D model.",
                VN_NAME(file, .refers_to = "model", .doc = "An OBJ, glTF, GLB or GLO file."),
                VN_F32(scale, .max = LARGE, .doc = "A factor on its size."),
                VN_F32(size, .max = LARGE, .doc = "Makes its longest side this long."),
                VN_ANGLES(rotation, .doc = "Turns a model that does not face +y."),
                VN_COLOR(tint, .doc = "Multiplies its colours."),
                VN_F32(glow, .max = 4, .doc = "How much it shines by itself."),
                VN_F32(edges, .max = 4, .doc = "How brightly its creases are traced."));

static const char *const shape_kinds[] = {"circle", "ring", "bolt",  "box",      "polygon",
                                          "star",   "dart", "flame", "collider", NULL};
static const vni_shape default_shape = {.color = 0x40e0ffff, .glow = 1, .fill = 0.2f, .sides = 5};
VNI_DEFINE_TYPE(vni_shape, "shape", &default_shape, "A glowing shape that needs no file.",
                VN_ENUM(kind, .choices = shape_kinds, .doc = "Which shape."),
                VN_F32(size, .max = LARGE,
                       .doc = "Width and height (from its radius and collider)."),
                VN_COLOR(color, .doc = "The colour of its light."),
                VN_F32(glow, .max = 8, .doc = "The reach of its halo; 0 for none."),
                VN_F32(width, .max = LARGE, .doc = "The width of its outline."),
                VN_F32(fill, .max = 1, .doc = "How bright it is within its outline."),
                VN_I32(sides, .min = 3, .max = 32, .doc = "A polygon's sides, or a star's points."),
                VN_F32(angle, .doc = "Turns it."), LAYER,
                VN_BOOL(additive, .doc = "Adds light, and covers nothing."));

static const char *const show_times[] = {"always", "burning", "never", NULL};
VNI_DEFINE_TYPE(vni_show, "show", NULL, "When its art is drawn.",
                VN_ENUM(when, .choices = show_times,
                        .doc = "`burning` is while its thruster, or its parent's, burns."));

static const vni_trail default_trail = {.color = WHITE, .seconds = 0.3f};
VNI_DEFINE_TYPE(vni_trail, "trail", &default_trail, "A fading ribbon of light along its path.",
                VN_COLOR(color, .doc = "The colour of its light."),
                VN_F32(seconds, .max = 10, .doc = "How long it lasts."),
                VN_F32(width, .max = LARGE, .doc = "At its head (its radius)."));

static const vni_beam_look default_beam_look = {.glow = 1};
VNI_DEFINE_TYPE(
    vni_beam_look, "beam_look", &default_beam_look, "How its beam looks.",
    VN_COLOR(color, .doc = "The colour of its light (cyan), or the tint of its sheet."),
    VN_F32(glow, .max = 8, .doc = "The reach of its halo and flares; 0 for none."),
    VN_I32(layer, .min = -1000, .max = 1000, .doc = "It covers entities of this layer and lower."),
    VN_NAME(sheet, .refers_to = "sheet", .doc = "An image or an atlas, in place of the light."),
    VN_NAME(frame, .doc = "The name of a frame, or its number from 0."),
    VN_NAME(animation, .doc = "An animation, the start of frames' names, or a range such as 2-5."),
    VN_F32(fps, .max = 1000, .doc = "Frames a second, in place of the sheet's own (12)."),
    VN_I32(grid, .max = 256, .doc = "Cuts an image into columns and rows."),
    VN_F32(width, .max = LARGE, .doc = "How wide it is drawn (as wide as it hurts)."),
    VN_F32(scroll, .doc = "Units a second at which the picture runs along it."),
    VN_BOOL(tiled, .doc = "Repeats the picture along it, in place of stretching it."),
    VN_BOOL(additive, .doc = "The picture adds light, and covers nothing."),
    VN_BOOL(pixelated, .doc = "Keeps pixels square when it is enlarged."));

#define EFFECT(member, text) VN_NAME(member, .refers_to = "effects", .doc = (text))
VNI_DEFINE_TYPE(vni_effect_names, "effects", NULL, "What is seen when things happen to it.",
                EFFECT(death, "When it dies of damage, is spent, ends at a wall, or explodes."),
                EFFECT(spawn, "When it appears."),
                EFFECT(fire, "When its weapon fires, or its beam ignites."),
                EFFECT(hit, "When it is struck."), EFFECT(wall, "When it runs into a wall."),
                EFFECT(thrust, "For as long as its thruster burns."),
                EFFECT(always, "For as long as it lives."),
                VN_F32(flash, .max = 10, .doc = "Seconds for which a hit turns it white."),
                EFFECT(beam, "Where its beam lands, for as long as it does."));

static const char *const emitter_kinds[] = {"none", "explosion", "exhaust", "sparks", "debris",
                                            "ring", "flash",     "smoke",   "text",   NULL};
VNI_DEFINE_TYPE(vni_emitter, "emitter", NULL, "Particles of one kind, which fills in what is 0.",
                VN_ENUM(kind, .choices = emitter_kinds, .doc = "How they look and move."),
                VN_F32(count, .max = 10000, .doc = "In a burst; each second if it goes on."),
                VN_F32(speed, .max = LARGE, .doc = "The lowest and the highest."),
                VN_F32(life, .max = 60, .doc = "Seconds: the shortest and the longest."),
                VN_F32(size, .max = LARGE, .doc = "At the start and at the end."),
                VN_COLOR(color, .doc = "At the start and at the end."),
                VN_F32(direction, .doc = "Degrees from the heading; exhaust goes backwards."),
                VN_F32(spread, .max = 360, .doc = "The width of the fan in degrees."),
                VN_F32(drag, .max = 100, .doc = "How fast they slow down."),
                VN_F32(inherit, .max = 1, .doc = "How much of the entity's velocity they keep."),
                VN_VEC3(offset, .doc = "Where on the entity they start."),
                VN_NAME(text,
                        .doc = "What a `text` emitter writes, with {n} or {attack} for numbers."));

static const vni_effect default_effect = {.size = 1};
VNI_DEFINE_TYPE(vni_effect, "effects", &default_effect, "Particles and shake, by name.",
                VN_STRUCT(vni_emitter, emitters, .doc = "Up to eight, which start together."),
                VN_F32(size, .max = LARGE, .doc = "The radius of the body that it suits."),
                VN_COLOR(color, .doc = "For the emitters that name none."),
                VN_F32(shake, .max = 1, .doc = "How hard it shakes the camera."));

VNI_DEFINE_TYPE(vni_font_choice, "font", NULL, "The font of all text, in place of the built-in.",
                VN_NAME(file, .refers_to = "font", .doc = "A TrueType or OpenType file."));

VNI_DEFINE_TYPE(vni_named_font, "fonts", NULL, "More fonts, by the names that pens give.",
                VN_NAME(file, .refers_to = "font", .doc = "A TrueType or OpenType file."));

static const vni_font_subset default_subset = {.enabled = true};
VNI_DEFINE_TYPE(vni_font_subset, "font_subset", &default_subset,
                "Fonts keep only Latin letters, common signs and the characters of the scene.",
                VN_BOOL(enabled, .doc = "False keeps them whole."),
                VN_NAME(characters, .doc = "More to keep: texts, or ranges such as U+3040-30FF."),
                VN_NAME(files, .doc = "Text files whose characters to keep, such as main.c."));

const vni_key vni_look_keys[] = {
    {vn_type_of_vni_sprite, VNI_KEY_STYLE, .needs_first_field = true},
    {vn_type_of_vni_model_style, VNI_KEY_STYLE, .needs_first_field = true},
    {vn_type_of_vni_shape, VNI_KEY_STYLE},
    {vn_type_of_vni_show, VNI_KEY_STYLE},
    {vn_type_of_vni_trail, VNI_KEY_STYLE},
    {vn_type_of_vni_beam_look, VNI_KEY_STYLE},
    {vn_type_of_vni_effect_names, VNI_KEY_STYLE},
    {vn_type_of_vni_effect, VNI_KEY_LIBRARY},
    {vn_type_of_vni_named_font, VNI_KEY_LIBRARY},
    {vn_type_of_vni_font_choice, VNI_KEY_SETTING},
    {vn_type_of_vni_font_subset, VNI_KEY_SETTING},
    {vn_type_of_vni_sort_by_y, VNI_KEY_SETTING, .in_stages = true},
    {0},
};
