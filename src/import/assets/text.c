// Text files as editors really save them.
#include "import/assets/importer.h"

#include "content/scene/scalar.h"

#include <math.h>
#include <string.h>

static char *put_utf8(char *to, uint32_t code) {
    int tail = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *to++ = (char)(tail ? (0xff80u >> tail) | code >> (6 * tail) : code);
    while (tail-- > 0) *to++ = (char)(0x80 | (code >> (6 * tail) & 0x3f));
    return to;
}

static bool is_utf8(const unsigned char *bytes, size_t size) {
    for (size_t i = 0; i < size;) {
        unsigned lead = bytes[i++];
        if (lead < 0x80) continue;
        if (lead < 0xc2 || lead > 0xf4) return false;
        for (int tail = 1 + (lead >= 0xe0) + (lead >= 0xf0); tail > 0; tail--) {
            if ((bytes[i++] & 0xc0) != 0x80) return false; // as the NUL at the end does
        }
    }
    return true;
}

static char *from_windows_1252(char *to, const unsigned char *bytes, size_t size) {
    static const uint16_t from_0x80[32] = {
        0x20ac, 0x81,   0x201a, 0x192,  0x201e, 0x2026, 0x2020, 0x2021, 0x2c6,  0x2030, 0x160,
        0x2039, 0x152,  0x8d,   0x17d,  0x8f,   0x90,   0x2018, 0x2019, 0x201c, 0x201d, 0x2022,
        0x2013, 0x2014, 0x2dc,  0x2122, 0x161,  0x203a, 0x153,  0x9d,   0x17e,  0x178};
    for (size_t i = 0; i < size; i++) {
        to = put_utf8(to, (bytes[i] & 0xe0) == 0x80 ? from_0x80[bytes[i] - 0x80] : bytes[i]);
    }
    return to;
}

char *vni_from_utf16(char *to, const unsigned char *bytes, size_t size, bool big_endian) {
    uint32_t high = 0;
    for (size_t i = 0; i + 1 < size; i += 2) {
        uint32_t unit = (uint32_t)bytes[i + !big_endian] << 8 | bytes[i + big_endian];
        if ((unit & 0xf800) != 0xd800) {
            to = put_utf8(to, unit);
        } else if (unit >= 0xdc00) {
            to = put_utf8(to, high ? 0x10000 + ((high & 0x3ff) << 10 | (unit & 0x3ff)) : 0xfffd);
        }
        high = (unit & 0xfc00) == 0xd800 ? unit : 0;
    }
    return to;
}

bool vni_make_utf8(vni_importer *im, vni_source *source) {
    const unsigned char *bytes = (const unsigned char *)source->bytes;
    size_t size = source->size;
    bool big = vni_starts_with(source, 0, "\xfe\xff") || (size >= 2 && !bytes[0] && bytes[1]);
    bool little = vni_starts_with(source, 0, "\xff\xfe") || (size >= 2 && bytes[0] && !bytes[1]);
    if (big || little || !is_utf8(bytes, size)) {
        size_t mark = vni_starts_with(source, 0, "\xef\xbb\xbf") ? 3 : 0;
        char *text = vni_scratch(im, size + 1, 3);
        if (!text) return false;
        char *end = big || little ? vni_from_utf16(text, bytes, size, big)
                                  : from_windows_1252(text, bytes + mark, size - mark);
        *source = (vni_source){source->file, text, (size_t)(end - text)};
    }
    while (vni_starts_with(source, 0, "\xef\xbb\xbf")) {
        source->bytes += 3;
        source->size -= 3;
    }
    return true;
}

char *vni_next_line(char **rest) {
    if (!**rest) return NULL;
    char *line = *rest + strspn(*rest, " \t"), *end = line + strcspn(line, "\r\n");
    *rest = end + (end[0] != 0) + (end[0] == '\r' && end[1] == '\n');
    while (end > line && (end[-1] == ' ' || end[-1] == '\t')) end--;
    *end = 0;
    return line;
}

bool vni_next_number(const char **at, double *number) {
    const char *end = vni_scan_number(*at + strspn(*at, " \t"), number);
    if (!end || !isfinite(*number)) return false;
    *at = end;
    return true;
}
