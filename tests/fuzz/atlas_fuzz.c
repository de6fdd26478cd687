// Fuzzes the reader of atlases.
#include "import/assets/fuzz_asset.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_asset(VNI_ASSET_SHEET, SOURCE_DIR "/tests/fuzz/atlas/fuzzed", data, size);
    return 0;
}
