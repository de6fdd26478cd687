// A pack holds a scene's documents as trees, and its assets cooked. It is bound like any scene, so
// it is stored by field name, and outlives changes to the engine's and the game's structs.
//
//     8 bytes  "\x89VNPACK\n"
//     u32      version
//     u64      the size of the whole file
//     u64      the hash of all that follows
//     varint   the number of assets; then each, as vni_asset_write gives it
//     varint   the number of documents; then the name and the tree of each, in binding order
//
// A node is varints for its kind, its line less that of the node before it (zigzag) and its
// column. Then a list or map has its count and its items, and a scalar its text and its asset.
#ifndef VNI_PACK_H
#define VNI_PACK_H

#include "content/scene/bind.h"

enum { VNI_PACK_VERSION = 1, VNI_PACK_HEADER_SIZE = 28, VNI_MAX_PACK_SIZE = 1 << 30 };

// True also of a pack whose first bytes have one wrong, so that it is reported as a damaged pack.
bool vni_is_pack(const void *bytes, size_t size);

// `scene` has been bound to `content` without errors.
void vni_pack_write(vni_writer *writer, const vni_scene *scene, const vn_content *content);

// Reads the documents into `scene` and the assets into `content`, or leaves an error in `scene`.
void vni_pack_read(vni_scene *scene, vn_content *content, const char *name, const void *bytes,
                   size_t size);

// vn_content_create, for an engine with these keys.
vn_content *vni_content_from_pack(const vn_bytes *pack, const vn_content_desc *desc,
                                  vni_key_source *key_at);

#endif
