// glTF and GLB. Assimp follows a file's counts and links wherever they lead, and passes over what
// it does not know. So a file is validated before assimp sees it, and what will not show is warned
// of.
#include "import/assets/model/gltf.h"

#include <assimp/cimport.h>
#include <string.h>

enum { MAX_GLTF_NODES = 65536, MAX_GLTF_DEPTH = 256 };

// Those that are read, and those that only tune highlights or hold metadata.
static const char known_extensions[] =
    "KHR_materials_unlit|KHR_materials_emissive_strength|KHR_materials_pbrSpecularGlossiness|"
    "KHR_texture_transform|KHR_mesh_quantization|KHR_materials_specular|KHR_materials_ior|"
    "KHR_xmp|KHR_xmp_json_ld";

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

static bool check(vni_importer *im, const vni_tree *root) {
    const char *version = vni_tree_text(vni_tree_child(root, "asset"), "version", "unknown");
    if (version[0] != '2') {
        return vni_import_error(im, root->location, "glTF version %.20s is not supported, only 2",
                                version);
    }
    VNI_EACH_CHILD(extension, root, "extensionsRequired") {
        const vni_tree name = {.name = extension->text};
        if (vni_tree_is(&name, known_extensions) || vni_tree_is(&name, "KHR_lights_punctual") ||
            strncmp(name.name, "KHR_materials_", 14) == 0) {
            continue;
        }
        return vni_import_error(im, extension->location,
                                "the glTF extension %.60s is not supported", name.name);
    }
    VNI_EACH_CHILD(buffer, root, "buffers") {
        vni_tree_required_int(im, buffer, "byteLength", 0, VNI_MAX_ASSET_FILE);
    }
    VNI_EACH_CHILD(accessor, root, "accessors") {
        vni_tree_required_int(im, accessor, "count", 1, VNI_MAX_VERTICES);
    }
    return !im->result && check_nodes(im, root);
}

// The first of the root's `list` that has `member`, either itself or in a child called `within`.
static const vni_tree *find_member(const vni_tree *root, const char *list, const char *within,
                                   const char *member) {
    VNI_EACH_CHILD(item, root, list) {
        if (vni_tree_child(item, member)) return vni_tree_child(item, member);
        VNI_EACH_CHILD(child, item, within) {
            if (vni_tree_child(child, member)) return vni_tree_child(child, member);
        }
    }
    return NULL;
}

static void warn_of_unsupported(const vn_log *log, const vni_tree *root) {
    static const struct {
        const char *list, *within, *member, *text;
    } features[] = {
        {"animations", "", "channels", "animations are not played"},
        {"nodes", "", "skin",
         "skins are not supported: a mesh keeps the pose that it was bound in"},
        {"meshes", "primitives", "targets", "morph targets are not supported: their weights are 0"},
        {"materials", "", "normalTexture", "normalTexture is not supported: surfaces are smooth"},
        {"materials", "", "occlusionTexture", "occlusionTexture is not supported"},
        {"materials", "", "emissiveTexture",
         "emissiveTexture is not supported: a material with one emits nothing"},
        {"materials", "pbrMetallicRoughness", "metallicRoughnessTexture",
         "metallicRoughnessTexture is not supported: all surfaces are matt"},
    };
    for (size_t i = 0; i < VNI_COUNT_OF(features); i++) {
        const vni_tree *found =
            find_member(root, features[i].list, features[i].within, features[i].member);
        if (found) vni_warning(log, found->location, "%s", features[i].text);
    }
    VNI_EACH_CHILD(extension, root, "extensionsUsed") {
        if (vni_tree_is(&(vni_tree){.name = extension->text}, known_extensions)) continue;
        vni_warning(log, extension->location, "the glTF extension %.60s is ignored",
                    extension->text);
    }
    const vni_tree *first = vni_tree_child(root, "scenes");
    if (first && vni_tree_find_sibling(first->next, "scenes")) {
        vni_warning(log, first->location, "of the file's scenes, only number %.10s is shown",
                    vni_tree_text(root, "scene", "0"));
    }
}

static bool read_model(vni_gltf *g, vni_model *model) {
    vni_importer *im = g->im;
    vni_file_data files[VNI_GLTF_FILES];
    if (!check(im, g->root) || !vni_restate_gltf(g, files)) return false;
    vni_painted_scene painted = {vni_run_assimp(im, files, VNI_GLTF_FILES, 0), .is_linear = true};
    if (painted.scene && vni_paint_gltf(im, &painted) && vni_flatten(im, &painted, model))
        warn_of_unsupported(im->desc->log, g->root);
    aiReleaseImport(painted.scene);
    return !im->result;
}

bool vni_read_gltf(vni_importer *im, const vni_file_data *data, const vni_tree *root,
                   vni_model *model) {
    return read_model(&(vni_gltf){im, root, *data}, model);
}

bool vni_read_glb(vni_importer *im, const vni_file_data *data, vni_model *model) {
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
    vni_gltf g = {im, .json = {data->file, data->bytes + sizeof header, header.json_size}};
    while (g.json.size > 0 && !g.json.bytes[g.json.size - 1]) g.json.size--;
    size_t chunk = (sizeof header + header.json_size + 3) / 4 * 4;
    if (vni_has_magic(data, chunk + 4, "BIN") && data->size >= chunk + 8) {
        uint32_t size;
        memcpy(&size, data->bytes + chunk, sizeof size);
        if (size > data->size - chunk - 8)
            return vni_import_error(im, location, "the model is cut short");
        g.binary = (vni_file_data){data->file, data->bytes + chunk + 8, size};
    }
    g.root = vni_parse_json(im, &g.json);
    return g.root && read_model(&g, model);
}
