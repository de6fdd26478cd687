#include "content/keys/languages.h"

#include "content/keys/shell_keys.h"
#include "ecs/field.h"

VNI_DEFINE_TYPE(vni_language, "languages", NULL,
                "Wordings of the game's and the shell's texts, by the names that players choose.",
                VN_NAME(font, .refers_to = "font",
                        .doc = "A TrueType or OpenType file with its letters."),
                VN_NAME(texts, .refers_to = "translations",
                        .doc = "Each text as it is shown, and what to show in its place."));

vn_name vni_language_at(const vn_content *content, int index) {
    for (uint32_t i = 0; i < content->record_count; i++) {
        const vni_record *record = &content->records[i];
        if (record->value.type == VN_TYPE(vni_language) && index-- == 0) return record->name;
    }
    return 0;
}

vn_name vni_language_name(const vn_content *content, vn_name wanted) {
    if (wanted && vni_content_record(content, VN_TYPE(vni_language), wanted)) return wanted;
    vn_name first = vni_language_at(content, 0);
    vn_name preferred = first ? vni_shell_style_of(content)->language : 0;
    return preferred ? preferred : first;
}

const vni_language *vni_language_of(const vn_content *content, vn_name wanted) {
    vn_name name = vni_language_name(content, wanted);
    return name ? vni_content_record(content, VN_TYPE(vni_language), name) : NULL;
}

const char *vni_translate(const vn_content *content, vn_name language, const char *text) {
    const vni_language *found = text ? vni_language_of(content, language) : NULL;
    if (!found) return text;
    vn_name name = vn_name_of(text);
    const vni_keyed *all = found->translations;
    uint32_t at = vni_search_sorted(all, found->count, sizeof *all, name);
    bool known = at < found->count && all[at].key == name &&
                 strcmp(vni_content_text(content, name), text) == 0;
    return known ? vni_content_text(content, (vn_name)all[at].value) : text;
}
