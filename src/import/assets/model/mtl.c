#include "import/assets/model/mtl.h"

#include "base/hash.h"
#include "import/assets/tree/tree.h"

#include <math.h>
#include <string.h>

enum { MAX_FILES = 256, MAX_MATERIALS = 65536 };

static bool is_one_of(const char *word, const char *words) {
    return vni_tree_is(&(vni_tree){.name = word}, words);
}

static char *skip_blanks(char *at) { return at + strspn(at, " \t"); }

// Takes up to `most` numbers that are whole words, and returns how many. A decimal comma will do.
static int take_numbers(char **at, float *numbers, int most) {
    for (int count = 0;; count++) {
        char word[64] = "", *start = skip_blanks(*at);
        size_t length = strcspn(start, " \t#");
        if (count == most || length >= sizeof word) return count;
        memcpy(word, start, length);
        char *comma = strchr(word, ',');
        if (comma) *comma = comma[1] ? '.' : 0;
        const char *end = word;
        double number = 0;
        if (!vni_next_number(&end, &number) || *end || fabs(number) > 1e9) return count;
        numbers[count] = (float)number;
        *at = start + length;
    }
}

static char *take_word(char **at) {
    char *word = skip_blanks(*at), *end = word + strcspn(word, " \t");
    *at = skip_blanks(end);
    *end = 0;
    return word;
}

static char *without_quotes(char *text) {
    size_t length = strlen(text);
    if (length < 2 || text[0] != '"' || text[length - 1] != '"') return text;
    text[length - 1] = 0;
    return text + 1;
}

static void read_option(vni_mtl_map *map, char **at) {
    const char *option = take_word(at);
    float numbers[3] = {0, 1, 0};
    if (is_one_of(option, "-s")) {
        take_numbers(at, map->scale, 3);
    } else if (is_one_of(option, "-o")) {
        take_numbers(at, map->offset, 3);
    } else if (is_one_of(option, "-clamp")) {
        map->clamps = is_one_of(take_word(at), "on|1");
    } else if (is_one_of(option, "-imfchan")) {
        map->channel = take_word(at)[0];
    } else if (is_one_of(option, "-mm")) {
        take_numbers(at, numbers, 2);
        if (numbers[0] != 0 || numbers[1] != 1) map->ignored = option;
    } else if (is_one_of(option, "-t")) {
        int count = take_numbers(at, numbers, 3);
        if (numbers[0] != 0 || (count > 1 && numbers[1] != 0)) map->ignored = option;
    } else if (is_one_of(option, "-blendu|-blendv|-cc|-bm|-boost|-texres|-type|-colorspace")) {
        take_word(at);
    } else {
        take_numbers(at, numbers, 3);
        map->ignored = option;
    }
}

// All that follows the options is the file's name, which may have blanks in it.
static vni_mtl_map read_map(char *at, vni_location location) {
    vni_mtl_map map = {.location = location, .scale = {1, 1, 1}};
    while (at[0] == '-' && at[strcspn(at, " \t")]) {
        read_option(&map, &at);
        at = skip_blanks(at);
    }
    map.path = at[0] ? without_quotes(at) : NULL;
    return map;
}

// One number is a grey.
static bool read_color(char *at, float color[3]) {
    int count = take_numbers(&at, color, 3);
    if (count == 1) color[1] = color[2] = color[0];
    return count == 1 || count == 3;
}

// False if the statement changes how the material looks, and is not supported. Those that are not
// listed here only shape highlights and reflections, or are unknown.
static bool read_statement(vni_mtl *m, const char *keyword, char *at, vni_location location) {
    float numbers[3] = {0};
    if (is_one_of(keyword, "kd")) return m->has_diffuse = read_color(at, m->diffuse);
    if (is_one_of(keyword, "ke")) return read_color(at, m->emissive);
    if (is_one_of(keyword, "d")) return m->has_dissolve = take_numbers(&at, &m->opacity, 1);
    if (is_one_of(keyword, "tr")) {
        // Exporters disagree on which way "Tr" runs, so "d" counts where there are both.
        if (!take_numbers(&at, numbers, 1)) return false;
        if (!m->has_dissolve) m->opacity = 1 - numbers[0];
    } else if (is_one_of(keyword, "tf")) {
        // Both white and black are written for what is opaque.
        float sum = read_color(at, numbers) ? numbers[0] + numbers[1] + numbers[2] : 1;
        return sum <= 0 || sum >= 3 || m->opacity < 1;
    } else if (is_one_of(keyword, "illum")) {
        m->unlit = take_numbers(&at, numbers, 1) && numbers[0] == 0;
    } else if (is_one_of(keyword, "map_kd")) {
        m->color_map = read_map(at, location);
    } else if (is_one_of(keyword, "map_d")) {
        m->opacity_map = read_map(at, location);
    } else if (is_one_of(keyword, "map_ka")) {
        m->ambient_map = read_map(at, location);
    } else if (strncmp(keyword, "map_", 4) == 0 ||
               is_one_of(keyword, "bump|norm|disp|decal|refl")) {
        m->has_emissive_map |= at[0] && is_one_of(keyword, "map_ke|map_emissive");
        return !at[0] || is_one_of(keyword, "map_aat");
    }
    return true;
}

static uint64_t key_of(const char *name) { return vni_hash_text(0, name) | 1; }

const vni_mtl *vni_find_mtl(const vni_mtl_library *library, const char *name) {
    uint32_t index = vni_map_get(&library->material_by_name, key_of(name));
    return index == VNI_MISSING ? NULL : &library->materials.items[index];
}

static bool add_material(vni_mtl_library *library, const char *name, vni_location location) {
    vni_importer *im = library->im;
    if (library->materials.count == MAX_MATERIALS)
        return vni_import_limit_error(im, location, "materials", MAX_MATERIALS);
    if (!vni_find_mtl(library, name) &&
        !vni_map_put(&library->material_by_name, &im->scratch.allocator, key_of(name),
                     library->materials.count)) {
        return vni_import_memory_error(im);
    }
    return VNI_SCRATCH_PUSH(im, &library->materials, (vni_mtl){.opacity = 1});
}

static bool read_file(vni_mtl_library *library, const char *file, vni_location named_at) {
    vni_importer *im = library->im;
    for (uint32_t i = 0; i < library->files.count; i++) {
        if (strcmp(library->files.items[i], file) == 0) return true;
    }
    if (library->files.count == MAX_FILES)
        return vni_import_limit_error(im, named_at, "material files", MAX_FILES);
    vni_file_data data;
    if (!VNI_SCRATCH_PUSH(im, &library->files, file) || !vni_load_asset_file(im, file, &data) ||
        !vni_convert_to_utf8(im, &data)) {
        return false;
    }
    vni_statements s = {data.bytes, {file, 0, 1}};
    vni_mtl *material = NULL;
    for (char *keyword, *arguments; (keyword = vni_next_statement(&s, &arguments));) {
        for (char *at = keyword; *at; at++) {
            if (*at >= 'A' && *at <= 'Z') *at = (char)(*at + ('a' - 'A'));
        }
        if (is_one_of(keyword, "newmtl")) {
            if (!add_material(library, arguments, s.location)) return false;
            material = &library->materials.items[library->materials.count - 1];
        } else if (material && !read_statement(material, keyword, arguments, s.location) &&
                   !VNI_SCRATCH_PUSH(im, &material->ignored, (vni_obj_name){keyword, s.location})) {
            return false;
        }
    }
    return true;
}

// Cuts the first name off a list: up to the first ".mtl" that ends a word, or else all of it.
static char *take_file_name(char **rest) {
    char *name = *rest, *end = name;
    for (char extension[5] = ""; *end && !is_one_of(extension, ".mtl|.MTL|mtl\"");) {
        end = skip_blanks(end);
        end += strcspn(end, " \t");
        if (end - name >= 4) memcpy(extension, end - 4, 4);
    }
    *rest = skip_blanks(end);
    *end = 0;
    return without_quotes(name);
}

bool vni_read_mtl(vni_mtl_library *library, const vni_obj_name *statement) {
    vni_importer *im = library->im;
    const char *model = statement->location.file;
    char *rest = statement->text;
    for (int count = 0; *rest && *rest != '#'; count++) {
        if (count == MAX_FILES)
            return vni_import_limit_error(im, statement->location, "material files", MAX_FILES);
        const char *name = take_file_name(&rest), *file = vni_find_file(im, model, name);
        // A model and its materials are often renamed together.
        if (!file) file = vni_find_with_extension(im, model, ".mtl");
        if (file && !read_file(library, file, statement->location)) return false;
        if (file) continue;
        vni_warning(im->desc->log, statement->location, "the material file \"%s\" is missing",
                    name);
        library->is_incomplete = true;
    }
    return !im->result;
}
