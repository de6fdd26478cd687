// Turns named prefabs and entries of `entities` into vni_prefabs, with one for each part.
#include "content/scene/binder.h"

#include "content/keys/look_keys.h"
#include "content/keys/stage_keys.h"

#include <vernier/stage.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define UNNAMED "the unnamed entries of a prefab"

enum { BYTES_PER_PREFAB = 384 }; // in bytes, with its place in the tables

// The expansion of one prefab or entry.
typedef struct expansion {
    vni_binder *binder;
    vni_node *node;
    bool is_spawned, failed;
    uint32_t part_total;
    int depth;
    const vni_part_def *path[VNI_MAX_PART_DEPTH];
} expansion;

static const char *join(vni_binder *binder, const char *head, const char *between,
                        const char *tail) {
    size_t size = strlen(head) + strlen(between) + strlen(tail) + 1;
    char *text = vni_content_copy(binder, NULL, size, 1);
    if (!text) return "";
    snprintf(text, size, "%s%s%s", head, between, tail);
    binder->expanded += size;
    return text;
}

static int by_type_and_offset(const void *left, const void *right) {
    const vni_random_range *a = left, *b = right;
    // The order decides the draws, so qsort must meet no tie.
    VNI_ASSERT(a == b || a->offset != b->offset || strcmp(a->type->name, b->type->name) != 0);
    if (a->type != b->type) return strcmp(a->type->name, b->type->name);
    return (a->offset > b->offset) - (a->offset < b->offset);
}

// The same overrides always expand alike, so meeting them again below themselves never ends.
static bool can_descend(expansion *self, const vni_part_def *part) {
    VNI_ASSERT(part->override_count > 0);
    vni_scene *scene = self->binder->scene;
    vni_node *last = part->overrides[part->override_count - 1];
    for (int i = 0; i < self->depth; i++) {
        const vni_part_def *above = self->path[i];
        if (above->override_count == part->override_count &&
            memcmp((const void *)above->overrides, (const void *)part->overrides,
                   part->override_count * sizeof(vni_node *)) == 0) {
            return vni_scene_error(scene, last,
                                   "the part '%s' contains itself: its prefabs form a cycle",
                                   part->key->text);
        }
    }
    if (self->depth == VNI_MAX_PART_DEPTH) {
        return vni_scene_abort(scene, last, "these parts are nested deeper than the limit of %d",
                               VNI_MAX_PART_DEPTH);
    }
    return ++self->part_total <= VNI_MAX_PARTS ||
           vni_scene_abort(scene, self->node, "this has more than the limit of %d parts",
                           VNI_MAX_PARTS);
}

// What the ids of entries begin with, before their "@".
static const char *stage_of(const vni_binder *binder) {
    return binder->stage ? binder->stage->text : "";
}

// A name is unique within a stage, and within the scene's own entries.
static void define_entity_name(vni_binder *binder, const vni_pending_prefab *pending) {
    const char *space = join(binder, VNI_ENTITY_NAMES, " in ", stage_of(binder));
    uint32_t first = vni_find_symbol(binder, space, pending->name);
    if (first == VNI_MISSING) {
        vni_define_symbol(binder, space, pending->name, binder->prefabs.count);
        vni_define_symbol(binder, VNI_ENTITY_NAMES, pending->name, 0);
    } else if (pending->prefab.part == 0 || binder->scene->result == VN_OK) {
        const vni_node *other = binder->prefabs.items[first].node;
        vni_scene_error(binder->scene, pending->node,
                        "the name '%s' is repeated: it is already at %s:%d", pending->name,
                        binder->scene->documents[other->document].path, other->line);
    }
}

static void emit(expansion *self, vni_prefab_def *def, vni_pending_prefab pending);

static void emit_part(expansion *self, const vni_pending_prefab *parent, const vni_part_def *part) {
    vni_binder *binder = self->binder;
    if (binder->scene->stopped || !can_descend(self, part)) {
        self->failed = true;
        return;
    }
    vni_prefab_def def = {0};
    vni_pending_prefab pending = {
        .prefab = {.part = part->name, .count = 1},
        .id = join(binder, parent->id, "/", part->key->text),
        .name = parent->name ? join(binder, parent->name, "/", part->key->text) : NULL,
        .node = part->overrides[part->override_count - 1]};
    pending.prefab.prefab =
        vni_def_bind(binder, &def, part->overrides, part->override_count, false);
    VNI_ASSERT(self->depth < VNI_MAX_PART_DEPTH);
    self->path[self->depth++] = part;
    emit(self, &def, pending);
    self->depth--;
}

// Appends the prefab, then its parts, and frees `def`.
static void emit(expansion *self, vni_prefab_def *def, vni_pending_prefab pending) {
    vni_binder *binder = self->binder;
    vni_def_finalize(binder, def, pending.node, self->is_spawned);
    vni_def_doubt(
        binder, def, pending.node,
        (vni_key_use){.is_part = self->depth > 0, .is_root = self->is_spawned && self->depth == 0});
    vni_compile_own_behavior(binder, def, pending.node, pending.id);
    vni_prefab *prefab = &pending.prefab;
    prefab->has_auto_collider = def->auto_collider != NULL;
    prefab->value_count = def->values.count;
    prefab->random_range_count = def->random_ranges.count;
    prefab->part_count = def->parts.count;
    if (prefab->random_range_count) {
        qsort(def->random_ranges.items, prefab->random_range_count, sizeof(vni_random_range),
              by_type_and_offset);
    }
    prefab->values =
        vni_content_copy(binder, def->values.items, prefab->value_count, sizeof(vni_value));
    prefab->random_ranges = vni_content_copy(binder, def->random_ranges.items,
                                             prefab->random_range_count, sizeof(vni_random_range));
    uint32_t *parts = vni_content_copy(binder, NULL, prefab->part_count, sizeof *parts);
    prefab->parts = parts;
    if (pending.name) define_entity_name(binder, &pending);
    bool is_counted = self->is_spawned && self->depth == 0;
    if (vni_count_expansion(binder, self->node, is_counted ? 0 : BYTES_PER_PREFAB) &&
        VNI_APPEND(binder, &binder->prefabs, pending)) {
        for (uint32_t i = 0; i < prefab->part_count && !self->failed; i++) {
            parts[i] = binder->prefabs.count;
            emit_part(self, &pending, &def->parts.items[i]);
        }
    }
    vni_def_free(binder, def);
}

void vni_bind_prefabs(vni_binder *binder, vni_node *prefabs) {
    for (uint32_t i = 0; i < prefabs->count && !binder->scene->stopped; i++) {
        vni_node *key = vni_node_key(prefabs, i);
        uint32_t index = vni_find_symbol(binder, VNI_PREFABS, key->text);
        if (index == VNI_MISSING) continue;
        vni_named_prefab *named = &binder->named.items[index];
        vni_prefab_def def = {0};
        vni_def_copy(binder, &def, vni_def_of(binder, named));
        vn_name name = vn_name_of(key->text);
        emit(&(expansion){binder, key}, &def,
             (vni_pending_prefab){
                 {.id = name, .prefab = name, .count = 1}, .id = key->text, .node = named->node});
    }
}

static uint32_t count_of(vni_binder *binder, vni_node *entry) {
    static const vn_field field = {"count", VN_KIND_I32, .max = VNI_MAX_ENTITIES};
    vni_node *node = vni_node_find(entry, "count");
    double count = 1;
    return !node || vni_read_number(binder, &field, node, &count) ? (uint32_t)count : 1;
}

// An unnamed entry is known by its place among those of the same prefab, so that adding entries of
// other prefabs leaves its id as it was.
static const char *unnamed_id(vni_binder *binder, vn_name prefab) {
    const char *text =
        join(binder, stage_of(binder), "@", vni_content_text(binder->content, prefab));
    uint32_t earlier = vni_find_symbol(binder, UNNAMED, text);
    uint32_t number = earlier == VNI_MISSING ? 1 : earlier + 1;
    vni_define_symbol(binder, UNNAMED, text, number);
    char suffix[16];
    snprintf(suffix, sizeof suffix, "#%u", (unsigned)number);
    return join(binder, text, "", suffix);
}

// The scene's own entities are carried through all of its stages.
static void check_carried(vni_binder *binder, vni_node *entry, const vni_prefab_def *def) {
    vni_node *name = vni_node_find(entry, "name"), *persistent = vni_node_find(entry, "persistent");
    if (name && vni_is_text(name) && strcmp(name->text, VNI_STAGE_ENTITY) == 0)
        vni_scene_error(binder->scene, name,
                        "the name '%s' is that of the entity that runs a stage's 'behavior'",
                        name->text);
    if (persistent && !vni_def_value(def, VN_TYPE(vn_persistent)))
        vni_scene_error(binder->scene, persistent,
                        "the scene's own entities are always persistent; move this one into a "
                        "stage's 'entities'");
}

static void bind_entry(vni_binder *binder, vni_node *entry) {
    vni_prefab_def def = {0};
    vni_pending_prefab pending = {.prefab = {.count = count_of(binder, entry)}, .node = entry};
    pending.prefab.prefab = vni_def_bind(binder, &def, &entry, 1, true);
    if (binder->content->first_stage && !binder->stage) check_carried(binder, entry, &def);
    vni_node *name = vni_node_find(entry, "name");
    if (name && (!vni_is_text(name) || !name->text[0])) {
        vni_error_wrong_kind(binder->scene, name, "name", "a name");
    } else if (name && pending.prefab.count > 1) {
        vni_scene_error(binder->scene, name,
                        "the name '%s' can only be one entity's; remove it or the 'count'",
                        name->text);
    } else if (name) {
        pending.name = join(binder, "", "", name->text);
    }
    pending.id = pending.name ? join(binder, stage_of(binder), "@", pending.name)
                              : unnamed_id(binder, pending.prefab.prefab);

    VNI_APPEND(binder, &binder->entities, binder->prefabs.count);
    expansion self = {binder, entry, .is_spawned = true};
    emit(&self, &def, pending);
    binder->entity_total += (uint64_t)pending.prefab.count * (1 + self.part_total);
    if (binder->entity_total > VNI_MAX_ENTITIES) {
        vni_scene_abort(binder->scene, entry,
                        "with this the scene is past the limit of %d entities, parts included",
                        VNI_MAX_ENTITIES);
    }
}

void vni_bind_stage_entity(vni_binder *binder, vni_node *behavior) {
    vni_prefab_def def = {.behavior = behavior};
    vn_box *bounds = (vn_box *)vni_def_write(binder, &def, vn_builtin("bounds"));
    if (bounds) bounds->mode = VN_BOUNDS_NONE;
    vni_show *show = (vni_show *)vni_def_write(binder, &def, VN_TYPE(vni_show));
    if (show) show->when = VNI_SHOW_NEVER;
    const char *id = join(binder, stage_of(binder), "@", VNI_STAGE_ENTITY);
    VNI_APPEND(binder, &binder->entities, binder->prefabs.count);
    emit(&(expansion){binder, behavior, .is_spawned = true}, &def,
         (vni_pending_prefab){{.count = 1}, id, VNI_STAGE_ENTITY, behavior});
}

void vni_bind_variant(vni_binder *binder, vni_node *entry, const char *id) {
    vni_prefab_def def = {0};
    vni_pending_prefab pending = {{.count = 1}, join(binder, id, "", ""), .node = entry};
    pending.prefab.prefab = vni_def_bind(binder, &def, &entry, 1, false);
    vni_count_expansion(binder, entry, BYTES_PER_PREFAB);
    emit(&(expansion){binder, entry, .is_spawned = true}, &def, pending);
}

void vni_bind_entities(vni_binder *binder, vni_node *entities) {
    if (entities->kind != VNI_NODE_LIST && entities->kind != VNI_NODE_NULL) {
        vni_error_wrong_kind(binder->scene, entities, "entities", "a list, with a '-' before each");
        return;
    }
    // Counted up front, so that far too many are refused before any work.
    vni_count_expansion(binder, entities, (uint64_t)entities->count * BYTES_PER_PREFAB);
    for (uint32_t i = 0; i < entities->count && !binder->scene->stopped; i++) {
        vni_node *entry = entities->items[i];
        if (entry->kind == VNI_NODE_MAP) {
            bind_entry(binder, entry);
        } else {
            vni_error_wrong_kind(binder->scene, entry, "entities", "maps such as {prefab: NAME}");
        }
    }
}
