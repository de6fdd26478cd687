// The built-in properties of an entity.
#include "driver/action.h"

void describe(vn_world *world, vn_entity entity) {
    NOTE(vn_alive(world, entity));
    NOTE(vn_prefab(world, entity));
    NOTE(vn_position(world, entity));
    NOTE(vn_velocity(world, entity));
    NOTE(vn_acceleration(world, entity));
    NOTE(vn_rotation(world, entity));
    NOTE(vn_spin(world, entity));
    NOTE(vn_spin_acceleration(world, entity));
    NOTE(vn_mass(world, entity));
    NOTE(vn_inertia(world, entity));
    NOTE(vn_friction(world, entity));
    NOTE(vn_spin_friction(world, entity));
    NOTE(vn_max_speed(world, entity));
    NOTE(vn_max_spin(world, entity));
    NOTE(vn_age(world, entity));
    NOTE(vn_lifetime(world, entity));
    NOTE(vn_bounds(world, entity));
    NOTE(vn_radius(world, entity));
    vn_collider collider = vn_collider_of(world, entity);
    note(world, "vn_collider_of", &collider,
         offsetof(vn_collider, polygon) + (size_t)collider.corner_count * sizeof(vn_vec3));
    NOTE(vn_attack(world, entity));
    NOTE(vn_defense(world, entity));
    NOTE(vn_team(world, entity));
    NOTE(vn_invulnerable(world, entity));
    NOTE(vn_tint(world, entity));
    NOTE(vn_scale(world, entity));
    NOTE(vn_stretch(world, entity));
    NOTE(vn_flip(world, entity));
    NOTE(vn_layer(world, entity));
    NOTE(vn_animation_speed(world, entity));
    NOTE(vn_parent(world, entity));
    NOTE(vn_root(world, entity));
    NOTE(vn_mount_of(world, entity));
    NOTE(vn_player(world, entity));
    NOTE(vn_behaving(world, entity));
}

ACTION(read_properties, 8, READS) { describe(world, a->entity); }

#define SETTER(property, effect, argument)                                                         \
    ACTION(set_##property, 2, effect) { TRY(vn_set_##property(world, a->entity, a->argument)); }

SETTER(position, CHANGES, point)
SETTER(rotation, CHANGES, angles)
SETTER(team, CHANGES, team)
SETTER(velocity, CHANGES_OWN, vector)
SETTER(acceleration, CHANGES_OWN, vector)
SETTER(spin, CHANGES_OWN, angles)
SETTER(spin_acceleration, CHANGES_OWN, angles)
SETTER(mass, CHANGES_OWN, optional)
SETTER(inertia, CHANGES_OWN, amount)
SETTER(friction, CHANGES_OWN, number)
SETTER(spin_friction, CHANGES_OWN, amount)
SETTER(max_speed, CHANGES_OWN, optional)
SETTER(max_spin, CHANGES_OWN, optional)
SETTER(lifetime, CHANGES_OWN, ticks)
SETTER(bounds, CHANGES_OWN, box)
SETTER(radius, CHANGES_OWN, optional)
SETTER(attack, CHANGES_OWN, optional)
SETTER(defense, CHANGES_OWN, optional)
SETTER(invulnerable, CHANGES_OWN, ticks)
SETTER(scale, CHANGES_OWN, number)
SETTER(stretch, CHANGES_OWN, vector)
SETTER(layer, CHANGES_OWN, ticks)
SETTER(animation_speed, CHANGES_OWN, number)
SETTER(look, CHANGES_OWN, prefab)
SETTER(name, CHANGES_OWN, name)

ACTION(set_collider, 3, CHANGES_OWN) {
    const vn_collider colliders[] = {
        {.capsule = a->amount},
        {.box = {a->amount, a->optional}},
        {.corner_count = 4, .polygon = {{0, 3}, {-2, -2}, {0, a->optional}, {2, -2}}},
        {.corner_count = 3, .polygon = {a->point, a->vector}},
    };
    TRY(vn_set_collider(world, a->entity, draw(world, 4) ? &DRAW_FROM(colliders) : NULL));
}

ACTION(set_tint, 2, CHANGES_OWN) { TRY(vn_set_tint(world, a->entity, vn_name_of(a->name))); }
ACTION(set_flip, 2, CHANGES_OWN) {
    TRY(vn_set_flip(world, a->entity, (vn_flip_axes)draw(world, 5)));
}
ACTION(set_look_by_name, 2, CHANGES_OWN) {
    TRY(vn_set_look_by_name(world, a->entity, vn_name_of(a->prefab)));
}
ACTION(animate, 2, CHANGES_OWN) { TRY(vn_animate(world, a->entity, a->name)); }
ACTION(apply_force, 2, CHANGES) { TRY(vn_apply_force(world, a->entity, a->vector)); }
ACTION(apply_torque, 2, CHANGES) { TRY(vn_apply_torque(world, a->entity, a->angles)); }

// The product leaves zeroes with the signs of the velocity.
ACTION(stop, 2, CHANGES) {
    TRY(vn_set_velocity(world, a->entity, vn_times(vn_velocity(world, a->entity), 0)));
}

ACTION(give_wild_numbers, 2, READS) {
    const float numbers[] = {NAN, INFINITY, -INFINITY, 2e9f};
    float wild = DRAW_FROM(numbers);
    EXPECT(vn_set_position(world, a->entity, vn_xy(0, wild)) != VN_OK);
    EXPECT(vn_set_radius(world, a->entity, wild) != VN_OK);
    EXPECT(vn_set_world_bounds(world, (vn_box){.max.x = wild}) != VN_OK);
}
