// What a world sounds like. It only reads the world, so sound can never change a hash.
#ifndef VNI_SOUND_H
#define VNI_SOUND_H

#include <vernier/content.h>

typedef struct vni_sound vni_sound;

// NULL if memory ran out. The content must outlive it: after a reload, make a new one.
vni_sound *vni_sound_create(const vn_content *content, const vn_allocator *allocator);
void vni_sound_free(vni_sound *sound); // NULL is allowed

// Call it after each tick that should be heard. A tick that runs again plays only what is new.
void vni_sound_tick(vni_sound *sound, const vn_world *world);

// Call it when play goes on from another time: after a rewind, a seek, a load or a restart.
// Ticks that were heard before are then new again.
void vni_sound_jump(vni_sound *sound);

typedef struct vni_listener {
    vn_vec3 centre; // of what the camera shows
    float reach;    // from there to the side of the picture; 0 for no panning and no fading
    float volume, music_volume; // the user's settings, from 0 to 1; the first is over all
    bool paused;                // thrusters fall silent and the music ducks
} vni_listener;

// Call it once a frame. It starts and stops loops to match the world as it is now.
void vni_sound_frame(vni_sound *sound, const vn_world *world, const vni_listener *listener);

typedef enum vni_chime { VNI_CHIME_MOVE, VNI_CHIME_CHOOSE, VNI_CHIME_BACK } vni_chime;

// Plays one of the menus' own sounds.
void vni_sound_chime(vni_sound *sound, vni_chime chime);

// Writes pairs of left and right, at 48,000 a second. With NULL `samples` time passes unheard.
void vni_sound_mix(vni_sound *sound, float *samples, int frames);

#endif
