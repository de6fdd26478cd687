// libyaml's events into a tree.
#include "import/scene/read.h"

#include "base/hash.h"
#include "base/map.h"
#include "base/utf8.h"

#include <string.h>
#include <yaml.h>

typedef struct yaml_reader {
    vni_builder *builder;
    vni_scene *scene;
    vni_utf8_span text;
    VNI_ARRAY(vni_node *) anchored;
    vni_map anchors; // indices into `anchored`
    int documents;
} yaml_reader;

static uint64_t anchor_key(const yaml_char_t *anchor) {
    return vni_hash_bytes(0, anchor, strlen((const char *)anchor)) | 1;
}

static bool set_anchor(yaml_reader *self, const yaml_char_t *anchor, vni_node *node) {
    if (!node || !anchor) return node != NULL;
    const vn_allocator *allocator = &self->scene->arena.allocator;
    return vni_scene_check_alloc(
        self->scene,
        VNI_PUSH(allocator, &self->anchored, node) &&
            vni_map_put(&self->anchors, allocator, anchor_key(anchor), self->anchored.count - 1));
}

static bool read_alias(yaml_reader *self, const yaml_char_t *anchor) {
    vni_node place = vni_builder_location(self->builder);
    uint32_t index = vni_map_get(&self->anchors, anchor_key(anchor));
    if (index >= self->anchored.count) {
        return vni_scene_error(self->scene, &place, "the alias *%s needs an anchor &%s before it",
                               (const char *)anchor, (const char *)anchor);
    }
    vni_node *node = self->anchored.items[index];
    for (uint32_t i = 0; i < self->builder->depth; i++) {
        if (self->builder->open[i].node != node) continue;
        return vni_scene_error(self->scene, &place,
                               "the alias *%s is within its own anchor: a cycle",
                               (const char *)anchor);
    }
    return vni_build_alias(self->builder, node) != NULL;
}

static bool has_tag(const yaml_char_t *tag, const char *name) {
    return tag && strcmp((const char *)tag, name) == 0;
}

static void check_tag(yaml_reader *self, const yaml_char_t *tag) {
    static const char *const known[] = {YAML_STR_TAG,  YAML_INT_TAG, YAML_FLOAT_TAG, YAML_BOOL_TAG,
                                        YAML_NULL_TAG, YAML_SEQ_TAG, YAML_MAP_TAG};
    for (size_t i = 0; i < VNI_COUNT_OF(known); i++) {
        if (!tag || has_tag(tag, known[i])) return;
    }
    vni_node place = vni_builder_location(self->builder);
    vni_scene_error(self->scene, &place, "scenes have no tag '%s'; put a text with a '!' in quotes",
                    (const char *)tag);
}

static vni_node_kind kind_of(const yaml_event_t *event) {
    const yaml_char_t *tag = event->data.scalar.tag;
    bool quoted = event->data.scalar.style != YAML_PLAIN_SCALAR_STYLE;
    if (tag ? has_tag(tag, YAML_STR_TAG) : quoted) return VNI_NODE_QUOTED;
    static const char *const nulls[] = {"", "~", "null", "Null", "NULL"};
    for (size_t i = 0; i < VNI_COUNT_OF(nulls); i++) {
        if (strcmp((const char *)event->data.scalar.value, nulls[i]) == 0) return VNI_NODE_NULL;
    }
    return VNI_NODE_PLAIN;
}

static bool read_scalar(yaml_reader *self, const yaml_event_t *event) {
    check_tag(self, event->data.scalar.tag);
    vni_node *node =
        vni_build_scalar(self->builder, kind_of(event), (const char *)event->data.scalar.value,
                         event->data.scalar.length);
    return set_anchor(self, event->data.scalar.anchor, node);
}

static bool open_collection(yaml_reader *self, vni_node_kind kind, const yaml_char_t *anchor,
                            const yaml_char_t *tag) {
    check_tag(self, tag);
    return set_anchor(self, anchor, vni_build_open(self->builder, kind));
}

// A `---` with nothing after it is harmless; more than that would be ignored.
static bool read_extra_document(yaml_reader *self, const yaml_event_t *event) {
    bool empty = event->type == YAML_SCALAR_EVENT && event->data.scalar.length == 0;
    vni_node place = vni_builder_location(self->builder);
    return empty ||
           vni_scene_error(self->scene, &place,
                           "a second YAML document begins here; remove the '---' before it");
}

static bool read_event(yaml_reader *self, const yaml_event_t *event) {
    self->builder->line = (int)event->start_mark.line + 1;
    self->builder->column = (int)event->start_mark.column + 1;
    self->documents += event->type == YAML_DOCUMENT_START_EVENT;
    if (event->type < YAML_ALIAS_EVENT) return true;
    if (self->documents > 1) return read_extra_document(self, event);
    switch (event->type) {
    case YAML_ALIAS_EVENT: return read_alias(self, event->data.alias.anchor);
    case YAML_SCALAR_EVENT: return read_scalar(self, event);
    case YAML_SEQUENCE_START_EVENT:
        return open_collection(self, VNI_NODE_LIST, event->data.sequence_start.anchor,
                               event->data.sequence_start.tag);
    case YAML_MAPPING_START_EVENT:
        return open_collection(self, VNI_NODE_MAP, event->data.mapping_start.anchor,
                               event->data.mapping_start.tag);
    default: return vni_build_close(self->builder) != NULL;
    }
}

static bool occurs_before(vni_utf8_span text, size_t end, const char *part) {
    size_t length = strlen(part);
    for (size_t at = 0; at + length <= end; at++) {
        if (text.at[at] == part[0] && memcmp(text.at + at, part, length) == 0) return true;
    }
    return false;
}

static bool has_unquoted_color(vni_utf8_span text, size_t end) {
    for (const char *digit = "0123456789abcdefABCDEF"; *digit; digit++) {
        if (occurs_before(text, end, (const char[]){':', ' ', '#', *digit, '\0'})) return true;
    }
    return false;
}

// What to do about the most common mistakes.
static const char *syntax_hint(vni_utf8_span text, const yaml_parser_t *parser) {
    // libyaml's index counts characters.
    size_t at = 0;
    for (size_t left = parser->problem_mark.index; left > 0 && at < text.size; left--) {
        do at++;
        while (at < text.size && vni_utf8_is_continuation(text.at[at]));
    }
    if (at >= text.size) return "; the file ends too early";
    if (text.at[at] == '\t') return "; indent with spaces, not tabs";
    if (text.at[at] == '`') return "; remove the Markdown backticks";
    if (strstr(parser->problem, "escape") || strstr(parser->problem, "hexdecimal")) {
        return "; write a path with backslashes in single quotes, or with slashes";
    }
    if (occurs_before(text, at, "\xc2\xa0")) return "; make each no-break space above a plain one";
    if (occurs_before(text, at, "// ")) return "; a comment starts with #, not //";
    if (has_unquoted_color(text, at)) return "; # starts a comment, so put a colour in quotes";
    return strstr(parser->problem, "mapping values") ? "; check the indentation" : "";
}

static void report_syntax_error(yaml_reader *self, const yaml_parser_t *parser) {
    vni_builder *builder = self->builder;
    if (!vni_scene_check_alloc(self->scene, parser->error != YAML_MEMORY_ERROR)) return;
    builder->line = (int)parser->problem_mark.line + 1;
    builder->column = (int)parser->problem_mark.column + 1;
    if (parser->error == YAML_READER_ERROR) {
        builder->line = builder->column = 1;
        vni_advance_location(builder, self->text, 0, parser->problem_offset);
    }
    vni_node place = vni_builder_location(builder);
    if (parser->error == YAML_READER_ERROR) {
        vni_scene_error(self->scene, &place, "this is not UTF-8 text (%s); save the scene as UTF-8",
                        parser->problem);
    } else if (parser->context) {
        vni_scene_error(self->scene, &place, "%s, %s that starts on line %d%s", parser->problem,
                        parser->context, (int)parser->context_mark.line + 1,
                        syntax_hint(self->text, parser));
    } else {
        vni_scene_error(self->scene, &place, "%s%s", parser->problem,
                        syntax_hint(self->text, parser));
    }
}

// Each value needs a separator, and counting those is much quicker than parsing. It passes over
// what follows a # or a quote on a line, so it can only count too few.
static bool is_far_too_large(vni_utf8_span text) {
    size_t items = 0, pairs = 0;
    bool counting = true;
    for (size_t i = 0; i + 1 < text.size; i++) {
        char c = text.at[i];
        counting = c == '\n' || (counting && c != '#' && c != '"' && c != '\'');
        if (!counting) continue;
        items += c == ',' || (c == '-' && text.at[i + 1] == ' ');
        pairs += c == ':' && text.at[i + 1] == ' ';
    }
    return items + pairs > VNI_MAX_NODES || 2 * pairs > VNI_MAX_NODES;
}

bool vni_read_yaml(vni_builder *builder, vni_utf8_span text) {
    if (is_far_too_large(text)) return vni_abort_too_large(builder);
    yaml_reader self = {builder, builder->scene, text};
    yaml_parser_t parser;
    if (!vni_scene_check_alloc(self.scene, yaml_parser_initialize(&parser))) return false;
    yaml_parser_set_input_string(&parser, (const unsigned char *)text.at, text.size);
    yaml_parser_set_encoding(&parser, YAML_UTF8_ENCODING);
    bool ok = true;
    for (bool more = true; more && ok;) {
        yaml_event_t event;
        if (!yaml_parser_parse(&parser, &event)) {
            report_syntax_error(&self, &parser);
            ok = false;
            break;
        }
        more = event.type != YAML_STREAM_END_EVENT;
        ok = read_event(&self, &event);
        yaml_event_delete(&event);
    }
    yaml_parser_delete(&parser);
    vni_map_free(&self.anchors, &self.scene->arena.allocator);
    vni_free(&self.scene->arena.allocator, (void *)self.anchored.items);
    return ok;
}
