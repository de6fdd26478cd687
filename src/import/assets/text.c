// The encoding, lines and numbers of an asset in a text format.
#include "import/assets/importer.h"

#include "base/assert.h"
#include "base/parse.h"
#include "import/encoding.h"

#include <math.h>
#include <string.h>

bool vni_convert_to_utf8(vni_importer *im, vni_file_data *data) {
    const char *bytes = data->bytes;
    size_t size = data->size;
    VNI_ASSERT(bytes[size] == 0);
    bool utf16 = vni_is_utf16(bytes, size);
    if (utf16 || !vni_is_utf8(bytes, size)) {
        size_t bom = vni_has_magic(data, 0, "\xef\xbb\xbf") ? 3 : 0;
        char *text = vni_scratch_alloc(im, size + 1, 3);
        if (!text) return false;
        char *end = utf16 ? vni_from_utf16(text, bytes, size)
                          : vni_from_windows_1252(text, bytes + bom, size - bom);
        VNI_ASSERT((size_t)(end - text) <= size * 3);
        *data = (vni_file_data){data->file, text, (size_t)(end - text)};
    }
    size_t skipped = vni_utf8_bom_size(data->bytes, data->size);
    data->bytes += skipped;
    data->size -= skipped;
    return true;
}

char *vni_next_line(char **rest) {
    if (!**rest) return NULL;
    char *line = *rest + strspn(*rest, " \t"), *end = line + strcspn(line, "\r\n");
    *rest = end + (end[0] != 0) + (end[0] == '\r' && end[1] == '\n');
    while (end > line && (end[-1] == ' ' || end[-1] == '\t')) end--;
    *end = 0;
    return line;
}

bool vni_next_number(const char **at, double *number) {
    const char *end = vni_scan_number(*at + strspn(*at, " \t"), number);
    if (!end || !isfinite(*number)) return false;
    *at = end;
    return true;
}

bool vni_from_base64(vni_importer *im, const char *text, vni_location location, const char *what,
                     vni_file_data *data) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    *data = (vni_file_data){im->file, vni_scratch_alloc(im, strlen(text) / 4 + 1, 3)};
    uint32_t bits = 0, bit_count = 0;
    for (const char *at = text; data->bytes && *at; at++) {
        const char *digit = strchr(digits, *at);
        if (!digit && strchr(" \t\r\n=", *at)) continue;
        if (!digit) return vni_import_error(im, location, "%s is not valid base64", what);
        bits = (bits & 0xff) << 6 | (uint32_t)(digit - digits);
        bit_count += 6;
        if (bit_count >= 8) data->bytes[data->size++] = (char)(bits >> (bit_count -= 8));
    }
    return data->bytes != NULL;
}
