// Reads scene files, with the models, atlases, maps, fonts and sounds that they name.
// These functions are in vernier::import. A shipped game needs none of them: see vn_content_create.
//
// Every fault of a scene goes to the log of `desc`, with its file, line and column. `desc` may be
// NULL for the defaults. JSON is followed by a NUL, which its size does not count.
#ifndef VERNIER_IMPORT_H
#define VERNIER_IMPORT_H

#include <vernier/content.h>

/// Reads a scene in YAML or JSON, or a pack, whatever the file is called. NULL if it is wrong.
VN_API vn_content *vn_import_scene(const char *path, const vn_content_desc *desc);

/// Reads a scene from memory, as if it were the file that `scene->name` gives, which need not
/// exist: messages name it, and the scene's own paths start from its folder.
VN_API vn_content *vn_import_scene_bytes(const vn_bytes *scene, const vn_content_desc *desc);

/// Checks a scene and cooks it, with all that it refers to, into the file `pack_path`. The same
/// input gives the same bytes. With a NULL `pack_path` it only checks.
VN_API vn_result vn_pack_scene(const char *path, const char *pack_path,
                               const vn_content_desc *desc);

/// Makes a JSON Schema for scene files. `types` adds a game's components, and may be NULL.
VN_API vn_result vn_scene_schema(const vn_types *types, vn_bytes *json);

/// Reads an image, atlas, model, map, sound or font, and gives its facts as one JSON object.
/// If the file is none of those or is damaged, the log says why.
VN_API vn_result vn_asset_info(const char *path, vn_bytes *json, const vn_log *log);

#endif
