// Carries a save in fragments, each of which is sent until it is known to have come.
#ifndef VNI_TRANSFER_H
#define VNI_TRANSFER_H

#include "net/packet.h"

enum { VNI_FRAGMENT_WINDOW = 64 };

// Zero is none.
typedef struct vni_upload {
    vn_bytes save;
    uint32_t serial;
    vni_fragment_set received;
    uint32_t unsent;                     // the first fragment that has never gone out
    double sent_at[VNI_FRAGMENT_WINDOW]; // by index
} vni_upload;

// Gives the next fragment to send now, if there is one. `ping` says when to think one lost.
bool vni_upload_next(vni_upload *upload, double now, double ping, vni_fragment *fragment);

// Zero is none.
typedef struct vni_download {
    vn_bytes save;
    vni_fragment_set received;
} vni_download;

// False if memory ran out.
bool vni_download_add(vni_download *download, const vni_fragment *fragment,
                      const vn_allocator *allocator);
bool vni_download_is_whole(const vni_download *download);

// Whether a peer's save is well formed, and unpacks into a bounded amount of memory.
bool vni_is_sound_save(const vn_bytes *save, const vn_allocator *allocator);

#endif
