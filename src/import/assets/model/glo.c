// .glo, a text format of early Java games that spells out OpenGL's immediate mode.
#include "import/assets/importer.h"

#include <math.h>
#include <string.h>

enum { MAX_TEXTURES = 256, MAX_VERTICES = 1 << 20 };

typedef struct block_kind {
    const char *command;
    vni_primitive primitive;
    uint32_t corners; // on each line
    bool textured;
} block_kind;

static const block_kind block_kinds[] = {
    {"BEGIN_TRIANGLES", VNI_TRIANGLES, 3},
    {"BEGIN_QUADS", VNI_TRIANGLES, 4},
    {"BEGIN_EZTEXTRIANGLES", VNI_TRIANGLES, 3, true},
    {"BEGIN_EZTEXQUADS", VNI_TRIANGLES, 4, true},
    {"BEGIN_POINTS", VNI_POINTS, 3},
    {"BEGIN_LINES", VNI_LINES, 3},
};

typedef struct glo {
    vni_importer *im;
    char *rest;
    vni_location location;
    uint8_t color[4];
    double scale[3];
    uint32_t texture;
    bool blend, open;
    VNI_ARRAY(vni_vertex) vertices;
    VNI_ARRAY(uint32_t) indices;
    VNI_ARRAY(vni_mesh) meshes;
    VNI_ARRAY(vni_image) textures;
} glo;

// The next line that is neither empty nor a comment.
static const char *next_line(glo *g) {
    for (const char *line; (line = vni_next_line(&g->rest));) {
        g->location.line++;
        if (line[0] && line[0] != '#') return line;
    }
    return NULL;
}

static const char *require_line(glo *g, const char *what) {
    const char *line = next_line(g);
    if (!line) vni_import_error(g->im, g->location, "the file is cut short: %s is missing", what);
    return line;
}

// Returns how many numbers the line holds, or -1 if they are more than `capacity` or not numbers.
static int numbers_of(const char *line, double *numbers, int capacity) {
    int count = 0;
    for (; *line; count++) {
        if (count == capacity || !vni_next_number(&line, &numbers[count])) return -1;
        if (*line && *line != ' ' && *line != '\t') return -1;
    }
    return count;
}

// A command's arguments may be on one line or on several.
static bool read_arguments(glo *g, const char *command, double *numbers, int count) {
    for (int taken = 0; taken < count;) {
        const char *line = require_line(g, "a number");
        if (!line) return false;
        int found = numbers_of(line, numbers + taken, count - taken);
        if (found < 0) {
            return vni_import_error(g->im, g->location, "%s takes %s, not \"%.60s\"", command,
                                    count == 1 ? "one number" : "three numbers", line);
        }
        taken += found;
    }
    return true;
}

static bool read_integer(glo *g, const char *command, uint32_t low, uint32_t high,
                         uint32_t *integer) {
    double number = 0;
    if (!read_arguments(g, command, &number, 1)) return false;
    if (number < low || number > high || number != floor(number)) {
        return vni_import_error(g->im, g->location, "%s takes a whole number from %u to %u here",
                                command, low, high);
    }
    *integer = (uint32_t)number;
    return true;
}

static bool read_textures(glo *g) {
    uint32_t count = 0;
    if (!read_integer(g, "GENTEXTURES", 0, MAX_TEXTURES - g->textures.count, &count)) return false;
    for (uint32_t i = 0; i < count; i++) {
        const char *path = require_line(g, "the path of a texture");
        vni_image image;
        if (!path || !vni_load_texture(g->im, g->location, path, &image)) return false;
        if (!VNI_SCRATCH_PUSH(g->im, &g->textures, image)) return false;
    }
    return true;
}

// From the diagonals, which for a triangle are two of its sides.
static void flat_normal(const double *at, uint32_t corners, float normal[3]) {
    const double *last = corners == 4 ? at + 9 : at;
    double a[3], b[3];
    for (int i = 0; i < 3; i++) {
        a[i] = at[6 + i] - at[i];
        b[i] = last[i] - at[3 + i];
    }
    double n[3] = {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
    double length = sqrt(n[0] * n[0] + n[1] * n[1] + n[2] * n[2]);
    for (int i = 0; i < 3 && length > 1e-100; i++) normal[i] = (float)(n[i] / length);
}

static bool add_row(glo *g, const block_kind *kind, const char *line) {
    // OpenGL counts v from the bottom, and we from the top.
    static const float uvs[2][4][2] = {{{0, 1}, {1, 1}, {0, 0}}, {{0, 1}, {1, 1}, {1, 0}, {0, 0}}};
    static const uint32_t order[] = {0, 1, 2, 0, 2, 3};
    double at[12] = {0};
    int wanted = (int)kind->corners * 3, found = numbers_of(line, at, 12);
    bool face = kind->primitive == VNI_TRIANGLES;
    if (face ? found != wanted : found < 0 || found % 3 != 0) {
        return vni_import_error(g->im, g->location, "expected %d numbers or END, not \"%.60s\"",
                                wanted, line);
    }
    for (int i = 0; i < found; i++) {
        at[i] *= g->scale[i % 3];
        if (!(fabs(at[i]) <= 1e9))
            return vni_import_error(g->im, g->location, "a vertex lies beyond 1e9");
    }
    uint32_t first = g->vertices.count, corners = (uint32_t)found / 3;
    if (first + corners > MAX_VERTICES) {
        return vni_import_limit_error(g->im, g->location, "vertices", MAX_VERTICES);
    }
    vni_vertex vertex = {.normal = {0, 0, 1}};
    memcpy(vertex.color, g->color, sizeof vertex.color);
    if (face) flat_normal(at, corners, vertex.normal);
    for (uint32_t c = 0; c < corners; c++) {
        for (uint32_t i = 0; i < 3; i++) vertex.position[i] = (float)at[c * 3 + i];
        if (kind->textured) memcpy(vertex.uv, uvs[corners == 4][c], sizeof vertex.uv);
        if (!VNI_SCRATCH_PUSH(g->im, &g->vertices, vertex)) return false;
    }
    for (uint32_t i = 0; i < (face ? (corners - 2) * 3 : corners); i++) {
        if (!VNI_SCRATCH_PUSH(g->im, &g->indices, first + (face ? order[i] : i))) return false;
    }
    return true;
}

static bool read_block(glo *g, const block_kind *kind) {
    uint32_t first = g->indices.count;
    for (const char *line; (line = require_line(g, "END")) && strcmp(line, "END") != 0;) {
        if (!add_row(g, kind, line)) return false;
    }
    // As in OpenGL, lines pair up the vertices of the whole block, and an odd one is dropped.
    if (kind->primitive == VNI_LINES) g->indices.count -= (g->indices.count - first) % 2;
    vni_mesh mesh = {kind->primitive,
                     {.color = 0xffffffff,
                      .texture = kind->textured ? g->texture : VNI_NO_INDEX,
                      .blend = g->blend,
                      .no_depth_test = g->blend,
                      .unlit = kind->primitive != VNI_TRIANGLES,
                      .double_sided = true},
                     first,
                     g->indices.count - first};
    if (g->im->result || mesh.index_count == 0) return !g->im->result;
    vni_mesh *last = g->meshes.count ? &g->meshes.items[g->meshes.count - 1] : NULL;
    if (last && last->primitive == mesh.primitive && last->material.blend == g->blend &&
        last->material.texture == mesh.material.texture) {
        last->index_count += mesh.index_count;
        return true;
    }
    return VNI_SCRATCH_PUSH(g->im, &g->meshes, mesh);
}

static void reset_color_and_scale(glo *g) {
    memset(g->color, 255, sizeof g->color);
    g->scale[0] = g->scale[1] = g->scale[2] = 1;
}

static bool run_command(glo *g, const char *command) {
    double numbers[3] = {0};
    for (size_t i = 0; i < VNI_COUNT_OF(block_kinds); i++) {
        if (strcmp(command, block_kinds[i].command) == 0) return read_block(g, &block_kinds[i]);
    }
    if (strcmp(command, "GENTEXTURES") == 0) {
        read_textures(g);
    } else if (strcmp(command, "BINDTEXTURE") == 0) {
        // Texture 0 is none, in OpenGL.
        if (read_integer(g, command, 0, g->textures.count, &g->texture)) g->texture--;
    } else if (strcmp(command, "COLOR3F") == 0) {
        read_arguments(g, command, numbers, 3);
        for (int i = 0; i < 3; i++) g->color[i] = vni_color_byte(numbers[i]);
    } else if (strcmp(command, "SCALE") == 0) {
        read_arguments(g, command, numbers, 3);
        for (int i = 0; i < 3; i++) g->scale[i] *= numbers[i];
    } else if (strcmp(command, "COMPILE") == 0 || strcmp(command, "ENDLIST") == 0) {
        g->open = command[0] == 'C';
    } else if (strcmp(command, "BLENDON") == 0 || strcmp(command, "BLENDOFF") == 0) {
        g->blend = strcmp(command, "BLENDON") == 0;
    } else if (strcmp(command, "USERCS") == 0) {
        reset_color_and_scale(g);
    } else {
        vni_import_error(g->im, g->location, "\"%.60s\" is not a .glo command", command);
    }
    return !g->im->result;
}

bool vni_read_glo(vni_importer *im, const vni_file_data *data, vni_model *model) {
    glo g = {im, data->bytes, {data->file, 0, 1}, .texture = VNI_NO_INDEX};
    reset_color_and_scale(&g);
    const char *line;
    while ((line = next_line(&g)) && strcmp(line, "EXIT") != 0) {
        if (!run_command(&g, line)) return false;
    }
    if (!line && g.open)
        return vni_import_error(im, g.location, "the file is cut short: ENDLIST is missing");
    if (g.meshes.count == 0)
        return vni_import_error(im, g.location, "the model has nothing to draw");
    *model =
        (vni_model){vni_import_copy(im, g.vertices.items, g.vertices.count, sizeof(vni_vertex)),
                    vni_import_copy(im, g.indices.items, g.indices.count, sizeof(uint32_t)),
                    vni_import_copy(im, g.meshes.items, g.meshes.count, sizeof(vni_mesh)),
                    vni_import_copy(im, g.textures.items, g.textures.count, sizeof(vni_image)),
                    g.vertices.count,
                    g.indices.count,
                    g.meshes.count,
                    g.textures.count};
    if (!im->result) vni_model_compute_bounds(model);
    return !im->result;
}
