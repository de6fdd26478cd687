// Objects, with what they inherit from templates and tiles.
#include "base/exact.h"
#include "import/assets/tiled/tiled.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// An object with its template, which may be NULL.
typedef struct instance {
    const vni_tree *own, *base;
    const vni_gid_table *base_gids;
} instance;

static const vni_tree *owner_of(const instance *in, const char *names) {
    return vni_tree_child(in->own, names) ? in->own : in->base;
}

static bool read_template(vni_tiled *t, instance *in) {
    const vni_tree *reference = vni_tree_child(in->own, "template");
    if (!reference) return true;
    vni_tiled_external *file = vni_tiled_load_external(t, reference, "template");
    if (!file) return false;
    in->base = vni_tree_child(file->root, "object");
    in->base_gids = &file->gids;
    if (!in->base)
        return vni_import_error(t->im, file->root->location, "this is not an object template");
    return file->gids.ranges.count > 0 || vni_tiled_tilesets(t, file->root, &file->gids);
}

typedef vni_tiled_extent extent;

static void add_point(vni_tiled *t, extent *box, float x, float y) {
    // One past the limit shows that there are too many for a shape.
    if (t->points.count <= VNI_MAX_MAP_CORNERS)
        (void)VNI_SCRATCH_PUSH(t->im, &t->points, (vni_corner){x, y});
    *box = (extent){x < box->left ? x : box->left, y < box->top ? y : box->top,
                    x > box->right ? x : box->right, y > box->bottom ? y : box->bottom};
}

static extent read_points(vni_tiled *t, const vni_tree *owner) {
    vni_importer *im = t->im;
    t->points.count = 0;
    extent box = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    VNI_EACH_CHILD(node, owner, "polygon|polyline") {
        if (node->in_array) {
            float x = vni_tree_float(im, node, "x", 0);
            add_point(t, &box, x, vni_tree_float(im, node, "y", 0));
        }
        for (const char *at = vni_tree_text(node, "points", ""); *(at += strspn(at, " "));) {
            double x = 0, y = 0;
            if (!vni_next_number(&at, &x) || *at++ != ',' || !vni_next_number(&at, &y) ||
                fabs(x) + fabs(y) > 1e9) {
                vni_import_error(im, node->location,
                                 "the points must be written like \"0,0 2.5,8\"");
                break;
            }
            add_point(t, &box, (float)x, (float)y);
        }
    }
    return box.left <= box.right ? box : (extent){0};
}

// A tile object is anchored at its bottom left corner, unless its tileset says otherwise.
static extent tile_extent(vni_tiled *t, const vni_tree *tileset, float width, float height) {
    const char *anchor = vni_tree_text(tileset, "objectalignment", "unspecified");
    if (strcmp(anchor, "unspecified") == 0) anchor = "bottomleft";
    const char *anchors = "topleft|top|topright|left|center|right|bottomleft|bottom|bottomright";
    if (!vni_tree_is(&(vni_tree){.name = anchor}, anchors)) {
        vni_tiled_warn(t, tileset->location, "",
                       "the \"objectalignment\" \"%.40s\" is unknown, so objects may lie "
                       "elsewhere than in Tiled",
                       anchor);
    }
    float left = strstr(anchor, "left") ? 0 : strstr(anchor, "right") ? -width : -width / 2;
    float top = strstr(anchor, "top") ? 0 : strstr(anchor, "bottom") ? -height : -height / 2;
    return (extent){left, top, left + width, top + height};
}

static extent extent_of(vni_tiled *t, const instance *in, uint32_t cell) {
    const vni_tree *polygon_owner = owner_of(in, "polygon|polyline");
    if (vni_tree_child(polygon_owner, "polygon|polyline")) return read_points(t, polygon_owner);
    float width = vni_tree_float(t->im, owner_of(in, "width"), "width", 0);
    float height = vni_tree_float(t->im, owner_of(in, "height"), "height", 0);
    if (!cell) return (extent){0, 0, width, height};
    uint32_t tile = (cell & VNI_CELL_TILE) - 1;
    const vni_frame *frame = &t->frames.items[t->tiles.items[tile].frame];
    return tile_extent(t, t->tile_infos.items[tile].tileset,
                       width != 0 ? width : (float)frame->width,
                       height != 0 ? height : (float)frame->height);
}

// XML marks a form with an empty element, and JSON with a member that may also be false.
static const vni_tree *form_in(const vni_tree *owner, const char *names) {
    VNI_EACH_CHILD(form, owner, names) {
        if (form->text_location.line || strcmp(form->text, "false") != 0) return form;
    }
    return NULL;
}

static vni_tiled_outline outline_of(vni_tiled *t, const instance *in, uint32_t cell) {
    const char *pointed = "polygon|polyline", *sized = "ellipse|capsule|point|text";
    vni_tiled_outline outline = {.box = extent_of(t, in, cell), .location = in->own->location};
    const vni_tree *owner = owner_of(in, pointed);
    outline.form = vni_tree_child(owner, pointed);
    if (outline.form) {
        outline.location = owner->location;
    } else {
        outline.form = form_in(owner_of(in, sized), sized);
    }
    outline.id = vni_tree_text(in->own, "id", "");
    return outline;
}

vni_tiled_outline vni_tiled_tile_outline(vni_tiled *t, const vni_tree *group,
                                         const vni_tree *object) {
    vni_importer *im = t->im;
    instance in = {object};
    if (!read_template(t, &in)) return (vni_tiled_outline){0};
    vni_tiled_outline outline = outline_of(t, &in, 0);
    float clockwise = vni_tree_float(im, owner_of(&in, "rotation"), "rotation", 0);
    double x = vni_tree_float(im, object, "x", 0), y = vni_tree_float(im, object, "y", 0);
    x += vni_tree_float(im, group, "offsetx", 0);
    y += vni_tree_float(im, group, "offsety", 0);
    outline.placement = vni_then(vni_turned(fmodf(clockwise, 360)), vni_moved(x, y));
    return outline;
}

static void set_form(vni_tiled *t, const instance *in, vni_map_object *object) {
    vni_tiled_outline outline = outline_of(t, in, object->cell);
    extent box = outline.box;
    float clockwise = vni_tree_float(t->im, owner_of(in, "rotation"), "rotation", 0);
    clockwise = fmodf(clockwise, 360);
    vni_sincos turn = vni_sincos_of(clockwise);
    float x = (box.left + box.right) / 2, y = (box.top + box.bottom) / 2;
    object->x += vni_tree_float(t->im, in->own, "x", 0) + (x * turn.cos - y * turn.sin);
    object->y += vni_tree_float(t->im, in->own, "y", 0) + (x * turn.sin + y * turn.cos);
    object->width = box.right - box.left;
    object->height = box.bottom - box.top;
    object->rotation = fmodf(360 - clockwise, 360);
    outline.placement = vni_moved(-x, -y);
    if (!t->im->result && object->name[0]) vni_tiled_keep_drawn(t, &outline, object);
    object->shape = vni_tiled_shape(t, &outline);
    if (outline.form && vni_tree_is(outline.form, "text"))
        object->text = vni_tiled_text(t, outline.form);
}

static bool read_object(vni_tiled *t, const vni_tree *node, vni_map_object *object) {
    vni_importer *im = t->im;
    instance in = {node, NULL, &t->gids};
    if (!read_template(t, &in)) return false;
    vni_location location = node->location;
    const vni_tree *gid_owner = owner_of(&in, "gid");
    uint32_t gid = (uint32_t)vni_tree_int(im, gid_owner, "gid", 0, UINT32_MAX, 0);
    object->cell = vni_tiled_cell(t, gid_owner == node ? &t->gids : in.base_gids, gid, location);
    uint32_t tile = object->cell & VNI_CELL_TILE;
    const vni_tree *owners[3] = {node, in.base, tile ? t->tile_infos.items[tile - 1].node : NULL};

    const char *type = "";
    for (int i = 0; i < 3 && !type[0]; i++) {
        type = vni_tree_text(owners[i], "class", "");
        if (!type[0]) type = vni_tree_text(owners[i], "type", "");
    }
    object->type = vni_import_copy_text(im, type);
    object->name = vni_import_copy_text(im, vni_tree_text(owner_of(&in, "name"), "name", ""));
    object->visible = vni_tree_bool(im, owner_of(&in, "visible"), "visible", true);
    object->solid |= tile && t->tile_infos.items[tile - 1].solid;
    object->solid = vni_tiled_solid(t, node, vni_tiled_solid(t, in.base, object->solid));
    float opacity = vni_tiled_number(t, owner_of(&in, "opacity"), "opacity", 1);
    object->transparency = 1 - vn_clamp(opacity, 0, 1);
    object->id = (uint32_t)vni_max(vni_tiled_number(t, node, "id", 0), 0);
    set_form(t, &in, object);
    vni_tiled_properties(t, owners, object);
    return !im->result;
}

typedef struct sort_entry {
    float y;
    uint32_t index;
    const vni_tree *node;
} sort_entry;

static int by_y_then_index(const void *left, const void *right) {
    const sort_entry *a = left, *b = right;
    if (a->y != b->y) return a->y < b->y ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

bool vni_tiled_objects(vni_tiled *t, const vni_tree *node, const vni_map_layer *layer) {
    bool by_index = vni_tiled_choice(t, node, "draworder", "topdown|index");
    VNI_ARRAY(sort_entry) order = {0};
    VNI_EACH_CHILD(child, node, "object|objects") {
        sort_entry next = {by_index ? 0 : vni_tree_float(t->im, child, "y", 0), order.count, child};
        if (!VNI_SCRATCH_PUSH(t->im, &order, next)) return false;
    }
    if (order.count) qsort(order.items, order.count, sizeof *order.items, by_y_then_index);
    for (uint32_t i = 0; i < order.count; i++) {
        vni_map_object object = {
            .x = layer->offset_x, .y = layer->offset_y, .solid = t->solid_layers[t->layers.count]};
        if (!read_object(t, order.items[i].node, &object)) return false;
        if (!VNI_SCRATCH_PUSH(t->im, &t->objects, object)) return false;
    }
    return true;
}
