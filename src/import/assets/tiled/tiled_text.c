// Text objects. A map names its fonts by family, so the scene's font stands in for them.
#include "import/assets/tiled/tiled.h"

#include <string.h>

bool vni_tiled_has_room_for(vni_tiled *t, const char *text, vni_location location) {
    if (t->text_size <= VNI_MAX_MAP_TEXT) t->text_size += strlen(text);
    if (t->text_size <= VNI_MAX_MAP_TEXT) return true;
    vni_tiled_warn(t, location, "",
                   "texts and members of properties are left out: a map may have %d bytes of them",
                   VNI_MAX_MAP_TEXT);
    return false;
}

static void warn_of_style(vni_tiled *t, const vni_tree *node) {
    static const struct {
        const char *name;
        bool usual;
    } styles[] = {{"italic", false}, {"underline", false}, {"strikeout", false}, {"kerning", true}};
    for (size_t i = 0; i < VNI_COUNT_OF(styles); i++) {
        const char *name = styles[i].name;
        if (vni_tiled_flag(t, node, name, styles[i].usual) != styles[i].usual)
            vni_tiled_warn(t, node->location, name, "a text's \"%s\" is ignored", name);
    }
    const vni_tree *family = vni_tree_child(node, "fontfamily");
    if (!family) return;
    vni_tiled_warn(t, node->location, "",
                   "text is drawn in the scene's font, not in its \"fontfamily\", \"%.40s\"",
                   family->text);
}

vni_map_text vni_tiled_text(vni_tiled *t, const vni_tree *node) {
    warn_of_style(t, node);
    // The words are the element's own text in XML, and a member in JSON.
    const char *words = vni_tree_text(node, "text", node->text);
    if (!vni_tiled_has_room_for(t, words, node->location)) return (vni_map_text){0};
    vni_map_text text = {vni_import_copy_text(t->im, words)};
    text.size = vni_tiled_number(t, node, "pixelsize", 16);
    text.color = vni_tiled_ink(t, node, "color", 0x000000ff);
    text.column = vni_tiled_choice(t, node, "halign", "left|center|right");
    text.row = vni_tiled_choice(t, node, "valign", "top|center|bottom");
    text.wraps = vni_tiled_flag(t, node, "wrap", false);
    text.bold = vni_tiled_flag(t, node, "bold", false);
    return text;
}
