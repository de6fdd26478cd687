// The characters that a scene's fonts are cooked for.
#ifndef VNI_REPERTOIRE_H
#define VNI_REPERTOIRE_H

#include "content/scene/document.h"
#include "import/assets/assets.h"

// Those of every text in the scene's files, Latin letters, common signs, and what `font_subset`
// adds. `read` gives the text of the file that a node names, or NULL. NULL if memory ran out.
const vni_repertoire *
vni_repertoire_of(vni_scene *scene, const char *(*read)(void *user, vni_node *path), void *user);

#endif
