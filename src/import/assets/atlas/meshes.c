// TexturePacker's polygon mode packs sprites so closely that their rectangles overlap. A sprite is
// drawn as a rectangle, so what lies within its mesh is copied to a place of its own.
#include "import/assets/atlas/atlas.h"

#include "base/polygon.h"
#include "import/assets/pixels.h"

#include <math.h>
#include <string.h>

enum { GAP = 2, SHELF_WIDTH = 2048, MAX_MESH_PIXELS = 1 << 28 };

typedef struct cutter {
    vni_atlas *a;
    vni_frame from, to;
    const vni_image *source, *target;
    VNI_ARRAY(vni_corner) corners; // from the frame's top left, as it is stored
    uint64_t work;                 // pixels of all triangles so far
} cutter;

static void copy_run(cutter *c, uint32_t row, uint32_t first, uint32_t end) {
    size_t from = (size_t)(c->from.y + row) * c->source->width + c->from.x + first;
    size_t to = (size_t)(c->to.y + row) * c->target->width + c->to.x + first;
    memcpy((uint8_t *)c->target->pixels + to * 4, c->source->pixels + from * 4,
           (size_t)(end - first) * 4);
    c->work += end - first;
}

static uint32_t within(float place, uint32_t limit) {
    return (uint32_t)fminf(fmaxf(place, 0), (float)limit);
}

// Copies the pixels whose centres lie in or on a triangle.
static void copy_triangle(cutter *c, const vni_corner corners[3]) {
    uint32_t width = vni_stored_width(&c->from), height = vni_stored_height(&c->from);
    float top = fminf(fminf(corners[0].y, corners[1].y), corners[2].y);
    float bottom = fmaxf(fmaxf(corners[0].y, corners[1].y), corners[2].y);
    for (uint32_t row = within(top, height); row < within(bottom + 1, height); row++) {
        float y = (float)row + 0.5f, left = INFINITY, right = -INFINITY;
        for (int i = 0; i < 3; i++) {
            vni_corner p = corners[i], q = corners[(i + 1) % 3];
            if ((p.y < y) == (q.y < y)) continue;
            float x = p.x + (q.x - p.x) * (y - p.y) / (q.y - p.y);
            left = fminf(left, x);
            right = fmaxf(right, x);
        }
        uint32_t first = within(ceilf(left - 0.501f), width), end = within(right + 0.501f, width);
        if (first < end) copy_run(c, row, first, end);
        c->work += 16; // about what finding a row's ends costs
    }
}

// The tree has a list of lists as one run of numbers. Takes the next of them.
static float take_number(cutter *c, const vni_tree **item, const char *name) {
    const vni_tree holder = {.first = (vni_tree *)*item};
    *item = *item ? vni_tree_find_sibling((*item)->next, name) : NULL;
    return vni_tree_float(c->a->im, &holder, name, -1);
}

static bool copy_mesh(cutter *c, const vni_tree *node) {
    vni_importer *im = c->a->im;
    c->corners.count = 0;
    for (const vni_tree *item = vni_tree_child(node, "verticesUV"); item;) {
        float x = take_number(c, &item, "verticesUV"), y = take_number(c, &item, "verticesUV");
        vni_corner corner = {x - (float)c->from.x, y - (float)c->from.y};
        if (!VNI_SCRATCH_PUSH(im, &c->corners, corner)) return false;
    }
    for (const vni_tree *item = vni_tree_child(node, "triangles"); item;) {
        vni_corner corners[3];
        for (int i = 0; i < 3; i++) {
            float index = take_number(c, &item, "triangles");
            if (!c->corners.items || index < 0 || index >= (float)c->corners.count) {
                return vni_import_error(im, node->location,
                                        "a triangle of the frame \"%s\" names no vertex",
                                        c->from.name);
            }
            corners[i] = c->corners.items[(uint32_t)index];
        }
        copy_triangle(c, corners);
        if (c->work > MAX_MESH_PIXELS)
            return vni_import_limit_error(im, node->location, "pixels in meshes", MAX_MESH_PIXELS);
    }
    return !im->result;
}

static bool has_mesh(const vni_tree *node) {
    return vni_tree_child(node, "verticesUV") && vni_tree_child(node, "triangles");
}

// Lays the frames out in rows, and adds the pages that they need, as yet without pixels.
static bool lay_out(vni_atlas *a) {
    uint32_t x = 0, y = 0;
    for (uint32_t i = 0; i < a->frames.count; i++) {
        vni_frame *frame = &a->frames.items[i];
        uint32_t width = vni_stored_width(frame), height = vni_stored_height(frame);
        if (i > 0 && x + width > SHELF_WIDTH) {
            x = 0;
            y = a->images.items[a->images.count - 1].height + GAP;
        }
        if (i == 0 || y + height > VNI_MAX_IMAGE_SIDE) {
            if (!VNI_SCRATCH_PUSH(a->im, &a->images, (vni_image){1, 1})) return false;
            x = y = 0;
        }
        frame->image = a->images.count - 1;
        frame->x = x;
        frame->y = y;
        vni_image *page = &a->images.items[frame->image];
        if (x + width > page->width) page->width = x + width;
        if (y + height > page->height) page->height = y + height;
        x += width + GAP;
    }
    return true;
}

bool vni_cut_out_meshes(vni_atlas *a) {
    vni_importer *im = a->im;
    bool any = false;
    for (uint32_t i = 0; i < a->frames.count; i++) any |= has_mesh(a->nodes.items[i]);
    if (!any) return true;
    const vni_image *sources = a->images.items;
    vni_frame *before = vni_scratch_alloc(im, a->frames.count, sizeof *before);
    if (!before) return false;
    memcpy(before, a->frames.items, a->frames.count * sizeof *before);
    memset(&a->images, 0, sizeof a->images);
    if (!lay_out(a)) return false;
    for (uint32_t i = 0; i < a->images.count; i++) {
        vni_image *page = &a->images.items[i];
        if (!vni_new_image(im, page->width, page->height, page)) return false;
    }
    cutter c = {a};
    for (uint32_t i = 0; i < a->frames.count; i++) {
        c.from = before[i];
        c.to = a->frames.items[i];
        c.source = &sources[c.from.image];
        c.target = &a->images.items[c.to.image];
        if (has_mesh(a->nodes.items[i])) {
            if (!copy_mesh(&c, a->nodes.items[i])) return false;
            continue;
        }
        for (uint32_t row = 0; row < vni_stored_height(&c.from); row++)
            copy_run(&c, row, 0, vni_stored_width(&c.from));
    }
    return true;
}
