// The scene keys for how entities, effects and text look. The simulation reads none of them.
#ifndef VNI_LOOK_KEYS_H
#define VNI_LOOK_KEYS_H

#include <vernier/component.h>
#include <vernier/draw.h>

// The ways that art can face, by eighths of a turn counter-clockwise.
typedef enum vni_side {
    VNI_NO_SIDE,
    VNI_UP,
    VNI_UP_LEFT,
    VNI_LEFT,
    VNI_DOWN_LEFT,
    VNI_DOWN,
    VNI_DOWN_RIGHT,
    VNI_RIGHT,
    VNI_UP_RIGHT,
    VNI_SIDES,
} vni_side;

extern const char *const vni_side_names[];

typedef struct vni_sprite {
    vn_name sheet, frame, animation, burn;
    float fps;
    bool once;
    int32_t grid[2];
    float size[2];
    float pivot[2]; // negative for the frame's own
    float angle;
    int32_t layer;
    vn_color tint;
    bool flip_x, flip_y, additive, pixelated;
    vn_name moving;
    int32_t directions;
    int32_t rows[VNI_SIDES - 1]; // each a vni_side
    float bank;
} vni_sprite;

typedef struct vni_sort_by_y {
    int32_t from, to;
} vni_sort_by_y;

typedef struct vni_model_style {
    vn_name file;
    float scale, size;
    vn_vec3 rotation;
    vn_color tint;
    float glow, edges;
} vni_model_style;

typedef enum vni_shape_kind {
    VNI_SHAPE_CIRCLE,
    VNI_SHAPE_RING,
    VNI_SHAPE_BOLT,
    VNI_SHAPE_BOX,
    VNI_SHAPE_POLYGON,
    VNI_SHAPE_STAR,
    VNI_SHAPE_DART,
    VNI_SHAPE_FLAME,
    VNI_SHAPE_COLLIDER,
} vni_shape_kind;

typedef struct vni_shape {
    int32_t kind;
    float size[2];
    vn_color color;
    float glow, width, fill;
    int32_t sides;
    float angle;
    int32_t layer;
    bool additive;
} vni_shape;

enum { VNI_SHOW_ALWAYS, VNI_SHOW_BURNING, VNI_SHOW_NEVER };

typedef struct vni_show {
    int32_t when;
} vni_show;

typedef struct vni_trail {
    vn_color color;
    float seconds, width;
} vni_trail;

typedef struct vni_beam_look {
    vn_color color; // 0 for cyan, or with a sheet for white
    float glow;
    int32_t layer;
    vn_name sheet, frame, animation;
    float fps;
    int32_t grid[2];
    float width, scroll;
    bool tiled, additive, pixelated;
} vni_beam_look;

typedef struct vni_effect_names {
    vn_name death, spawn, fire, hit, wall, thrust, always;
    float flash;
    vn_name beam;
} vni_effect_names;

typedef enum vni_emitter_kind {
    VNI_EMIT_NONE,
    VNI_EMIT_EXPLOSION,
    VNI_EMIT_EXHAUST,
    VNI_EMIT_SPARKS,
    VNI_EMIT_DEBRIS,
    VNI_EMIT_RING,
    VNI_EMIT_FLASH,
    VNI_EMIT_SMOKE,
    VNI_EMIT_TEXT,
    VNI_EMIT_KINDS,
} vni_emitter_kind;

// A zero stands for what is usual for the kind.
typedef struct vni_emitter {
    int32_t kind;
    float count;
    float speed[2], life[2], size[2];
    vn_color color[2];
    float direction, spread, drag, inherit;
    vn_vec3 offset;
    vn_name text;
} vni_emitter;

enum { VNI_MAX_EMITTERS = 8 };

typedef struct vni_effect {
    vni_emitter emitters[VNI_MAX_EMITTERS];
    float size;
    vn_color color;
    float shake;
} vni_effect;

typedef struct vni_font_choice {
    vn_name file;
} vni_font_choice;

typedef vni_font_choice vni_named_font;

typedef struct vni_font_subset {
    bool enabled;
    vn_name characters[16], files[64];
} vni_font_subset;

const vn_type *vn_type_of_vni_sprite(void);
const vn_type *vn_type_of_vni_sort_by_y(void);
const vn_type *vn_type_of_vni_model_style(void);
const vn_type *vn_type_of_vni_shape(void);
const vn_type *vn_type_of_vni_show(void);
const vn_type *vn_type_of_vni_trail(void);
const vn_type *vn_type_of_vni_beam_look(void);
const vn_type *vn_type_of_vni_effect_names(void);
const vn_type *vn_type_of_vni_emitter(void);
const vn_type *vn_type_of_vni_effect(void);
const vn_type *vn_type_of_vni_font_choice(void);
const vn_type *vn_type_of_vni_named_font(void);
const vn_type *vn_type_of_vni_font_subset(void);

// The sprite that picks the same frames as a beam's look.
static inline vni_sprite vni_beam_sprite(const vni_beam_look *style) {
    return (vni_sprite){style->sheet, style->frame, style->animation, .fps = style->fps,
                        .grid = {style->grid[0], style->grid[1]}};
}

// What a model's own coordinates are multiplied by, given the longest side of its box.
static inline float vni_model_factor(const vni_model_style *style, float longest_side) {
    return style->scale * (style->size > 0 && longest_side > 0 ? style->size / longest_side : 1);
}

#endif
