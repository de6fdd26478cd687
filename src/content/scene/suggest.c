#include "content/scene/suggest.h"

#include <stdio.h>
#include <string.h>

enum { MAX_LENGTH = 48, MAX_CANDIDATES = 2000 };

static int fold_case(char c) {
    if (c == '-' || c == ' ') return '_';
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

static int min_int(int a, int b) { return a < b ? a : b; }

// The letters to add, drop, change or swap with a neighbour.
static int edit_distance(const char *a, int a_length, const char *b, int b_length) {
    int cost[MAX_LENGTH + 1][MAX_LENGTH + 1];
    for (int i = 0; i <= a_length; i++) {
        for (int j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            int best = min_int(cost[i - 1][j], cost[i][j - 1]) + 1;
            best = min_int(best, cost[i - 1][j - 1] + (fold_case(a[i - 1]) != fold_case(b[j - 1])));
            bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
            cost[i][j] = swapped ? min_int(best, cost[i - 2][j - 2] + 1) : best;
        }
    }
    return cost[a_length][b_length];
}

int vni_edit_distance(const char *wrong, const char *word) {
    size_t wrong_length = strlen(wrong), length = strlen(word);
    if (wrong_length > MAX_LENGTH || length > MAX_LENGTH) return -1;
    int distance = edit_distance(wrong, (int)wrong_length, word, (int)length);
    bool shortened = wrong_length >= 3 && strncmp(wrong, word, wrong_length) == 0;
    bool near = distance <= (int)(wrong_length + 2) / 3 && distance < (int)wrong_length;
    return near || shortened ? distance : -1;
}

// U+0300 to U+036F.
bool vni_has_combining_mark(const char *text) {
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        if (at[0] == 0xcc || (at[0] == 0xcd && at[1] < 0xb0)) return true;
    }
    return false;
}

void vni_suggest(vni_suggestion *suggestion, const char *word) {
    if (suggestion->node->has_error || suggestion->candidates++ > MAX_CANDIDATES) return;
    size_t used = strlen(suggestion->choices), room = sizeof suggestion->choices - used;
    if ((size_t)snprintf(suggestion->choices + used, room, "%s%s", used ? ", " : "", word) >=
        room) {
        suggestion->too_many = true;
    }
    int distance = vni_edit_distance(suggestion->node->text, word);
    if (distance >= 0 && (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = word;
        suggestion->distance = distance;
    }
}

bool vni_error_unknown(vni_scene *scene, const vni_suggestion *suggestion, const char *noun) {
    vni_node *node = suggestion->node;
    const char *text = node->text;
    if (vni_has_combining_mark(text)) {
        return vni_scene_error(
            scene, node,
            "unknown %s '%s'; its accent is a character of its own, so type the letter again", noun,
            text);
    }
    if (suggestion->best) {
        return vni_scene_error(scene, node, "unknown %s '%s'; did you mean '%s'?", noun, text,
                               suggestion->best);
    }
    // Between braces, `radius: 0,5` reads as two keys, and `radius:5` as one.
    if (strcmp(noun, "key") == 0 && text[0] && strspn(text, "0123456789") == strlen(text)) {
        return vni_scene_error(scene, node,
                               "unknown key '%s'; write decimals with a point, not a comma", text);
    }
    if (strcmp(noun, "key") == 0 && strchr(text, ':')) {
        return vni_scene_error(scene, node, "unknown key '%s'; a colon needs a space after it",
                               text);
    }
    if (suggestion->candidates == 0) {
        return vni_scene_error(scene, node, "unknown %s '%s'; there are none here", noun, text);
    }
    if (suggestion->too_many) return vni_scene_error(scene, node, "unknown %s '%s'", noun, text);
    return vni_scene_error(scene, node, "unknown %s '%s'; the choices are: %s", noun, text,
                           suggestion->choices);
}
