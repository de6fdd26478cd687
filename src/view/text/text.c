// Formatting, measuring and laying out text.
#include "view/text/text.h"

#include "base/log.h"
#include "base/utf8.h"
#include "content/keys/languages.h"
#include "view/canvas.h"
#include "view/text/line_break.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { DEFAULT_SIZE = 16 };

static const vn_color caption_color = 0x8fa0c8ff;

// Formats into the view's buffer. The text lasts until the next call.
__attribute__((format(printf, 2, 0))) static const char *print(vni_view *view, const char *format,
                                                               va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    if (length < 0 || !VNI_RESERVE(NULL, &view->text, (size_t)length + 1)) return "";
    (void)vsnprintf(view->text.items, (size_t)length + 1, format, arguments);
    return view->text.items;
}

static const vni_asset *font_named(vni_view *view, const char *name) {
    const vni_font_choice *choice =
        name ? vni_content_record(view->content, VN_TYPE(vni_named_font), vn_name_of(name)) : NULL;
    if (name && !choice && vni_view_first_warning(view, vn_name_of("fonts"), vn_name_of(name)))
        vni_warning(&view->log, VNI_NOWHERE, "the scene's `fonts` has no \"%s\"", name);
    const vni_language *language = vni_language_of(view->content, view->frame.language);
    if (!choice && language && language->font)
        return vni_content_asset(view->content, VNI_ASSET_FONT, language->font);
    if (!choice) choice = vni_content_record(view->content, VN_TYPE(vni_font_choice), 0);
    return choice ? vni_content_asset(view->content, VNI_ASSET_FONT, choice->file) : NULL;
}

typedef struct text_layout {
    vn_canvas *canvas;
    vn_pen pen;
    const vni_asset *font;
    vni_instance instance;
} text_layout;

static text_layout layout_for(vn_canvas *canvas, const vn_pen *pen) {
    text_layout made = {canvas, vni_pen_of(pen)};
    if (!(made.pen.size > 0)) made.pen.size = DEFAULT_SIZE * vni_canvas_unit(canvas);
    made.font = font_named(canvas->view, made.pen.font);
    return made;
}

static void draw_glyph(const text_layout *layout, const vni_glyph *glyph, vn_vec3 at) {
    const float margin = (float)VNI_GLYPH_MARGIN / VNI_CAPITAL_TEXELS;
    const vn_pen *pen = &layout->pen;
    vni_view *view = layout->canvas->view;
    float weight = pen->width > 0 ? (pen->width / pen->size - VNI_STROKE_WIDTH) / 2 : 0;
    weight = vni_min(weight, margin / 3);
    vni_quad quad = {
        .box = {at.x + glyph->box[0], at.y + glyph->box[1], at.x + glyph->box[2],
                at.y + glyph->box[3]},
        .texels = {glyph->texels[0], glyph->texels[1], glyph->texels[2], glyph->texels[3]},
        .glow = vni_min(pen->glow / pen->size, margin - vni_max(weight, 0)),
        .fill = weight,
        .core = 2 * margin,
        .color = VNI_WHITE,
        .kind = VNI_QUAD_GLYPH,
        .additive = pen->additive};
    vni_push_quad(&view->list, layout->canvas->pass, view->glyphs.texture, layout->instance, &quad);
}

static void warn_if_omitted(vni_view *view, const vni_asset *font, uint32_t code) {
    if (!vni_font_omits(&font->font, code) ||
        !vni_view_first_warning(view, vn_name_of("font_subset"), font->name))
        return;
    vni_warning(&view->log, VNI_NOWHERE,
                "`font_subset` left U+%04X out of \"%s\"; add it to `characters`, or its text's "
                "file to `files`",
                (unsigned)code, font->path);
}

// Moves `x` past a character, in heights of a capital. It draws it too if `start` is given.
static void advance(const text_layout *layout, uint32_t previous, uint32_t code, float *x,
                    const vn_vec3 *start) {
    vni_view *view = layout->canvas->view;
    if (code == '\r') return;
    if (code == '\t') code = ' ';
    if (layout->font && previous) *x += vni_kerning(&layout->font->font, previous, code);
    if (layout->font && start) warn_if_omitted(view, layout->font, code);
    vni_glyph glyph = vni_glyph_for(&view->glyphs, &view->list, layout->font, code);
    if (start && glyph.box[2] > glyph.box[0])
        draw_glyph(layout, &glyph, vn_plus(*start, vn_xy(*x, 0)));
    *x += glyph.advance;
}

// A line that wraps loses the spaces at its end, and has one character at least.
static vni_text_line first_line(const text_layout *layout, const char *text) {
    // The margin lets a text fit the width that was measured for it.
    float room = layout->pen.wrap > 0 ? layout->pen.wrap / layout->pen.size + 1e-3f : VNI_HUGE;
    vni_text_line inked = {text}, broken = {0};
    float x = 0;
    const char *at = text;
    for (uint32_t previous = 0; *at && *at != '\n';) {
        vni_utf8_char c = vni_utf8_decode(at);
        if (inked.end > text && vni_can_break_line(previous, c.code))
            broken = (vni_text_line){inked.end, at, inked.width};
        advance(layout, previous, c.code, &x, NULL);
        if (!vni_is_blank(c.code)) {
            if (x > room && inked.end > text)
                return broken.end ? broken : (vni_text_line){inked.end, at, inked.width};
            inked = (vni_text_line){at + c.size, NULL, x};
        }
        at += c.size;
        previous = c.code;
    }
    const char *next = *at ? at + 1 : NULL;
    return x > room ? (vni_text_line){inked.end, next, inked.width} : (vni_text_line){at, next, x};
}

vni_text_line vni_first_line(vn_canvas *canvas, const vn_pen *pen, const char *text) {
    text_layout layout = layout_for(canvas, pen);
    vni_text_line line = first_line(&layout, text);
    line.width *= layout.pen.size;
    return line;
}

// In heights of a capital.
static vn_vec3 measure(const text_layout *layout, const char *text) {
    vn_vec3 size = vn_xy(0, 1);
    while (text) {
        vni_text_line line = first_line(layout, text);
        size = vn_xy(vni_max(size.x, line.width), size.y + (line.next ? VNI_LINE_HEIGHT : 0));
        text = line.next;
    }
    return size;
}

static float height_of(const text_layout *layout, const char *text) {
    return layout->pen.wrap > 0 || strchr(text, '\n') ? measure(layout, text).y : 1;
}

static void draw_lines(vn_canvas *canvas, vn_vec3 position, const vn_pen *pen, const char *text) {
    text_layout layout = layout_for(canvas, pen);
    layout.instance = vni_instance_at(vn_plus(position, canvas->origin), layout.pen.heading,
                                      layout.pen.size, layout.pen.color);
    vn_vec3 align = vni_anchor_point(layout.pen.align ? layout.pen.align : canvas->anchor);
    vn_vec3 start = vn_xy(0, height_of(&layout, text) * (1 - align.y) / 2 - 1);
    while (text) {
        vni_text_line line = first_line(&layout, text);
        start.x = -line.width * (1 + align.x) / 2;
        float x = 0;
        for (uint32_t previous = 0; text < line.end;) {
            vni_utf8_char c = vni_utf8_decode(text);
            advance(&layout, previous, c.code, &x, &start);
            text += c.size;
            previous = c.code;
        }
        start.y -= VNI_LINE_HEIGHT;
        text = line.next;
    }
}

void vn_draw_text(vn_canvas *canvas, vn_vec3 position, const vn_pen *pen, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    draw_lines(canvas, position, pen, print(canvas->view, format, arguments));
    va_end(arguments);
}

void vn_draw_readout(vn_canvas *canvas, vn_vec3 position, const vn_pen *pen, const char *caption,
                     const char *format, ...) {
    vn_pen large = layout_for(canvas, pen).pen, small = large;
    small.size = large.size * 3 / 7;
    small.color = vn_fade(caption_color, (float)(large.color & 255) / 255);
    small.width = small.glow = small.wrap = large.wrap = 0;
    // Each line is aligned by itself, and then makes room for the other.
    float gap = large.size * 2 / 7,
          top = vni_anchor_point(large.align ? large.align : canvas->anchor).y;
    vn_vec3 up = vn_direction(large.heading);
    draw_lines(canvas, vn_plus(position, vn_times(up, (large.size + gap) * (1 - top) / 2)), &small,
               caption ? caption : "");
    va_list arguments;
    va_start(arguments, format);
    draw_lines(canvas, vn_minus(position, vn_times(up, (small.size + gap) * (1 + top) / 2)), &large,
               print(canvas->view, format, arguments));
    va_end(arguments);
}

vn_vec3 vn_text_size(vn_canvas *canvas, const vn_pen *pen, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = print(canvas->view, format, arguments);
    va_end(arguments);
    text_layout layout = layout_for(canvas, pen);
    return vn_times(measure(&layout, text), layout.pen.size);
}
