// The steps of behaviours in the JSON Schema, made from the tables of their words. An expression is
// any string to it.
#include "content/behavior/behavior_keys.h"
#include "content/behavior/program.h"
#include "import/scene/schema.h"

#include <string.h>

static json_t *array_of(json_t *item) {
    return json_pack("{ss so}", "type", "array", "items", item);
}

static json_t *point(void) { return list_of(reference_to("number"), 2, 2); }

static json_t *value_of(generator *self, const vni_word *word);

static json_t *add_words(generator *self, json_t *keys, const vni_word *words) {
    for (; words && words->name; words++) {
        set(self, keys, words->name, described(self, value_of(self, words), words->doc));
    }
    return keys;
}

static json_t *map_of_words(generator *self, const vni_word *words) {
    return strict_object(add_words(self, json_object(), words));
}

static json_t *choice(generator *self, const vni_word *word) {
    json_t *choices = json_pack("{so}", "enum", string_array(self, word->choices));
    return strcmp(word->name, "die") == 0 ? any_of(choices, spelling_of(true)) : choices;
}

// Draft 7 ignores all that stands beside a $ref, such as a description.
static json_t *defined_as(const char *name) {
    return json_pack("{s[o]}", "allOf", reference_to(name));
}

static json_t *value_of(generator *self, const vni_word *word) {
    static const vni_word hue[] = {{"hue", VNI_WORD_NUMBER, "Degrees on the colour wheel."}, {0}};
    switch (word->kind) {
    case VNI_WORD_NUMBER:
    case VNI_WORD_SWITCH: return defined_as("number");
    case VNI_WORD_BOOL: return any_boolean();
    case VNI_WORD_POINT: return point();
    case VNI_WORD_NUMBERS: return array_of(of_type("number"));
    case VNI_WORD_NAME: return any_name();
    case VNI_WORD_CHOICE: return choice(self, word);
    case VNI_WORD_NAME_OR_POINT: return any_of(any_name(), point());
    case VNI_WORD_STEPS: return defined_as("steps");
    case VNI_WORD_BRANCHES:
        return set(self, array_of(reference_to("steps")), "minItems", json_integer(1));
    case VNI_WORD_NAMED_NUMBERS: return map_of(reference_to("number"));
    case VNI_WORD_SETTINGS: return map_of(any_of(reference_to("number"), map_of_words(self, hue)));
    case VNI_WORD_MAP: return any_of(map_of_words(self, word->members), any_name());
    case VNI_WORD_MAPS: return array_of(map_of_words(self, word->members));
    case VNI_WORD_CONDITION: return defined_as("condition");
    case VNI_WORD_BULLETML: return defined_as("bulletml");
    }
    return NULL;
}

static json_t *needing(generator *self, json_t *object, const char *key) {
    return set(self, object, "required", json_pack("[s]", key));
}

// A form for each verb, so that an editor offers only the options of the one that is there.
static json_t *steps(generator *self) {
    json_t *forms = json_array();
    for (const vni_word *verb = vni_verbs; verb->name; verb++) {
        json_t *keys = add_words(self, json_object(), vni_common_options);
        add_words(self, keys, verb->options);
        set(self, keys, verb->name, described(self, value_of(self, verb), verb->doc));
        push(self, forms, needing(self, strict_object(keys), verb->name));
    }
    push(self, forms, array_of(reference_to("steps")));
    push(self, forms, json_pack("{ss}", "const", "die"));
    push(self, forms, described(self, any_name(), "A name in `behaviors`."));
    return json_pack("{so}", "anyOf", forms);
}

static json_t *named_behavior(generator *self) {
    const vn_type *type = VN_TYPE(vni_named_behavior);
    json_t *arguments = json_pack("{ss so si}", "type", "object", "additionalProperties",
                                  of_type("number"), "maxProperties", VNI_MAX_ARGUMENTS);
    json_t *keys = json_pack("{so so}", "steps", defined_as("steps"), "args", arguments);
    for (uint32_t f = 0; f < type->field_count; f++) {
        const vn_field *field = &type->fields[f];
        described(self, json_object_get(keys, field->name), field->doc);
    }
    return any_of(needing(self, strict_object(keys), "steps"), reference_to("steps"));
}

void vni_define_steps(generator *self, json_t *definitions) {
    json_t *range = strict_object(json_pack("{so}", "random", list_of(any_name(), 2, 2)));
    json_t *tests = map_of_words(self, vni_common_options->members);
    set(self, tests, "minProperties", json_integer(1));
    set(self, definitions, "number", any_of(any_name(), needing(self, range, "random")));
    set(self, definitions, "condition", any_of(tests, any_name()));
    set(self, definitions, "steps", steps(self));
    set(self, definitions, "named_behavior", named_behavior(self));
}
