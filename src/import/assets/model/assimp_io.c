#include "import/assets/model/assimp_io.h"

#include "base/assert.h"
#include "base/parse.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <stdio.h>
#include <string.h>

// Assimp picks its reader by a file's name, so the main file goes by this one and its real format.
#define ALIAS "vernier-model."

typedef struct file_system {
    vni_importer *im;
    vni_file_data main, other; // `other` is the last one read, because assimp opens each twice
    bool is_obj;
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

// Gives every line a plain ending and no blanks around it, the only form that assimp reads well.
static bool normalize_lines(vni_importer *im, vni_file_data *data) {
    char *text = vni_scratch_alloc(im, data->size + 2, 1), *end = text, *rest = data->bytes;
    if (!text) return false;
    for (const char *line; (line = vni_next_line(&rest)); *end++ = '\n') {
        size_t length = strlen(line);
        memcpy(end, line, length + 1);
        end += length;
    }
    *data = (vni_file_data){data->file, text, (size_t)(end - text)};
    return true;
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
    const char *alias = strstr(name, ALIAS);
    if (alias && strcmp(alias, ALIAS "mtl") != 0) return &s->main;
    // For a missing material file, assimp tries the one that is named like the model.
    const char *file = alias ? vni_find_with_extension(im, s->main.file, ".mtl")
                             : vni_find_file(im, s->main.file, name);
    if (!file) {
        if (!s->missing) s->missing = vni_path_join(&im->scratch, NULL, name);
        return NULL;
    }
    if (s->other.file && strcmp(s->other.file, file) == 0) return &s->other;
    vni_file_data data;
    if (!vni_load_asset_file(im, file, &data)) return NULL;
    if (s->is_obj && !(vni_convert_to_utf8(im, &data) && normalize_lines(im, &data))) return NULL;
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

bool vni_run_assimp(vni_importer *im, const vni_file_data *data, const char *format,
                    vni_assimp_scene *result) {
    file_system s = {im, *data, .is_obj = strcmp(format, "obj") == 0};
    if (s.is_obj && !normalize_lines(im, &s.main)) return false;
    char name[32];
    snprintf(name, sizeof name, ALIAS "%s", format);
    struct aiFileIO io = {file_open, file_close, (aiUserData)&s};
    unsigned steps = aiProcess_ValidateDataStructure | aiProcess_Triangulate |
                     aiProcess_SortByPType | aiProcess_GenNormals | aiProcess_JoinIdenticalVertices;
    result->scene = aiImportFileEx(name, steps, &io);
    result->material_file = s.is_obj && s.other.file ? s.other.file : data->file;
    vni_location location = VNI_IN_FILE(data->file);
    if (!result->scene && s.missing && !s.is_obj) {
        vni_import_error(im, location, "the buffer \"%s\" is missing", s.missing);
    } else if (!result->scene) {
        vni_import_error(im, location, "the model is damaged or not supported: %s",
                         aiGetErrorString());
    } else if (s.missing && !s.other.file) {
        vni_warning(im->desc->log, location, "the material file \"%s\" is missing", s.missing);
    }
    return !im->result;
}
