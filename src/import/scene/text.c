#include "import/scene/read.h"

#include "base/utf8.h"
#include "import/encoding.h"

#include <string.h>

void vni_advance_location(vni_builder *builder, vni_utf8_span text, size_t from, size_t to) {
    for (size_t i = from; i < to && i < text.size; i++) {
        bool before_newline = i + 1 < text.size && text.at[i + 1] == '\n';
        if (text.at[i] == '\n' || (text.at[i] == '\r' && !before_newline)) {
            builder->line++;
            builder->column = 1;
        } else if (!vni_utf8_is_continuation(text.at[i])) {
            builder->column++;
        }
    }
}

static bool from_utf16(vni_builder *builder, const char *bytes, size_t size, vni_utf8_span *text) {
    char *start = vni_scene_alloc(builder->scene, size / 2 + 1, 3);
    if (!start) return false;
    *text = (vni_utf8_span){start, (size_t)(vni_from_utf16(start, bytes, size) - start)};
    if (size % 2 == 0) return true;
    vni_advance_location(builder, *text, 0, text->size);
    vni_node place = vni_builder_location(builder);
    return vni_scene_error(builder->scene, &place, "this UTF-16 text is cut short");
}

bool vni_decode_text(vni_builder *builder, const void *bytes, size_t size, vni_utf8_span *text) {
    const char *at = bytes;
    *text = (vni_utf8_span){bytes, size};
    if (size >= 4 && (memcmp(at, "\xff\xfe\0\0", 4) == 0 || memcmp(at, "\0\0\xfe\xff", 4) == 0)) {
        vni_node place = vni_builder_location(builder);
        return vni_scene_error(builder->scene, &place, "the file is in UTF-32; save it as UTF-8");
    }
    if (vni_is_utf16(at, size) && !from_utf16(builder, at, size, text)) return false;
    size_t bom = vni_utf8_bom_size(text->at, text->size);
    *text = (vni_utf8_span){text->at + bom, text->size - bom};
    // DOS ended a text with Ctrl-Z.
    if (text->size && text->at[text->size - 1] == 0x1a) text->size--;
    return true;
}
