#include "net/transfer.h"

#include "base/log.h"
#include "replay/save/save_file.h"

#include <string.h>

// A few bytes of a save can stand for many records, so its size alone bounds too little.
enum { MAX_UNPACKED_SAVE = 256 << 20 };

bool vni_upload_next(vni_upload *upload, double now, double ping, vni_fragment *fragment) {
    uint32_t total = (uint32_t)upload->save.size;
    for (uint32_t bit = 0; bit < VNI_FRAGMENT_WINDOW; bit++) {
        uint32_t index = upload->received.next + bit;
        if (index >= vni_fragment_count(total)) return false;
        double *sent_at = &upload->sent_at[index % VNI_FRAGMENT_WINDOW];
        bool may_come = index < upload->unsent && now - *sent_at < 1.25 * ping + 0.05;
        if (may_come || upload->received.mask >> bit & 1) continue;
        *sent_at = now;
        if (index >= upload->unsent) upload->unsent = index + 1;
        *fragment =
            (vni_fragment){upload->serial, total, index,
                           (const char *)upload->save.data + (size_t)index * VNI_FRAGMENT_SIZE};
        return true;
    }
    return false;
}

bool vni_download_add(vni_download *download, const vni_fragment *fragment,
                      const vn_allocator *allocator) {
    vn_bytes *save = &download->save;
    if (!save->data) {
        *save = (vn_bytes){vni_alloc_zeroed(allocator, 1, fragment->total), fragment->total,
                           "the host's save", *allocator};
    }
    if (!save->data) return false;
    vni_fragment_set *received = &download->received;
    uint32_t bit = fragment->index - received->next;
    if (fragment->total != save->size || bit >= VNI_FRAGMENT_WINDOW) return true;
    memcpy((char *)save->data + (size_t)fragment->index * VNI_FRAGMENT_SIZE, fragment->bytes,
           vni_fragment_size(fragment));
    for (received->mask |= 1ULL << bit; received->mask & 1; received->mask >>= 1) received->next++;
    return true;
}

bool vni_download_is_whole(const vni_download *download) {
    return download->save.data &&
           download->received.next == vni_fragment_count((uint32_t)download->save.size);
}

typedef struct budget {
    const vn_allocator *allocator;
    size_t left;
} budget;

static void *resize_within(void *user, void *memory, size_t size) {
    budget *b = user;
    if (size > b->left) return NULL;
    b->left -= size;
    if (size) return vni_resize(b->allocator, memory, size);
    vni_free(b->allocator, memory);
    return NULL;
}

bool vni_is_sound_save(const vn_bytes *save, const vn_allocator *allocator) {
    budget b = {allocator, MAX_UNPACKED_SAVE};
    vni_save_file file;
    bool is_sound = vni_save_file_read(&file, save, &(vn_allocator){resize_within, &b},
                                       &(vn_log){vni_ignore_message}) == VN_OK &&
                    file.tick < INT32_MAX / 2;
    vni_arena_free(&file.arena);
    return is_sound;
}
