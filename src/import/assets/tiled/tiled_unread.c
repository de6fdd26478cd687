// Finds what a map holds that no reader takes. Each list has all that Tiled 1.12 writes in one kind
// of element: what is read, and what only serves the editor or another orientation.
#include "import/assets/tiled/tiled.h"

#define ANY "class|type|properties|propertytypes|"
#define ANY_FILE ANY "version|tiledversion|editorsettings|xmlns|xmlns:xsi|xsi:schemaLocation|"
#define LAYERS "layers|layer|objectgroup|imagelayer|group"
#define IMAGE "image|imagewidth|imageheight|transparentcolor|"

static const char of_map[] =
    ANY_FILE "orientation|renderorder|width|height|tilewidth|tileheight|infinite|backgroundcolor|"
             "parallaxoriginx|parallaxoriginy|tileset|tilesets|compressionlevel|nextlayerid|"
             "nextobjectid|hexsidelength|staggeraxis|staggerindex|skewx|skewy|" LAYERS;
static const char of_layer[] =
    ANY IMAGE "object|objects|id|name|x|y|width|height|opacity|visible|tintcolor|mode|offsetx|"
              "offsety|parallaxx|parallaxy|data|chunks|encoding|compression|startx|starty|"
              "draworder|repeatx|repeaty|locked|color|" LAYERS;
static const char of_object[] = "id|x|y|width|height|gid|name|" ANY "rotation|opacity|visible|"
                                "template|ellipse|capsule|point|polygon|polyline|text";
static const char of_text[] = "text|pixelsize|color|halign|valign|wrap|bold|fontfamily|italic|"
                              "underline|strikeout|kerning";
static const char of_tileset[] =
    ANY_FILE IMAGE "tile|tiles|firstgid|name|tilewidth|tileheight|spacing|margin|tilecount|columns|"
                   "objectalignment|tilerendersize|fillmode|tileoffset|tileproperties|"
                   "tilepropertytypes|backgroundcolor|grid|terraintypes|terrains|wangsets|"
                   "transformations";
static const char of_tile[] =
    ANY IMAGE "id|x|y|width|height|objectgroup|animation|terrain|probability";
static const char of_image[] = "source|trans|width|height|format|data|id";

static void check_names(vni_tiled *t, const vni_tree *node, const char *what, const char *known) {
    for (const vni_tree *child = node ? node->first : NULL; child; child = child->next) {
        if (vni_tree_is(child, known)) continue;
        vni_tiled_warn(t, child->location, child->name,
                       "the %s's \"%.40s\" is unknown, and ignored", what, child->name);
    }
}

static void check_image(vni_tiled *t, const vni_tree *owner) {
    check_names(t, vni_tree_child(owner, "image"), "image", of_image);
}

static void check_objects(vni_tiled *t, const vni_tree *owner) {
    VNI_EACH_CHILD(object, owner, "object|objects") {
        check_names(t, object, "object", of_object);
        check_names(t, vni_tree_child(object, "text"), "text", of_text);
    }
}

static void check_layers(vni_tiled *t, const vni_tree *group) {
    VNI_EACH_CHILD(layer, group, LAYERS) {
        check_names(t, layer, "layer", of_layer);
        vni_tiled_unread_properties(t, layer, "layer");
        check_image(t, layer);
        check_objects(t, layer);
        check_layers(t, layer);
    }
}

static void check_tile(vni_tiled *t, const vni_tile_info *tile) {
    check_names(t, tile->node, "tile", of_tile);
    check_image(t, tile->node);
    if (tile->in_layer) vni_tiled_unread_properties(t, tile->node, "tile in a layer");
    const vni_tree *shapes = vni_tree_child(tile->node, "objectgroup");
    check_objects(t, shapes);
    VNI_EACH_CHILD(shape, shapes, "object|objects") {
        vni_tiled_unread_properties(t, shape, "collision shape");
    }
}

static void check_tileset(vni_tiled *t, const vni_tree *node) {
    check_names(t, node, "tileset", of_tileset);
    check_image(t, node);
    vni_tiled_unread_properties(t, node, "tileset");
}

void vni_tiled_unread(vni_tiled *t, const vni_tree *root) {
    check_names(t, root, "map", of_map);
    vni_tiled_unread_properties(t, root, "map");
    check_layers(t, root);
    for (uint32_t i = 0; i < t->files.count; i++) check_objects(t, t->files.items[i]->root);
    for (uint32_t i = 0; i < t->tilesets.count; i++) {
        if (t->tilesets.items[i].is_used) check_tileset(t, t->tilesets.items[i].node);
    }
    for (uint32_t i = 0; i < t->tile_infos.count; i++) check_tile(t, &t->tile_infos.items[i]);
}
