// Immediate-mode drawing, over the art that the scene declares: HUDs, menus, minimaps, aiming
// lines.
//
//     static void draw(const vn_world *world, vn_canvas *canvas) {
//         vn_canvas_hud(canvas, VN_TOP_LEFT);
//         vn_draw_text(canvas, vn_xy(24, -24), &(vn_pen){.size = 28}, "SCORE %d", score(world));
//     }
//
// A canvas draws either on the HUD or in the world. On the HUD a box of 1280 by 720 units, or a
// scene's `hud`, just fits the window, and y points up. Later calls cover earlier ones.
#ifndef VERNIER_DRAW_H
#define VERNIER_DRAW_H

#include <vernier/camera.h>

/// What one frame is drawn on. It starts on the HUD, with the origin at the centre.
typedef struct vn_canvas vn_canvas;

/// A point of a box: of the window for an origin, of a text for its alignment.
typedef enum vn_anchor {
    VN_CENTER = 1,
    VN_LEFT,
    VN_RIGHT,
    VN_TOP,
    VN_TOP_LEFT,
    VN_TOP_RIGHT,
    VN_BOTTOM,
    VN_BOTTOM_LEFT,
    VN_BOTTOM_RIGHT,
} vn_anchor;

/// How to draw. Zero is a good default for each member, and NULL for the whole.
typedef struct vn_pen {
    vn_color color;    // (white)
    float size;        // the height of a capital letter (16 HUD units), or a look's longer side
    float width;       // of a line or a letter's stroke; circles and rectangles are filled without
    float glow;        // how far a halo reaches
    float rounding;    // the radius of a rectangle's corners
    float heading;     // turns a rectangle, a look or a text
    bool additive;     // adds light, and covers nothing
    vn_anchor align;   // the point of a text that is at its position (the canvas's anchor)
    const char *font;  // a name in the scene's `fonts` (its `font`, or else the built-in one)
    const char *frame; // a frame or an animation, in place of the one that a look's sprite names
    float wrap;        // the width at which a text's lines break (only at its line feeds)
} vn_pen;

/// Makes the following calls draw on the HUD, with the origin at that point of the window.
VN_API void vn_canvas_hud(vn_canvas *canvas, vn_anchor anchor);

/// Makes the following calls draw in world units, over all entities and under the HUD.
VN_API void vn_canvas_world(vn_canvas *canvas);

/// Returns the window's width and height in HUD units: at least those of the HUD's box.
VN_API vn_vec3 vn_canvas_size(const vn_canvas *canvas);

/// Returns the real time since the first frame, in seconds. It runs on while the game is paused.
VN_API float vn_canvas_time(const vn_canvas *canvas);

/// Draws a line with round caps.
VN_API void vn_draw_line(vn_canvas *canvas, vn_vec3 from, vn_vec3 to, const vn_pen *pen);

/// Draws a progress bar: a faint line, of which the first `share`, from 0 to 1, is lit.
VN_API void vn_draw_bar(vn_canvas *canvas, vn_vec3 from, vn_vec3 to, float share,
                        const vn_pen *pen);

/// Draws a filled circle, or its outline if the pen has a width.
VN_API void vn_draw_circle(vn_canvas *canvas, vn_vec3 center, float radius, const vn_pen *pen);

/// Draws the rectangle between two opposite corners: filled, or its outline if the pen has a width.
VN_API void vn_draw_rect(vn_canvas *canvas, vn_vec3 corner, vn_vec3 opposite, const vn_pen *pen);

/// Draws the sprite, shape or model of a prefab and its parts, such as a ship for each spare life.
/// If the pen has no size, it is as large as in the world, or 32 units on the HUD.
VN_API void vn_draw_look(vn_canvas *canvas, vn_vec3 position, const vn_pen *pen,
                         const char *prefab);

/// Draws the sprite, shape or model of a prefab that is given as a vn_name, and those of its parts.
/// If the pen has no size, it is as large as in the world, or 32 units on the HUD.
VN_API void vn_draw_look_by_name(vn_canvas *canvas, vn_vec3 position, const vn_pen *pen,
                                 vn_name prefab);

/// Draws UTF-8 text, formatted as by printf. It may have several lines.
VN_API void vn_draw_text(vn_canvas *canvas, vn_vec3 position, const vn_pen *pen, const char *format,
                         ...) VN_PRINTF(4);

/// Returns the width and height that vn_draw_text would cover, from the top of the first line's
/// capitals to the baseline of the last line.
VN_API vn_vec3 vn_text_size(vn_canvas *canvas, const vn_pen *pen, const char *format, ...)
    VN_PRINTF(3);

/// Returns a text as the scene's `languages` have it in the player's language, or else `text`
/// itself. An action's name in braces, as in "Press {fire}", becomes the player's control for it.
/// The result is no format, so draw it with "%s". It lasts for this frame.
VN_API const char *vn_translate(const vn_canvas *canvas, const char *text);

/// Draws one line of formatted text, such as a score, under a small, dim caption. The two are
/// aligned as one block.
VN_API void vn_draw_readout(vn_canvas *canvas, vn_vec3 position, const vn_pen *pen,
                            const char *caption, const char *format, ...) VN_PRINTF(5);

/// Returns the position at which this frame shows an entity: between the last two ticks, and online
/// on its way from where a wrong guess had put it.
VN_API vn_vec3 vn_drawn_position(const vn_canvas *canvas, vn_entity entity);

/// Returns the rotation with which this frame shows an entity: between the last two ticks, and
/// online on its way from where a wrong guess had turned it.
VN_API vn_vec3 vn_drawn_rotation(const vn_canvas *canvas, vn_entity entity);

/// Returns the player who sits at this screen in an online game, from 1. It is 0 offline and for a
/// spectator. It differs between peers, so only drawing can ask for it.
VN_API int vn_local_player(const vn_canvas *canvas);

/// Projects a point of the world onto the HUD. The result is relative to the current anchor.
VN_API vn_vec3 vn_hud_point(const vn_canvas *canvas, vn_vec3 position);

#endif
