#include "app/ui/ui.h"

#include "base/memory.h"

void vni_ui_begin(vni_ui *ui, vn_canvas *canvas) {
    vn_vec3 size = vn_canvas_size(canvas);
    vn_canvas_hud(canvas, VN_CENTER);
    ui->canvas = canvas;
    ui->window = vni_rect_around(0, 0, size.x, size.y);
    ui->hotspot_count = 0;
}

static bool holds(vni_rect rect, vn_vec3 point) {
    return point.x >= rect.left && point.x < rect.right && point.y >= rect.bottom &&
           point.y < rect.top;
}

bool vni_ui_hotspot(vni_ui *ui, vni_rect rect, vni_hotspot_kind kind, int index) {
    if (ui->hotspot_count < (int)VNI_COUNT_OF(ui->hotspots))
        ui->hotspots[ui->hotspot_count++] = (vni_hotspot){rect, kind, index};
    return holds(rect, ui->pointer);
}

vni_hotspot vni_ui_hovered(const vni_ui *ui) {
    for (int i = ui->hotspot_count - 1; i >= 0; i--) {
        if (holds(ui->hotspots[i].rect, ui->pointer)) return ui->hotspots[i];
    }
    return (vni_hotspot){.kind = VNI_HOTSPOT_NONE};
}

float vni_ui_pointer_fraction(const vni_ui *ui, vni_rect rect) {
    return vn_clamp((ui->pointer.x - rect.left) / (rect.right - rect.left), 0, 1);
}

static void draw_rect(const vni_ui *ui, vni_rect rect, const vn_pen *pen) {
    vn_draw_rect(ui->canvas, vn_xy(rect.left, rect.bottom), vn_xy(rect.right, rect.top), pen);
}

void vni_ui_fill(const vni_ui *ui, vni_rect rect, vn_color color, float rounding) {
    // To a pen, a colour of zero is white.
    if (color & 0xff) draw_rect(ui, rect, &(vn_pen){.color = color, .rounding = rounding});
}

void vni_ui_outline(const vni_ui *ui, vni_rect rect, vn_color color, float rounding) {
    draw_rect(ui, rect, &(vn_pen){.color = color, .rounding = rounding, .width = 1.3f});
}

void vni_ui_panel(const vni_ui *ui, vni_rect rect) {
    vni_ui_fill(ui, rect, 0x070a18ec, 10);
    vni_ui_outline(ui, rect, vn_fade(ui->accent, 0.3f), 10);
}

void vni_ui_button(vni_ui *ui, vni_rect rect, const char *label, vni_hotspot_kind kind, int index) {
    bool hovered = vni_ui_hotspot(ui, rect, kind, index);
    vni_ui_fill(ui, rect, vn_fade(ui->accent, hovered ? 0.35f : 0.14f), 5);
    vni_ui_text(ui, (rect.left + rect.right) / 2, (rect.bottom + rect.top) / 2,
                (vn_pen){.size = 9, .color = VNI_TEXT_COLOR}, rect.right - rect.left - 10, label);
}

void vni_ui_text(const vni_ui *ui, float x, float y, vn_pen pen, float room, const char *text) {
    float width = vn_text_size(ui->canvas, &pen, "%s", text).x;
    if (width > room) {
        pen.size *= room / width;
        pen.width *= room / width;
    }
    vn_draw_text(ui->canvas, vn_xy(x, y), &pen, "%s", text);
}

void vni_ui_caption(const char *name, char *caption, size_t size) {
    size_t length = 0;
    for (; name[length] && length + 1 < size; length++) {
        char letter = name[length];
        if (letter >= 'a' && letter <= 'z') letter = (char)(letter - 'a' + 'A');
        if (letter == '-' || letter == '_' || letter == '.') letter = ' ';
        caption[length] = letter;
    }
    caption[length] = 0;
}
