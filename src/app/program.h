// One call of vn_run: the game, its flags, and where its content comes from.
#ifndef VNI_APP_PROGRAM_H
#define VNI_APP_PROGRAM_H

#include "app/cli/options.h"
#include "app/storage/paths.h"
#include "base/bytes.h"

// How content is loaded. It is all that sets a shipped build apart, which links no importer.
typedef struct vni_content_loader {
    const char *file;   // unless the command line names another
    const char *folder; // may be NULL
    vn_content *(*read)(const char *path, const vn_content_desc *desc);
    // A shipped game has NULL for these two.
    vn_result (*pack)(const char *path, const char *pack_path, const vn_content_desc *desc);
    vn_result (*schema)(const vn_types *types, vn_bytes *json);
    bool is_release; // built by `make release`, for players
} vni_content_loader;

typedef struct vni_program {
    const vn_game_desc *game;
    vni_content_loader loader;
    char **argv; // ends in NULL
    vni_options options;
    char scene[VNI_MAX_PATH];
    char name[128]; // of its data folder
} vni_program;

// Parses the flags and finds the scene. False, with the cause on standard error, on wrong usage.
bool vni_program_init(vni_program *program, int argc, char **argv, const vn_game_desc *game,
                      const vni_content_loader *loader);

// Does all that the flags ask for, and returns the exit status.
int vni_program_main(int argc, char **argv, const vn_game_desc *game,
                     const vni_content_loader *loader);
// Plays without a window, and returns the exit status.
int vni_run_headless(const vni_program *program);
// Plays in a window, and returns the exit status.
int vni_run_window(const vni_program *program);

// Writes to standard output, and says so if that fails, as on a full disk.
bool vni_print(const void *text, size_t size);
// Prints a report and frees it. The log is told if it ran out of memory.
bool vni_print_report(vni_writer report, const vn_log *log);

#endif
