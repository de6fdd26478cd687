// The schema accepts right steps and flags misspelt ones. The validator knows only the keywords
// that decide that.
#include "content/scene/scenes.h"

#include "base/parse.h"

#include <jansson.h>
#include <regex.h>
#include <yaml.h>

static json_t *root;

static json_t *scalar_of(const yaml_node_t *node) {
    const char *text = (const char *)node->data.scalar.value;
    double number;
    if (node->data.scalar.style != YAML_PLAIN_SCALAR_STYLE) return json_string(text);
    if (vni_parse_number(text, &number)) return json_real(number);
    if (!strcmp(text, "true") || !strcmp(text, "false")) return json_boolean(text[0] == 't');
    return strcmp(text, "null") == 0 ? json_null() : json_string(text);
}

static json_t *json_of(yaml_document_t *document, int index) {
    const yaml_node_t *node = yaml_document_get_node(document, index);
    if (node->type == YAML_SCALAR_NODE) return scalar_of(node);
    if (node->type == YAML_SEQUENCE_NODE) {
        json_t *list = json_array();
        for (const int *at = node->data.sequence.items.start; at < node->data.sequence.items.top;
             at++)
            json_array_append_new(list, json_of(document, *at));
        return list;
    }
    json_t *map = json_object();
    for (const yaml_node_pair_t *at = node->data.mapping.pairs.start;
         at < node->data.mapping.pairs.top; at++) {
        const char *key =
            (const char *)yaml_document_get_node(document, at->key)->data.scalar.value;
        json_object_set_new(map, key, json_of(document, at->value));
    }
    return map;
}

static bool has_type(json_t *type, json_t *value) {
    static const char *const names[] = {
        [JSON_OBJECT] = "object", [JSON_ARRAY] = "array",  [JSON_STRING] = "string",
        [JSON_REAL] = "number",   [JSON_TRUE] = "boolean", [JSON_FALSE] = "boolean",
        [JSON_NULL] = "null"};
    const char *name = json_string_value(type);
    return strcmp(strcmp(name, "integer") ? name : "number", names[json_typeof(value)]) == 0;
}

static bool equals(json_t *choice, json_t *value) { return json_equal(choice, value); }
static bool matches(json_t *pattern, json_t *value) {
    if (!json_is_string(value)) return true;
    regex_t regex;
    assert_int_equal(regcomp(&regex, json_string_value(pattern), REG_EXTENDED | REG_NOSUB), 0);
    bool found = regexec(&regex, json_string_value(value), 0, NULL, 0) == 0;
    regfree(&regex);
    return found;
}

static bool has_key(json_t *key, json_t *value) {
    return !json_is_object(value) || json_object_get(value, json_string_value(key));
}

// Whether a test holds for any of a keyword's values, or the schema lacks that keyword.
static bool any(json_t *schema, const char *keyword, bool (*test)(json_t *, json_t *),
                json_t *value) {
    json_t *choices = json_object_get(schema, keyword);
    if (!json_is_array(choices)) return !choices || test(choices, value);
    for (size_t i = 0; i < json_array_size(choices); i++) {
        if (test(json_array_get(choices, i), value)) return true;
    }
    return false;
}

static bool fits(json_t *schema, json_t *value) {
    if (!json_is_object(schema)) return !json_is_false(schema);
    const char *reference = json_string_value(json_object_get(schema, "$ref"));
    if (reference) {
        json_t *defined =
            json_object_get(json_object_get(root, "definitions"), strrchr(reference, '/') + 1);
        assert_non_null(defined);
        return fits(defined, value);
    }
    // Each `allOf` and `required` has one item.
    bool valid = any(schema, "type", has_type, value) && any(schema, "enum", equals, value) &&
                 any(schema, "const", equals, value) && any(schema, "required", has_key, value) &&
                 any(schema, "anyOf", fits, value) && any(schema, "allOf", fits, value) &&
                 any(schema, "pattern", matches, value);
    for (size_t i = 0; valid && i < json_array_size(value); i++)
        valid = fits(json_object_get(schema, "items"), json_array_get(value, i));
    for (void *at = json_object_iter(value); valid && at; at = json_object_iter_next(value, at)) {
        json_t *known =
            json_object_get(json_object_get(schema, "properties"), json_object_iter_key(at));
        valid = fits(known ? known : json_object_get(schema, "additionalProperties"),
                     json_object_iter_value(at));
    }
    return valid;
}

// The text takes the place of the @ in `format`.
static void expect(bool valid, const char *format, const char *text, size_t size) {
    char scene[4096];
    const char *gap = strchr(format, '@');
    snprintf(scene, sizeof scene, "%.*s%.*s%s", (int)(gap - format), format, (int)size, text,
             gap + 1);
    yaml_parser_t parser;
    yaml_document_t document;
    assert_true(yaml_parser_initialize(&parser));
    yaml_parser_set_input_string(&parser, (const unsigned char *)scene, strlen(scene));
    if (!yaml_parser_load(&parser, &document)) fail_msg("this is no YAML: %s", scene);
    json_t *value = json_of(&document, 1);
    if (fits(root, value) != valid)
        fail_msg("the schema %s: %s", valid ? "refuses" : "accepts", scene);
    json_decref(value);
    yaml_document_delete(&document);
    yaml_parser_delete(&parser);
}

static void expect_steps(bool valid, const char *steps, size_t size) {
    expect(valid, "entities: [{parts: {a: {behavior: @}}}]", steps, size);
    expect(valid, "behaviors: {a: @}", steps, size);
    expect(valid, "behaviors: {a: {args: {k: 1}, steps: [{repeat: [@]}]}}", steps, size);
}

static void the_examples_of_the_docs_are_valid(void **state) {
    (void)state;
    size_t size;
    char *page = vni_read_file(SOURCE_DIR "/docs/behaviors.md", 1 << 20, &size, NULL, NULL);
    assert_non_null(page);
    int count = 0;
    for (const char *at = page; (at = strstr(at, "```yaml\n")); count++) {
        at += strlen("```yaml\n");
        bool is_entity = strncmp(at, "bulletml:", strlen("bulletml:")) == 0;
        expect(true, is_entity ? "entities:\n- @" : "@", at, (size_t)(strstr(at, "```") - at));
    }
    for (const char *at = page; (at = strstr(at, "\n| `{")); count++) {
        at += strlen("\n| `");
        expect_steps(true, at, strcspn(at, "`"));
    }
    assert_true(count > 20);
    free(page);
}

static void every_spelling_of_true_and_false_is_valid(void **state) {
    (void)state;
    const char *const words[] = {"true", "True", "yes", "ON", "false", "FALSE", "No", "off", "y"};
    for (size_t i = 0; i < VNI_COUNT_OF(words); i++) {
        size_t size = strlen(words[i]);
        expect(i < 8, "entities: [{solid: @}]", words[i], size);
        expect(i < 8, "entities: [{solid: {fixed: @}}]", words[i], size);
        expect(i < 8, "behaviors: {a: [{path: p, face: @}]}", words[i], size);
        expect(i < 4, "behaviors: {a: [{die: @}]}", words[i], size);
        expect(i >= 4 && i < 8, "entities: [{collider: @}]", words[i], size);
    }
}

static void only_right_steps_are_valid(void **state) {
    (void)state;
    static const char *const right[] = {
        "die",
        "[]",
        "{die: true}",
        "{fire: true}",
        "{clear: foes}",
        "{wait: {random: [1, 2 * rank]}}",
        "{speed: 1, turn: 2, aim: hero, angle: i, over: 1, ease: in_out}",
        "{wait: 1, if: x > 1, until: {after: 2}}",
        "{spawn: a, wait: true, path: p, speed: 2}",
        "{orbit: shooter}",
        "{bulletml: {file: a.xml, shot: a}}"};
    static const char *const wrong[] = {"{wiat: 1}",
                                        "{wait: 1, ovr: 2}",
                                        "{wait: 1, speed: 2}",
                                        "{over: 1}",
                                        "{fire: {cuont: 1}}",
                                        "{until: {afetr: 1}}",
                                        "{speed: 1, ease: fast}",
                                        "{move: 3}",
                                        "{wait: {rnadom: [1, 2]}}",
                                        "{together: [[{wait: 1}, {wiat: 1}]]}",
                                        "{fire: {behavior: {trun: 1}}}",
                                        "{bulletml: {fiel: a}}",
                                        "{args: {a: 1}}"};
    for (size_t i = 0; i < VNI_COUNT_OF(right); i++) expect_steps(true, right[i], strlen(right[i]));
    for (size_t i = 0; i < VNI_COUNT_OF(wrong); i++)
        expect_steps(false, wrong[i], strlen(wrong[i]));
    expect(true, "prefabs: {a: {behavior: null}}@", "", 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_examples_of_the_docs_are_valid),
        cmocka_unit_test(every_spelling_of_true_and_false_is_valid),
        cmocka_unit_test(only_right_steps_are_valid),
    };
    vn_bytes json;
    if (vn_scene_schema(NULL, &json) != VN_OK) return 1;
    root = json_loads(json.data, JSON_REJECT_DUPLICATES, NULL);
    vn_bytes_free(&json);
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    json_decref(root);
    return failed;
}
