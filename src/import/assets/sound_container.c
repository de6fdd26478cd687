#include "import/assets/sound_container.h"

#include "base/assert.h"
#include "content/assets/ogg.h"

#include <string.h>

enum { FIRST_PAGE = 2, LAST_PAGE = 4 }; // flags of Ogg

vni_file_data vni_without_id3(const vni_file_data *data) {
    enum { HEADER_SIZE = 10, HAS_FOOTER = 0x10 };
    vni_file_data rest = *data;
    while (rest.size >= HEADER_SIZE && vni_has_magic(&rest, 0, "ID3")) {
        const unsigned char *header = (const unsigned char *)rest.bytes;
        size_t size = 0;
        for (int i = 6; i < HEADER_SIZE; i++) size = size << 7 | (header[i] & 0x7f);
        size += header[5] & HAS_FOOTER ? 2 * HEADER_SIZE : HEADER_SIZE;
        if (header[3] > 4 || size > rest.size) break;
        while (size < rest.size && !header[size]) size++; // some taggers pad beyond the size
        rest = (vni_file_data){rest.file, rest.bytes + size, rest.size - size};
    }
    return rest;
}

// Of layer II or III. A header of layer I is the same as the byte order mark of UTF-16.
static bool is_mpeg_frame(const vni_file_data *data) {
    const unsigned char *header = (const unsigned char *)data->bytes;
    if (data->size < 4 || header[0] != 0xff || header[1] < 0xe0) return false;
    int version = header[1] >> 3 & 3, layer = 4 - (header[1] >> 1 & 3);
    int bitrate = header[2] >> 4, rate = header[2] >> 2 & 3;
    return version != 1 && (layer == 2 || layer == 3) && bitrate != 15 && rate != 3;
}

vni_container vni_container_of(const vni_file_data *data) {
    if (vni_has_magic(data, 0, "RIFF") && vni_has_magic(data, 8, "WAVE")) return VNI_WAV;
    if (vni_has_magic(data, 0, "OggS")) return VNI_OGG;
    if (vni_has_magic(data, 0, "fLaC")) return VNI_FLAC;
    return is_mpeg_frame(data) ? VNI_MP3 : VNI_NO_SOUND;
}

bool vni_is_sound(const vni_file_data *data) {
    vni_file_data untagged = vni_without_id3(data);
    return vni_container_of(&untagged) != VNI_NO_SOUND;
}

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
    for (size_t at = 0; at + VNI_OGG_PAGE_HEADER <= data->size;) {
        const unsigned char *page = (const unsigned char *)data->bytes + at;
        if (!vni_has_magic(data, at, "OggS")) return "damaged: a page is out of place";
        size_t size = vni_ogg_page_size(page, data->size - at);
        if (!size) break;
        if (ogg_checksum(page, size) != u32_at(data, at + 22))
            return "damaged: a checksum is wrong";
        if (page[5] & LAST_PAGE) return NULL;
        at += size;
    }
    return "cut short";
}

const char *vni_container_error(const vni_file_data *data) {
    vni_container container = vni_container_of(data);
    return container == VNI_WAV ? wav_error(data) : container == VNI_OGG ? ogg_error(data) : NULL;
}

uint32_t vni_size_of_pages(const vni_file_data *data) {
    size_t at = 0;
    for (size_t size; (size = vni_ogg_page_size((uint8_t *)data->bytes + at, data->size - at));)
        at += size;
    return (uint32_t)at;
}

bool vni_is_chained(const vni_file_data *data) {
    const uint8_t *page = (const uint8_t *)data->bytes;
    bool ended = false;
    for (size_t size, left = data->size; (size = vni_ogg_page_size(page, left)); left -= size) {
        if (ended && page[5] & FIRST_PAGE) return true;
        ended |= page[5] & LAST_PAGE;
        page += size;
    }
    return false;
}
