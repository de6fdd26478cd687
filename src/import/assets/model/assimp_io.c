#include "import/assets/model/assimp_io.h"

#include "base/assert.h"
#include "base/parse.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <string.h>

typedef struct file_system {
    vni_importer *im;
    const vni_file_data *made;
    uint32_t made_count;
    vni_file_data other; // the last one read, because assimp opens each twice
    const char *missing; // the first file that was not there
} file_system;

typedef struct open_file {
    struct aiFile file;
    vni_file_data data;
    size_t at;
} open_file;

static size_t file_size(struct aiFile *file) { return ((open_file *)file)->data.size; }
static size_t file_tell(struct aiFile *file) { return ((open_file *)file)->at; }

static size_t file_read(struct aiFile *file, char *into, size_t item_size, size_t count) {
    open_file *f = (open_file *)file;
    VNI_ASSERT(f->at <= f->data.size);
    size_t left = item_size ? (f->data.size - f->at) / item_size : 0;
    if (count > left) count = left;
    if (count) memcpy(into, f->data.bytes + f->at, count * item_size);
    f->at += count * item_size;
    return count;
}

static enum aiReturn file_seek(struct aiFile *file, size_t offset, enum aiOrigin origin) {
    open_file *f = (open_file *)file;
    offset += origin == aiOrigin_CUR ? f->at : origin == aiOrigin_END ? f->data.size : 0;
    if (offset > f->data.size) return aiReturn_FAILURE;
    f->at = offset;
    return aiReturn_SUCCESS;
}

void vni_unescape_uri(char *uri) {
    char *to = uri;
    for (; *uri; to++, uri++) {
        *to = *uri;
        uint64_t byte;
        if (uri[0] != '%' || !uri[1] || !uri[2]) continue;
        if (!vni_parse_digits((char[]){uri[1], uri[2], 0}, 16, &byte)) continue;
        *to = (char)byte;
        uri += 2;
    }
    *to = 0;
}

static const vni_file_data *load_named(file_system *s, const char *name) {
    vni_importer *im = s->im;
    for (uint32_t i = 0; i < s->made_count; i++) {
        if (strstr(name, s->made[i].file)) return &s->made[i];
    }
    const char *file = vni_find_file(im, im->file, name);
    if (!file) {
        if (!s->missing) s->missing = vni_path_join(&im->scratch, NULL, name);
        return NULL;
    }
    if (s->other.file && strcmp(s->other.file, file) == 0) return &s->other;
    vni_file_data data;
    if (!vni_load_asset_file(im, file, &data)) return NULL;
    s->other = data;
    return &s->other;
}

static struct aiFile *file_open(struct aiFileIO *io, const char *name, const char *mode) {
    (void)mode;
    file_system *s = (file_system *)io->UserData;
    const vni_file_data *data = load_named(s, name);
    open_file *f = data ? vni_scratch_alloc(s->im, 1, sizeof *f) : NULL;
    if (!f) return NULL;
    *f = (open_file){{file_read, NULL, file_tell, file_size, file_seek}, *data};
    return &f->file;
}

static void file_close(struct aiFileIO *io, struct aiFile *file) { (void)io, (void)file; }

const struct aiScene *vni_run_assimp(vni_importer *im, const vni_file_data *made,
                                     uint32_t made_count, unsigned more_steps) {
    file_system s = {im, made, made_count};
    struct aiFileIO io = {file_open, file_close, (aiUserData)&s};
    unsigned steps = aiProcess_ValidateDataStructure | aiProcess_Triangulate |
                     aiProcess_SortByPType | aiProcess_JoinIdenticalVertices;
    const struct aiScene *scene = aiImportFileEx(made->file, steps | more_steps, &io);
    vni_location location = VNI_IN_FILE(im->file);
    if (!scene && s.missing) {
        vni_import_error(im, location, "the buffer \"%s\" is missing", s.missing);
    } else if (!scene) {
        vni_import_error(im, location, "the model is damaged or not supported: %s",
                         aiGetErrorString());
    }
    return scene;
}
