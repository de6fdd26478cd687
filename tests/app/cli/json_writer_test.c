// Whatever is written, another library must read it as the same.
#define _XOPEN_SOURCE 700
#include "app/scratch.h"

#include "app/cli/json.h"
#include "base/exact.h"

#include <jansson.h>
#include <locale.h>

static json_t *read_back(vni_json *json) {
    json_t *value = json_loadb((const char *)json->writer.bytes.items, json->writer.bytes.count,
                               JSON_DECODE_ANY, NULL);
    assert_non_null(value);
    vni_writer_free(&json->writer);
    return value;
}

static void any_bytes_make_a_valid_string(void **state) {
    (void)state;
    uint64_t sequence = 1;
    for (int round = 0; round < 20000; round++) {
        unsigned char text[6] = {0};
        for (int i = 0; i < round % 6; i++) text[i] = (unsigned char)vni_random_bits(&sequence);
        vni_json json = {0};
        vni_json_text(&json, NULL, (char *)text);
        json_t *got = read_back(&json);
        json_t *wanted = json_string((char *)text); // NULL unless it is UTF-8
        assert_true(!wanted || json_equal(wanted, got));
        json_decref(wanted);
        json_decref(got);
    }
}

static void every_float_reads_back_as_itself(void **state) {
    (void)state;
    uint64_t sequence = 2;
    for (int round = 0; round < 20000; round++) {
        float number = vni_float_of(vni_random_bits(&sequence));
        vni_json json = {0};
        vni_json_float(&json, NULL, number);
        json_t *got = read_back(&json);
        assert_true(isfinite(number) ? (float)json_number_value(got) == number : json_is_null(got));
        json_decref(got);
    }
}

// Few machines have such a locale installed, so the test compiles its own.
static void a_decimal_comma_stays_out(void **state) {
    write_text("comma.def", "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \"\"\ngrouping -1\n"
                            "END LC_NUMERIC\n");
    // NOLINTNEXTLINE(cert-env33-c): the command is a constant
    int status = system("localedef -c -i comma.def ./comma 2>/dev/null");
    setenv("LOCPATH", *state, 1);
    if (status < 0 || !setlocale(LC_NUMERIC, "comma")) skip();
    char local[32];
    char text[32];
    snprintf(local, sizeof local, "%g", -85.625);
    vni_format_float(-85.625f, text);
    setlocale(LC_NUMERIC, "C");
    assert_string_equal(local, "-85,625");
    assert_string_equal(text, "-85.625");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_bytes_make_a_valid_string),
        cmocka_unit_test(every_float_reads_back_as_itself),
        SCRATCH_TEST(a_decimal_comma_stays_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
