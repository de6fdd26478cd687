// Plays the music that a world asks for, and crossfades when that changes.
#ifndef VNI_MUSIC_H
#define VNI_MUSIC_H

#include "audio/bank.h"
#include "audio/playhead.h"

// One sound of a piece of music. Once it has faded out it keeps time in silence, in case the
// change is taken back.
typedef struct vni_music_track {
    vni_playhead head;
    vn_name name; // 0 once it may not come back
    bool wanted;
    double stride;          // of the sound's frames in each of the mix
    uint64_t began;         // the player's clock at the sound's first frame
    uint32_t entered, left; // the world's ticks at which it began, and was last let go
    double level, rate;     // how far it has faded in, from 0 to 1, and the step of that in a frame
    double volume, wanted_volume, volume_rate;
} vni_music_track;

// A zeroed player is ready, and silent until it has a gain.
typedef struct vni_music_player {
    vni_music_track tracks[2 * VNI_MAX_TRACKS * VNI_MAX_LAYERS];
    vni_music music; // what it was last asked for
    bool started;
    uint64_t clock; // frames mixed
    float gain, heard_gain;
} vni_music_player;

// Changes to what the world asks for, if that is not playing. Call it once a frame.
void vni_music_follow(vni_music_player *player, vni_bank *bank, const vn_world *world);

// Ends all tracks, so that the next music plays from its start, with no fade.
void vni_music_restart(vni_music_player *player);

// Lets a new player go on with those of another's tracks that are the same in its own bank.
void vni_music_take_over(vni_music_player *player, vni_bank *bank, const vni_music_player *old);

// Adds the music to interleaved stereo at VNI_AUDIO_RATE.
void vni_music_mix(vni_music_player *player, float *samples, int frames);

void vni_music_free(vni_music_player *player);

// Whether the scene, a stage or a step names music, or an entry of `sounds` looks like some.
bool vni_may_have_music(const vn_content *content);

#endif
