// The loop that a sound file names. One that is wrong is only warned of, as the file still plays.
#include "import/assets/loop_points.h"

#include "content/assets/ogg.h"

#include <math.h>
#include <string.h>

enum { OPUS_RATE = 48000 };

static void set_loop(vni_importer *im, const vni_file_data *data, double from, double to,
                     vni_sound *sound) {
    // Some editors count the last frame in, and some do not.
    if (to == sound->frame_count + 1.0) to--;
    if (from < to && to <= sound->frame_count) {
        sound->loop_from = (uint32_t)from;
        sound->loop_to = (uint32_t)to;
        return;
    }
    vni_warning(im->desc->log, VNI_IN_FILE(data->file),
                "its loop from frame %.0f to %.0f is ignored: it must end after it starts, and "
                "within the sound's %u frames",
                from, to, sound->frame_count);
}

void vni_read_wav_loop(vni_importer *im, const vni_file_data *data, SNDFILE *file,
                       vni_sound *sound) {
    SF_INSTRUMENT sampler = {0};
    if (!sf_command(file, SFC_GET_INSTRUMENT, &sampler, sizeof sampler) || sampler.loop_count < 1)
        return;
    set_loop(im, data, sampler.loops[0].start, sampler.loops[0].end, sound);
    int mode = sampler.loops[0].mode;
    if (sampler.loop_count > 1 || mode == SF_LOOP_BACKWARD || mode == SF_LOOP_ALTERNATING) {
        vni_warning(im->desc->log, VNI_IN_FILE(data->file),
                    "only the first loop of its smpl chunk is played, and always forwards");
    }
}

// What follows "LOOP" + `word` + "=", in any letter case and with any "_" or "-"; or NULL.
static const char *value_of(const char *comment, const char *word) {
    for (const char *name = "LOOP"; *name || *word; comment++) {
        if (*comment == '_' || *comment == '-') continue;
        if ((*comment & ~0x20) != (*name ? *name++ : *word++)) return NULL;
    }
    return *comment == '=' ? comment + 1 : NULL;
}

// A count of frames, or a time such as 1:02.5 or 62.5. Negative if it is neither.
static double frames_in(const char *text, double counted_rate, double rate) {
    double total = 0;
    for (const char *at = text;; at++) {
        double number;
        if (!vni_next_number(&at, &number) || number < 0) return -1;
        total = total * 60 + number;
        if (*at == ':') continue;
        if (at[strspn(at, " \t\r\n")]) return -1;
        return round(strpbrk(text, ":.") ? total * rate : total * rate / counted_rate);
    }
}

enum { START, LENGTH, END, TAGS, LONGEST_COMMENT = 64 };

typedef struct loop_tags {
    double counted_rate, frames[TAGS]; // negative for one that makes no sense
} loop_tags;

static const char *const words[TAGS] = {"START", "LENGTH", "END"};

static void read_comment(loop_tags *tags, const char *comment, const vni_sound *sound) {
    for (int tag = 0; tag < TAGS; tag++) {
        const char *value = value_of(comment, words[tag]);
        if (value) tags->frames[tag] = frames_in(value, tags->counted_rate, sound->rate);
    }
}

static void use_tags(vni_importer *im, const vni_file_data *data, const loop_tags *tags,
                     vni_sound *sound) {
    const double *frames = tags->frames;
    for (int tag = 0; tag < TAGS; tag++) {
        if (frames[tag] >= 0) continue;
        vni_warning(
            im->desc->log, VNI_IN_FILE(data->file),
            "its loop is ignored: LOOP%s must be a count of frames, or a time such as 1:02.5",
            words[tag]);
        return;
    }
    double to = frames[LENGTH] > 0 ? frames[START] + frames[LENGTH] : frames[END];
    if (frames[START] > 0 || to > 0)
        set_loop(im, data, frames[START], to > 0 ? to : sound->frame_count, sound);
}

void vni_read_ogg_loop(vni_importer *im, const vni_file_data *data, vni_sound *sound) {
    vni_ogg_reader reader = vni_ogg_packet((const uint8_t *)data->bytes, data->size, 1);
    bool is_opus = vni_ogg_take_magic(&reader, "OpusTags");
    if (!is_opus && !vni_ogg_take_magic(&reader, "\3vorbis")) return;
    char comment[LONGEST_COMMENT];
    vni_ogg_take_text(&reader, comment, sizeof comment); // the vendor
    loop_tags tags = {is_opus ? OPUS_RATE : sound->rate};
    for (uint32_t count = vni_ogg_take(&reader, 32); count > 0 && !reader.failed; count--) {
        vni_ogg_take_text(&reader, comment, sizeof comment);
        read_comment(&tags, comment, sound);
    }
    use_tags(im, data, &tags, sound);
}

// A block of metadata has a byte of type, and a big-endian size in three more.
static vni_reader flac_comments(const vni_file_data *data) {
    enum { COMMENTS = 4, LAST_BLOCK = 0x80 };
    vni_reader reader = {(const unsigned char *)data->bytes, data->size};
    vni_take_bytes(&reader, strlen("fLaC"));
    for (const unsigned char *header; (header = vni_take_bytes(&reader, 4));) {
        size_t size = (size_t)header[1] << 16 | (size_t)header[2] << 8 | header[3];
        const unsigned char *block = vni_take_bytes(&reader, size);
        if (block && (header[0] & ~LAST_BLOCK) == COMMENTS) return (vni_reader){block, size};
        if (header[0] & LAST_BLOCK) break;
    }
    return (vni_reader){.failed = true};
}

void vni_read_flac_loop(vni_importer *im, const vni_file_data *data, vni_sound *sound) {
    vni_reader reader = flac_comments(data);
    vni_take_bytes(&reader, vni_take_u32(&reader)); // the vendor
    loop_tags tags = {sound->rate};
    for (uint32_t count = vni_take_u32(&reader); count > 0 && !reader.failed; count--) {
        char comment[LONGEST_COMMENT] = "";
        size_t size = vni_take_u32(&reader);
        const char *text = vni_take_bytes(&reader, size);
        if (text) memcpy(comment, text, size < sizeof comment ? size : sizeof comment - 1);
        read_comment(&tags, comment, sound);
    }
    use_tags(im, data, &tags, sound);
}

void vni_warn_of_id3_loop(vni_importer *im, const vni_file_data *tags) {
    for (size_t at = 0; at < tags->size; at++) {
        if (!vni_has_magic(tags, at, "LOOPSTART") && !vni_has_magic(tags, at, "LOOP_START"))
            continue;
        vni_warning(im->desc->log, VNI_IN_FILE(tags->file),
                    "the loop in its ID3 tag is ignored; give its entry of `sounds` a `loop_from` "
                    "and a `loop_to`");
        return;
    }
}
