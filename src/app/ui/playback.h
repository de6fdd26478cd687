// Pausing, stepping and changing speed, for the replay player and the inspector.
#ifndef VNI_PLAYBACK_H
#define VNI_PLAYBACK_H

#include "app/ui/ui.h"

// A zeroed tempo is ordinary play.
typedef struct vni_tempo {
    bool paused;
    int steps; // ticks to run though it is paused
    int gear;  // each doubles the speed
} vni_tempo;

typedef enum vni_tempo_button {
    VNI_TEMPO_PAUSE,
    VNI_TEMPO_STEP,
    VNI_TEMPO_SLOWER,
    VNI_TEMPO_FASTER,
} vni_tempo_button;

void vni_tempo_press(vni_tempo *tempo, vni_tempo_button button);
double vni_tempo_speed(const vni_tempo *tempo);

// A row of the four buttons and the speed, 340 wide.
void vni_tempo_draw(const vni_tempo *tempo, vni_ui *ui, float left, float y);

#endif
