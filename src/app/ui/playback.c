#include "app/ui/playback.h"

enum { TOP_GEAR = 4 };

void vni_tempo_press(vni_tempo *tempo, vni_tempo_button button) {
    switch (button) {
    case VNI_TEMPO_PAUSE: tempo->paused = !tempo->paused; break;
    case VNI_TEMPO_STEP:
        tempo->paused = true;
        tempo->steps++;
        break;
    case VNI_TEMPO_SLOWER: tempo->gear -= tempo->gear > -TOP_GEAR; break;
    case VNI_TEMPO_FASTER: tempo->gear += tempo->gear < TOP_GEAR; break;
    }
}

double vni_tempo_speed(const vni_tempo *tempo) { return ldexp(1, tempo->gear); }

void vni_tempo_draw(const vni_tempo *tempo, vni_ui *ui, float left, float y) {
    const char *labels[] = {tempo->paused ? "PLAY" : "PAUSE", "STEP", "SLOWER", "FASTER"};
    for (int i = 0; i <= VNI_TEMPO_FASTER; i++) {
        vni_rect rect = vni_rect_around(left + 34 + 72 * (float)i, y, 68, 26);
        vni_ui_button(ui, rect, labels[i], VNI_SPOT_TEMPO, i);
    }
    const vn_pen pen = {tempo->gear ? VNI_GOLD : VNI_FAINT_INK, 10, .align = VN_RIGHT};
    vn_draw_text(ui->canvas, vn_xy(left + 340, y), &pen, "%s%dx", tempo->gear < 0 ? "1/" : "",
                 1 << (tempo->gear < 0 ? -tempo->gear : tempo->gear));
}
