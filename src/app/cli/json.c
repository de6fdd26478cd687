#include "app/cli/json.h"

#include "base/utf8.h"
#include "ecs/field.h"

#include <vernier/world.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void put(vni_json *json, const char *text) {
    vni_put_bytes(&json->writer, text, strlen(text));
}

static void put_quoted(vni_json *json, const char *text) {
    put(json, "\"");
    for (const char *at = text; *at;) {
        vni_utf8_char next = vni_utf8_decode(at);
        if (*at == '"' || *at == '\\') put(json, "\\");
        if (!next.valid || next.code < ' ') {
            char escape[12];
            snprintf(escape, sizeof escape, "\\u%04x", (unsigned)next.code);
            put(json, escape);
        } else {
            vni_put_bytes(&json->writer, at, next.size);
        }
        at += next.valid ? next.size : 1;
    }
    put(json, "\"");
}

static void begin(vni_json *json, const char *key) {
    if (json->comma_due) put(json, json->line_due ? "," : ", ");
    if (json->line_due) put(json, "\n ");
    json->comma_due = true;
    json->line_due = false;
    if (!key) return;
    put_quoted(json, key);
    put(json, ": ");
}

static void literal(vni_json *json, const char *key, const char *text) {
    begin(json, key);
    put(json, text);
}

void vni_json_open(vni_json *json, const char *key, char bracket) {
    literal(json, key, (char[]){bracket, 0});
    json->comma_due = false;
}

void vni_json_close(vni_json *json, char bracket) {
    put(json, (char[]){bracket, 0});
    json->comma_due = true;
}

void vni_json_text(vni_json *json, const char *key, const char *text) {
    begin(json, key);
    put_quoted(json, text);
}

void vni_json_name(vni_json *json, const char *key, vn_name name) {
    const char *text = vn_name_text(json->world, name);
    if (text[0]) {
        vni_json_text(json, key, text);
    } else if (name) {
        vni_json_whole(json, key, name); // made in C, so the content lacks its text
    } else {
        literal(json, key, "null");
    }
}

void vni_json_whole(vni_json *json, const char *key, uint64_t number) {
    char text[24];
    snprintf(text, sizeof text, "%llu", (unsigned long long)number);
    literal(json, key, text);
}

void vni_format_float(float number, char text[32]) {
    char local[32];
    for (int digits = 6; digits <= 9; digits++) {
        snprintf(local, sizeof local, "%.*g", digits, number == 0 ? 0.0 : (double)number);
        if (strtof(local, NULL) == number) break;
    }
    // A locale's decimal mark may be several bytes long.
    size_t length = 0;
    for (const char *at = local; *at; at++) {
        if (strchr("0123456789+-einfa", *at)) {
            text[length++] = *at;
        } else if (length == 0 || text[length - 1] != '.') {
            text[length++] = '.';
        }
    }
    text[length] = 0;
}

void vni_json_float(vni_json *json, const char *key, float number) {
    char text[32] = "null";
    if (isfinite(number)) vni_format_float(number, text);
    literal(json, key, text);
}

void vni_json_vector(vni_json *json, const char *key, vn_vec3 vector) {
    vni_json_open(json, key, '[');
    vni_json_float(json, NULL, vector.x);
    vni_json_float(json, NULL, vector.y);
    vni_json_float(json, NULL, vector.z);
    vni_json_close(json, ']');
}

static void put_signed(vni_json *json, const char *key, const vn_field *field, int32_t number) {
    for (int32_t i = 0; field->choices && field->choices[i]; i++) {
        if (i != number) continue;
        vni_json_text(json, key, field->choices[i]);
        return;
    }
    char text[16];
    snprintf(text, sizeof text, "%ld", (long)number);
    literal(json, key, text);
}

static void put_item(vni_json *json, const char *key, const vn_field *field, const void *item) {
    char color[16];
    switch (field->kind) {
    case VN_KIND_BOOL: literal(json, key, *(const uint8_t *)item ? "true" : "false"); break;
    case VN_KIND_U8: vni_json_whole(json, key, *(const uint8_t *)item); break;
    case VN_KIND_I32:
    case VN_KIND_DURATION:
    case VN_KIND_ENUM: put_signed(json, key, field, *(const int32_t *)item); break;
    case VN_KIND_U32: vni_json_whole(json, key, *(const uint32_t *)item); break;
    case VN_KIND_U64:
    case VN_KIND_ENTITY: vni_json_whole(json, key, *(const uint64_t *)item); break;
    case VN_KIND_F32: vni_json_float(json, key, *(const float *)item); break;
    case VN_KIND_VEC3:
    case VN_KIND_ANGLES: vni_json_vector(json, key, *(const vn_vec3 *)item); break;
    case VN_KIND_NAME: vni_json_name(json, key, *(const vn_name *)item); break;
    case VN_KIND_STRUCT: vni_json_value(json, key, field->nested(), item); break;
    case VN_KIND_COLOR:
        snprintf(color, sizeof color, "#%08lx", (unsigned long)*(const vn_color *)item);
        vni_json_text(json, key, color);
        break;
    }
}

void vni_json_value(vni_json *json, const char *key, const vn_type *type, const void *value) {
    vni_json_open(json, key, '{');
    for (uint32_t f = 0; type && f < type->field_count; f++) {
        const vn_field *field = &type->fields[f];
        const char *items = (const char *)value + field->offset;
        uint32_t count = vni_field_items(field);
        if (count > 1) vni_json_open(json, field->name, '[');
        for (size_t i = 0; i < count; i++)
            put_item(json, count > 1 ? NULL : field->name, field,
                     items + i * vni_field_item_size(field));
        if (count > 1) vni_json_close(json, ']');
    }
    vni_json_close(json, '}');
}
