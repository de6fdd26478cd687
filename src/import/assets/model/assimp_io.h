// Runs assimp on files that we find and decode for it, so that they follow the rules of all others.
#ifndef VNI_ASSIMP_IO_H
#define VNI_ASSIMP_IO_H

#include "import/assets/importer.h"

#include <assimp/scene.h>

typedef struct vni_assimp_scene {
    const struct aiScene *scene; // triangulated and with normals; for aiReleaseImport
    const char *material_file;   // what the paths of textures are relative to
} vni_assimp_scene;

bool vni_run_assimp(vni_importer *im, const vni_file_data *data, const char *format,
                    vni_assimp_scene *result);

// Decodes the percent-encoding of a glTF file's URI, in place.
void vni_unescape_uri(char *uri);

#endif
