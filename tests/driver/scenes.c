#include "driver/scenes.h"

#include <stdio.h>

bool read_scene(scene *s, const char *name) {
    char path[1024];
    char pack_path[1024];
    snprintf(path, sizeof path, "%s/tests/driver/scene/%s.yaml", SOURCE_DIR, name);
    snprintf(pack_path, sizeof pack_path, "%s/tests/driver/%s.pack", BINARY_DIR, name);
    vn_content_desc desc = {.types = game_types()};
    vn_bytes pack = {0};
    *s = (scene){vn_import_scene(path, &desc)};
    if (s->content && vn_pack_scene(path, pack_path, &desc) == VN_OK &&
        vn_bytes_read(&pack, pack_path, NULL) == VN_OK) {
        s->twin = vn_content_create(&pack, &desc);
    }
    vn_bytes_free(&pack);
    return s->twin != NULL;
}

void free_scene(scene *s) {
    vn_content_free(s->content);
    vn_content_free(s->twin);
}
