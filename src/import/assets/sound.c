// WAV, Ogg, FLAC and MP3 through libsndfile.
#include "content/assets/ogg.h"
#include "import/assets/loop_points.h"
#include "import/assets/sound_container.h"
#include "vorbis/vorbis.h"

#include <math.h>
#include <sndfile.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SAMPLES = 64 << 20, BATCH = 4096 };

typedef struct stream {
    const vni_file_data *data;
    sf_count_t at;
} stream;

static sf_count_t stream_size(void *user) { return (sf_count_t)((stream *)user)->data->size; }
static sf_count_t stream_tell(void *user) { return ((stream *)user)->at; }

static sf_count_t stream_seek(sf_count_t offset, int whence, void *user) {
    stream *s = user;
    // An MP3 need not state its length. Told its size, the decoder would guess that from the first
    // frame's bitrate, and stop there.
    if (whence == SEEK_END && vni_container_of(s->data) == VNI_MP3) return -1;
    offset += whence == SEEK_CUR ? s->at : whence == SEEK_END ? stream_size(s) : 0;
    if (offset < 0) return -1;
    return s->at = offset;
}

static sf_count_t stream_read(void *into, sf_count_t size, void *user) {
    stream *s = user;
    if (size > stream_size(s) - s->at) size = stream_size(s) - s->at;
    if (size <= 0) return 0;
    memcpy(into, s->data->bytes + s->at, (size_t)size);
    s->at += size;
    return size;
}

// Some programs write floats under a header that says integers. Read as floats, real integers
// are soon huge, tiny or not numbers.
static bool holds_floats(SNDFILE *file) {
    bool plausible = true, audible = false;
    float batch[BATCH];
    for (sf_count_t size; plausible && (size = sf_read_raw(file, batch, sizeof batch)) > 0;) {
        for (sf_count_t i = 0; i < size / 4; i++) {
            plausible &= fabsf(batch[i]) <= 4;
            audible |= fabsf(batch[i]) > 1e-4f;
        }
    }
    sf_seek(file, 0, SEEK_SET);
    return plausible && audible;
}

// Whether the game's decoder gives what libsndfile does, but for rounding.
static bool decodes_alike(SNDFILE *file, const vni_sound *sound) {
    vni_vorbis *vorbis = vni_vorbis_valid(sound) ? vni_vorbis_open(sound, NULL) : NULL;
    bool alike = vorbis != NULL;
    for (uint32_t frame = 0; alike && frame < sound->frame_count;) {
        float batch[BATCH];
        sf_count_t got = sf_readf_float(file, batch, BATCH / sound->channels);
        alike = got > 0;
        for (const float *wanted = batch; got > 0 && frame < sound->frame_count; got--) {
            const int16_t *samples = vni_vorbis_frame(vorbis, frame++);
            for (uint32_t i = 0; i < sound->channels; i++)
                alike &= abs(samples[i] - vni_quantize(*wanted++)) <= 2;
        }
    }
    vni_vorbis_close(vorbis);
    return alike;
}

static bool check_format(vni_importer *im, vni_location location, const SF_INFO *info) {
    if (info->channels > 2) {
        return vni_import_error(im, location,
                                "the sound has %d channels; only mono and stereo are supported",
                                info->channels);
    }
    if (info->samplerate > VNI_MAX_SOUND_RATE) {
        return vni_import_limit_error(im, location, "samples a second", VNI_MAX_SOUND_RATE);
    }
    if (info->frames > MAX_SAMPLES / info->channels) {
        return vni_import_limit_error(im, location, "samples", MAX_SAMPLES);
    }
    return info->frames > 0 || vni_import_error(im, location, "the sound has no samples");
}

static bool decode(vni_importer *im, vni_location location, SNDFILE *file, const SF_INFO *info,
                   vni_sound *sound) {
    sf_count_t total = info->frames * info->channels;
    int16_t *samples = vni_import_alloc(im, (size_t)total, sizeof *samples);
    if (!samples) return false;
    bool raw = (info->format & SF_FORMAT_SUBMASK) == SF_FORMAT_PCM_32 && holds_floats(file);
    for (sf_count_t done = 0; done < total;) {
        float batch[BATCH];
        sf_count_t wanted = total - done < BATCH ? total - done : BATCH;
        sf_count_t got =
            raw ? sf_read_raw(file, batch, wanted * 4) / 4 : sf_read_float(file, batch, wanted);
        if (got <= 0) return vni_import_error(im, location, "the sound is cut short or damaged");
        for (sf_count_t i = 0; i < got; i++) samples[done++] = vni_quantize(batch[i]);
    }
    sound->samples = samples;
    return true;
}

static SNDFILE *open_sound(vni_importer *im, stream *bytes, SF_INFO *info) {
    SF_VIRTUAL_IO io = {stream_size, stream_seek, stream_read, NULL, stream_tell};
    *info = (SF_INFO){0};
    SNDFILE *file = sf_open_virtual(&io, SFM_READ, info, bytes);
    if (!file) {
        vni_import_error(im, VNI_IN_FILE(bytes->data->file),
                         "the sound is damaged or not supported: %s", sf_strerror(NULL));
    }
    return file;
}

// False if the game could not decode it, which is no error.
static bool keep_compressed(vni_importer *im, const vni_file_data *data, vni_sound *sound) {
    vni_sound kept = *sound;
    kept.vorbis = (const uint8_t *)data->bytes;
    kept.vorbis_size = vni_size_of_pages(data);
    SF_INFO info;
    stream bytes = {data};
    SNDFILE *file = open_sound(im, &bytes, &info);
    if (!file) return false;
    bool alike = decodes_alike(file, &kept);
    sf_close(file);
    if (!alike && (info.format & SF_FORMAT_SUBMASK) == SF_FORMAT_VORBIS) {
        vni_warning(im->desc->log, VNI_IN_FILE(data->file),
                    "it is kept as samples, which are far larger, as the game cannot decode this "
                    "kind of Vorbis exactly; encode it anew");
    }
    kept.vorbis = alike ? vni_import_copy(im, data->bytes, kept.vorbis_size, 1) : NULL;
    if (kept.vorbis) *sound = kept;
    return kept.vorbis != NULL;
}

// An encoder that wrote to a pipe could not go back to fill in the length.
static sf_count_t count_frames(vni_importer *im, const vni_file_data *data) {
    SF_INFO info;
    stream bytes = {data};
    SNDFILE *file = open_sound(im, &bytes, &info);
    if (!file) return 0;
    float batch[BATCH];
    sf_count_t samples = 0;
    for (sf_count_t got = 1; got > 0 && samples <= MAX_SAMPLES && !sf_error(file); samples += got)
        got = sf_readf_float(file, batch, BATCH / info.channels) * info.channels;
    if (sf_error(file))
        vni_import_error(im, VNI_IN_FILE(data->file), "the sound is cut short or damaged");
    sf_close(file);
    return samples / info.channels;
}

// The formats that Ogg can hold and that are not read.
static const char *foreign_ogg(const vni_file_data *data) {
    static const char *const codecs[][2] = {{"\x7f"
                                             "FLAC",
                                             "FLAC"},
                                            {"Speex", "Speex"},
                                            {"\x80theora", "Theora video"}};
    for (size_t i = 0; i < VNI_COUNT_OF(codecs); i++) {
        if (vni_has_magic(data, VNI_OGG_PAGE_HEADER + 1, codecs[i][0])) return codecs[i][1];
    }
    return NULL;
}

static bool read_untagged(vni_importer *im, const vni_file_data *data, vni_sound *sound) {
    vni_location location = VNI_IN_FILE(data->file);
    vni_container container = vni_container_of(data);
    bool is_ogg = container == VNI_OGG;
    const char *error = vni_container_error(data), *codec = is_ogg ? foreign_ogg(data) : NULL;
    if (codec) {
        return vni_import_error(im, location, "this Ogg file holds %s; expected Vorbis or Opus",
                                codec);
    }
    if (error) return vni_import_error(im, location, "the sound is %s", error);
    SF_INFO info;
    stream bytes = {data};
    SNDFILE *file = open_sound(im, &bytes, &info);
    if (!file) return false;
    bool may_lack_length = container == VNI_FLAC || container == VNI_MP3;
    if (may_lack_length && info.frames == SF_COUNT_MAX) info.frames = count_frames(im, data);
    *sound = (vni_sound){(uint32_t)info.samplerate, (uint32_t)info.channels, (uint32_t)info.frames};
    bool read =
        !im->result && check_format(im, location, &info) &&
        ((is_ogg && keep_compressed(im, data, sound)) || decode(im, location, file, &info, sound));
    if (read && is_ogg) vni_read_ogg_loop(im, data, sound);
    if (read && container == VNI_WAV) vni_read_wav_loop(im, data, file, sound);
    if (read && container == VNI_FLAC) vni_read_flac_loop(im, data, sound);
    if (read && is_ogg && vni_is_chained(data))
        vni_warning(im->desc->log, location, "only the first of its chained streams is played");
    sf_close(file);
    return read && im->result == VN_OK;
}

bool vni_read_sound(vni_importer *im, const vni_file_data *data, vni_sound *sound) {
    vni_file_data untagged = vni_without_id3(data);
    if (!read_untagged(im, &untagged, sound)) return false;
    if (!sound->loop_to)
        vni_warn_of_id3_loop(im,
                             &(vni_file_data){data->file, data->bytes, data->size - untagged.size});
    return true;
}
