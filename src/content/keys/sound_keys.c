#include "content/keys/sound_keys.h"

#include "base/log.h"
#include "content/assets/asset.h"
#include "content/keys/keys.h"
#include "ecs/field.h"

#define OCTAVE(n)                                                                                  \
    "c" #n, "c#" #n, "d" #n, "d#" #n, "e" #n, "f" #n, "f#" #n, "g" #n, "g#" #n, "a" #n, "a#" #n,   \
        "b" #n

// A tune ends at "none", which is what the unused part of its array holds.
static const char *const notes[] = {"none",    OCTAVE(1), OCTAVE(2), OCTAVE(3), OCTAVE(4),
                                    OCTAVE(5), OCTAVE(6), OCTAVE(7), "rest",    NULL};
static const char *const waves[] = {"square", "saw", "triangle", "sine", "noise", NULL};

static const vni_tone default_tone = {.frequency = 440,
                                      .duty = 0.5f,
                                      .decay = 0.2f,
                                      .vibrato_rate = 8,
                                      .step = 0.08f,
                                      .volume = 0.5f,
                                      .pitch = 1,
                                      .voices = 4};

VNI_DEFINE_TYPE(
    vni_tone, "sounds", &default_tone, "Sounds by name: files, or descriptions to synthesise.",
    VN_NAME(file, .refers_to = "sound", .doc = "A WAV, Ogg, FLAC or MP3 file, in place of a wave."),
    VN_ENUM(wave, .choices = waves, .doc = "The shape of the wave."),
    VN_F32(frequency, .min = 10, .max = 20000, .doc = "In hertz, at the start."),
    VN_F32(slide, .min = -120, .max = 120, .doc = "Semitones that it rises over its length."),
    VN_F32(duty, .min = 0.05f, .max = 0.95f, .doc = "How much of a square wave is high."),
    VN_F32(attack, .max = 5, .doc = "Seconds to reach full volume."),
    VN_F32(hold, .max = 5, .doc = "Seconds at full volume."),
    VN_F32(decay, .max = 5, .doc = "Seconds to fade out."),
    VN_F32(vibrato, .max = 24, .doc = "Semitones that the pitch swings each way."),
    VN_F32(vibrato_rate, .max = 200, .doc = "Swings a second."),
    VN_ENUM(notes, .choices = notes, .doc = "A tune in place of the frequency: [c4, rest, f#4]."),
    VN_F32(step, .min = 0.005f, .max = 2, .doc = "Seconds from one note to the next."),
    VN_F32(lowpass, .max = 20000, .doc = "Dulls what is above this many hertz."),
    VN_F32(highpass, .max = 20000, .doc = "Thins what is below this many hertz."),
    VN_F32(sweep, .min = -120, .max = 120, .doc = "Semitones that the lowpass rises."),
    VN_NAME(layer, .refers_to = "sounds|sound", .doc = "Another sound that starts with it."),
    VN_F32(volume, .max = 2, .doc = "1 is full scale."),
    VN_F32(pitch, .min = 0.1f, .max = 10, .doc = "A factor on the speed at which it plays."),
    VN_F32(vary, .max = 12, .doc = "Semitones by which each playing differs, at random."),
    VN_I32(voices, .min = 1, .max = 16, .doc = "How many of it can sound at once."),
    VN_F32(loop_from, .max = 86400, .doc = "The second at which its loop starts, after the intro."),
    VN_F32(loop_to, .max = 86400, .doc = "The second at which its loop ends; 0 for the end."));

double vni_loopable_seconds(const vn_content *content, const vni_tone *tone) {
    if (tone->file) {
        const vni_asset *asset = vni_content_asset(content, VNI_ASSET_SOUND, tone->file);
        return asset ? (double)asset->sound.frame_count / asset->sound.rate : 0;
    }
    int count = 0;
    while (count < VNI_MAX_NOTES && tone->notes[count]) count++;
    return count * (double)tone->step;
}

static void check_loop(const vn_content *content, const void *value, const vn_log *log) {
    const double rounding = 0.001; // of a length that was copied from an editor
    const vni_tone *tone = value;
    double from = tone->loop_from, to = tone->loop_to, length = vni_loopable_seconds(content, tone);
    if ((from == 0 && to == 0) || (tone->file && length == 0)) return;
    if (length == 0) {
        vni_error(log, VNI_NOWHERE, "`loop_from` and `loop_to` need a `file` or `notes`");
    } else if (from >= length || to > length + rounding) {
        vni_error(log, VNI_NOWHERE, "`%s` is %g, but the sound ends at %g seconds",
                  from >= length ? "loop_from" : "loop_to", from >= length ? from : to, length);
    } else if (to > 0 && to <= from) {
        vni_error(log, VNI_NOWHERE, "`loop_to` is %g, and must be after `loop_from`, which is %g",
                  to, from);
    }
}

#define SOUND(member, text) VN_NAME(member, .refers_to = "sounds|sound", .doc = text)

VNI_DEFINE_TYPE(vni_sound_style, "sound", NULL, "What it sounds like: names in `sounds`, or files.",
                SOUND(fire, "When its weapon fires, or its beam ignites."),
                SOUND(hit, "When it is struck and lives."),
                SOUND(death, "When it dies of damage, spent, or on a wall, or explodes."),
                SOUND(thrust, "A loop, while its thruster burns."),
                SOUND(spawn, "When it appears."),
                SOUND(overlap, "When a body comes into its sensor."),
                SOUND(wall, "When it runs into a wall."),
                SOUND(beam, "A loop, while its beam burns."),
                SOUND(warning, "A loop, while its beam warns."));

static const vni_music default_music = {.volume = 0.5f, .fade = 1};

VNI_DEFINE_TYPE(vni_music, "music", &default_music, "Sounds that loop all the time.",
                SOUND(tracks, "They start together, and each loops by itself."),
                VN_F32(volume, .max = 2, .doc = "A factor on all the tracks."),
                VN_F32(fade, .max = 60,
                       .doc = "The seconds of the crossfade to it from other music."));

const vni_key vni_sound_keys[] = {
    {vn_type_of_vni_tone, VNI_KEY_LIBRARY, .check = check_loop},
    {vn_type_of_vni_sound_style, VNI_KEY_STYLE},
    {vn_type_of_vni_music, VNI_KEY_SETTING, .in_stages = true},
    {0},
};
