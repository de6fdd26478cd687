// Reads a scene's files, those that they include, and the assets that they name.
#include <vernier/import.h>

#include "base/assert.h"
#include "base/file.h"
#include "content/scene/pack.h"
#include "import/assets/assets.h"
#include "import/scene/read.h"
#include "import/scene/repertoire.h"
#include "sim/features.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

typedef struct scene_importer {
    vn_content_desc desc;
    vni_scene *scene;
    vn_content *content;
    VNI_ARRAY(const char *) files;
    uint32_t finished;   // the documents that are in the scene's order
    bool incomplete;     // a file could not be read, so names that it declares would seem wrong
    vni_node *reference; // the path that is being followed
    vn_log forward;      // reports at that
    const vni_repertoire *repertoire; // made for the first font
} scene_importer;

static void record_file(void *user, const char *path) {
    scene_importer *self = user;
    if (self->desc.watcher.add) self->desc.watcher.add(self->desc.watcher.user, path);
    for (uint32_t i = 0; i < self->files.count; i++) {
        if (strcmp(self->files.items[i], path) == 0) return;
    }
    const char *copy = vni_arena_copy(&self->content->arena, path, strlen(path));
    vni_scene_check_alloc(self->scene, copy && VNI_PUSH(&self->desc.allocator, &self->files, copy));
}

// An error in another file is reported where the scene names that file.
static void forward_message(void *user, const vn_message *message) {
    scene_importer *self = user;
    vn_message plain = *message;
    plain.warning = false;
    char line[1024];
    vni_message_format(&plain, line, sizeof line);
    (message->warning ? vni_scene_warning : vni_scene_error)(self->scene, self->reference, "%s",
                                                             line);
}

static char *join(scene_importer *self, const char *beside, const char *path) {
    char *joined = vni_path_join(&self->scene->arena, beside, path);
    vni_scene_check_alloc(self->scene, joined != NULL);
    return joined;
}

static const char *locate(void *user, const vni_node *node) {
    scene_importer *self = user;
    return join(self, self->scene->documents[node->document].name, node->text);
}

static vni_import_desc desc_for(scene_importer *self, vni_node *node, vni_arena *arena) {
    self->reference = node;
    return (vni_import_desc){
        .file = join(self, self->scene->documents[node->document].path, node->text),
        .arena = arena,
        .log = &self->forward,
        .on_file = record_file,
        .user = self,
        .repertoire = self->repertoire};
}

static const char *read_text(void *user, vni_node *node) {
    scene_importer *self = user;
    vni_import_desc desc = desc_for(self, node, &self->scene->arena);
    return desc.file ? vni_import_text(&desc) : NULL;
}

static bool read_asset(void *user, vni_node *node, vni_asset *asset) {
    scene_importer *self = user;
    if (asset->kind == VNI_ASSET_FONT && !self->repertoire)
        self->repertoire = vni_repertoire_of(self->scene, read_text, self);
    vni_import_desc desc = desc_for(self, node, &self->content->arena);
    desc.kind = asset->kind;
    desc.path = asset->path;
    vn_result result = desc.file ? vni_import_asset(&desc, asset) : VN_ERROR_MEMORY;
    return result == VN_OK || vni_scene_error(self->scene, node, "cannot use '%s': %s", node->text,
                                              vn_result_text(result));
}

static void read_document(scene_importer *self, vni_document document, const void *bytes,
                          size_t size);

static void include(scene_importer *self, vni_node *node) {
    vni_scene *scene = self->scene;
    char *path = join(self, scene->documents[node->document].path, node->text);
    const char *name = locate(self, node);
    if (!path || !name) return;
    vni_path_fix_case(path);
    for (uint32_t i = 0; i < scene->document_count; i++) {
        const char *known = i ? scene->documents[i].path : join(self, NULL, scene->documents->path);
        if (!known || strcmp(known, path) != 0) continue;
        for (uint32_t done = 0; done < self->finished; done++) {
            if (scene->order[done] == i) return;
        }
        vni_scene_error(scene, node, "'%s' includes itself: this closes a cycle", node->text);
        return;
    }
    if (scene->document_count == VNI_MAX_DOCUMENTS) {
        vni_scene_abort(scene, node, "the scene is past the limit of %d files", VNI_MAX_DOCUMENTS);
        return;
    }
    record_file(self, path);
    self->reference = node;
    size_t size;
    void *bytes =
        vni_read_file(path, VNI_MAX_SCENE_FILE_SIZE, &size, &self->desc.allocator, &self->forward);
    if (bytes) read_document(self, (vni_document){path, name}, bytes, size);
    self->incomplete |= !bytes;
    vni_free(&self->desc.allocator, bytes);
}

static void parse(vni_scene *scene, uint16_t index, const void *bytes, size_t size) {
    vni_builder builder = {scene, index, .line = 1, .column = 1};
    vni_node start = vni_builder_location(&builder);
    vni_utf8_span text;
    if (size > VNI_MAX_SCENE_FILE_SIZE) {
        vni_scene_abort(scene, &start, "the file is larger than the limit of %d MiB",
                        VNI_MAX_SCENE_FILE_SIZE >> 20);
    } else if (vni_decode_text(&builder, bytes, size, &text)) {
        bool is_complete = vni_read_json(&builder, text);
        if (!is_complete && !scene->stopped) is_complete = vni_read_yaml(&builder, text);
        vni_builder_finish(&builder, is_complete);
        // An editor that is in the middle of saving leaves an empty file.
        const vni_node *root = scene->documents[index].root;
        if (is_complete && (!root || root->kind == VNI_NODE_NULL)) {
            vni_scene_error(scene, &start, "the file is empty; a scene with nothing in it is {}");
            scene->documents[index].root = NULL;
        }
    }
}

static void read_document(scene_importer *self, vni_document document, const void *bytes,
                          size_t size) {
    vni_scene *scene = self->scene;
    VNI_ASSERT(scene->document_count < VNI_MAX_DOCUMENTS);
    uint16_t index = (uint16_t)scene->document_count++;
    scene->documents[index] = document;
    parse(scene, index, bytes, size);
    self->incomplete |= !scene->documents[index].root;
    vni_node *includes = vni_node_find(scene->documents[index].root, "include");
    for (uint32_t i = 0; i < vni_node_item_count(includes) && !scene->stopped; i++) {
        vni_node *node = vni_node_item(includes, i);
        if (vni_is_text(node)) {
            include(self, node);
        } else {
            vni_error_wrong_kind(scene, node, "include", "a list of paths");
        }
    }
    scene->order[self->finished++] = index;
}

static const char *base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

// YAML errors about a model or a map help nobody. A huge file is not read a second time.
static void explain_asset_as_scene(const char *path, size_t size, const vn_log *log) {
    vni_asset_kind kind = size < 4 << 20 ? vni_asset_kind_of_file(path) : VNI_ASSET_NONE;
    if (kind == VNI_ASSET_NONE) return;
    vni_error(log, VNI_IN_FILE(path),
              "this %s is not a scene; `vernier info` checks it, and a scene can name it",
              vni_asset_kind_name(kind));
}

static void bind_bytes(scene_importer *self, const char *path, const void *bytes, size_t size,
                       bool only_checking) {
    vn_content *content = self->content;
    bool packed = vni_is_pack(bytes, size);
    if (packed) {
        vni_pack_read(self->scene, content, path, bytes, size);
        self->incomplete = self->scene->result != VN_OK;
    } else {
        read_document(self, (vni_document){path, base_name(path)}, bytes, size);
    }
    if (self->incomplete || self->scene->stopped) return;
    vni_asset_loader loader = {locate, read_asset, self};
    vni_bind(self->scene, content, packed ? NULL : &loader, only_checking);
    content->file_count = self->files.count;
    content->files = (const char **)vni_arena_copy(&content->arena, (const void *)self->files.items,
                                                   self->files.count * sizeof(const char *));
    vni_scene_check_alloc(self->scene, content->files != NULL);
}

// A pack may be much larger than a scene, and a scene past its limit is refused unread.
static size_t size_limit(const char *path) {
    struct stat status;
    bool large = stat(path, &status) == 0 && status.st_size > VNI_MAX_SCENE_FILE_SIZE;
    FILE *file = large ? fopen(path, "rb") : NULL;
    if (!file) return VNI_MAX_SCENE_FILE_SIZE;
    unsigned char header[VNI_PACK_HEADER_SIZE];
    bool packed = vni_is_pack(header, fread(header, 1, sizeof header, file));
    fclose(file);
    return packed ? VNI_MAX_PACK_SIZE : VNI_MAX_SCENE_FILE_SIZE;
}

// A mistyped command must not overwrite a file that the pack is made from.
static void refuse_to_overwrite_input(scene_importer *self, const char *pack_path) {
    struct stat pack, input;
    if (stat(pack_path, &pack) != 0) return;
    for (uint32_t i = 0; i < self->files.count; i++) {
        const char *path = self->files.items[i];
        if (stat(path, &input) == 0 && input.st_dev == pack.st_dev && input.st_ino == pack.st_ino &&
            pack.st_ino != 0) {
            vni_scene_error(
                self->scene, &(vni_node){0},
                "the pack would overwrite '%s', which it is made from; give it another name", path);
        }
    }
}

// One call of the public functions. Without `text` it reads the file.
typedef struct import_job {
    const char *path, *text;
    size_t size;
    const char *pack_path; // where `pack` will go, or NULL if none is wanted
    vni_writer *pack;
    bool only_checking;
} import_job;

static vn_result import(import_job job, const vn_content_desc *desc, vn_content **content) {
    scene_importer self = {.forward = {forward_message, &self}};
    if (desc) self.desc = *desc;
    if (!job.path) {
        vni_error(&self.desc.log, VNI_NOWHERE, "a scene needs a path");
        return VN_ERROR_ARGUMENT;
    }
    self.scene = vni_scene_create(&self.desc.allocator, &self.desc.log);
    if (!self.scene) return VN_ERROR_MEMORY;
    self.content = vni_content_create(&self.desc, vni_key_at);
    char *file = NULL;
    if (vni_scene_check_alloc(self.scene, self.content != NULL) && !job.text) {
        record_file(&self, job.path);
        size_t limit = size_limit(job.path);
        file = vni_read_file(job.path, limit, &job.size, &self.desc.allocator, &self.desc.log);
        job.text = file;
        if (!file) self.scene->result = VN_ERROR_FILE;
    }
    if (self.scene->result == VN_OK) {
        bind_bytes(&self, job.path, job.text, job.size, job.only_checking);
        if (file && self.scene->result != VN_OK)
            explain_asset_as_scene(job.path, job.size, &self.desc.log);
    }
    if (self.scene->result == VN_OK && job.pack_path)
        refuse_to_overwrite_input(&self, job.pack_path);
    if (self.scene->result == VN_OK && job.pack_path) {
        vni_pack_write(job.pack, self.scene, self.content);
        vni_scene_check_alloc(self.scene, !job.pack->failed);
    }
    vn_result result = vni_scene_finish(self.scene, &self.desc.log);
    vni_free(&self.desc.allocator, file);
    vni_free(&self.desc.allocator, (void *)self.files.items);
    if (result == VN_OK && content) {
        *content = self.content;
    } else {
        vn_content_free(self.content);
    }
    return result;
}

vn_content *vn_import_scene(const char *path, const vn_content_desc *desc) {
    vn_content *content = NULL;
    import((import_job){path}, desc, &content);
    return content;
}

vn_content *vn_import_scene_bytes(const vn_bytes *scene, const vn_content_desc *desc) {
    vn_content *content = NULL;
    const char *path = scene->name ? scene->name : "scene", *text = scene->data;
    import((import_job){path, text ? text : "", text ? scene->size : 0}, desc, &content);
    return content;
}

vn_result vn_pack_scene(const char *path, const char *pack_path, const vn_content_desc *desc) {
    vni_writer pack = {.allocator = desc ? desc->allocator : (vn_allocator){0}};
    import_job job = {path, .pack_path = pack_path, .pack = &pack, .only_checking = true};
    vn_result result = import(job, desc, NULL);
    if (result == VN_OK && pack_path) {
        result =
            vni_write_file(pack_path, pack.bytes.items, pack.bytes.count, desc ? &desc->log : NULL);
    }
    vni_writer_free(&pack);
    return result;
}
