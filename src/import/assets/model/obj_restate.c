// Writes an OBJ file's geometry again for assimp. Numbers keep their spelling, since a scene's
// `radius: auto`, and with it a replay, depends on how assimp rounds them.
#include "import/assets/model/obj.h"

#include "base/bytes.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <vernier/maths.h>

typedef struct restater {
    vni_obj *o;
    vni_writer text;
    VNI_ARRAY(vn_vec3) normals; // those that the file lacks
    vni_map normal_by_vertex;   // and smoothing group
} restater;

VN_PRINTF(2) static void put(restater *r, const char *format, ...) {
    char text[64];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    vni_put_bytes(&r->text, text, (size_t)length);
}

// Writes `count` numbers, with `filler` for those past the first `taken`.
static void put_vector(restater *r, const char *keyword, const char *at, uint32_t taken,
                       uint32_t count, char filler) {
    vni_put_bytes(&r->text, keyword, strlen(keyword));
    for (uint32_t i = 0; i < taken; i++) {
        const char *start = at + strspn(at, " \t");
        vni_next_number(&at, &(double){0});
        // Assimp does not count a number that starts with its point.
        vni_put_bytes(&r->text, " 0", start[0] == '.' ? 2 : 1);
        vni_put_bytes(&r->text, start, (size_t)(at - start));
    }
    for (uint32_t i = taken; i < count; i++) put(r, " %c", filler);
    vni_put_bytes(&r->text, "\n", 1);
}

// Either all vertices have a colour or none has. A fourth number alone is a weight.
static void put_vectors(restater *r) {
    const vni_obj *o = r->o;
    for (uint32_t i = 0; i < o->lists[VNI_POSITIONS].count; i++) {
        const vni_obj_vector *v = &o->lists[VNI_POSITIONS].items[i];
        uint32_t taken = v->count >= 6 ? 6 : v->count == 4 && !o->has_colors ? 4 : 3;
        put_vector(r, "v", v->text, taken, o->has_colors ? 6 : 3, '1');
    }
    for (uint32_t i = 0; i < o->lists[VNI_UVS].count; i++) {
        const vni_obj_vector *v = &o->lists[VNI_UVS].items[i];
        put_vector(r, "vt", v->text, v->count > 1 ? 2 : 1, 2, '0');
    }
    for (uint32_t i = 0; i < o->lists[VNI_NORMALS].count; i++)
        put_vector(r, "vn", o->lists[VNI_NORMALS].items[i].text, 3, 3, '0');
    // Whole numbers need no decimal mark, and a normal's length does not count.
    for (uint32_t i = 0; i < r->normals.count; i++) {
        vn_vec3 n = vn_times(vn_unit(r->normals.items[i]), 1e4f);
        put(r, "vn %ld %ld %ld\n", lroundf(n.x), lroundf(n.y), lroundf(n.z));
    }
}

static vn_vec3 position_of(const vni_obj *o, const vni_obj_element *face, uint32_t corner) {
    uint32_t index = o->corners.items[face->first + corner % face->count].indices[VNI_POSITIONS];
    const float *xyz = o->lists[VNI_POSITIONS].items[index - 1].xyz;
    return (vn_vec3){xyz[0], xyz[1], xyz[2]};
}

static vn_vec3 direction(const vni_obj *o, const vni_obj_element *face, uint32_t from,
                         uint32_t to) {
    return vn_minus(position_of(o, face, to), position_of(o, face, from));
}

static vn_vec3 normal_of(const vni_obj *o, const vni_obj_element *face) {
    double sum[3] = {0};
    for (uint32_t i = 1; i + 1 < face->count; i++) {
        vn_vec3 a = direction(o, face, 0, i), b = direction(o, face, 0, i + 1);
        sum[0] += (double)a.y * b.z - (double)a.z * b.y;
        sum[1] += (double)a.z * b.x - (double)a.x * b.z;
        sum[2] += (double)a.x * b.y - (double)a.y * b.x;
    }
    double length = fmax(sqrt(sum[0] * sum[0] + sum[1] * sum[1] + sum[2] * sum[2]), 1e-100);
    return (vn_vec3){(float)(sum[0] / length), (float)(sum[1] / length), (float)(sum[2] / length)};
}

// Faces of a smoothing group share a normal at each vertex. Each counts by its angle there, so that
// it does not matter how a surface is cut into faces.
static bool add_normals(restater *r, const vni_obj_element *face) {
    vni_obj *o = r->o;
    vn_vec3 normal = normal_of(o, face);
    uint32_t shared = VNI_MISSING;
    for (uint32_t i = 0; i < face->count; i++) {
        uint32_t *indices = o->corners.items[face->first + i].indices;
        if (indices[VNI_NORMALS]) continue;
        uint64_t key = (uint64_t)face->smoothing_group << 32 | indices[VNI_POSITIONS];
        if (face->smoothing_group) shared = vni_map_get(&r->normal_by_vertex, key);
        if (shared >= r->normals.count) {
            shared = r->normals.count;
            if (!VNI_SCRATCH_PUSH(o->im, &r->normals, (vn_vec3){0})) return false;
            if (!vni_map_put(&r->normal_by_vertex, &o->im->scratch.allocator, key, shared))
                return vni_import_memory_error(o->im);
        }
        float cosine = vn_dot(vn_unit(direction(o, face, i, i + 1)),
                              vn_unit(direction(o, face, i, i + face->count - 1)));
        vn_vec3 *sum = &r->normals.items[shared];
        *sum = vn_plus(*sum, vn_times(normal, acosf(vn_clamp(cosine, -1, 1))));
        indices[VNI_NORMALS] = o->lists[VNI_NORMALS].count + shared + 1;
    }
    return true;
}

// Assimp makes flat normals, but only where no face has any.
static bool complete_normals(restater *r) {
    const vni_obj *o = r->o;
    bool needed = o->lists[VNI_NORMALS].count > 0;
    for (uint32_t i = 0; i < o->elements.count; i++)
        needed |= o->elements.items[i].smoothing_group != 0;
    for (uint32_t i = 0; needed && i < o->elements.count; i++) {
        if (o->elements.items[i].kind == 'f' && !add_normals(r, &o->elements.items[i]))
            return false;
    }
    return true;
}

static void put_element(restater *r, const vni_obj_element *element) {
    const vni_obj_corner *corners = &r->o->corners.items[element->first];
    bool has_uvs = true;
    for (uint32_t i = 0; i < element->count; i++) has_uvs &= corners[i].indices[VNI_UVS] != 0;
    vni_put_bytes(&r->text, &element->kind, 1);
    for (uint32_t i = 0; i < element->count; i++) {
        const uint32_t *indices = corners[i].indices;
        put(r, has_uvs ? " %u/%u" : " %u", indices[VNI_POSITIONS], indices[VNI_UVS]);
        if (element->kind == 'f' && indices[VNI_NORMALS])
            put(r, has_uvs ? "/%u" : "//%u", indices[VNI_NORMALS]);
    }
    vni_put_bytes(&r->text, "\n", 1);
}

bool vni_restate_obj(vni_obj *o, vni_file_data *file) {
    vni_arena *scratch = &o->im->scratch;
    restater r = {o, {scratch->allocator}};
    if (complete_normals(&r)) {
        put_vectors(&r);
        for (uint32_t i = 0; i < o->elements.count; i++) {
            const vni_obj_element *element = &o->elements.items[i];
            if (i == 0 || element->use != element[-1].use) put(&r, "usemtl %u\n", element->use);
            put_element(&r, element);
        }
        size_t size = r.text.bytes.count;
        *file = (vni_file_data){VNI_MADE_FILE "obj",
                                vni_arena_copy(scratch, r.text.bytes.items, size), size};
        if (r.text.failed || !file->bytes) vni_import_memory_error(o->im);
    }
    vni_map_free(&r.normal_by_vertex, &scratch->allocator);
    vni_writer_free(&r.text);
    return !o->im->result;
}
