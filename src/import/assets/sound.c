// WAV and Ogg through libsndfile. It plays what it can of a damaged file without an error, so the
// containers are checked here first.
#include "base/assert.h"
#include "import/assets/importer.h"

#include <math.h>
#include <sndfile.h>
#include <stdio.h>
#include <string.h>

enum { MAX_SAMPLES = 64 << 20, BATCH = 4096 };

static uint32_t u32_at(const vni_file_data *data, size_t at) {
    VNI_ASSERT(at + 4 <= data->size);
    uint32_t value;
    memcpy(&value, data->bytes + at, sizeof value);
    return value;
}

static const char *wav_error(const vni_file_data *data) {
    for (size_t at = 12; at + 8 <= data->size;) {
        size_t size = u32_at(data, at + 4);
        if (vni_has_magic(data, at, "data")) {
            // A program that wrote to a pipe could not go back to fill in the size.
            bool streamed = size >= 0x7fff0000;
            return streamed || size <= data->size - at - 8 ? NULL : "cut short";
        }
        at += 8 + size + (size & 1);
    }
    return "cut short or damaged: it has no data chunk";
}

static uint32_t ogg_checksum(const unsigned char *page, size_t size) {
    uint32_t sum = 0;
    for (size_t i = 0; i < size; i++) {
        if (i < 22 || i >= 26) sum ^= (uint32_t)page[i] << 24; // but for the checksum itself
        for (int bit = 0; bit < 8; bit++) sum = sum << 1 ^ (sum >> 31) * 0x04c11db7u;
    }
    return sum;
}

static const char *ogg_error(const vni_file_data *data) {
    enum { HEADER = 27, LAST_PAGE = 4 };
    for (size_t at = 0; at + HEADER <= data->size;) {
        const unsigned char *page = (const unsigned char *)data->bytes + at;
        if (!vni_has_magic(data, at, "OggS")) return "damaged: a page is out of place";
        size_t segments = page[HEADER - 1], size = HEADER + segments, left = data->size - at;
        for (size_t i = 0; i < segments && size <= left; i++) size += page[HEADER + i];
        if (size > left) break;
        if (ogg_checksum(page, size) != u32_at(data, at + 22))
            return "damaged: a checksum is wrong";
        if (page[5] & LAST_PAGE) return NULL;
        at += size;
    }
    return "cut short";
}

typedef struct stream {
    const vni_file_data *data;
    sf_count_t at;
} stream;

static sf_count_t stream_size(void *user) { return (sf_count_t)((stream *)user)->data->size; }
static sf_count_t stream_tell(void *user) { return ((stream *)user)->at; }

static sf_count_t stream_seek(sf_count_t offset, int whence, void *user) {
    stream *s = user;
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

static int16_t to_sample(float value) {
    float scaled = value * 32768;
    if (isnan(scaled)) return 0;
    return (int16_t)lrintf(scaled > INT16_MAX   ? INT16_MAX
                           : scaled < INT16_MIN ? INT16_MIN
                                                : scaled);
}

static bool decode(vni_importer *im, vni_location location, SNDFILE *file, const SF_INFO *info,
                   vni_sound *sound) {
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
    if (info->frames <= 0) return vni_import_error(im, location, "the sound has no samples");
    sf_count_t total = info->frames * info->channels;
    int16_t *samples = vni_import_alloc(im, (size_t)total, sizeof *samples);
    if (!samples) return false;
    bool raw = (info->format & SF_FORMAT_SUBMASK) == SF_FORMAT_PCM_32 && holds_floats(file);
    for (sf_count_t done = 0; done < total;) {
        float batch[BATCH];
        sf_count_t wanted = total - done < BATCH ? total - done : BATCH;
        sf_count_t got =
            raw ? sf_read_raw(file, batch, wanted * 4) / 4 : sf_read_float(file, batch, wanted);
        if (got <= 0)
            return vni_import_error(im, location, "the sound is damaged: it ends too early");
        for (sf_count_t i = 0; i < got; i++) samples[done++] = to_sample(batch[i]);
    }
    *sound = (vni_sound){(uint32_t)info->samplerate, (uint32_t)info->channels,
                         (uint32_t)info->frames, samples};
    return true;
}

bool vni_read_sound(vni_importer *im, const vni_file_data *data, vni_sound *sound) {
    vni_location location = VNI_IN_FILE(data->file);
    const char *error = vni_has_magic(data, 0, "OggS") ? ogg_error(data) : wav_error(data);
    if (error) return vni_import_error(im, location, "the sound is %s", error);
    SF_VIRTUAL_IO io = {stream_size, stream_seek, stream_read, NULL, stream_tell};
    SF_INFO info = {0};
    stream bytes = {data};
    SNDFILE *file = sf_open_virtual(&io, SFM_READ, &info, &bytes);
    if (!file) {
        return vni_import_error(im, location, "the sound is damaged or not supported: %s",
                                sf_strerror(NULL));
    }
    bool decoded = decode(im, location, file, &info, sound);
    sf_close(file);
    return decoded;
}
