#include "base/parse.h"

#include "base/assert.h"

#include <limits.h>
#include <string.h>

static bool is_digit(char c) { return c >= '0' && c <= '9'; }
static int lower(char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; }

static unsigned digit_value(char c) {
    if (is_digit(c)) return (unsigned)(c - '0');
    return lower(c) >= 'a' && lower(c) <= 'f' ? (unsigned)(lower(c) - 'a' + 10) : UINT_MAX;
}

const char *vni_scan_digits(const char *text, unsigned base, uint64_t *number) {
    VNI_ASSERT(base >= 2 && base <= 16);
    uint64_t value = 0;
    for (unsigned digit; (digit = digit_value(*text)) < base; text++) {
        // The first test spares the division for all but huge numbers.
        if (value >> 60 && value > (UINT64_MAX - digit) / base) break;
        value = value * base + digit;
    }
    *number = value;
    return text;
}

bool vni_parse_digits(const char *text, unsigned base, uint64_t *number) {
    return !*vni_scan_digits(text, base, number) && text[0];
}

bool vni_parse_u64(const char *text, uint64_t *number) {
    bool hex = text[0] == '0' && text[1] == 'x';
    return hex ? vni_parse_digits(text + 2, 16, number) : vni_parse_digits(text, 10, number);
}

// Powers of ten up to 1e22 are exact doubles, so any usual number is rounded only once.
static double times_power_of_ten(uint64_t digits, int exponent) {
    for (; digits && digits % 10 == 0; digits /= 10) exponent++;
    double value = (double)digits;
    for (int left = exponent < 0 ? -exponent : exponent; left > 0; left -= 22) {
        double power = 1;
        for (int i = 0; i < left && i < 22; i++) power *= 10;
        value = exponent < 0 ? value / power : value * power;
    }
    return value;
}

static const char *skip_sign(const char *text) { return text + (*text == '-' || *text == '+'); }

static const char *scan_exponent(const char *text, int *exponent) {
    if (lower(*text) != 'e' || !is_digit(*skip_sign(text + 1))) return text;
    int power = 0;
    const char *at = skip_sign(text + 1);
    for (; is_digit(*at); at++) power = power < 2000 ? power * 10 + (*at - '0') : power;
    *exponent += text[1] == '-' ? -power : power;
    return at;
}

const char *vni_scan_number(const char *text, double *number) {
    uint64_t digits = 0;
    int exponent = 0;
    bool any = false, fraction = false;
    const char *at = skip_sign(text);
    for (; is_digit(*at) || (*at == '.' && !fraction); at++) {
        if (*at == '.') {
            fraction = true;
            continue;
        }
        any = true;
        bool fits = digits < 1000000000000000000u;
        if (fits) digits = digits * 10 + (uint64_t)(*at - '0');
        exponent += !fits - fraction;
    }
    at = scan_exponent(at, &exponent);
    *number = times_power_of_ten(digits, exponent);
    if (*text == '-') *number = 0 - *number; // never -0
    return any ? at : NULL;
}

bool vni_parse_number(const char *text, double *number) {
    uint64_t whole;
    if (vni_parse_u64(text, &whole)) {
        *number = (double)whole;
        return true;
    }
    const char *end = vni_scan_number(text, number);
    return end && !*end;
}

static bool equals_ignoring_case(const char *text, const char *word) {
    for (; *word && lower(*text) == *word; word++) text++;
    return !*text && !*word;
}

bool vni_parse_bool(const char *text, bool *value) {
    *value = equals_ignoring_case(text, "true") || equals_ignoring_case(text, "yes") ||
             equals_ignoring_case(text, "on");
    return *value || equals_ignoring_case(text, "false") || equals_ignoring_case(text, "no") ||
           equals_ignoring_case(text, "off");
}

const vni_named_color vni_named_colors[] = {
    {"white", 0xffffffff},  {"gray", 0x808080ff},   {"grey", 0x808080ff},
    {"black", 0x000000ff},  {"red", 0xff0000ff},    {"orange", 0xffa500ff},
    {"yellow", 0xffff00ff}, {"green", 0x00ff00ff},  {"cyan", 0x00ffffff},
    {"blue", 0x0000ffff},   {"purple", 0xa020f0ff}, {"magenta", 0xff00ffff},
    {"pink", 0xffc0cbff},   {"transparent", 0x00u}, {NULL, 0},
};

bool vni_parse_color(const char *text, vn_color *color) {
    for (const vni_named_color *named = vni_named_colors; named->name; named++) {
        *color = named->color;
        if (equals_ignoring_case(text, named->name)) return true;
    }
    uint64_t bits;
    if (text[0] != '#' || !vni_parse_digits(text + 1, 16, &bits)) return false;
    size_t digits = strlen(text + 1);
    if (digits == 3) bits = ((bits & 0xf00) << 8 | (bits & 0xf0) << 4 | (bits & 0xf)) * 0x11;
    *color = (vn_color)(digits == 8 ? bits : bits << 8 | 0xff);
    return digits == 3 || digits == 6 || digits == 8;
}
