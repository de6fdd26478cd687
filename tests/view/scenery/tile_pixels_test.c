// Tiled maps.
#include "view/fixture.h"

#include "content/assets/asset.h"

#include <stdio.h>

static void map_tiles_flip_as_in_tiled(void **state) {
    scene_image("tile.png", 2, 2, (vn_color[]){RED, GREEN, BLUE, MAGENTA});
    for (uint32_t flags = 0; flags < 8; flags++) {
        char map[512];
        (void)snprintf(
            map, sizeof map,
            "<map orientation='orthogonal' width='1' height='1' tilewidth='2' tileheight='2'>"
            "<tileset firstgid='1' name='t' tilewidth='2' tileheight='2' tilecount='1' columns='1'>"
            "<image source='tile.png' width='2' height='2'/></tileset>"
            "<layer name='floor' width='1' height='1'><data encoding='csv'>%u</data></layer></map>",
            flags << 29 | 1);
        scene_file("tile.tmx", map);
        scene *s = scene_load(state, PLAIN "map: {file: tile.tmx, cell: 40}");
        scene_draw(s);
        for (int i = 0; i < 4; i++) {
            int x = (i % 2) ^ ((flags & 4) != 0), y = (i / 2) ^ ((flags & 2) != 0);
            const vn_color colors[] = {RED, GREEN, BLUE, MAGENTA};
            assert_pixel(s, 10 + i % 2 * 20, 30 - i / 2 * 20,
                         colors[flags & 1 ? x * 2 + y : y * 2 + x] >> 8);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(map_tiles_flip_as_in_tiled),
    };
    return cmocka_run_group_tests(tests, scene_open, scene_close);
}
