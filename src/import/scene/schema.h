// The pieces of which the JSON Schema is made.
//
// In json_pack, "o" takes over a value, and fails if that is NULL. So memory that runs out
// anywhere comes up as NULL, or else sets `failed`.
#ifndef VNI_SCHEMA_H
#define VNI_SCHEMA_H

#include <vernier/component.h>

#include <jansson.h>

typedef struct generator {
    const vn_types *types;
    bool random; // whether the key that is being described may hold {random: ...}
    bool failed;
} generator;

static inline json_t *set(generator *self, json_t *object, const char *key, json_t *value) {
    self->failed |= json_object_set_new(object, key, value) != 0;
    return object;
}

static inline json_t *push(generator *self, json_t *array, json_t *value) {
    self->failed |= json_array_append_new(array, value) != 0;
    return array;
}

static inline json_t *of_type(const char *type) { return json_pack("{ss}", "type", type); }
static inline json_t *any_of(json_t *a, json_t *b) { return json_pack("{s[oo]}", "anyOf", a, b); }
static inline json_t *any_name(void) {
    return json_pack("{s[sss]}", "type", "string", "number", "boolean");
}
static inline json_t *reference_to(const char *name) {
    return json_pack("{ss+}", "$ref", "#/definitions/", name);
}

// Editors read YAML 1.2, in which `yes`, `no`, `on` and `off` are strings.
#define TRUE_WORDS "^([Tt][Rr][Uu][Ee]|[Yy][Ee][Ss]|[Oo][Nn])$"
#define FALSE_WORDS "^([Ff][Aa][Ll][Ss][Ee]|[Nn][Oo]|[Oo][Ff][Ff])$"
static inline json_t *spelling_of(bool truth) {
    return any_of(
        json_pack("{sb}", "const", truth),
        json_pack("{ss ss}", "type", "string", "pattern", truth ? TRUE_WORDS : FALSE_WORDS));
}
static inline json_t *any_boolean(void) {
    return json_pack("{s[ss] ss}", "type", "boolean", "string", "pattern",
                     TRUE_WORDS "|" FALSE_WORDS);
}

static inline json_t *or_null(json_t *schema) { return any_of(schema, of_type("null")); }

static inline json_t *list_of(json_t *item, int least, int most) {
    return json_pack("{ss so si si}", "type", "array", "items", item, "minItems", least, "maxItems",
                     most);
}

static inline json_t *one_or_many(json_t *item) {
    return any_of(json_incref(item),
                  json_pack("{s[ss] so}", "type", "array", "null", "items", item));
}

static inline json_t *map_of(json_t *value) {
    return json_pack("{s[ss] so}", "type", "object", "null", "additionalProperties", value);
}

static inline json_t *strict_object(json_t *properties) {
    return json_pack("{ss so sb}", "type", "object", "properties", properties,
                     "additionalProperties", false);
}

static inline json_t *described(generator *self, json_t *schema, const char *doc) {
    return doc ? set(self, schema, "description", json_string(doc)) : schema;
}

static inline json_t *string_array(generator *self, const char *const *list) {
    json_t *array = json_array();
    for (; *list; list++) push(self, array, json_string(*list));
    return array;
}

// Adds "steps" and "named_behavior" to the definitions, with all that they use but "bulletml".
void vni_define_steps(generator *self, json_t *definitions);

#endif
