#include "scenes.h"

#include "content/assets/asset.h"
#include "content/scene/pack.h"

#include <vernier/part.h>

#define PACK BINARY_DIR "/pack_test.pack"

typedef struct pack {
    unsigned char *bytes;
    size_t size;
} pack;

static pack read_pack(const char *path) {
    pack read = {0};
    read.bytes = vni_read_file(path, VNI_MAX_PACK_SIZE, &read.size, NULL, NULL);
    assert_non_null(read.bytes);
    return read;
}

// As `vernier pack` does it: without the game's types.
static pack cook(const char *scene) {
    messages kept = {0};
    vn_content_desc desc = {.log = {keep_message, &kept}};
    assert_int_equal(vn_pack_scene(scene, PACK, &desc), VN_OK);
    assert_string_equal(kept.text, "");
    return read_pack(PACK);
}

static void a_pack_gives_the_content_of_its_scene(void **state) {
    (void)state;
    pack cooked = cook(SAMPLE "game.yaml");
    messages kept;
    vn_content_desc desc = game_desc(&kept);
    uint64_t digest = digest_of(vn_import_scene(SAMPLE "game.yaml", &desc));
    assert_true(digest_of(vn_content_create(&(vn_bytes){cooked.bytes, cooked.size, "p"}, &desc)) ==
                digest);
    assert_true(digest_of(vn_import_scene(PACK, &desc)) == digest);
    free(cooked.bytes);
}

static void the_same_input_gives_the_same_bytes(void **state) {
    (void)state;
    pack first = cook(SAMPLE "game.yaml"), second = cook(SAMPLE "shared/../game.yaml");
    assert_int_equal(first.size, second.size);
    assert_memory_equal(first.bytes, second.bytes, first.size);
    free(first.bytes);
    free(second.bytes);
}

// The component has gained a field, and moved another, since that pack was made.
static void a_pack_of_version_1_still_opens(void **state) {
    (void)state;
    const vn_field fields[] = {{"rank", VN_KIND_I32, 0, 4}, {"points", VN_KIND_I32, 4, 4}};
    const vn_type bounty = {"bounty", 8, fields, 2, (const int32_t[]){3, 0}};
    vn_content *content =
        vn_import_scene(SAMPLE "version-1.pack", &(vn_content_desc){.types.components = {&bounty}});
    assert_non_null(content);
    assert_int_equal(content->rate, 100);
    assert_memory_equal(value_of(content, "rock", &bounty), ((const int32_t[]){3, 50}), 8);
    assert_true(VALUE(content, "@héro/aft", vn_thruster)->force == 250);
    assert_true(PROPERTY(content, "rock", "radius", float) == 4);
    assert_non_null(vni_content_asset(content, VNI_ASSET_MODEL, vn_name_of("shared/rock.obj")));
    vn_content_free(content);
}

static void the_game_checks_its_components_on_load(void **state) {
    (void)state;
    pack cooked = cook(SAMPLE "game.yaml");
    messages kept;
    vn_content_desc desc = game_desc(&kept);
    vn_type bounty = {"bounty", 4, &(vn_field){"points", VN_KIND_I32, 0, 4, .max = 10}, 1};
    desc.types = (vn_types){.components = {&bounty}};
    assert_null(vn_content_create(&(vn_bytes){cooked.bytes, cooked.size, "p"}, &desc));
    assert_string_equal(kept.text, "p(game.yaml):14:22: 'points' must be at most 10, not 50\n");

    desc = game_desc(&kept);
    desc.types = (vn_types){0};
    digest_of(vn_content_create(&(vn_bytes){cooked.bytes, cooked.size, "p"}, &desc));
    assert_int_equal(kept.warnings, 1);
    assert_says(&kept, "such as 'bounty', so they are left out");
    free(cooked.bytes);
}

static void any_damage_is_found(void **state) {
    (void)state;
    pack cooked = cook(SAMPLE "game.yaml");
    const char *bytes = (const char *)cooked.bytes;
    for (size_t i = 0; i < cooked.size; i++) {
        cooked.bytes[i] ^= (unsigned char)(1 << i % 8);
        assert_bytes_refused(bytes, cooked.size, "damaged");
        cooked.bytes[i] ^= (unsigned char)(1 << i % 8);
        if (i > 0) assert_bytes_refused(bytes, i, "the pack is cut short");
    }
    cooked.bytes[8] = VNI_PACK_VERSION + 1;
    assert_bytes_refused(bytes, cooked.size, "newer version");
    messages kept;
    vn_content_desc desc = game_desc(&kept);
    assert_null(vn_content_create(&(vn_bytes){"<html>Not found", 15, "p"}, &desc));
    assert_says(&kept, "p: this is not a pack");
    free(cooked.bytes);
}

static void a_pack_never_replaces_its_scene(void **state) {
    (void)state;
    const char *path = BINARY_DIR "/pack_test.yaml";
    assert_int_equal(vni_write_file(path, "{}", 2, NULL), VN_OK);
    messages kept;
    vn_content_desc desc = game_desc(&kept);
    assert_int_equal(vn_pack_scene(path, BINARY_DIR "/./pack_test.yaml", &desc), VN_ERROR_DATA);
    assert_says(&kept, "would overwrite");
    pack left = read_pack(path);
    assert_string_equal((const char *)left.bytes, "{}");
    free(left.bytes);
}

typedef struct ration {
    int left, live;
} ration;

static void *limited_resize(void *user, void *memory, size_t size) {
    ration *self = user;
    if (size == 0) {
        self->live--;
        free(memory);
        return NULL;
    }
    if (self->left-- == 0) return NULL;
    self->live += memory == NULL;
    return realloc(memory, size);
}

static void each_allocation_may_fail(void **state) {
    (void)state;
    const char *const paths[] = {SAMPLE "game.yaml", SAMPLE "version-1.pack"};
    for (size_t i = 0; i < VNI_COUNT_OF(paths); i++) {
        for (int allowed = 0;; allowed++) {
            messages kept;
            vn_content_desc desc = game_desc(&kept);
            ration memory = {allowed};
            desc.allocator = (vn_allocator){limited_resize, &memory};
            vn_content *content = vn_import_scene(paths[i], &desc);
            assert_true((content == NULL) == (memory.left < 0));
            vn_content_free(content);
            assert_int_equal(memory.live, 0);
            if (memory.left >= 0) break;
            assert_says(&kept, "memory");
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pack_gives_the_content_of_its_scene),
        cmocka_unit_test(the_same_input_gives_the_same_bytes),
        cmocka_unit_test(a_pack_of_version_1_still_opens),
        cmocka_unit_test(the_game_checks_its_components_on_load),
        cmocka_unit_test(any_damage_is_found),
        cmocka_unit_test(a_pack_never_replaces_its_scene),
        cmocka_unit_test(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
