// In a file of its own, so that a program which does not call it needs no vernier::import.
#include "app/program.h"

#include <vernier/import.h>

int vn_run_source(int argc, char **argv, const vn_game_desc *game, const char *folder) {
    const vni_content_loader loader = {game->scene, folder, vn_import_scene, vn_pack_scene,
                                       vn_scene_schema};
    return vni_program_main(argc, argv, game, &loader);
}
