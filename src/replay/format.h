// What saves and replays share: how a file begins, its checksums, and which game it belongs to.
#ifndef VNI_FORMAT_H
#define VNI_FORMAT_H

#include "base/bytes.h"
#include "content/content.h"

#include <vernier/replay.h>

typedef struct vni_format {
    const char *noun;
    char magic[9];
    uint32_t version;
} vni_format;

extern const vni_format vni_save_format, vni_replay_format;

enum { VNI_PREAMBLE_SIZE = 12 };

void vni_put_preamble(vni_writer *writer, const vni_format *format);
// Returns the version; or 0, having logged why a file is not of this format or of a known version.
uint32_t vni_take_preamble(vni_reader *reader, const vni_format *format, const char *file,
                           const vn_log *log);

// Logs why a file's version of the rules cannot be played.
bool vni_accept_rules(uint32_t rules, const vni_format *format, const char *file,
                      const vn_log *log);

// Fuzzers must reach the code behind the checksums.
static inline bool vni_checksums_match(uint64_t stored, uint64_t computed) {
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
    (void)stored, (void)computed;
    return true;
#else
    return stored == computed;
#endif
}

// Changes whenever an edit of the content can change what a recording's inputs do.
uint64_t vni_data_digest(const vn_content *content);

// A game has no name that outlasts its edits, so it is known by what it consists of.
typedef struct vni_identity {
    uint64_t digest;
    const char *state;   // the name of the state's type, or ""
    const void *prefabs; // their ids
    uint32_t prefab_count;
} vni_identity;

void vni_put_identity(vni_writer *writer, const vn_content *content);
vni_identity vni_take_identity(vni_reader *reader); // points into the reader's bytes
// The same game has the same state, and either the same data or still most of the prefabs.
bool vni_same_game(const vni_identity *identity, const vn_content *content);

// Hands a writer's bytes over, or frees them and logs if it has failed.
vn_result vni_writer_finish(vni_writer *writer, vn_bytes *bytes, const vn_log *log);

vn_result vni_out_of_memory(const vn_log *log, const char *file);

// Logs why a writer has failed, and returns that.
vn_result vni_writer_failure(const vni_writer *writer, const vn_log *log, const char *file);

#endif
