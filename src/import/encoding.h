// Converts text files, as editors really save them, to UTF-8.
#ifndef VNI_ENCODING_H
#define VNI_ENCODING_H

#include <vernier/base.h>

// Whether a file is UTF-16, by its byte order mark or else by the zero byte of its first character.
bool vni_is_utf16(const char *bytes, size_t size);

// Whether every byte is part of a complete UTF-8 sequence. A NUL must follow the bytes.
bool vni_is_utf8(const char *bytes, size_t size);

// The size of the UTF-8 byte order marks at a file's start. Some tools add one more at each save.
size_t vni_utf8_bom_size(const char *bytes, size_t size);

// Writes UTF-16 of either byte order as UTF-8, at most 3 bytes for each 2. Returns where it ends.
char *vni_from_utf16(char *to, const char *bytes, size_t size);

// Writes Windows-1252 as UTF-8, at most 3 bytes for each one. Returns where it ends.
char *vni_from_windows_1252(char *to, const char *bytes, size_t size);

#endif
