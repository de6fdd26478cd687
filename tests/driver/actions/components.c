// Components and the game's state, written through their field tables.
#include "driver/action.h"
#include "ecs/field.h"

#include <string.h>

static vn_name name_for(const vn_field *field, const arguments *a) {
    if (!field->refers_to) return vn_name_of(a->team);
    return vn_name_of(strcmp(field->refers_to, "prefab") == 0 ? a->prefab : a->control);
}

static int choice_count(const vn_field *field) {
    int count = 0;
    while (field->choices[count]) count++;
    return count;
}

// Whole numbers stay small, as they count such things as the shots in a volley.
static void change_a_field(vn_world *world, const vn_type *type, void *value, const arguments *a) {
    if (!value || !type->field_count) return;
    const vn_field *field = &type->fields[draw(world, (int)type->field_count)];
    size_t index = (size_t)draw(world, (int)vni_field_items(field));
    void *item = (char *)value + field->offset + index * vni_field_item_size(field);
    switch (field->kind) {
    case VN_KIND_BOOL: *(bool *)item = a->flag; break;
    case VN_KIND_U8: *(uint8_t *)item = (uint8_t)a->ticks; break;
    case VN_KIND_I32:
    case VN_KIND_DURATION: *(int32_t *)item = draw(world, 7) - 1; break;
    case VN_KIND_U32:
    case VN_KIND_COLOR: *(uint32_t *)item = (uint32_t)a->ticks; break;
    case VN_KIND_U64: *(uint64_t *)item = (uint64_t)a->ticks; break;
    case VN_KIND_F32: *(float *)item = a->flag ? a->number : a->number / 40; break;
    case VN_KIND_VEC3: *(vn_vec3 *)item = a->vector; break;
    case VN_KIND_ANGLES: *(vn_vec3 *)item = a->angles; break;
    case VN_KIND_ENUM: *(int32_t *)item = draw(world, choice_count(field)); break;
    case VN_KIND_ENTITY: *(vn_entity *)item = a->other; break;
    case VN_KIND_NAME: *(vn_name *)item = name_for(field, a); break;
    case VN_KIND_STRUCT: change_a_field(world, field->nested(), item, a); break;
    }
}

ACTION(add_component, 8, CHANGES_OWN) {
    void *value = vn_add_component(world, a->entity, a->component);
    note_fields(world, a->component, value);
    for (int left = draw(world, 4); left > 0; left--) change_a_field(world, a->component, value, a);
}

ACTION(remove_component, 6, CHANGES_OWN) {
    TRY(vn_remove_component(world, a->entity, a->component));
}

static vn_entity one_with(vn_world *world, const arguments *a) {
    if (vn_get_component(world, a->entity, a->component)) return a->entity;
    return vn_first(world, &(vn_query){.with = {a->component}, .without = {VN_TYPE(Crowd)}});
}

ACTION(read_component, 6, READS) {
    note_fields(world, a->component, vn_get_component(world, one_with(world, a), a->component));
}

ACTION(change_component, 6, CHANGES) {
    void *value = vn_get_component(world, one_with(world, a), a->component);
    change_a_field(world, a->component, value, a);
}

ACTION(read_state, 2, READS) { note_fields(world, VN_TYPE(Memory), vn_state(world, Memory)); }

ACTION(change_state, 2, CHANGES) {
    change_a_field(world, VN_TYPE(Memory), vn_state(world, Memory), a);
}
