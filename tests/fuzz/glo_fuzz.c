// Fuzzes the reader of .glo models.
#include "import/assets/fuzz_asset.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    // The first line settles the format, so that the run is not spent in assimp.
    static const char first_line[] = "USERCS\n";
    char *text = malloc(sizeof first_line + size);
    if (!text) abort();
    memcpy(text, first_line, sizeof first_line);
    memcpy(text + sizeof first_line - 1, data, size);
    fuzz_asset(VNI_ASSET_MODEL, SOURCE_DIR "/tests/fuzz/glo/fuzzed", text,
               sizeof first_line - 1 + size);
    free(text);
    return 0;
}
