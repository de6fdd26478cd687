// The materials that an OBJ file uses, as paints.
#include "import/assets/model/mtl.h"

#include "base/parse.h"
#include "import/assets/pixels.h"

#include <assimp/material.h>
#include <string.h>

#define GREY 0.6f

typedef struct texture_source {
    const vni_mtl *material; // the first that had it
    bool has_transparency;
} texture_source;

typedef struct painter {
    const vni_obj *o;
    vni_mtl_library library;
    vni_painted_scene *painted;
    VNI_ARRAY(texture_source) sources; // of each texture
    VNI_ARRAY(const char *) warned_of;
} painter;

static bool same_image(const vni_mtl_map *a, const vni_mtl_map *b) {
    if (!a->path || !b->path) return a->path == b->path;
    return a->location.file == b->location.file && strcmp(a->path, b->path) == 0;
}

static uint8_t opacity_of(const uint8_t *pixel, char channel) {
    const char *channels = "rgbm", *found = strchr(channels, channel);
    if (found) return pixel[found - channels];
    return (uint8_t)((54 * pixel[0] + 183 * pixel[1] + 19 * pixel[2]) / 256);
}

static const uint8_t *pixel_under(const vni_image *image, const vni_image *over, size_t x,
                                  size_t y) {
    size_t column = x * image->width / over->width, row = y * image->height / over->height;
    return image->pixels + (row * image->width + column) * 4;
}

// Makes "map_d" the opacity of a colour texture. What counts is its own opacity if it has any, or
// if it is the colour texture itself, and otherwise its brightness.
static bool add_opacity(vni_importer *im, const vni_mtl *m, vni_image *image) {
    const vni_mtl_map *map = &m->opacity_map;
    vni_image colors = *image, mask;
    if (same_image(map, &m->color_map) && !map->channel) return true;
    if (!vni_load_texture(im, map->location, map->path, &mask)) return false;
    char channel = map->channel ? map->channel : vni_has_transparency(&mask) ? 'm' : 'l';
    uint8_t *pixel =
        vni_new_image(im, mask.width > colors.width ? mask.width : colors.width,
                      mask.height > colors.height ? mask.height : colors.height, image);
    for (size_t y = 0; pixel && y < image->height; y++) {
        for (size_t x = 0; x < image->width; x++, pixel += 4) {
            memcpy(pixel, pixel_under(&colors, image, x, y), 3);
            pixel[3] = opacity_of(pixel_under(&mask, image, x, y), channel);
        }
    }
    return !im->result;
}

static uint32_t texture_of(painter *p, const vni_mtl *m) {
    vni_importer *im = p->o->im;
    if (!m->color_map.path && !m->opacity_map.path) return VNI_NO_INDEX;
    for (uint32_t i = 0; i < p->sources.count; i++) {
        const vni_mtl *known = p->sources.items[i].material;
        if (same_image(&known->color_map, &m->color_map) &&
            same_image(&known->opacity_map, &m->opacity_map) &&
            known->opacity_map.channel == m->opacity_map.channel) {
            return i;
        }
    }
    vni_image image = {1, 1, (const uint8_t *)"\xff\xff\xff\xff"};
    const vni_mtl_map *colors = &m->color_map;
    bool added =
        (!colors->path || vni_load_texture(im, colors->location, colors->path, &image)) &&
        (!m->opacity_map.path || add_opacity(im, m, &image)) &&
        VNI_SCRATCH_PUSH(im, &p->painted->textures, image) &&
        VNI_SCRATCH_PUSH(im, &p->sources, (texture_source){m, vni_has_transparency(&image)});
    return added ? p->sources.count - 1 : VNI_NO_INDEX;
}

// Each thing is warned of once, and only the first few are.
static void warn_of(painter *p, vni_location location, const char *what, const char *material) {
    for (uint32_t i = 0; i < p->warned_of.count; i++) {
        if (i == 64 || strcmp(p->warned_of.items[i], what) == 0) return;
    }
    if (!VNI_SCRATCH_PUSH(p->o->im, &p->warned_of, what)) return;
    vni_warning(p->o->im->desc->log, location,
                "this \"%.40s\" is not supported, and is ignored in the material \"%s\"", what,
                material);
}

static bool same_place(const vni_mtl_map *a, const vni_mtl_map *b) {
    return a->scale[0] == b->scale[0] && a->scale[1] == b->scale[1] &&
           a->offset[0] == b->offset[0] && a->offset[1] == b->offset[1];
}

static void warn_of_ignored(painter *p, const vni_mtl *m, const char *name) {
    for (uint32_t i = 0; i < m->ignored.count; i++)
        warn_of(p, m->ignored.items[i].location, m->ignored.items[i].text, name);
    const vni_mtl_map *colors = &m->color_map, *opacity = &m->opacity_map;
    if (colors->ignored) warn_of(p, colors->location, colors->ignored, name);
    if (opacity->ignored) warn_of(p, opacity->location, opacity->ignored, name);
    if (colors->path && opacity->path && !same_place(colors, opacity))
        warn_of(p, opacity->location, "-s or -o of map_d", name);
    if (m->ambient_map.path && !same_image(&m->ambient_map, colors))
        warn_of(p, m->ambient_map.location, "map_ka", name);
}

static vni_paint paint_of(painter *p, const vni_mtl *m) {
    vni_paint paint = {{.texture = texture_of(p, m), .unlit = m->unlit, .double_sided = true},
                       {{1, 0, 0}, {0, 1, 0}}};
    vni_material *material = &paint.material;
    struct aiColor4D color = {m->diffuse[0], m->diffuse[1], m->diffuse[2], m->opacity};
    // Some exporters write black under a texture.
    bool is_black = color.r == 0 && color.g == 0 && color.b == 0;
    if (!m->has_diffuse) color.r = color.g = color.b = GREY;
    if ((!m->has_diffuse || is_black) && (m->color_map.path || p->o->has_colors))
        color.r = color.g = color.b = 1;
    material->color = vni_model_color(color, false);
    // An emissive colour that a texture would confine to a few spots must not cover the mesh.
    struct aiColor4D emissive = {m->emissive[0], m->emissive[1], m->emissive[2]};
    if (!m->has_emissive_map) material->emissive = vni_model_color(emissive, false);
    material->blend = m->opacity < 1;
    if (material->texture == VNI_NO_INDEX) return paint;

    const vni_mtl_map *map = m->color_map.path ? &m->color_map : &m->opacity_map;
    material->blend |= p->sources.items[material->texture].has_transparency;
    if (map->clamps) material->sampler = (vni_sampler){{VNI_WRAP_CLAMP, VNI_WRAP_CLAMP}};
    // The file's v runs up.
    const float rows[2][3] = {{map->scale[0], 0, map->offset[0]},
                              {0, map->scale[1], 1 - map->scale[1] - map->offset[1]}};
    memcpy(paint.uv_rows, rows, sizeof rows);
    return paint;
}

static const vni_mtl *material_for(painter *p, const vni_obj_name *use) {
    static const vni_mtl plain = {.opacity = 1};
    const vni_mtl_library *library = &p->library;
    const vni_mtl *found = vni_find_mtl(library, use->text);
    // Faces that name no material take the last, as the only one is often meant.
    if (!use->text[0] && library->materials.count > 0)
        found = &library->materials.items[library->materials.count - 1];
    if (found) warn_of_ignored(p, found, use->text);
    // These are Blender's names for no material.
    bool is_none = !use->text[0] || !strcmp(use->text, "None") || !strcmp(use->text, "(null)");
    if (!found && !is_none && !library->is_incomplete) {
        vni_warning(p->o->im->desc->log, use->location,
                    "the material \"%s\" is in no file that \"mtllib\" names", use->text);
    }
    return found ? found : &plain;
}

bool vni_paint_obj(const vni_obj *o, vni_painted_scene *painted) {
    vni_importer *im = o->im;
    painter p = {o, {im}, painted};
    for (uint32_t i = 0; i < o->libraries.count && !im->result; i++)
        vni_read_mtl(&p.library, &o->libraries.items[i]);
    const struct aiScene *scene = painted->scene;
    painted->paints = vni_scratch_alloc(im, scene->mNumMaterials, sizeof *painted->paints);
    for (unsigned i = 0; painted->paints && i < scene->mNumMaterials && !im->result; i++) {
        struct aiString name = {0};
        uint64_t use;
        aiGetMaterialString(scene->mMaterials[i], AI_MATKEY_NAME, &name);
        if (vni_parse_digits(name.data, 10, &use) && use < o->uses.count)
            painted->paints[i] = paint_of(&p, material_for(&p, &o->uses.items[use]));
    }
    vni_map_free(&p.library.material_by_name, &im->scratch.allocator);
    return !im->result;
}
