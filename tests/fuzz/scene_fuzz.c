#include <vernier/import.h>

static void ignore(void *user, const vn_message *message) {
    (void)user;
    (void)message;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    vn_content_desc desc = {.log = {ignore}};
    vn_content_free(vn_import_scene_bytes(
        &(vn_bytes){data, size, SOURCE_DIR "/tests/content/scene/sample/fuzz.yaml"}, &desc));
    return 0;
}
