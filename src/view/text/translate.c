// A text as a player reads it: in their language, and with their controls for each {action}.
#include "content/keys/languages.h"
#include "view/canvas.h"

#include <string.h>

// If `*text` starts with an action's name in braces, steps over that and returns its label.
static const char *take_action(const vni_view *view, const char **text,
                               char label[VNI_ACTION_LABEL_SIZE]) {
    for (uint32_t i = 0; **text == '{' && i < view->content->action_count; i++) {
        const char *name = vni_content_text(view->content, view->content->actions[i]);
        size_t length = strlen(name);
        if (strncmp(*text + 1, name, length) != 0 || (*text)[length + 1] != '}') continue;
        *text += length + 2;
        if (!view->frame.label_action) return name;
        view->frame.label_action(view->frame.user, (int)i, label);
        return label;
    }
    return NULL;
}

// Returns the length of the result. With a NULL `filled` it only measures.
static size_t fill_in_actions(const vni_view *view, const char *text, char *filled) {
    size_t size = 0;
    while (*text) {
        char room[VNI_ACTION_LABEL_SIZE];
        const char *label = take_action(view, &text, room);
        const char letter[] = {*text, 0};
        if (!label) text++;
        for (const char *at = label ? label : letter; *at; at++, size++) {
            if (filled) filled[size] = *at;
        }
    }
    return size;
}

const char *vn_translate(const vn_canvas *canvas, const char *text) {
    vni_view *view = canvas->view;
    text = vni_translate(view->content, view->frame.language, text);
    if (!text || !strchr(text, '{')) return text;
    char *filled = vni_arena_alloc(&view->worded, fill_in_actions(view, text, NULL) + 1, 1);
    if (filled) fill_in_actions(view, text, filled);
    return filled ? filled : text;
}
