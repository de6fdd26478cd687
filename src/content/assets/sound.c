#include "content/assets/sound.h"

#include "content/assets/ogg.h"

bool vni_sound_valid(const vni_sound *sound) {
    return sound->rate >= 1 && sound->rate <= VNI_MAX_SOUND_RATE && sound->frame_count > 0 &&
           (sound->channels == 1 || sound->channels == 2) && sound->loop_to <= sound->frame_count &&
           sound->loop_from < (sound->loop_to ? sound->loop_to : sound->frame_count) &&
           (!sound->vorbis || vni_vorbis_valid(sound));
}

void vni_code_sound(vni_codec *c, vni_sound *sound) {
    vni_code_u32(c, &sound->rate);
    vni_code_u32(c, &sound->channels);
    vni_code_u32(c, &sound->frame_count);
    if (c->version >= 2) {
        vni_code_u32(c, &sound->loop_from);
        vni_code_u32(c, &sound->loop_to);
        vni_code_u32(c, &sound->vorbis_size);
    }
    if (sound->vorbis_size) {
        vni_code_blob(c, &sound->vorbis, sound->vorbis_size);
        return;
    }
    uint64_t count = (uint64_t)sound->frame_count * sound->channels;
    uint8_t *bytes = vni_code_array(c, (void *)&sound->samples, count, 2, 2);
    if (!bytes || count == 0) return;
    size_t frame_size = (size_t)sound->channels * 2;
    for (size_t i = 0; i < frame_size; i++)
        vni_code_plane(c, bytes + i, sound->frame_count, frame_size);
}
