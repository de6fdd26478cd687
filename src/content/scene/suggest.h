// Says what an unknown word may have been meant as.
#ifndef VNI_SUGGEST_H
#define VNI_SUGGEST_H

#include "content/scene/document.h"

// How many slips turn `word` into `wrong`; negative if it is no likely misspelling of it.
int vni_slip_distance(const char *wrong, const char *word);

// Whether a letter is followed by its accent as a character of its own, as in macOS's file names.
// Such a name looks like the one with the usual, joined letter, and is another.
bool vni_has_loose_accent(const char *text);

// Start with {node} and offer it each word that would have been right.
typedef struct vni_guess {
    vni_node *node;
    const char *best;
    int distance, offers;
    char choices[200]; // all the offers, while they fit
    bool too_many;
} vni_guess;

void vni_guess_offer(vni_guess *guess, const char *word);

// Blames the node as an unknown `noun`, such as "key", with the best guess or else the choices.
bool vni_blame_unknown(vni_scene *scene, const vni_guess *guess, const char *noun);

#endif
