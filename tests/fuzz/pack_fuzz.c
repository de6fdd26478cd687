// Builds for fuzzing do not check a pack's size and checksum, so that changes reach the binder.
#include <vernier/content.h>

static void ignore(void *user, const vn_message *message) {
    (void)user;
    (void)message;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    vn_content_free(
        vn_content_create(&(vn_bytes){data, size, "fuzz"}, &(vn_content_desc){.log = {ignore}}));
    return 0;
}
