// UTF-8, one character at a time.
#ifndef VNI_UTF8_H
#define VNI_UTF8_H

#include <vernier/base.h>

enum { VNI_REPLACEMENT_CHARACTER = 0xfffd };

typedef struct vni_utf8_char {
    uint32_t code; // VNI_REPLACEMENT_CHARACTER unless it is valid
    uint32_t size; // in bytes; 1 for a byte that starts no complete sequence
    bool valid;    // false for such a byte, an overlong form, a surrogate or a code past U+10FFFF
} vni_utf8_char;

// Decodes the first character of a string. It never reads past a NUL.
vni_utf8_char vni_utf8_decode(const char *text);

// Writes a code point in 1 to 4 bytes, and returns where they end.
char *vni_utf8_encode(char *to, uint32_t code);

// Copies whole characters, as far as they fit. One that is invalid or could steer a terminal
// becomes a question mark.
void vni_utf8_clean(char *clean, size_t size, const char *text);

// Takes the last character off a string, if it has one.
void vni_utf8_erase_last(char *text);

// Whether a byte is one of the later bytes of a character.
static inline bool vni_utf8_is_continuation(char byte) {
    return ((unsigned char)byte & 0xc0) == 0x80;
}

#endif
