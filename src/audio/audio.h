// What a world sounds like. It only reads the world, so sound can never change a hash.
#ifndef VNI_AUDIO_H
#define VNI_AUDIO_H

#include <vernier/content.h>

typedef struct vni_audio vni_audio;

// NULL if memory ran out. The content must outlive it: after a reload, make a new one.
vni_audio *vni_audio_create(const vn_content *content, const vn_allocator *allocator);
void vni_audio_free(vni_audio *audio); // NULL is allowed

// Plays the sounds of the last tick. A tick that runs again plays only what is new in it. Call it
// before a world's first tick too, for the cues and the spawns of its start.
void vni_audio_tick(vni_audio *audio, const vn_world *world);

// Makes ticks that were heard new again, and ends the sounds that a pause holds. Call it after a
// rewind, a seek, a load or a restart.
void vni_audio_forget_events(vni_audio *audio);

// Plays the music from its start. Call it for a new game.
void vni_audio_restart_music(vni_audio *audio);

// After a reload, lets the music that is unchanged go on. The old content must still be there.
void vni_audio_take_over_music(vni_audio *audio, const vni_audio *old);

// Whether the content looks as if it had music, or some has been played.
bool vni_audio_has_music(const vni_audio *audio);

typedef struct vni_listener {
    vn_vec3 center;   // of what the camera shows
    float half_width; // from there to the side of the picture; 0 for no panning and no fading
    float volume, music_volume; // the user's settings, from 0 to 1; `volume` scales music too
    bool paused;                // as in a pause of the world, and the music ducks
    bool is_guessed; // the world may be taken back, so music is left to vni_audio_follow_music
} vni_listener;

// Starts and stops loops and music to match the world as it is now. Call it once a frame.
void vni_audio_frame(vni_audio *audio, const vn_world *world, const vni_listener *listener);

// Changes the music to that of a world which is final.
void vni_audio_follow_music(vni_audio *audio, const vn_world *world);

typedef enum vni_menu_sound {
    VNI_MENU_SOUND_MOVE,
    VNI_MENU_SOUND_CHOOSE,
    VNI_MENU_SOUND_BACK
} vni_menu_sound;

// Plays one of the menus' sounds: the scene's, or else the engine's own.
void vni_audio_play_menu_sound(vni_audio *audio, vni_menu_sound which);

// Writes interleaved stereo at 48,000 frames a second. NULL `samples` drops what was to play.
void vni_audio_mix(vni_audio *audio, float *samples, int frames);

#endif
