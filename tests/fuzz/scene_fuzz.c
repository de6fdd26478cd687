#include <vernier/import.h>

static void ignore(void *user, const vn_message *message) {
    (void)user;
    (void)message;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    vn_content_desc desc = {.log = {ignore}};
    vn_content_free(vn_import_scene_text(SOURCE_DIR "/tests/scene/sample/fuzz.yaml",
                                         (const char *)data, size, &desc));
    return 0;
}
