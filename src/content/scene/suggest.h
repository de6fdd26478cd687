// Says what an unknown word may have been meant as.
#ifndef VNI_SUGGEST_H
#define VNI_SUGGEST_H

#include "content/scene/document.h"

// How many edits turn `word` into `wrong`; negative if it is no likely misspelling of it.
int vni_edit_distance(const char *wrong, const char *word);

// Whether a letter is followed by its accent as a character of its own, as in macOS's file names.
// Such a name looks like the one with the usual, joined letter, and is another.
bool vni_has_combining_mark(const char *text);

// Start with {node}, and call vni_suggest with each word that would have been right.
typedef struct vni_suggestion {
    vni_node *node;
    const char *best;
    int distance, candidates;
    char choices[200]; // all the candidates, while they fit
    bool too_many;
} vni_suggestion;

void vni_suggest(vni_suggestion *suggestion, const char *word);

// Reports the node as an unknown `noun`, such as "key", with the best suggestion or else the
// choices.
bool vni_error_unknown(vni_scene *scene, const vni_suggestion *suggestion, const char *noun);

#endif
