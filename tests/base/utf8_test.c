#include "base/exact.h"
#include "base/utf8.h"
#include "support/unit.h"

#include <stdlib.h>

static void assert_decodes(const char *text, uint32_t code, uint32_t size) {
    vni_utf8_char decoded = vni_utf8_decode(text);
    assert_true(decoded.valid);
    assert_int_equal(decoded.code, code);
    assert_int_equal(decoded.size, size);
}

static void assert_invalid(const char *text, uint32_t size) {
    vni_utf8_char decoded = vni_utf8_decode(text);
    assert_false(decoded.valid);
    assert_int_equal(decoded.code, VNI_REPLACEMENT_CHARACTER);
    assert_int_equal(decoded.size, size);
}

TEST(characters_of_each_size_decode) {
    assert_decodes("ab", 'a', 1);
    assert_decodes("éa", 0xe9, 2);
    assert_decodes("€a", 0x20ac, 3);
    assert_decodes("\xef\xbf\xbd", VNI_REPLACEMENT_CHARACTER, 3);
    assert_decodes("🚀a", 0x1f680, 4);
}

TEST(bad_bytes_give_the_replacement_character) {
    assert_invalid("\x80", 1);             // no lead byte
    assert_invalid("\xff", 1);             // never in UTF-8
    assert_invalid("\xc0\x80", 1);         // nor is this lead byte
    assert_invalid("\xe2\x82", 1);         // cut short
    assert_invalid("\xe9t\xe9", 1);        // Latin-1
    assert_invalid("\xe0\x9f\xbf", 3);     // overlong
    assert_invalid("\xf0\x8f\xbf\xbf", 4); // overlong
    assert_invalid("\xf4\x90\x80\x80", 4); // past U+10FFFF
}

TEST(every_code_point_but_a_surrogate_survives_encoding) {
    for (uint32_t code = 0; code <= 0x10ffff; code++) {
        char text[5] = "";
        uint32_t size = (uint32_t)(vni_utf8_encode(text, code) - text);
        if (code >= 0xd800 && code <= 0xdfff) {
            assert_invalid(text, size);
        } else {
            assert_decodes(text, code, size);
        }
    }
}

// Each string has an allocation of its exact size, so that a sanitizer sees a read past its end.
TEST(random_bytes_are_valid_only_in_their_shortest_form) {
    uint64_t random = 1;
    int valid_by_size[5] = {0};
    for (int i = 0; i < 200000; i++) {
        size_t length = 1 + vni_random_bits(&random) % 5;
        char *text = calloc(length + 1, 1);
        assert_non_null(text);
        for (size_t at = 0; at < length; at++) {
            uint32_t byte = 1 + vni_random_bits(&random) % 255;
            text[at] = (char)(at > 0 && byte % 8 ? 0x80 | (byte >> 2) : byte);
        }
        vni_utf8_char decoded = vni_utf8_decode(text);
        assert_in_range(decoded.size, 1, length);
        char again[4];
        size_t size = (size_t)(vni_utf8_encode(again, decoded.code) - again);
        assert_int_equal(decoded.valid, size == decoded.size && memcmp(again, text, size) == 0);
        valid_by_size[decoded.size] += decoded.valid;
        free(text);
    }
    for (int size = 1; size <= 4; size++) assert_true(valid_by_size[size] > 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(characters_of_each_size_decode),
        cmocka_unit_test(bad_bytes_give_the_replacement_character),
        cmocka_unit_test(every_code_point_but_a_surrogate_survives_encoding),
        cmocka_unit_test(random_bytes_are_valid_only_in_their_shortest_form),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
