// One-shot sounds come from a tick's events. Loops come from the world's state, not from the events
// that start and stop them, so they are right after any jump in time.
#include "audio/audio.h"

#include "audio/bank.h"
#include "audio/mixer.h"
#include "audio/music.h"
#include "base/assert.h"
#include "base/exact.h"
#include "content/keys/keys.h"
#include "content/keys/shell_keys.h"
#include "sim/events/once.h"
#include "sim/time/time.h"

#include <vernier/beam.h>
#include <vernier/entity.h>
#include <vernier/part.h>

#include <string.h>

enum { MENU_SOUNDS = VNI_MENU_SOUND_BACK + 1 };

static const float widest_pan = 0.8f, ducked = 0.35f;
static const float lowest_pitch = 0.25f; // in slow motion; below it little is left to hear
static const float fade_start = 1.25f, fade_end = 3; // in the listener's half widths

static const float burn_gap = 0.25f; // seconds out of all beams, after which a body is struck anew

// When a beam last struck the entity in a slot.
typedef struct last_burn {
    vn_entity entity;
    uint32_t age; // of the world
} last_burn;

struct vni_audio {
    vni_bank bank;
    vni_mixer mixer;
    vni_music_player music;
    vn_once *once;
    vni_listener listener;
    uint32_t random;
    vni_sound menu_sounds[MENU_SOUNDS];
    bool has_spawn_sounds, has_music;
    VNI_ARRAY(last_burn) burns;
};

typedef struct gain_pan {
    float gain, pan;
} gain_pan;

typedef enum play_mode { ONCE, ONCE_IN_REAL_TIME, LOOPED } play_mode;

static const vni_sound_style *style_of(const vni_audio *audio, vn_name look) {
    static const vni_sound_style silent;
    const vni_prefab *prefab = vni_content_prefab(audio->bank.content, look);
    const void *style = prefab ? vni_prefab_value(prefab, VN_TYPE(vni_sound_style)) : NULL;
    return style ? style : &silent;
}

static const vni_sound_style *root_style_of(const vni_audio *audio, const vn_world *world,
                                            vni_ref ref) {
    return style_of(audio, ref.table ? vni_look_of(vni_root_of(world, ref)) : 0);
}

static gain_pan spatialize(const vni_audio *audio, const vn_world *world, vn_vec3 position) {
    float half_width = audio->listener.half_width;
    if (!(half_width > 0)) return (gain_pan){1, 0};
    vn_vec3 offset = vn_offset(world, audio->listener.center, position);
    float distance = vn_length(vn_xy(offset.x, offset.y)) / half_width;
    return (gain_pan){vn_clamp((fade_end - distance) / (fade_end - fade_start), 0, 1),
                      widest_pan * vn_clamp(offset.x / half_width, -1, 1)};
}

static void play(vni_audio *audio, vn_name name, gain_pan at, play_mode mode) {
    for (int layer = 0; layer < VNI_MAX_LAYERS && at.gain > 0; layer++) {
        const vni_bank_entry *entry = vni_bank_find(&audio->bank, name, mode == LOOPED);
        if (!entry) return;
        const vni_tone *tone = entry->tone;
        vni_voice_desc desc = {&entry->sound, at.gain * tone->volume, at.pan, tone->pitch,
                               mode == ONCE_IN_REAL_TIME};
        if (mode == LOOPED) {
            vni_mixer_hold_loop(&audio->mixer, desc);
        } else {
            desc.pitch *= exp2f(tone->vary * vni_noise(&audio->random) / 12);
            vni_mixer_play(&audio->mixer, desc, tone->voices);
        }
        name = tone->layer;
    }
}

static vn_name sound_of_event(const vni_audio *audio, const vn_world *world,
                              const vni_event *full) {
    const vn_event *event = &full->event;
    const vni_sound_style *style = style_of(audio, full->look);
    vni_ref ref = vni_living(vni_store_of(world), event->entity);
    switch (event->type) {
    case VN_EVENT_FIRE: return style->fire ? style->fire : root_style_of(audio, world, ref)->fire;
    case VN_EVENT_HIT: return ref.table || !style->death ? style->hit : 0;
    case VN_EVENT_DEATH: return full->violent ? style->death : 0;
    case VN_EVENT_OVERLAP: return style->overlap;
    case VN_EVENT_WALL: return style->wall;
    case VN_EVENT_CUE: return event->label;
    default: return 0;
    }
}

// A beam strikes on every tick, and only the first of those is heard.
static bool continues_burn(vni_audio *audio, const vn_world *world, const vn_event *hit) {
    const vn_beam *beam = vn_get(world, hit->other, vn_beam);
    if (!beam || beam->state != VN_BEAM_BURNING) return false;
    uint32_t slot = vni_slot_of(hit->entity), age = vn_world_age(world);
    if (!VNI_RESERVE(&audio->bank.arena.allocator, &audio->burns, (size_t)slot + 1)) return true;
    while (audio->burns.count <= slot) audio->burns.items[audio->burns.count++] = (last_burn){0};
    last_burn last = audio->burns.items[slot];
    // A tick that runs again may be older than the last one that was heard.
    if (last.entity != hit->entity || age > last.age)
        audio->burns.items[slot] = (last_burn){hit->entity, age};
    return last.entity == hit->entity && (float)(int32_t)(age - last.age) * vn_dt(world) < burn_gap;
}

static void play_events(vni_audio *audio, const vn_world *world) {
    const vni_event *full;
    for (int i = 0; (full = vni_once_next_event(audio->once, world, &i));) {
        vn_name name = sound_of_event(audio, world, full);
        if (!name) continue;
        if (full->event.type == VN_EVENT_HIT && continues_burn(audio, world, &full->event))
            continue;
        gain_pan at = spatialize(audio, world, full->event.position);
        bool is_cue = full->event.type == VN_EVENT_CUE;
        if (is_cue) at.gain = 1; // the game means the player to hear it
        play(audio, name, at, is_cue && vn_paused(world) ? ONCE_IN_REAL_TIME : ONCE);
    }
}

static bool has_spawn_sound(const void *audio, vn_name look) {
    return style_of(audio, look)->spawn != 0;
}

static void play_spawns(vni_audio *audio, const vn_world *world) {
    const vni_look_filter filter = {has_spawn_sound, audio};
    vni_ref ref;
    for (int i = 0; (ref = vni_once_next_spawn(audio->once, world, filter, &i)).table;) {
        gain_pan at = spatialize(audio, world, vni_lanes3(ref, VNI_POSITION));
        play(audio, style_of(audio, vni_look_of(ref))->spawn, at, ONCE);
    }
}

static void hold_thrusters(vni_audio *audio, const vn_world *world) {
    for (uint32_t i = 0; i < vni_store_of(world)->tables.count; i++) {
        vni_ref ref = {vni_store_of(world)->tables.items[i], 0};
        if (!vni_table_has(ref.table, VNI_THRUSTER)) continue;
        for (; ref.row < ref.table->count; ref.row++) {
            float level = ((const vn_thruster *)vni_component(ref, VNI_THRUSTER))->level;
            if (!vni_row_lives(ref.table, ref.row) || !(level > 0)) continue;
            vn_name name = style_of(audio, vni_look_of(ref))->thrust;
            if (!name) name = root_style_of(audio, world, ref)->thrust;
            if (!name) continue;
            gain_pan at = spatialize(audio, world, vni_lanes3(ref, VNI_POSITION));
            at.gain *= fminf(level, 1);
            play(audio, name, at, LOOPED);
        }
    }
}

static vn_name sound_of_beam(const vni_sound_style *style, const vn_beam *beam) {
    return beam->state == VN_BEAM_BURNING ? style->beam : style->warning;
}

// A beam is heard from its point nearest to the listener, as its entity may be far off screen.
static vn_vec3 nearest_point(const vni_audio *audio, vni_ref ref, const vn_beam *beam) {
    vn_vec3 from = vni_lanes3(ref, VNI_POSITION);
    vn_vec3 way = vn_direction(vni_lane(ref, VNI_ROTATION + 2).f);
    float along = vni_min(vn_dot(vn_minus(audio->listener.center, from), way),
                          vni_in_range_or_zero(beam->reach));
    return vn_plus(from, vn_times(way, vni_max(along, 0)));
}

static void hold_beams(vni_audio *audio, const vn_world *world) {
    for (uint32_t i = 0; i < vni_store_of(world)->tables.count; i++) {
        vni_ref ref = {vni_store_of(world)->tables.items[i], 0};
        if (!vni_table_has(ref.table, VNI_BEAM)) continue;
        for (; ref.row < ref.table->count; ref.row++) {
            const vn_beam *beam = vni_component(ref, VNI_BEAM);
            bool lit = beam->state == VN_BEAM_BURNING || beam->state == VN_BEAM_WARNING;
            if (!vni_row_lives(ref.table, ref.row) || !lit) continue;
            vn_name name = sound_of_beam(style_of(audio, vni_look_of(ref)), beam);
            if (!name) name = sound_of_beam(root_style_of(audio, world, ref), beam);
            if (name)
                play(audio, name, spatialize(audio, world, nearest_point(audio, ref, beam)),
                     LOOPED);
        }
    }
}

void vni_audio_follow_music(vni_audio *audio, const vn_world *world) {
    vni_music_follow(&audio->music, &audio->bank, world);
    audio->has_music |= audio->music.music.tracks[0] != 0;
}

vni_audio *vni_audio_create(const vn_content *content, const vn_allocator *allocator) {
    vni_audio *audio = vni_alloc_zeroed(allocator, 1, sizeof *audio);
    if (!audio) return NULL;
    if (allocator) audio->bank.arena.allocator = audio->mixer.allocator = *allocator;
    audio->bank.content = content;
    for (uint32_t i = 0; i < content->prefab_count; i++) {
        audio->has_spawn_sounds |= has_spawn_sound(audio, content->prefabs[i].id);
    }
    audio->has_music = vni_may_have_music(content);
    audio->once = vn_once_create(allocator);
    if (audio->once) return audio;
    vni_audio_free(audio);
    return NULL;
}

void vni_audio_free(vni_audio *audio) {
    if (!audio) return;
    vn_allocator allocator = audio->bank.arena.allocator;
    vn_once_free(audio->once);
    vni_free(&allocator, audio->burns.items);
    vni_mixer_free(&audio->mixer);
    vni_music_free(&audio->music);
    vni_bank_free(&audio->bank);
    vni_free(&allocator, audio);
}

void vni_audio_tick(vni_audio *audio, const vn_world *world) {
    VNI_ASSERT(vni_content_of(world) == audio->bank.content);
    play_events(audio, world);
    if (audio->has_spawn_sounds) play_spawns(audio, world);
}

void vni_audio_forget_events(vni_audio *audio) {
    vn_once_forget(audio->once);
    audio->burns.count = 0;
    vni_mixer_drop_paused(&audio->mixer);
}

void vni_audio_restart_music(vni_audio *audio) { vni_music_restart(&audio->music); }

void vni_audio_take_over_music(vni_audio *audio, const vni_audio *old) {
    vni_music_take_over(&audio->music, &audio->bank, &old->music);
}

bool vni_audio_has_music(const vni_audio *audio) { return audio->has_music; }

void vni_audio_frame(vni_audio *audio, const vn_world *world, const vni_listener *listener) {
    VNI_ASSERT(vni_content_of(world) == audio->bank.content);
    audio->listener = *listener;
    audio->mixer.volume =
        listener->volume * listener->volume; // squared, so that equal steps sound equal
    vni_mixer_release_loops(&audio->mixer);
    audio->music.gain =
        listener->music_volume * listener->music_volume * (listener->paused ? ducked : 1);
    if (!listener->is_guessed) vni_audio_follow_music(audio, world);
    audio->mixer.slowdown = 1 - vni_max(vni_world_speed(world), lowest_pitch);
    vni_mixer_pause(&audio->mixer, listener->paused || vn_paused(world));
    if (audio->mixer.paused) return;
    hold_thrusters(audio, world);
    hold_beams(audio, world);
}

void vni_audio_play_menu_sound(vni_audio *audio, vni_menu_sound which) {
    const vni_shell_sounds *own = &vni_shell_style_of(audio->bank.content)->sounds;
    const vn_name names[MENU_SOUNDS] = {own->move, own->choose, own->back};
    if (names[which]) {
        play(audio, names[which], (gain_pan){1, 0}, false);
        return;
    }
    enum { C5 = 49, E5 = 53, G5 = 56, C6 = 61 };
    static const int32_t tunes[MENU_SOUNDS][2] = {{G5}, {G5, C6}, {E5, C5}};
    vni_tone tone = {.wave = VNI_WAVE_TRIANGLE, .decay = 0.09f, .step = 0.05f};
    memcpy(tone.notes, tunes[which], sizeof tunes[which]);
    vni_sound *made = &audio->menu_sounds[which];
    if (made->samples || vni_synthesise(&tone, false, &audio->bank.arena, made)) {
        vni_mixer_play(&audio->mixer, (vni_voice_desc){made, 0.3f, 0, 1, .real_time = true}, 2);
    }
}

void vni_audio_mix(vni_audio *audio, float *samples, int frames) {
    if (!samples) {
        vni_mixer_drop(&audio->mixer);
        return;
    }
    memset(samples, 0, 2 * (size_t)frames * sizeof *samples);
    vni_music_mix(&audio->music, samples, frames);
    vni_mixer_mix(&audio->mixer, samples, frames);
}
