#include "content/scene/pack.h"

#include "base/hash.h"
#include "content/scene/builder.h"

#include <stdio.h>
#include <string.h>

static const unsigned char magic[8] = {0x89, 'V', 'N', 'P', 'A', 'C', 'K', '\n'};

static int wrong_magic_bytes(const unsigned char *bytes) {
    int wrong = 0;
    for (size_t i = 0; i < sizeof magic; i++) wrong += bytes[i] != magic[i];
    return wrong;
}

bool vni_is_pack(const void *bytes, size_t size) {
    if (size < sizeof magic) return size > 0 && memcmp(bytes, magic, size) == 0;
    return wrong_magic_bytes(bytes) <= 1;
}

static uint64_t checksum(const unsigned char *pack, size_t size) {
    return vni_hash_bytes(0, pack + VNI_PACK_HEADER_SIZE, size - VNI_PACK_HEADER_SIZE);
}

static void put_node(vni_writer *writer, const vni_node *node, int *line) {
    int64_t step = (int64_t)node->line - *line;
    *line = node->line;
    vni_put_varint(writer, node->kind);
    vni_put_varint(writer, (uint64_t)(step < 0 ? -2 * step - 1 : 2 * step));
    vni_put_varint(writer, (uint64_t)node->column);
    if (node->kind < VNI_NODE_LIST) {
        vni_put_text(writer, node->text);
        vni_put_varint(writer, node->asset);
        return;
    }
    uint32_t count = node->kind == VNI_NODE_MAP ? 2 * node->count : node->count;
    vni_put_varint(writer, count);
    for (uint32_t i = 0; i < count; i++) put_node(writer, node->items[i], line);
}

void vni_pack_write(vni_writer *writer, const vni_scene *scene, const vn_content *content) {
    VNI_ASSERT(scene->result == VN_OK && writer->bytes.count == 0);
    vni_put_bytes(writer, magic, sizeof magic);
    vni_put_u32(writer, VNI_PACK_VERSION);
    uint64_t size_and_checksum[2] = {0};
    vni_put_bytes(writer, size_and_checksum, sizeof size_and_checksum);
    vni_put_varint(writer, content->asset_count);
    for (uint32_t i = 0; i < content->asset_count; i++) {
        vni_asset_write(writer, &content->assets[i]);
    }
    vni_put_varint(writer, scene->document_count);
    for (uint32_t i = 0; i < scene->document_count; i++) {
        const vni_document *document = &scene->documents[scene->order[i]];
        vni_put_text(writer, document->name);
        put_node(writer, document->root, &(int){0});
    }
    if (writer->failed) return;
    size_and_checksum[0] = writer->bytes.count;
    size_and_checksum[1] = checksum(writer->bytes.items, writer->bytes.count);
    memcpy(writer->bytes.items + VNI_PACK_HEADER_SIZE - sizeof size_and_checksum, size_and_checksum,
           sizeof size_and_checksum);
}

// What is wrong with a pack as a whole, or NULL.
static const char *header_error(const unsigned char *bytes, size_t size) {
    if (!vni_is_pack(bytes, size)) return "this is not a pack; 'vernier pack' makes one";
    if (size < VNI_PACK_HEADER_SIZE) return "the pack is cut short";
    vni_reader reader = {bytes + sizeof magic, VNI_PACK_HEADER_SIZE - sizeof magic};
    uint32_t version = vni_take_u32(&reader);
    if (wrong_magic_bytes(bytes) || version == 0) return "the pack is damaged: its header is wrong";
    if (version > VNI_PACK_VERSION) {
        return "the pack is damaged, or from a newer version of Vernier than " VN_VERSION;
    }
#ifndef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
    uint64_t stated_size = vni_take_u64(&reader);
    if (size < stated_size) return "the pack is cut short or damaged: it is smaller than it says";
    if (size > stated_size) return "the pack is damaged: it is larger than it says";
    if (vni_take_u64(&reader) != checksum(bytes, size)) {
        return "the pack is damaged: its checksum is wrong";
    }
#endif
    return NULL;
}

static void take_assets(vni_reader *reader, vni_scene *scene, vn_content *content) {
    uint32_t count = vni_take_count(reader, 4);
    content->assets = vni_arena_alloc(&content->arena, count, sizeof(vni_asset));
    vn_result result = content->assets ? VN_OK : VN_ERROR_MEMORY;
    for (uint32_t i = 0; i < count && result == VN_OK; i++) {
        result = vni_asset_read(reader, &content->arena, &content->assets[i]);
    }
    vni_scene_check_alloc(scene, result != VN_ERROR_MEMORY);
    content->asset_count = result == VN_OK ? count : 0;
}

// The builder stops the scene before the recursion gets deep.
static void take_node(vni_reader *reader, vni_builder *builder, uint32_t asset_count) {
    uint64_t kind = vni_take_varint(reader), step = vni_take_varint(reader);
    uint64_t line = (uint64_t)builder->line + (step & 1 ? ~(step >> 1) : step >> 1);
    uint64_t column = vni_take_varint(reader);
    reader->failed |= kind > VNI_NODE_MAP || line > INT32_MAX || column > INT32_MAX;
    if (reader->failed) return;
    builder->line = (int)line;
    builder->column = (int)column;
    if (kind < VNI_NODE_LIST) {
        const char *text = vni_take_text(reader);
        uint64_t asset = vni_take_varint(reader);
        reader->failed |= asset > asset_count;
        vni_node *node = vni_build_scalar(builder, (vni_node_kind)kind, text, strlen(text));
        if (node) node->asset = (uint32_t)asset;
        return;
    }
    uint32_t count = vni_take_count(reader, 4);
    if (!vni_build_open(builder, (vni_node_kind)kind)) return;
    for (uint32_t i = 0; i < count && !reader->failed && !builder->scene->stopped; i++) {
        take_node(reader, builder, asset_count);
    }
    vni_build_close(builder);
}

// Messages name a document as "game.pack(ships.yaml)".
static void take_document(vni_reader *reader, vni_scene *scene, const vn_content *content,
                          const char *pack_name) {
    const char *name = vni_take_text(reader);
    size_t size = strlen(pack_name) + strlen(name) + sizeof "()";
    char *path = vni_scene_alloc(scene, size, 1);
    if (!path) return;
    snprintf(path, size, "%s(%s)", pack_name, name);
    uint16_t index = (uint16_t)scene->document_count++;
    scene->documents[index] = (vni_document){path, name};
    scene->order[index] = index;
    vni_builder builder = {scene, index};
    take_node(reader, &builder, content->asset_count);
    vni_builder_finish(&builder, !reader->failed);
}

void vni_pack_read(vni_scene *scene, vn_content *content, const char *name, const void *bytes,
                   size_t size) {
    const char *error = header_error(bytes, size);
    if (!error) {
        vni_reader reader = {(const unsigned char *)bytes + VNI_PACK_HEADER_SIZE,
                             size - VNI_PACK_HEADER_SIZE};
        take_assets(&reader, scene, content);
        uint32_t count = vni_take_count(&reader, 4);
        reader.failed |= count == 0 || count > VNI_MAX_DOCUMENTS;
        for (uint32_t i = 0; i < count && !reader.failed && !scene->stopped; i++) {
            take_document(&reader, scene, content, name);
        }
        if (reader.failed || reader.left) error = "the pack is damaged: its contents make no sense";
    }
    if (error || scene->document_count == 0) scene->documents[0].path = name;
    if (error) vni_scene_error(scene, &(vni_node){0}, "%s", error);
}

vn_content *vni_content_from_pack(const vn_bytes *pack, const vn_content_desc *desc,
                                  vni_key_source *key_at) {
    const vn_content_desc defaults = {0};
    if (!desc) desc = &defaults;
    vni_scene *scene = vni_scene_create(&desc->allocator, &desc->log);
    if (!scene) return NULL;
    vn_content *content = vni_content_create(desc, key_at);
    if (vni_scene_check_alloc(scene, content != NULL)) {
        vni_pack_read(scene, content, pack->name ? pack->name : "pack", pack->data,
                      pack->data ? pack->size : 0);
    }
    if (scene->result == VN_OK) vni_bind(scene, content, NULL, false);
    if (vni_scene_finish(scene, &desc->log) == VN_OK) return content;
    vn_content_free(content);
    return NULL;
}
