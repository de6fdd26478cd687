// Custom properties, in each of the forms that Tiled has written.
#include "import/assets/tiled/tiled.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_OWN_PROPERTIES = 1024, MAX_MEMBER_NAME = 255 };

// XML has <properties> around each <property>, JSON a list, and old JSON an object of values.
static const vni_tree *first_property(const vni_tree *owner) {
    const vni_tree *node = vni_tree_child(owner, "properties");
    return !node || node->in_array ? node : node->first;
}

static const vni_tree *next_property(const vni_tree *node) {
    return node->in_array && node->next && node->next->name != node->name ? NULL : node->next;
}

static vni_map_property property_of(const vni_tree *node) {
    if (!node->first) return (vni_map_property){node->name, node->text};
    // A value of several lines is the element's text. Classes and lists have no text.
    const vni_tree *value = vni_tree_child(node, "value");
    bool nested = value ? value->in_array : vni_tree_child(node, "properties|item") != NULL;
    return (vni_map_property){vni_tree_text(node, "name", ""), nested  ? ""
                                                               : value ? value->text
                                                                       : node->text};
}

bool vni_tiled_solid(vni_tiled *t, const vni_tree *owner, bool fallback) {
    for (const vni_tree *node = first_property(owner); node; node = next_property(node)) {
        vni_map_property property = property_of(node);
        if (strcmp(property.name, "solid") != 0) continue;
        const vni_tree word = {.name = property.value};
        if (!vni_tree_is(&word, VNI_TREE_TRUE "|" VNI_TREE_FALSE))
            vni_tiled_warn(t, node->location, "solid",
                           "\"solid\" is \"%.40s\", which counts as false; make it a bool property",
                           property.value);
        return vni_tree_is(&word, VNI_TREE_TRUE);
    }
    return fallback;
}

void vni_tiled_unread_properties(vni_tiled *t, const vni_tree *owner, const char *what) {
    for (const vni_tree *node = first_property(owner); node; node = next_property(node)) {
        const char *name = property_of(node).name;
        if (strcmp(name, "solid") == 0) continue;
        vni_tiled_warn(t, node->location, what,
                       "the properties of a %s, such as \"%.40s\", are ignored; those of objects "
                       "can be used",
                       what, name);
        return;
    }
}

// An object's properties, with the members of classes and lists written out.
typedef struct flattener {
    vni_tiled *t;
    char name[MAX_MEMBER_NAME + 1]; // of the member that is being read
} flattener;

typedef void member_reader(flattener *self, const vni_tree *node);

static void add_property(vni_tiled *t, const char *name, const char *value, bool is_member) {
    vni_map_property copy = {vni_import_copy_text(t->im, name), vni_import_copy_text(t->im, value),
                             is_member};
    (void)VNI_SCRATCH_PUSH(t->im, &t->properties, copy);
}

// A member of a list has no `key`, and is known by its index. False once there are too many.
static bool add_member(flattener *self, const vni_tree *node, const char *key, uint32_t index,
                       member_reader *read) {
    size_t length = strlen(self->name), room = sizeof self->name - length;
    int added = key ? snprintf(self->name + length, room, ".%s", key)
                    : snprintf(self->name + length, room, ".%u", index);
    bool has_room = ++self->t->member_count <= VNI_MAX_MAP_PROPERTIES;
    if (has_room && (size_t)added < room) {
        read(self, node);
    } else {
        vni_tiled_warn(self->t, node->location, "",
                       "members of classes and lists are left out: a map may have %d, with names "
                       "of up to %d bytes",
                       VNI_MAX_MAP_PROPERTIES, MAX_MEMBER_NAME);
    }
    self->name[length] = 0;
    return has_room;
}

static void add_value(flattener *self, const vni_tree *node, const char *value) {
    if (vni_tiled_has_room_for(self->t, value, node->location))
        add_property(self->t, self->name, value, true);
}

static void read_typed(flattener *self, const vni_tree *node);

// In JSON, the members of a class are bare values, but the items of a list have a type.
static void read_bare(flattener *self, const vni_tree *node) {
    if (!node->first) add_value(self, node, node->text);
    uint32_t index = 0;
    for (const vni_tree *member = node->first; member; member = member->next) {
        char item[MAX_MEMBER_NAME + 16];
        if (member->in_array) snprintf(item, sizeof item, "%.255s.%u", member->name, index);
        if (!add_member(self, member, member->in_array ? item : member->name, 0,
                        member->in_array && member->first ? read_typed : read_bare))
            return;
        index = member->next && member->next->name == member->name ? index + 1 : 0;
    }
}

// Adds the members of a property or an item. False if it is neither a class nor a list.
static bool add_members(flattener *self, const vni_tree *node) {
    const vni_tree *value = vni_tree_child(node, "value");
    if (value && !value->in_array) {
        if (value->first) read_bare(self, value);
        return value->first != NULL;
    }
    uint32_t count = 0;
    VNI_EACH_CHILD(item, node, "item|value") {
        if (!add_member(self, item, NULL, count++, read_typed)) break;
    }
    VNI_EACH_CHILD(member, vni_tree_child(node, "properties"), "property") {
        if (!add_member(self, member, property_of(member).name, count++, read_typed)) break;
    }
    return count > 0;
}

static void read_typed(flattener *self, const vni_tree *node) {
    if (!add_members(self, node)) add_value(self, node, property_of(node).value);
}

typedef struct found_property {
    vni_map_property property;
    const vni_tree *node;
} found_property;

static int by_name(const void *a, const void *b) {
    return strcmp(((const found_property *)a)->property.name,
                  ((const found_property *)b)->property.name);
}

// Of those that share a name, the first owner's wins.
void vni_tiled_properties(vni_tiled *t, const vni_tree *const owners[3], vni_map_object *object) {
    found_property found[MAX_OWN_PROPERTIES];
    uint32_t count = 0;
    for (int i = 0; i < 3; i++) {
        for (const vni_tree *node = first_property(owners[i]); node; node = next_property(node)) {
            if (++t->property_count > VNI_MAX_MAP_PROPERTIES) {
                vni_import_limit_error(t->im, node->location, "properties", VNI_MAX_MAP_PROPERTIES);
            } else if (count == MAX_OWN_PROPERTIES) {
                vni_import_limit_error(t->im, node->location, "properties on one object",
                                       MAX_OWN_PROPERTIES);
            }
            if (t->im->result) return;
            found_property next = {property_of(node), node};
            uint32_t known = 0;
            while (known < count && by_name(&found[known], &next) != 0) known++;
            if (known == count) found[count++] = next;
        }
    }
    qsort(found, count, sizeof *found, by_name);
    t->properties.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        add_property(t, found[i].property.name, found[i].property.value, false);
        flattener members = {t};
        snprintf(members.name, sizeof members.name, "%s", found[i].property.name);
        add_members(&members, found[i].node);
    }
    object->property_count = t->properties.count;
    object->properties = vni_import_copy(t->im, t->properties.items, object->property_count,
                                         sizeof *object->properties);
}
