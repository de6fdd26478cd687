#include "audio/music.h"

#include "content/behavior/program.h"
#include "content/content.h"
#include "sim/stages/stages.h"

#include <vernier/world.h>

#include <string.h>

// In seconds.
static const float shortest_fade = 0.005f, undo_fade = 0.25f;
static const float longest_rollback = 0.5f;
static const double shortest_piece = 4;

static const double quarter_turn = 1.5707963267948966;
static const float glide = 1.0f / (0.005f * VNI_AUDIO_RATE);

enum {
    SLOTS = 2 * VNI_MAX_TRACKS * VNI_MAX_LAYERS,
    CATCH_UP_SPEED = 64, // times as fast as it plays, so that no frame decodes minutes of music
};

// The different sounds of a piece, layers included.
typedef struct sound_list {
    struct listed_sound {
        vn_name name;
        const vni_bank_entry *entry;
        int times;
    } items[VNI_MAX_TRACKS * VNI_MAX_LAYERS];
    int count;
} sound_list;

static int index_in(const sound_list *list, vn_name name) {
    int index = 0;
    while (index < list->count && list->items[index].name != name) index++;
    return index;
}

static sound_list sounds_of(vni_bank *bank, const vni_music *music) {
    sound_list list = {0};
    for (int i = 0; i < VNI_MAX_TRACKS; i++) {
        vn_name name = music->tracks[i];
        for (int layer = 0; layer < VNI_MAX_LAYERS; layer++) {
            const vni_bank_entry *entry = vni_bank_find(bank, name, true);
            if (!entry) break;
            int index = index_in(&list, name);
            if (index == list.count) list.items[list.count++] = (struct listed_sound){name, entry};
            list.items[index].times++;
            name = entry->tone->layer;
        }
    }
    return list;
}

static vni_music_track *find(vni_music_player *player, vn_name name) {
    for (vni_music_track *track = player->tracks; track < player->tracks + SLOTS; track++) {
        if (track->head.sound && track->name == name) return track;
    }
    return NULL;
}

static double stride_of(const vni_bank_entry *entry) {
    return (double)entry->tone->pitch * entry->sound.rate / VNI_AUDIO_RATE;
}

// Takes a free slot, or else that of the track that will be missed least.
static vni_music_track *start(vni_music_player *player, vni_bank *bank, vn_name name,
                              uint64_t began) {
    vni_music_track *slot = NULL;
    for (vni_music_track *track = player->tracks; track < player->tracks + SLOTS; track++) {
        if (track->wanted || (slot && !slot->head.sound)) continue;
        if (!slot || !track->head.sound || track->level < slot->level) slot = track;
    }
    const vni_bank_entry *entry = vni_bank_find(bank, name, true);
    if (!slot || !entry) return NULL;
    vni_playhead_stop(&slot->head);
    *slot = (vni_music_track){.name = name, .stride = stride_of(entry), .began = began};
    if (!vni_playhead_start(&slot->head, &entry->sound, true, &bank->arena.allocator)) return NULL;
    vni_playhead_advance(&slot->head, (double)(player->clock - began) * slot->stride);
    return slot;
}

static double rate_of(float seconds) {
    return 1.0 / ((double)fmaxf(seconds, shortest_fade) * VNI_AUDIO_RATE);
}

// A rollback ends at a later tick than the one at which the change was heard, hence the margin.
static bool is_taken_back(uint32_t change, const vn_world *world) {
    return vn_tick_count(world) < change + (uint32_t)vn_ticks(world, longest_rollback);
}

// Finds the tracks that go on or come back. True if that takes back the last change.
static bool keep_tracks(vni_music_player *player, const sound_list *list, const vn_world *world) {
    bool undoes = false;
    for (int i = 0; i < list->count; i++) {
        vni_music_track *track = find(player, list->items[i].name);
        if (!track || track->wanted) continue;
        if (is_taken_back(track->left, world)) {
            undoes = true;
        } else if (track->level == 0) {
            vni_playhead_stop(&track->head);
            continue;
        }
        track->wanted = true;
    }
    return undoes;
}

static void release_tracks(vni_music_player *player, const sound_list *list, const vn_world *world,
                           double rate) {
    for (vni_music_track *track = player->tracks; track < player->tracks + SLOTS; track++) {
        if (!track->wanted || index_in(list, track->name) < list->count) continue;
        if (track->entered && is_taken_back(track->entered, world))
            track->name = 0; // it never began
        track->wanted = false;
        track->left = vn_tick_count(world);
        track->rate = rate;
    }
}

// A track that joins others is in time with them.
static uint64_t beginning(const vni_music_player *player) {
    for (const vni_music_track *track = player->tracks; track < player->tracks + SLOTS; track++) {
        if (track->wanted) return track->began;
    }
    return player->clock;
}

void vni_music_follow(vni_music_player *player, vni_bank *bank, const vn_world *world) {
    vni_music music = vni_music_of(world);
    if (player->started && music.volume == player->music.volume &&
        memcmp(music.tracks, player->music.tracks, sizeof music.tracks) == 0)
        return;
    sound_list list = sounds_of(bank, &music);
    float fade = player->started ? music.fade : 0;
    double rate = rate_of(keep_tracks(player, &list, world) ? fminf(fade, undo_fade) : fade);
    release_tracks(player, &list, world, rate);
    uint64_t began = beginning(player);
    for (const struct listed_sound *sound = list.items; sound < list.items + list.count; sound++) {
        // Equal sounds merge as they do in the mixer.
        float volume =
            music.volume * sound->entry->tone->volume * fminf(sqrtf((float)sound->times), 1.5f);
        vni_music_track *track = find(player, sound->name);
        if (!track) {
            track = start(player, bank, sound->name, began);
            if (!track) continue;
            track->wanted = true;
            track->entered = player->started ? vn_tick_count(world) : 0;
            track->volume = volume;
        }
        track->rate = rate;
        track->wanted_volume = volume;
        track->volume_rate = fabs(volume - track->volume) * rate;
    }
    player->music = music;
    player->started = true;
}

void vni_music_restart(vni_music_player *player) {
    for (vni_music_track *track = player->tracks; track < player->tracks + SLOTS; track++) {
        track->name = 0;
        track->wanted = false;
        track->rate = rate_of(0);
    }
    player->started = false;
}

static bool same_sound(const vni_sound *a, const vni_sound *b) {
    if (a->channels != b->channels || a->frame_count != b->frame_count ||
        a->vorbis_size != b->vorbis_size)
        return false;
    if (a->vorbis) return memcmp(a->vorbis, b->vorbis, a->vorbis_size) == 0;
    return memcmp(a->samples, b->samples, (size_t)a->frame_count * a->channels * 2) == 0;
}

void vni_music_take_over(vni_music_player *player, vni_bank *bank, const vni_music_player *old) {
    player->clock = old->clock;
    player->heard_gain = old->heard_gain;
    for (const vni_music_track *was = old->tracks; was < old->tracks + SLOTS; was++) {
        const vni_bank_entry *entry = was->wanted ? vni_bank_find(bank, was->name, true) : NULL;
        if (!entry || stride_of(entry) != was->stride ||
            !same_sound(&entry->sound, was->head.sound))
            continue;
        vni_music_track *track = start(player, bank, was->name, was->began);
        if (!track) continue;
        vni_playhead head = track->head;
        *track = *was;
        track->head = head;
        vni_playhead_catch_up(&track->head, UINT32_MAX);
    }
}

static double toward(double value, double goal, double step) {
    return value < goal ? fmin(value + step, goal) : fmax(value - step, goal);
}

// Returns how many frames it was heard for. One that fades in while another fades out keeps the
// sum of their powers level.
static int mix_track(vni_music_track *track, const vni_music_player *player, float *samples,
                     int frames) {
    float gain = player->heard_gain;
    int done = 0;
    for (; done < frames && (track->wanted || track->level > 0); done++) {
        track->level = toward(track->level, track->wanted, track->rate);
        track->volume = toward(track->volume, track->wanted_volume, track->volume_rate);
        gain += (player->gain - gain) * glide;
        double faded = track->level < 1 ? sin(track->level * quarter_turn) : 1;
        float pair[2];
        vni_playhead_read(&track->head, pair);
        vni_playhead_advance(&track->head, track->stride);
        for (int side = 0; side < 2; side++)
            *samples++ += pair[side] * gain * (float)(faded * track->volume);
    }
    return done;
}

void vni_music_mix(vni_music_player *player, float *samples, int frames) {
    for (vni_music_track *track = player->tracks; track < player->tracks + SLOTS; track++) {
        if (!track->head.sound) continue;
        uint32_t budget = (uint32_t)(frames * track->stride * CATCH_UP_SPEED);
        bool ready =
            (track->wanted || track->level > 0) && vni_playhead_catch_up(&track->head, budget);
        int heard = ready ? mix_track(track, player, samples, frames) : 0;
        vni_playhead_advance(&track->head, (frames - heard) * track->stride);
        if (!track->name && track->level == 0) vni_playhead_stop(&track->head);
    }
    float left = (player->heard_gain - player->gain) * powf(1 - glide, (float)frames);
    player->heard_gain = player->gain + (fabsf(left) < 1e-4f ? 0 : left);
    player->clock += (uint64_t)frames;
}

void vni_music_free(vni_music_player *player) {
    for (int i = 0; i < SLOTS; i++) vni_playhead_stop(&player->tracks[i].head);
}

// Code may play any entry, so this goes by its length and its loop.
static bool looks_like_music(const vn_content *content, const vni_tone *tone) {
    return tone->loop_from > 0 || tone->loop_to > 0 ||
           vni_loopable_seconds(content, tone) >= shortest_piece;
}

bool vni_may_have_music(const vn_content *content) {
    for (uint32_t i = 0; i < content->record_count; i++) {
        vni_value value = content->records[i].value;
        if (value.type == VN_TYPE(vni_music)) return true;
        if (value.type == VN_TYPE(vni_tone) && looks_like_music(content, value.bytes)) return true;
    }
    for (uint32_t i = 0; i < content->programs.count; i++) {
        const vni_behavior_program *program = &content->programs.items[i];
        for (uint32_t step = 0; step < program->step_count; step++) {
            if (program->steps[step].op == VNI_OP_MUSIC && program->steps[step].name) return true;
        }
    }
    return false;
}
