// Runs assimp on files that we find and decode for it, so that they follow the rules of all others.
#ifndef VNI_ASSIMP_IO_H
#define VNI_ASSIMP_IO_H

#include "import/assets/importer.h"

#include <assimp/scene.h>

// Assimp picks its reader by a file's name, so those that we make go by this one and their format.
#define VNI_MADE_FILE "vernier-model."

// The first of `made` is the model. Any other file that it names is sought beside `im->file`.
// Returns a triangulated scene, for aiReleaseImport, or NULL.
const struct aiScene *vni_run_assimp(vni_importer *im, const vni_file_data *made,
                                     uint32_t made_count, unsigned more_steps);

// Decodes the percent-encoding of a glTF file's URI, in place.
void vni_unescape_uri(char *uri);

#endif
