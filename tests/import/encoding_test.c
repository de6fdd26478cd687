#include "base/exact.h"
#include "base/utf8.h"
#include "import/encoding.h"
#include "support/unit.h"

enum { LENGTH = 16 };

static char *put_unit(char *to, uint32_t unit, bool big_endian) {
    to[big_endian] = (char)unit;
    to[!big_endian] = (char)(unit >> 8);
    return to + 2;
}

static char *put_utf16(char *to, uint32_t code, bool big_endian) {
    if (code < 0x10000) return put_unit(to, code, big_endian);
    to = put_unit(to, 0xd800 + ((code - 0x10000) >> 10), big_endian);
    return put_unit(to, 0xdc00 + (code & 0x3ff), big_endian);
}

TEST(random_utf16_of_either_order_becomes_the_same_utf8) {
    uint64_t random = 1;
    for (int i = 0; i < 4000; i++) {
        bool big_endian = i & 1;
        char utf16[LENGTH * 4], utf8[LENGTH * 4 + 1], converted[LENGTH * 6];
        char *end16 = utf16, *end8 = utf8;
        // It starts with a byte order mark, or without.
        for (uint32_t n = 0, code = i & 2 ? 0xfeff : '{'; n < LENGTH; n++) {
            end16 = put_utf16(end16, code, big_endian);
            end8 = vni_utf8_encode(end8, code);
            code = 1 + (vni_random_bits(&random) % 0x10ffff >> n);
            if (code >= 0xd800 && code <= 0xdfff) code = '?';
        }
        *end8 = 0;
        size_t size16 = (size_t)(end16 - utf16), size8 = (size_t)(end8 - utf8);
        assert_true(vni_is_utf16(utf16, size16));
        assert_true(vni_is_utf8(utf8, size8) && !vni_is_utf16(utf8, size8));
        assert_int_equal(vni_from_utf16(converted, utf16, size16) - converted, size8);
        assert_memory_equal(converted, utf8, size8);
    }
}

TEST(windows_1252_is_told_from_utf8_and_converted) {
    static const char text[] = "caf\xe9 \x80";
    char converted[sizeof text * 3];
    assert_false(vni_is_utf8(text, sizeof text - 1));
    *vni_from_windows_1252(converted, text, sizeof text - 1) = 0;
    assert_string_equal(converted, "café €");
}

TEST(sloppy_utf8_is_not_taken_for_windows_1252) {
    assert_true(vni_is_utf8("\xed\xa0\xbd\xed\xba\x80", 6)); // a surrogate pair, as Java writes it
    assert_true(vni_is_utf8("\xe0\x80\xaf", 3));             // an overlong slash
    assert_false(vni_is_utf8("\xe2\x82", 2));
}

TEST(all_leading_byte_order_marks_are_counted) {
    assert_int_equal(vni_utf8_bom_size("\xef\xbb\xbf\xef\xbb\xbf{}", 8), 6);
    assert_int_equal(vni_utf8_bom_size("\xef\xbb\xbf", 2), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_utf16_of_either_order_becomes_the_same_utf8),
        cmocka_unit_test(windows_1252_is_told_from_utf8_and_converted),
        cmocka_unit_test(sloppy_utf8_is_not_taken_for_windows_1252),
        cmocka_unit_test(all_leading_byte_order_marks_are_counted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
