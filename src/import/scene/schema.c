// A JSON Schema (draft 7) for scene files, made from the field tables. It mirrors the binder, but
// knows only types and ranges: whether a name refers to anything is for `vernier check`.
#include <vernier/import.h>

#include "base/parse.h"
#include "content/assets/curve.h"
#include "content/behavior/behavior_keys.h"
#include "content/keys/controls.h"
#include "content/keys/stage_keys.h"
#include "content/scene/grammar.h"
#include "ecs/field.h"
#include "import/scene/schema.h"
#include "sim/features.h"

#include <vernier/collider.h>
#include <vernier/input.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

static json_t *limit(double value) {
    bool whole = value == floor(value) && fabs(value) < 0x1p53;
    return whole ? json_integer((json_int_t)value) : json_real(value);
}

static json_t *number(const vn_field *field, const char *type) {
    vni_field_limits limits = vni_limits_of(field);
    return json_pack("{ss so so}", "type", type, "minimum", limit(limits.low), "maximum",
                     limit(limits.high));
}

// `given` is the item itself, and `end` each end of a range in its place.
static json_t *or_random(const generator *self, json_t *given, json_t *end) {
    if (self->random) {
        json_t *range = strict_object(json_pack("{so}", "random", list_of(end, 2, 2)));
        return any_of(given, range);
    }
    json_decref(end);
    return given;
}

static json_t *number_or_random(const generator *self, const vn_field *field, const char *type) {
    return or_random(self, number(field, type), number(field, type));
}

static json_t *vector(const vn_field *field, json_t *axis) {
    json_t *list = list_of(axis, 2, 3);
    return field->kind == VN_KIND_ANGLES ? any_of(number(field, "number"), list) : list;
}

static json_t *structure(generator *self, const vn_type *type);

static json_t *item(generator *self, const vn_field *field) {
    switch (field->kind) {
    case VN_KIND_BOOL: return any_boolean();
    case VN_KIND_U64: return number(field, "integer");
    case VN_KIND_F32:
    case VN_KIND_DURATION: return number_or_random(self, field, "number");
    case VN_KIND_VEC3:
    case VN_KIND_ANGLES:
        return or_random(self, vector(field, number_or_random(self, field, "number")),
                         vector(field, number(field, "number")));
    case VN_KIND_ENUM: return json_pack("{so}", "enum", string_array(self, field->choices));
    case VN_KIND_COLOR: return reference_to("color");
    case VN_KIND_NAME: return any_name();
    case VN_KIND_STRUCT: return structure(self, field->nested());
    default: return number_or_random(self, field, "integer");
    }
}

static json_t *field_schema(generator *self, const vn_field *field) {
    if (field->refers_to && strcmp(field->refers_to, "translations") == 0)
        return map_of(any_name());
    if (field->kind == VN_KIND_U64 && field->refers_to && strcmp(field->refers_to, "points") == 0) {
        const vn_field point = {field->name, VN_KIND_VEC3};
        return list_of(item(self, &point), 2, VNI_MAX_CURVE_POINTS);
    }
    json_t *one = item(self, field);
    int items = (int)vni_field_items(field);
    return items > 1 ? any_of(one, list_of(item(self, field), 0, items)) : one;
}

static json_t *settable_fields(generator *self, const vn_type *type) {
    json_t *fields = json_object();
    for (uint32_t i = 0; i < type->field_count; i++) {
        const vn_field *field = &type->fields[i];
        if (!vni_is_settable(field)) continue;
        set(self, fields, field->name,
            described(self, or_null(field_schema(self, field)), field->doc));
    }
    return fields;
}

static json_t *structure(generator *self, const vn_type *type) {
    if (vni_is_single_value(type)) return field_schema(self, type->fields);
    json_t *forms = json_pack("[oo]", strict_object(settable_fields(self, type)), any_boolean());
    const vn_field *first = vni_shorthand_field(type);
    if (first) push(self, forms, field_schema(self, first));
    return json_pack("{so}", "anyOf", forms);
}

// A map has exactly one figure, and no size is 0.
static json_t *collider(generator *self, const vn_type *type) {
    const vn_field coordinate = {"polygon", VN_KIND_F32};
    json_t *polygon = list_of(list_of(number(&coordinate, "number"), 2, 2), 3, VN_MAX_CORNERS + 1);
    json_t *fixed =
        set(self, number(vni_type_field(type, "box"), "number"), "exclusiveMinimum", limit(0));
    json_t *size = or_random(self, json_incref(fixed), json_incref(fixed));
    json_t *box = any_of(fixed, list_of(json_incref(size), 1, 2));
    json_t *figures = json_pack("{sO so so}", "polygon", polygon, "capsule", size, "box", box);
    json_t *fields = json_object(), *choices = json_array();
    for (uint32_t f = 0; f < type->field_count; f++) {
        const vn_field *field = &type->fields[f];
        json_t *figure = json_incref(json_object_get(figures, field->name));
        set(self, fields, field->name, described(self, or_null(figure), field->doc));
        push(self, choices,
             json_pack("{s[s] s{s{so}}}", "required", field->name, "properties", field->name, "not",
                       of_type("null")));
    }
    json_decref(figures);
    return json_pack("{s[oo{s[s]}o]}", "anyOf", set(self, strict_object(fields), "oneOf", choices),
                     polygon, "enum", "auto", spelling_of(false));
}

static json_t *color(generator *self) {
    json_t *names = json_array();
    for (const vni_named_color *named = vni_named_colors; named->name; named++) {
        push(self, names, json_string(named->name));
    }
    return any_of(json_pack("{so}", "enum", names),
                  json_pack("{ss ss}", "type", "string", "pattern",
                            "^#([0-9a-fA-F]{3}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})$"));
}

static json_t *controls(generator *self) {
    json_t *names = json_array();
    for (int i = 0; vni_control_name_at(i); i++) {
        push(self, names, json_string(vni_control_name_at(i)));
    }
    json_t *digit = json_pack("{ss si si}", "type", "integer", "minimum", 0, "maximum", 9);
    return one_or_many(any_of(json_pack("{so}", "enum", names), digit));
}

static json_t *players(generator *self) {
    json_t *keys = json_object();
    for (int player = 1; player <= VN_MAX_PLAYERS; player++) {
        char key[24];
        snprintf(key, sizeof key, "player%d", player);
        set(self, keys, key, map_of(reference_to("controls")));
    }
    return set(self, map_of(reference_to("controls")), "properties", keys);
}

static json_t *entries(const char *definition) {
    return json_pack("{s[ss] so}", "type", "array", "null", "items", reference_to(definition));
}

static json_t *stage(generator *self, const vn_type *type) {
    json_t *keys = settable_fields(self, type);
    set(self, keys, "entities", described(self, entries("entity"), "What it spawns."));
    set(self, keys, "behavior",
        described(self, or_null(reference_to("steps")), "What happens in it."));
    const vni_key *key;
    for (int i = 0; (key = vni_key_at(i)) != NULL; i++) {
        if (!key->in_stages) continue;
        set(self, keys, key->type()->name,
            described(self, or_null(structure(self, key->type())), key->type()->doc));
    }
    return or_null(strict_object(keys));
}

static json_t *value_of_key(generator *self, const vn_type *type) {
    if (type == VN_TYPE(vni_stage)) return stage(self, type);
    if (vni_is_behavior_type(type)) return reference_to("steps");
    if (type == VN_TYPE(vni_named_behavior)) return reference_to("named_behavior");
    if (type == vn_builtin("collider")) return collider(self, type);
    json_t *schema = structure(self, type);
    return type == vn_builtin("radius") ? any_of(schema, json_pack("{ss}", "const", "auto"))
                                        : schema;
}

// Adds each key that has a field table to the keys of an entity or to those of the scene.
static void add_typed_keys(generator *self, json_t *entity, json_t *top) {
    for (vni_key_iterator keys = {vni_key_at, self->types}; vni_next_key(&keys);) {
        if (keys.game_key && vni_component_fault(keys.type)) continue;
        self->random = keys.scope == VNI_KEY_COMPONENT;
        json_t *schema = value_of_key(self, keys.type);
        bool of_entity = vni_is_entity_scope(keys.scope);
        if (keys.scope == VNI_KEY_LIBRARY) schema = map_of(schema);
        if (of_entity) schema = or_null(schema);
        set(self, of_entity ? entity : top, keys.type->name,
            described(self, schema, keys.type->doc));
    }
    self->random = false;
}

static json_t *entity_keys(generator *self) {
    const vn_field count = {"count", VN_KIND_I32, .max = VNI_MAX_ENTITIES};
    return json_pack(
        "{so so so so}", "prefab",
        described(self, or_null(any_name()), "The prefab to start from."), "name",
        described(self, any_name(), "Names an entry of `entities` in reports."), "count",
        described(self, number(&count, "integer"), "How many an entry of `entities` spawns."),
        "parts", described(self, map_of(reference_to("entity")), "Entities on this one, by name."));
}

// What holds for each prefab and each entry.
static json_t *for_entities(const char *definition) {
    return json_pack("{so so}", "prefabs", map_of(reference_to(definition)), "entities",
                     entries(definition));
}

static json_t *top_keys(generator *self) {
    json_t *top = for_entities("entity");
    const vn_type *world = VN_TYPE(vni_world_setting), *line = VN_TYPE(vni_script_line);
    set(self, top, "world", described(self, or_null(structure(self, world)), world->doc));
    set(self, top, "script", described(self, one_or_many(structure(self, line)), line->doc));
    set(self, top, "controls", described(self, players(self), "What holds each action."));
    set(self, top, "include",
        described(self, one_or_many(of_type("string")), "Scene files to read before this one."));
    set(self, top, "components",
        described(self, one_or_many(of_type("string")), "The keys of the game's own components."));
    return set(self, top, "$schema", of_type("string"));
}

static json_t *known_keys(generator *self, json_t *entity) {
    json_t *names = json_array();
    for (void *at = json_object_iter(entity); at; at = json_object_iter_next(entity, at)) {
        push(self, names, json_string(json_object_iter_key(at)));
    }
    return json_pack("{s{so} s{so}}", "propertyNames", "enum", names, "properties", "parts",
                     map_of(reference_to("known_keys")));
}

static json_t *scene(generator *self) {
    json_t *entity = entity_keys(self), *top = top_keys(self);
    add_typed_keys(self, entity, top);
    json_t *known = known_keys(self, entity);
    json_t *definitions =
        json_pack("{s{s[ss] so} so so so}", "entity", "type", "object", "null", "properties",
                  entity, "known_keys", known, "color", color(self), "controls", controls(self));
    set(self, definitions, "bulletml", structure(self, VN_TYPE(vni_bulletml_key)));
    vni_define_steps(self, definitions);
    // A scene that lists `components` may use keys that the schema has not heard of.
    return json_pack("{ss ss ss so sb s{s[s]} s{so} so}", "$schema",
                     "http://json-schema.org/draft-07/schema#", "title", "Vernier scene", "type",
                     "object", "properties", top, "additionalProperties", false, "if", "required",
                     "components", "else", "properties", for_entities("known_keys"), "definitions",
                     definitions);
}

vn_result vn_scene_schema(const vn_types *types, vn_bytes *json) {
    generator self = {types};
    json_t *schema = scene(&self);
    char *text = self.failed ? NULL : json_dumps(schema, JSON_INDENT(1) | JSON_REAL_PRECISION(7));
    json_decref(schema);
    *json = (vn_bytes){text, text ? strlen(text) : 0};
    return text ? VN_OK : VN_ERROR_MEMORY;
}
