// Prints a game's scores and settings as the engine reads them, as JSON.
// Usage: VERNIER_DATA_DIR=FOLDER print_user_files GAME
#include "app/storage/scores.h"
#include "app/storage/settings.h"

#include <inttypes.h>
#include <stdio.h>

static const char *comma(uint32_t index) { return index ? "," : ""; }

static const char *boolean(bool value) { return value ? "true" : "false"; }

// `run` is a text, as readers of JSON round numbers of 64 bits.
static void print_scores(const vni_scores *scores) {
    printf("\"scores\": [");
    for (uint32_t i = 0; i < scores->count; i++) {
        const vni_score *score = &scores->entries[i];
        printf("%s\n  {\"points\": %" PRId64 ", \"time\": %" PRId64 ", \"run\": \"%016" PRIx64
               "\", \"mode\": %" PRIu32 "}",
               comma(i), score->points, score->time, score->run, score->mode);
    }
    printf("]");
}

static void print_rebinding(const vni_rebinding *rebinding) {
    printf("\n  {\"player\": %d, \"action\": %" PRIu32 ", \"controls\": [", rebinding->player,
           rebinding->action);
    for (int i = 0; i < vni_bound_count(rebinding->controls); i++)
        printf("%s\"%s\"", comma((uint32_t)i), vni_control_name(rebinding->controls[i]));
    printf("]}");
}

static void print_settings(const vni_settings *settings) {
    printf("\"settings\": {\"volume\": %d, \"music_volume\": %d, \"fullscreen\": %s, "
           "\"bloom\": %s, \"reduced_flashing\": %s, \"rebindings\": [",
           settings->volume, settings->music_volume, boolean(settings->fullscreen),
           boolean(settings->bloom), boolean(settings->reduced_flashing));
    for (uint32_t i = 0; i < settings->rebinding_count; i++) {
        printf("%s", comma(i));
        print_rebinding(&settings->rebindings[i]);
    }
    printf("]}");
}

int main(int argc, char **argv) {
    static vni_scores scores;
    static vni_settings settings;
    if (argc != 2) return 2;
    vni_scores_load(&scores, argv[1], NULL);
    vni_settings_load(&settings, argv[1], NULL);
    printf("{");
    print_scores(&scores);
    printf(",\n ");
    print_settings(&settings);
    printf("}\n");
    return 0;
}
