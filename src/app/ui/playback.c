#include "app/ui/playback.h"

enum { MAX_SPEED_LOG2 = 4 };

void vni_playback_press(vni_playback *playback, vni_playback_button button) {
    switch (button) {
    case VNI_PLAYBACK_PAUSE: playback->paused = !playback->paused; break;
    case VNI_PLAYBACK_STEP:
        playback->paused = true;
        playback->steps++;
        break;
    case VNI_PLAYBACK_SLOWER: playback->speed_log2 -= playback->speed_log2 > -MAX_SPEED_LOG2; break;
    case VNI_PLAYBACK_FASTER: playback->speed_log2 += playback->speed_log2 < MAX_SPEED_LOG2; break;
    }
}

double vni_playback_speed(const vni_playback *playback) { return ldexp(1, playback->speed_log2); }

void vni_playback_draw(const vni_playback *playback, vni_ui *ui, float left, float y) {
    const char *labels[] = {playback->paused ? "PLAY" : "PAUSE", "STEP", "SLOWER", "FASTER"};
    for (int i = 0; i <= VNI_PLAYBACK_FASTER; i++) {
        vni_rect rect = vni_rect_around(left + 34 + 72 * (float)i, y, 68, 26);
        vni_ui_button(ui, rect, labels[i], VNI_HOTSPOT_PLAYBACK, i);
    }
    const vn_pen pen = {playback->speed_log2 ? VNI_HIGHLIGHT_COLOR : VNI_DIM_TEXT_COLOR, 10,
                        .align = VN_RIGHT};
    vn_draw_text(ui->canvas, vn_xy(left + 340, y), &pen, "%s%dx",
                 playback->speed_log2 < 0 ? "1/" : "",
                 1 << (playback->speed_log2 < 0 ? -playback->speed_log2 : playback->speed_log2));
}
