// Reads image, atlas, model, sound, font, map and pattern files into assets.
#ifndef VNI_ASSETS_H
#define VNI_ASSETS_H

#include "content/assets/asset.h"

// The characters that a scene may show.
typedef struct vni_repertoire {
    uint8_t bits[VNI_CODE_POINTS / 8];
    bool is_subset; // fonts keep no others
} vni_repertoire;

static inline bool vni_in_repertoire(const vni_repertoire *repertoire, uint32_t code) {
    return repertoire && repertoire->bits[code / 8] >> code % 8 & 1;
}

typedef struct vni_import_desc {
    vni_asset_kind kind; // VNI_ASSET_NONE takes the kind that the file turns out to be
    const char *file;    // where it is; backslashes and the wrong letter case are accepted
    const char *path;    // what the asset is called; NULL for `file`
    vni_arena *arena;
    const vn_log *log;
    // Called for each file that is opened or is missing, perhaps more than once. May be NULL.
    void (*on_file)(void *user, const char *file);
    void *user;
    const vni_repertoire *repertoire; // for a font; may be NULL
} vni_import_desc;

// On failure the log has the file and the cause, and the arena may hold unused memory.
vn_result vni_import_asset(const vni_import_desc *desc, vni_asset *asset);

// A text file in UTF-8, in the arena; or NULL, with the cause in the log.
const char *vni_import_text(const vni_import_desc *desc);

// Compiles a pattern without a scene. Its first wrong expression goes to the log, with its place.
vn_result vni_check_expressions(const vni_asset *pattern, const vn_log *log);

// What a file is, by its content. VNI_ASSET_NONE for a scene, an unreadable file or anything else.
vni_asset_kind vni_asset_kind_of_file(const char *file);

// Joins `path`, which may have backslashes, to the folder of the file `base_file` (NULL for none),
// drops each "." and resolves each "..". It does not look at the disk. NULL if memory ran out.
char *vni_path_join(vni_arena *arena, const char *base_file, const char *path);

// Corrects the letter case of a joined path, in place, to that of an existing file. Returns false
// if there is none.
bool vni_path_fix_case(char *path);

#endif
