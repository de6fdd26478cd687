// Wavefront OBJ. Assimp makes something of nearly any file, names no lines, and misreads several
// common statements. So these are read here, and assimp is left to cut faces into triangles.
#include "import/assets/model/obj.h"

#include "base/hash.h"
#include "base/parse.h"
#include "import/assets/tree/tree.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <math.h>
#include <string.h>

enum { MAX_CORNERS = 1024, MAX_LIBRARIES = 256 };

typedef struct reader {
    vni_obj *o;
    vni_location location;
    double max_index[VNI_OBJ_LISTS];
    vni_location max_index_location[VNI_OBJ_LISTS];
    uint32_t use, smoothing_group;
    vni_map use_by_name;
    bool warned_of_curves, warned_of_colors;
} reader;

// Cuts out a line, and blanks each backslash and line break that join another to it.
static char *next_joined_line(vni_statements *s) {
    s->location.line = ++s->lines_read;
    char *at = s->rest + strspn(s->rest, " \t");
    for (bool is_comment = *at == '#'; !is_comment; s->lines_read++) {
        char *end = at + strcspn(at, "\r\n");
        if (!*end || end == at || end[-1] != '\\') break;
        size_t size = end[0] == '\r' && end[1] == '\n' ? 2 : 1;
        memset(end - 1, ' ', size + 1);
        at = end + size;
    }
    return vni_next_line(&s->rest);
}

char *vni_next_statement(vni_statements *s, char **arguments) {
    for (char *line; (line = next_joined_line(s));) {
        if (!line[0] || line[0] == '#') continue;
        char *end = line + strcspn(line, " \t");
        *arguments = end + strspn(end, " \t");
        *end = 0;
        return line;
    }
    return NULL;
}

static bool read_vector(reader *r, int list, const char *keyword, const char *text) {
    vni_importer *im = r->o->im;
    if (r->o->lists[list].count == VNI_MAX_VERTICES)
        return vni_import_limit_error(im, r->location, "vertices", VNI_MAX_VERTICES);
    vni_obj_vector vector = {text};
    const char *at = text;
    bool is_odd_color = false;
    for (double number; vni_next_number(&at, &number) && fabs(number) <= 1e9; vector.count++) {
        if (*at == ',') {
            return vni_import_error(
                im, r->location, "\"%s %.60s\" has commas; write numbers like 0.5", keyword, text);
        }
        if (vector.count < 3) vector.xyz[vector.count] = (float)number;
        is_odd_color |= vector.count == 6 ? number < 1 : vector.count >= 3 && number > 2;
    }
    at += strspn(at, " \t");
    uint32_t least = list == VNI_UVS ? 1 : 3;
    if (vector.count < least || (*at && *at != '#')) {
        return vni_import_error(im, r->location,
                                "expected at least %u numbers, within 1e9, in \"%s %.60s\"", least,
                                keyword, text);
    }
    bool has_color = list == VNI_POSITIONS && vector.count >= 6;
    if (has_color && is_odd_color && !r->warned_of_colors) {
        vni_warning(im->desc->log, r->location,
                    "a vertex's colour is three numbers from 0 to 1; more is ignored");
        r->warned_of_colors = true;
    }
    r->o->has_colors |= has_color;
    return VNI_SCRATCH_PUSH(im, &r->o->lists[list], vector);
}

// "1", "1/2", "1//3" or "1/2/3". A negative index counts back from the last vector so far.
static bool read_corner(reader *r, const char **at, vni_obj_corner *corner) {
    for (int list = 0; list < VNI_OBJ_LISTS; list++) {
        double index = 0, count = r->o->lists[list].count;
        bool blank = list > 0 && (!**at || strchr("/ \t", **at));
        if (!blank && (!vni_next_number(at, &index) || index != floor(index) || index == 0 ||
                       index < -count)) {
            return false;
        }
        if (index > r->max_index[list]) {
            r->max_index[list] = index;
            r->max_index_location[list] = r->location;
        }
        corner->indices[list] = (uint32_t)fmin(index < 0 ? count + 1 + index : index, INT32_MAX);
        if (**at != '/') break;
        ++*at;
    }
    return !**at || strchr(" \t#", **at);
}

static bool read_element(reader *r, char kind, const char *text) {
    vni_obj *o = r->o;
    vni_obj_element element = {o->corners.count, 0, r->use, r->smoothing_group, kind};
    for (const char *at = text; *(at += strspn(at, " \t")) && *at != '#'; element.count++) {
        vni_obj_corner corner = {0};
        if (!read_corner(r, &at, &corner)) {
            return vni_import_error(o->im, r->location, "an index is wrong in \"%c %.60s\"", kind,
                                    text);
        }
        if (o->corners.count == VNI_MAX_VERTICES)
            return vni_import_limit_error(o->im, r->location, "vertices", VNI_MAX_VERTICES);
        if (!VNI_SCRATCH_PUSH(o->im, &o->corners, corner)) return false;
    }
    if (element.count < (kind == 'f' ? 3u : kind == 'l' ? 2u : 1u))
        return vni_import_error(o->im, r->location, "\"%c %.60s\" has too few corners", kind, text);
    if (element.count > MAX_CORNERS && kind == 'f')
        return vni_import_limit_error(o->im, r->location, "corners on a face", MAX_CORNERS);
    return VNI_SCRATCH_PUSH(o->im, &o->elements, element);
}

static bool use_material(reader *r, char *name) {
    vni_obj *o = r->o;
    uint64_t key = vni_hash_text(0, name) | 1;
    r->use = vni_map_get(&r->use_by_name, key);
    if (r->use != VNI_MISSING) return true;
    r->use = o->uses.count;
    if (!vni_map_put(&r->use_by_name, &o->im->scratch.allocator, key, r->use))
        return vni_import_memory_error(o->im);
    return VNI_SCRATCH_PUSH(o->im, &o->uses, (vni_obj_name){name, r->location});
}

// Some exporters repeat the statement for each object.
static bool add_library(reader *r, char *names) {
    vni_obj *o = r->o;
    for (uint32_t i = 0; i < o->libraries.count; i++) {
        if (strcmp(o->libraries.items[i].text, names) == 0) return true;
    }
    if (o->libraries.count == MAX_LIBRARIES)
        return vni_import_limit_error(o->im, r->location, "material files", MAX_LIBRARIES);
    return VNI_SCRATCH_PUSH(o->im, &o->libraries, (vni_obj_name){names, r->location});
}

static bool read_statement(reader *r, const char *keyword, char *arguments) {
    const vni_tree word = {.name = keyword};
    if (vni_tree_is(&word, "v")) return read_vector(r, VNI_POSITIONS, keyword, arguments);
    if (vni_tree_is(&word, "vt")) return read_vector(r, VNI_UVS, keyword, arguments);
    if (vni_tree_is(&word, "vn")) return read_vector(r, VNI_NORMALS, keyword, arguments);
    if (vni_tree_is(&word, "f|fo|l|p")) return read_element(r, keyword[0], arguments);
    if (vni_tree_is(&word, "usemtl")) return !arguments[0] || use_material(r, arguments);
    if (vni_tree_is(&word, "mtllib")) return !arguments[0] || add_library(r, arguments);
    if (vni_tree_is(&word, "s")) {
        uint64_t group;
        vni_scan_digits(arguments, 10, &group);
        r->smoothing_group = strcmp(arguments, "on") == 0 ? 1 : (uint32_t)group;
    } else if (vni_tree_is(&word, "curv|surf|call") && !r->warned_of_curves) {
        vni_warning(r->o->im->desc->log, r->location,
                    "\"%s\" is not supported: only faces, lines and points of this file are drawn",
                    keyword);
        r->warned_of_curves = true;
    }
    return true;
}

static bool read_statements(reader *r, const vni_file_data *data) {
    static const char *const names[] = {"vertex", "texture coordinate", "normal"};
    vni_importer *im = r->o->im;
    vni_statements s = {data->bytes, {data->file, 0, 1}};
    if (!use_material(r, data->bytes + data->size)) return false;
    for (char *keyword, *arguments; (keyword = vni_next_statement(&s, &arguments));) {
        r->location = s.location;
        if (!read_statement(r, keyword, arguments)) return false;
    }
    for (int list = 0; list < VNI_OBJ_LISTS; list++) {
        if (r->max_index[list] <= r->o->lists[list].count) continue;
        return vni_import_error(im, r->max_index_location[list],
                                "there is no %s %.0f; the file has %u", names[list],
                                r->max_index[list], r->o->lists[list].count);
    }
    return r->o->elements.count > 0 ||
           vni_import_error(im, r->location, "the model has no faces; is it cut short?");
}

bool vni_read_obj(vni_importer *im, const vni_file_data *data, vni_model *model) {
    vni_obj o = {im};
    reader r = {&o, VNI_IN_FILE(data->file)};
    vni_file_data restated;
    bool is_read = read_statements(&r, data);
    vni_map_free(&r.use_by_name, &im->scratch.allocator);
    if (!is_read || !vni_restate_obj(&o, &restated)) return false;
    vni_painted_scene painted = {vni_run_assimp(im, &restated, 1, aiProcess_GenNormals)};
    bool done = painted.scene && vni_paint_obj(&o, &painted) && vni_flatten(im, &painted, model);
    aiReleaseImport(painted.scene);
    return done;
}
