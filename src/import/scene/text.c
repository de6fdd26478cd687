#include "import/scene/read.h"

#include <string.h>

static bool is_continuation(char byte) { return ((unsigned char)byte & 0xc0) == 0x80; }

void vni_advance_place(vni_builder *builder, vni_text text, size_t from, size_t to) {
    for (size_t i = from; i < to && i < text.size; i++) {
        bool before_newline = i + 1 < text.size && text.at[i + 1] == '\n';
        if (text.at[i] == '\n' || (text.at[i] == '\r' && !before_newline)) {
            builder->line++;
            builder->column = 1;
        } else if (!is_continuation(text.at[i])) {
            builder->column++;
        }
    }
}

static size_t put_utf8(char *out, uint32_t code) {
    static const unsigned char leads[] = {0x00, 0xc0, 0xe0, 0xf0};
    size_t extra = (size_t)(code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    out[0] = (char)(leads[extra] | code >> (6 * extra));
    for (size_t i = 1; i <= extra; i++) out[i] = (char)(0x80 | (code >> (6 * (extra - i)) & 0x3f));
    return extra + 1;
}

static bool from_utf16(vni_builder *builder, const unsigned char *bytes, size_t size,
                       bool big_endian, vni_text *text) {
    char *out = vni_scene_alloc(builder->scene, size / 2 + 1, 3);
    if (!out) return false;
    *text = (vni_text){out, 0};
    uint32_t high = 0;
    size_t at = 0;
    for (; at + 1 < size; at += 2) {
        uint32_t unit = (uint32_t)bytes[at + !big_endian] << 8 | bytes[at + big_endian];
        if ((high != 0) != (unit >> 10 == 0x37)) break;
        uint32_t code = high ? 0x10000 + ((high & 0x3ff) << 10 | (unit & 0x3ff)) : unit;
        high = unit >> 10 == 0x36 ? unit : 0;
        if (!high) text->size += put_utf8(out + text->size, code);
    }
    if (at == size && !high) return true;
    vni_advance_place(builder, *text, 0, text->size);
    vni_node place = vni_builder_place(builder);
    return vni_blame(builder->scene, &place, "this UTF-16 text is cut short");
}

bool vni_decode_text(vni_builder *builder, const void *bytes, size_t size, vni_text *text) {
    const unsigned char *at = bytes;
    *text = (vni_text){bytes, size};
    if (size >= 4 && (memcmp(at, "\xff\xfe\0\0", 4) == 0 || memcmp(at, "\0\0\xfe\xff", 4) == 0)) {
        vni_node place = vni_builder_place(builder);
        return vni_blame(builder->scene, &place, "the file is in UTF-32; save it as UTF-8");
    }
    // Without a mark, UTF-16 shows by the zero byte of its first character.
    bool little = size >= 2 && ((at[0] == 0xff && at[1] == 0xfe) || (at[0] && !at[1]));
    bool big = size >= 2 && ((at[0] == 0xfe && at[1] == 0xff) || (!at[0] && at[1]));
    if ((little || big) && !from_utf16(builder, at, size, big, text)) return false;
    while (text->size >= 3 && memcmp(text->at, "\xef\xbb\xbf", 3) == 0) {
        *text = (vni_text){text->at + 3, text->size - 3};
    }
    // DOS ended a text with Ctrl-Z.
    if (text->size && text->at[text->size - 1] == 0x1a) text->size--;
    return true;
}
