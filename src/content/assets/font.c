#include "content/assets/font.h"

void vni_code_font(vni_codec *c, vni_font *font) {
    vni_code_u32(c, &font->size);
    vni_code_blob(c, &font->bytes, font->size);
}
