#include "app/program.h"

#include "app/cli/json.h"
#include "app/failure/crash.h"
#include "app/failure/messages.h"
#include "app/players.h"
#include "base/log.h"
#include "content/keys/online_keys.h"
#include "content/keys/shell_keys.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

bool vni_print(const void *text, size_t size) {
    if (fwrite(text, 1, size, stdout) == size && fflush(stdout) == 0) return true;
    vni_error(NULL, VNI_NOWHERE, "cannot write to standard output: %s", strerror(errno));
    return false;
}

bool vni_print_report(vni_writer report, const vn_log *log) {
    if (report.failed) vni_error(log, VNI_NOWHERE, "out of memory for the report");
    bool printed = !report.failed && vni_print(report.bytes.items, report.bytes.count);
    vni_writer_free(&report);
    return printed;
}

static void choose_name(vni_program *program) {
    const vn_game_desc *game = program->game;
    if (game->name) {
        snprintf(program->name, sizeof program->name, "%s", game->name);
        return;
    }
    // In a browser every program has the same name, but its pack has the game's.
    const char *path = program->loader.pack ? program->options.program : program->loader.file;
    if (!game->scene && program->options.scene) path = program->options.scene;
    const char *base = vni_base_name(path);
    snprintf(program->name, sizeof program->name, "%s%.*s", game->scene ? "" : "scene-",
             (int)(vni_extension(base) - base), base);
}

bool vni_program_init(vni_program *program, int argc, char **argv, const vn_game_desc *game,
                      const vni_content_loader *loader) {
    *program = (vni_program){.game = game, .loader = *loader, .argv = argv};
    if (!vni_options_parse(&program->options, argc, argv, game, NULL)) return false;
    if (program->options.scene) {
        snprintf(program->scene, sizeof program->scene, "%s", program->options.scene);
    } else if (loader->file) {
        vni_locate(loader->file, loader->folder, argc > 0 ? argv[0] : "", program->scene);
    }
    choose_name(program);
    return true;
}

static bool print_schema(const vni_program *program) {
    vn_bytes schema;
    vn_result result = program->loader.schema(&program->game->types, &schema);
    if (result != VN_OK) vni_error(NULL, VNI_NOWHERE, "%s", vn_result_text(result));
    bool printed = result == VN_OK && vni_print(schema.data, schema.size);
    vn_bytes_free(&schema);
    return printed;
}

static bool describe(const vni_program *program) {
    vn_content *content =
        program->loader.read(program->scene, &(vn_content_desc){.types = program->game->types});
    if (!content) return false;
    const vni_shell_style *style = vni_shell_style_of(content);
    int most = vni_most_players(content);
    vni_json json = {0};
    vni_json_open(&json, NULL, '{');
    vni_json_text(&json, "title", vni_content_text(content, style->title));
    vni_json_text(
        &json, "description",
        vni_content_text(content, style->description ? style->description : style->tagline));
    vni_json_whole(&json, "players", (uint64_t)(most ? most : vni_control_sets(content)));
    vni_json_text(&json, "page_broker",
                  vni_content_text(content, vni_online_setup_of(content)->page_broker));
    vni_json_close(&json, '}');
    vni_put_bytes(&json.writer, "\n", 1);
    vn_content_free(content);
    return vni_print_report(json.writer, NULL);
}

static bool check_or_pack(const vni_program *program) {
    const vn_content_desc desc = {.types = program->game->types};
    if (program->loader.pack)
        return program->loader.pack(program->scene, program->options.pack, &desc) == VN_OK;
    vn_content *content = program->loader.read(program->scene, &desc);
    bool whole = content != NULL;
    vn_content_free(content);
    return whole;
}

// Outputs are checked at the start, so that a bad path cannot lose a long run or a good game.
static bool is_writable(const vni_program *program, const char *path) {
    if (!path) return true;
    const char *replay = program->options.replay;
    if (vni_same_file(path, program->scene) || (replay && vni_same_file(path, replay))) {
        vni_error(NULL, VNI_IN_FILE(path),
                  "this would overwrite what is played; name another file");
        return false;
    }
    if (vni_can_write(path)) return true;
    vni_error(NULL, VNI_IN_FILE(path), "cannot write the file: %s", strerror(errno));
    return false;
}

// What the game's own scene offers, whatever --scene names. False if that cannot be read.
static bool read_offers(const vni_program *program, vn_log log, vni_offers *offers) {
    const vni_content_loader *loader = &program->loader;
    vn_content *content = NULL;
    if (loader->file) {
        char path[VNI_MAX_PATH];
        vni_locate(loader->file, loader->folder, program->argv[0] ? program->argv[0] : "", path);
        content = loader->read(path, &(vn_content_desc){.types = program->game->types, .log = log});
    }
    *offers = vni_offers_of(content, loader->is_release);
    bool is_read = content != NULL;
    vn_content_free(content);
    return is_read;
}

static void print_help(const vni_program *program) {
    vni_offers offers;
    read_offers(program, (vn_log){vni_ignore_message}, &offers);
    vni_options_print_help(&program->options, program->game, offers, program->loader.is_release);
}

static int check_release_flags(const vni_program *program) {
    const vni_options *options = &program->options;
    vni_offers offers = {0};
    if (!vni_withheld_flag(options, offers)) return VNI_EXIT_FINE; // the pack need not be read
    if (!read_offers(program, (vn_log){0}, &offers)) return VNI_EXIT_FAILED;
    const char *flag = vni_withheld_flag(options, offers);
    if (flag) vni_error(NULL, VNI_IN_FILE(options->program), "this game does not offer %s", flag);
    return flag ? VNI_EXIT_USAGE : VNI_EXIT_FINE;
}

int vni_program_main(int argc, char **argv, const vn_game_desc *game,
                     const vni_content_loader *loader) {
    vni_program program;
    if (!vni_program_init(&program, argc, argv, game, loader)) return VNI_EXIT_USAGE;
    const vni_options *options = &program.options;
    if (options->help || options->version) {
        if (options->help) print_help(&program);
        if (options->version) printf("vernier %s\n", VN_VERSION);
        return VNI_EXIT_FINE;
    }
    if ((options->schema || options->pack || options->rebuild) && !loader->pack) {
        vni_error(NULL, VNI_IN_FILE(options->program),
                  "a shipped game reads no source; its development build has --pack, --schema and "
                  "--rebuild");
        return VNI_EXIT_USAGE;
    }
    int status = loader->is_release ? check_release_flags(&program) : VNI_EXIT_FINE;
    if (status != VNI_EXIT_FINE) return status;
    if (options->schema) return print_schema(&program) ? VNI_EXIT_FINE : VNI_EXIT_FAILED;
    if (options->describe) return describe(&program) ? VNI_EXIT_FINE : VNI_EXIT_FAILED;
    if (options->check || options->pack)
        return check_or_pack(&program) ? VNI_EXIT_FINE : VNI_EXIT_FAILED;
    if (!is_writable(&program, options->save) || !is_writable(&program, options->screenshot) ||
        !is_writable(&program, options->record))
        return VNI_EXIT_FAILED;
    return options->headless ? vni_run_headless(&program) : vni_run_window(&program);
}

static vn_content *read_pack(const char *path, const vn_content_desc *desc) {
    vn_bytes bytes = {0};
    if (vn_bytes_read(&bytes, path, &desc->log) != VN_OK) return NULL;
    vn_content *content = vn_content_create(&bytes, desc);
    vn_bytes_free(&bytes);
    return content;
}

static vni_content_loader pack_loader(const char *pack, bool is_release) {
    return (vni_content_loader){.file = pack, .read = read_pack, .is_release = is_release};
}

int vn_run_pack(int argc, char **argv, const vn_game_desc *game, const char *pack) {
    vn_game_desc shipped = *game;
    shipped.scene = pack;
    const vni_content_loader loader = pack_loader(pack, false);
    return vni_program_main(argc, argv, &shipped, &loader);
}

// A player has no console, so a failure must leave something else behind.
int vn_run_release(int argc, char **argv, const vn_game_desc *game, const char *pack,
                   const char *version) {
    vn_game_desc released = *game;
    released.scene = pack;
    vni_program early = {.game = &released, .loader = pack_loader(pack, true)};
    choose_name(&early); // before the flags are read, as those may be what fails
    bool has_console = !vni_divert_messages(early.name);
    vni_crash_guard(early.name, version);
    int status = vni_program_main(argc, argv, &released, &early.loader);
    vni_crash_unguard();
    if (status != VNI_EXIT_FINE && !has_console) vni_show_failure(early.name, argc, argv);
    return status;
}
