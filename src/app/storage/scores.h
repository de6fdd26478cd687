// The best scores of one game, in each of its modes.
#ifndef VNI_SCORES_H
#define VNI_SCORES_H

#include <vernier/base.h>

enum { VNI_RANKS = 8, VNI_MAX_SCORES = 32 * VNI_RANKS };

typedef struct vni_score {
    int64_t points;
    int64_t time; // seconds since 1970
    uint64_t run; // one game has one entry, however often it is rewound past its end
    vn_name mode;
} vni_score;

typedef struct vni_scores {
    vni_score entries[VNI_MAX_SCORES]; // the best first, and the earlier of equals
    uint32_t count;
} vni_scores;

void vni_scores_load(vni_scores *scores, const char *game, const vn_log *log);

// Ranks a score among those on disk, which another window may have added to, and stores them.
void vni_scores_enter(vni_scores *scores, vni_score score, const char *game, const vn_log *log);

// The score of a rank, from 0; NULL past the last.
const vni_score *vni_scores_at(const vni_scores *scores, vn_name mode, int rank);

#endif
