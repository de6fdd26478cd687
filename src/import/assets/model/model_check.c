// Assimp makes something of nearly any OBJ file, names no lines, and follows a glTF file's counts
// and links wherever they lead. So both are validated before it sees them.
#include "import/assets/tree/tree.h"

#include <math.h>
#include <string.h>

enum { MAX_CORNERS = 1024, MAX_GLTF_NODES = 65536, MAX_GLTF_DEPTH = 256 };

typedef struct obj {
    vni_importer *im;
    vni_location location;
    double counts[3];                   // of positions, texture coordinates and normals
    double max_index[3];                // the highest index of each
    vni_location max_index_location[3]; // where that was
    size_t corner_count;                // of all faces
} obj;

static bool check_numbers(obj *o, const char *line, const char *at, int min_count) {
    int count = 0;
    for (double number; vni_next_number(&at, &number) && fabs(number) <= 1e9; count++) {
        if (*at == ',') {
            return vni_import_error(o->im, o->location,
                                    "\"%.60s\" has commas; write numbers like 0.5", line);
        }
    }
    at += strspn(at, " \t");
    if (count >= min_count && (!*at || *at == '#')) return true;
    return vni_import_error(o->im, o->location,
                            "expected at least %d numbers, within 1e9, in \"%.60s\"", min_count,
                            line);
}

// One corner of a face: "1", "1/2", "1//3" or "1/2/3".
static bool check_corner(obj *o, const char **at) {
    for (int slot = 0; slot < 3; slot++) {
        double index = 0;
        bool blank = slot > 0 && (!**at || strchr("/ \t", **at));
        if (!blank && (!vni_next_number(at, &index) || index != floor(index) || index == 0 ||
                       index < -o->counts[slot])) {
            return false;
        }
        if (index > o->max_index[slot]) {
            o->max_index[slot] = index;
            o->max_index_location[slot] = o->location;
        }
        if (**at != '/') break;
        ++*at;
    }
    return !**at || strchr(" \t#", **at);
}

static bool check_element(obj *o, const char *line, int min_count) {
    int count = 0;
    for (const char *at = line + 1; *(at += strspn(at, " \t")) && *at != '#'; count++) {
        if (!check_corner(o, &at)) {
            return vni_import_error(o->im, o->location, "an index is wrong in \"%.60s\"", line);
        }
    }
    if (count < min_count)
        return vni_import_error(o->im, o->location, "\"%.60s\" has too few corners", line);
    if (count > MAX_CORNERS && line[0] == 'f') {
        return vni_import_limit_error(o->im, o->location, "corners on a face", MAX_CORNERS);
    }
    o->corner_count += (size_t)count;
    return o->corner_count <= VNI_MAX_VERTICES ||
           vni_import_limit_error(o->im, o->location, "vertices", VNI_MAX_VERTICES);
}

static bool check_statement(obj *o, const char *line) {
    static const char *const lists[] = {"v", "vt", "vn"};
    size_t length = strcspn(line, " \t");
    for (int slot = 0; slot < 3; slot++) {
        if (length != strlen(lists[slot]) || strncmp(line, lists[slot], length) != 0) continue;
        if (++o->counts[slot] > VNI_MAX_VERTICES) {
            return vni_import_limit_error(o->im, o->location, "vertices", VNI_MAX_VERTICES);
        }
        return check_numbers(o, line, line + length, slot == 1 ? 2 : 3);
    }
    if (length != 1 || !strchr("flp", line[0])) return true;
    return check_element(o, line, line[0] == 'f' ? 3 : line[0] == 'l' ? 2 : 1);
}

// A backslash at the end of a line joins it to the next.
static void join_lines(char *text) {
    for (char *at = text; (at = strchr(at, '\\')); at++) {
        size_t break_size = at[1] == '\r' ? 1 + (size_t)(at[2] == '\n') : at[1] == '\n';
        if (break_size) memset(at, ' ', break_size + 1);
    }
}

bool vni_check_obj(vni_importer *im, const vni_file_data *data) {
    static const char *const names[] = {"vertex", "texture coordinate", "normal"};
    obj o = {im, {data->file, 0, 1}};
    char *rest = vni_arena_copy(&im->scratch, data->bytes, data->size);
    if (!rest) return vni_import_memory_error(im);
    join_lines(rest);
    for (const char *line; (line = vni_next_line(&rest));) {
        o.location.line++;
        if (!check_statement(&o, line)) return false;
    }
    for (int slot = 0; slot < 3; slot++) {
        if (o.max_index[slot] <= o.counts[slot]) continue;
        return vni_import_error(im, o.max_index_location[slot],
                                "there is no %s %.0f; the file has %.0f", names[slot],
                                o.max_index[slot], o.counts[slot]);
    }
    return o.corner_count > 0 ||
           vni_import_error(im, o.location, "the model has no faces; is it cut short?");
}

// A node with two parents is drawn once for each way down to it, and those can be very many.
static bool check_nodes(vni_importer *im, const vni_tree *root) {
    uint32_t count = 0, index = 0;
    VNI_EACH_CHILD(node, root, "nodes") { count++; }
    if (count > MAX_GLTF_NODES)
        return vni_import_limit_error(im, root->location, "nodes", MAX_GLTF_NODES);
    uint32_t *parents = vni_scratch_alloc(im, count, sizeof *parents); // each is 1 + an index, or 0
    if (!parents) return false;
    VNI_EACH_CHILD(node, root, "nodes") {
        index++;
        VNI_EACH_CHILD(child, node, "children") {
            const vni_tree holder = {.first = (vni_tree *)child};
            uint32_t target = vni_tree_required_int(im, &holder, "children", 0, count - 1);
            if (parents[target])
                return vni_import_error(im, child->location, "node %u has two parents", target);
            parents[target] = index;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        int depth = 0;
        for (uint32_t at = parents[i]; at && depth <= MAX_GLTF_DEPTH; at = parents[at - 1]) depth++;
        if (depth <= MAX_GLTF_DEPTH) continue;
        return vni_import_error(im, root->location, "the nodes form a cycle, or are over %d deep",
                                MAX_GLTF_DEPTH);
    }
    return !im->result;
}

bool vni_check_gltf(vni_importer *im, const vni_tree *root) {
    const char *version = vni_tree_text(vni_tree_child(root, "asset"), "version", "unknown");
    if (version[0] != '2') {
        return vni_import_error(im, root->location, "glTF version %.20s is not supported, only 2",
                                version);
    }
    VNI_EACH_CHILD(extension, root, "extensionsRequired") {
        const char *name = extension->text;
        if (strncmp(name, "KHR_materials_", 14) == 0 ||
            strcmp(name, "KHR_texture_transform") == 0 ||
            strcmp(name, "KHR_lights_punctual") == 0) {
            continue;
        }
        return vni_import_error(im, extension->location,
                                "the glTF extension %.60s is not supported", name);
    }
    VNI_EACH_CHILD(buffer, root, "buffers") {
        vni_tree_required_int(im, buffer, "byteLength", 0, VNI_MAX_ASSET_FILE);
    }
    VNI_EACH_CHILD(accessor, root, "accessors") {
        vni_tree_required_int(im, accessor, "count", 1, VNI_MAX_VERTICES);
    }
    return !im->result && check_nodes(im, root);
}

bool vni_check_glb(vni_importer *im, const vni_file_data *data) {
    struct {
        uint32_t magic, version, size, json_size, json_magic;
    } header = {.size = UINT32_MAX};
    vni_location location = VNI_IN_FILE(data->file);
    if (data->size >= sizeof header) memcpy(&header, data->bytes, sizeof header);
    if (header.size > data->size || header.json_size > data->size - sizeof header) {
        return vni_import_error(im, location, "the model is cut short");
    }
    if (header.version != 2) {
        return vni_import_error(im, location, "glTF version %u is not supported, only 2",
                                header.version);
    }
    vni_file_data json = {data->file, data->bytes + sizeof header, header.json_size};
    while (json.size > 0 && !json.bytes[json.size - 1]) json.size--;
    const vni_tree *root = vni_parse_json(im, &json);
    return root && vni_check_gltf(im, root);
}
