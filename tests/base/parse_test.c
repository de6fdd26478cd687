#include "base/exact.h"
#include "base/hash.h"
#include "base/parse.h"
#include "support/unit.h"

#include <inttypes.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

static uint64_t random_u64(uint64_t *random) {
    uint64_t high = vni_random_bits(random);
    uint64_t bits = high << 32 | vni_random_bits(random);
    return bits >> vni_random_bits(random) % 64;
}

TEST(any_integer_reads_back_in_decimal_and_in_hex) {
    uint64_t random = 1;
    for (int i = 0; i < 30000; i++) {
        uint64_t value = random_u64(&random), number;
        char text[32];
        if (i % 3 == 0) snprintf(text, sizeof text, "%" PRIu64, value);
        if (i % 3 == 1) snprintf(text, sizeof text, "0x%" PRIx64, value);
        if (i % 3 == 2) snprintf(text, sizeof text, "0x%020" PRIX64, value);
        assert_true(vni_parse_u64(text, &number));
        assert_int_equal(number, value);
    }
}

TEST(digits_end_where_they_would_overflow) {
    uint64_t number;
    assert_true(vni_parse_digits("18446744073709551615", 10, &number));
    assert_int_equal(number, UINT64_MAX);
    assert_true(vni_parse_digits("ffffffffffffffff", 16, &number));
    assert_int_equal(number, UINT64_MAX);
    assert_string_equal(vni_scan_digits("18446744073709551616", 10, &number), "6");
    assert_string_equal(vni_scan_digits("10000000000000000", 16, &number), "0");
    assert_string_equal(vni_scan_digits("12a", 10, &number), "a");
    assert_int_equal(number, 12);
}

TEST(what_is_no_number_is_refused) {
    static const char *const wrong[] = {"",   "-",  ".",   "e5", "1e",  "1.2.3", "1,5",
                                        " 1", "1 ", "--1", "0x", "0xg", "inf",   "nan"};
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++) {
        assert_false(vni_parse_number(wrong[i], &(double){0}));
        assert_false(vni_parse_u64(wrong[i], &(uint64_t){0}));
    }
}

TEST(zero_is_never_negative) {
    double number = 1;
    assert_true(vni_parse_number("-0.0", &number));
    assert_true(number == 0 && !signbit(number));
}

TEST(numbers_of_up_to_15_digits_are_rounded_correctly) {
    uint64_t random = 2;
    for (int i = 0; i < 100000; i++) {
        uint64_t digits = random_u64(&random) % 100000000000000u * 10 + 1 + (uint64_t)i % 9;
        char text[40];
        snprintf(text, sizeof text, "%" PRIu64 "e%d", digits, i % 45 - 22);
        double number;
        assert_true(vni_parse_number(text, &number));
        assert_true(number == strtod(text, NULL));
    }
}

TEST(any_float_reads_back_exactly) {
    uint64_t random = 3;
    for (int i = 0; i < 100000; i++) {
        float value = vni_float_of(vni_random_bits(&random));
        if (!isfinite(value)) continue;
        char text[32];
        snprintf(text, sizeof text, i % 2 ? "%.9g" : "%.17g", (double)value);
        double number;
        assert_true(vni_parse_number(text, &number));
        assert_true((float)number == value);
    }
}

static char *put_digits(char *at, uint64_t *random, uint32_t most) {
    for (uint32_t count = vni_random_bits(random) % (most + 1); count > 0; count--) {
        *at++ = (char)('0' + vni_random_bits(random) % 10);
    }
    return at;
}

static char *put_one_of(char *at, uint64_t *random, const char *choices) {
    *at = choices[vni_random_bits(random) % strlen(choices)];
    return at + (*at != '_');
}

// Long, tiny, huge and malformed numbers alike.
static uint64_t digest_of_random_numbers(void) {
    uint64_t random = 4, digest = 0;
    for (int i = 0; i < 200000; i++) {
        char text[64];
        char *at = put_digits(put_one_of(text, &random, "-+___"), &random, i % 2 ? 24 : 3);
        at = put_digits(put_one_of(at, &random, "....,x_"), &random, 24);
        if (i % 3 == 0) {
            at = put_one_of(at, &random, "eE");
            at = put_digits(put_one_of(at, &random, "-+_"), &random, 3);
        }
        *at = 0;
        double number;
        const char *end = vni_scan_number(text, &number);
        digest = vni_hash_word(digest, end ? (uint64_t)(end - text) : 0);
        if (vni_parse_number(text, &number)) digest = vni_hash_bytes(digest, &number, 8);
    }
    return digest;
}

// The parser of release 1.0.0 gave this digest. Stored replays depend on those bits.
static const uint64_t released_digest = 0xb5f0babbab905c68u;

TEST(numbers_read_as_in_the_first_release) {
    assert_int_equal(digest_of_random_numbers(), released_digest);
}

TEST(a_locale_with_a_decimal_comma_changes_nothing) {
    if (!setlocale(LC_ALL, "de_DE.UTF-8")) skip();
    uint64_t digest = digest_of_random_numbers();
    setlocale(LC_ALL, "C");
    assert_int_equal(digest, released_digest);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_integer_reads_back_in_decimal_and_in_hex),
        cmocka_unit_test(digits_end_where_they_would_overflow),
        cmocka_unit_test(what_is_no_number_is_refused),
        cmocka_unit_test(zero_is_never_negative),
        cmocka_unit_test(numbers_of_up_to_15_digits_are_rounded_correctly),
        cmocka_unit_test(any_float_reads_back_exactly),
        cmocka_unit_test(numbers_read_as_in_the_first_release),
        cmocka_unit_test(a_locale_with_a_decimal_comma_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
