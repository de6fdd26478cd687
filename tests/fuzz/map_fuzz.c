// Fuzzes the reader of Tiled maps.
#include "import/assets/fuzz_asset.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_asset(VNI_ASSET_MAP, SOURCE_DIR "/tests/fuzz/map/fuzzed", data, size);
    return 0;
}
