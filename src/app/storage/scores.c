#include "app/storage/scores.h"

#include "app/storage/user_file.h"
#include "base/assert.h"

#include <string.h>

enum { VERSION = 1 };

static void parse(vni_reader *reader, void *value) {
    vni_scores *scores = value;
    scores->count = vni_take_u32(reader);
    if (scores->count > VNI_MAX_SCORES) reader->failed = true;
    for (uint32_t i = 0; i < scores->count && !reader->failed; i++) {
        vni_score *score = &scores->entries[i];
        score->points = (int64_t)vni_take_u64(reader);
        score->time = (int64_t)vni_take_u64(reader);
        score->run = vni_take_u64(reader);
        score->mode = vni_take_u32(reader);
    }
}

// Where there is no file to use, as when storage is blocked, `scores` stay as they are.
static void refresh(vni_scores *scores, const vni_user_file *file) {
    vni_scores stored;
    if (vni_user_file_read(file, parse, &stored)) *scores = stored;
}

static void store(const vni_scores *scores, const vni_user_file *file) {
    vni_writer body = {0};
    vni_put_u32(&body, scores->count);
    for (uint32_t i = 0; i < scores->count; i++) {
        const vni_score *score = &scores->entries[i];
        vni_put_u64(&body, (uint64_t)score->points);
        vni_put_u64(&body, (uint64_t)score->time);
        vni_put_u64(&body, score->run);
        vni_put_u32(&body, score->mode);
    }
    vni_user_file_write(file, &body);
}

void vni_scores_load(vni_scores *scores, const char *game, const vn_log *log) {
    scores->count = 0;
    refresh(scores, &(vni_user_file){game, "scores", VERSION, log});
}

const vni_score *vni_scores_at(const vni_scores *scores, vn_name mode, int rank) {
    for (uint32_t i = 0; i < scores->count; i++) {
        if (scores->entries[i].mode == mode && rank-- == 0) return &scores->entries[i];
    }
    return NULL;
}

static void drop(vni_scores *scores, const vni_score *score) {
    size_t at = (size_t)(score - scores->entries);
    memmove(&scores->entries[at], score + 1, (--scores->count - at) * sizeof *score);
}

// False if the table stays as it was.
static bool rank(vni_scores *scores, vni_score score) {
    const vni_score *loser = vni_scores_at(scores, score.mode, VNI_RANKS - 1);
    if (!loser && scores->count == VNI_MAX_SCORES) loser = &scores->entries[scores->count - 1];
    for (uint32_t i = 0; i < scores->count; i++) {
        const vni_score *entry = &scores->entries[i];
        if (entry->run == score.run && entry->mode == score.mode) loser = entry;
    }
    if (loser && loser->points >= score.points) return false;
    if (loser) drop(scores, loser);
    VNI_ASSERT(scores->count < VNI_MAX_SCORES);
    uint32_t at = scores->count++;
    for (; at > 0 && scores->entries[at - 1].points < score.points; at--)
        scores->entries[at] = scores->entries[at - 1];
    scores->entries[at] = score;
    return true;
}

void vni_scores_enter(vni_scores *scores, vni_score score, const char *game, const vn_log *log) {
    const vni_user_file file = {game, "scores", VERSION, log};
    refresh(scores, &file);
    if (rank(scores, score)) store(scores, &file);
}
