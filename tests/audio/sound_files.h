// Writes the sound files that the tests play.
#ifndef TESTS_AUDIO_SOUND_FILES_H
#define TESTS_AUDIO_SOUND_FILES_H

#include "base/file.h"
#include "content/assets/ogg.h"
#include "support/unit.h"

#include <math.h>
#include <sndfile.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum {
    WAV = SF_FORMAT_WAV | SF_FORMAT_PCM_16,
    VORBIS = SF_FORMAT_OGG | SF_FORMAT_VORBIS,
    OPUS = SF_FORMAT_OGG | SF_FORMAT_OPUS,
};

typedef struct sound_file {
    int format, rate, channels, frames;
    const char *comments[2];       // of Ogg or FLAC, each longer than "ARTIST="
    uint32_t loop_start, loop_end; // of a WAV file
} sound_file;

static inline uint8_t *read_bytes(const char *path, size_t *size) {
    uint8_t *bytes = (uint8_t *)vni_read_file(path, 1 << 24, size, NULL, NULL);
    assert_non_null(bytes);
    return bytes;
}

static inline void write_bytes(const char *path, const char *mode, const void *bytes, size_t size) {
    FILE *file = fopen(path, mode);
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

static inline void mend_checksums(uint8_t *page, size_t left) {
    for (size_t size; (size = vni_ogg_page_size(page, left)); page += size, left -= size) {
        uint32_t sum = 0;
        memset(page + 22, 0, sizeof sum);
        for (size_t i = 0; i < size; i++) {
            sum ^= (uint32_t)page[i] << 24;
            for (int bit = 0; bit < 8; bit++) sum = sum << 1 ^ (sum >> 31) * 0x04c11db7u;
        }
        memcpy(page + 22, &sum, sizeof sum);
    }
}

// libsndfile writes only the comments that it knows, so those stand in and are then overwritten.
static const char *const stand_ins[] = {"TITLE=", "ARTIST="};

static inline void replace_comments(const char *path, const sound_file *desc) {
    size_t size;
    uint8_t *bytes = read_bytes(path, &size);
    for (int i = 0; i < 2 && desc->comments[i]; i++) {
        size_t at = 0;
        while (strncasecmp((char *)bytes + at, stand_ins[i], strlen(stand_ins[i])) != 0)
            assert_true(++at < 400);
        memcpy(bytes + at, desc->comments[i], strlen(desc->comments[i]));
    }
    mend_checksums(bytes, size);
    write_bytes(path, "wb", bytes, size);
    vni_free(NULL, bytes);
}

// A rising tone, so that no two stretches are alike, with clicks that make an encoder change its
// block size.
static inline void write_sound(const char *path, sound_file desc) {
    SF_INFO info = {.samplerate = desc.rate, .channels = desc.channels, .format = desc.format};
    SNDFILE *file = sf_open(path, SFM_WRITE, &info);
    assert_non_null(file);
    for (int i = 0; i < 2 && desc.comments[i]; i++)
        sf_set_string(file, i ? SF_STR_ARTIST : SF_STR_TITLE,
                      desc.comments[i] + strlen(stand_ins[i]));
    if (desc.loop_end) {
        SF_INSTRUMENT sampler = {.loop_count = 1,
                                 .loops = {{SF_LOOP_FORWARD, desc.loop_start, desc.loop_end}}};
        assert_true(sf_command(file, SFC_SET_INSTRUMENT, &sampler, sizeof sampler));
    }
    for (int done = 0; done < desc.frames;) {
        float batch[2 * 1000], *sample = batch;
        int count = 0;
        for (; count < 1000 && done < desc.frames; count++, done++) {
            for (int side = 1; side <= desc.channels; side++) {
                double tone = sin(done * (0.03 * side + done * 1e-7));
                *sample++ = (float)(0.3 * tone) + (done % 9001 < 3 ? 0.3f : 0);
            }
        }
        assert_int_equal(sf_writef_float(file, batch, count), count);
    }
    sf_close(file);
    if (desc.comments[0]) replace_comments(path, &desc);
}

#endif
