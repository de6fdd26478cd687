// How one entity's looks differ from its prefab's. These are part of the world, so they are saved
// and rewound; art, particles and sound themselves are not.
#ifndef VERNIER_LOOK_H
#define VERNIER_LOOK_H

#include <vernier/base.h>

/// Returns the colour that multiplies an entity's sprite, shape or model.
VN_API vn_color vn_tint(const vn_world *world, vn_entity entity);

/// Sets the colour that multiplies an entity's sprite, shape or model. Opacity 0 hides it.
VN_API vn_result vn_set_tint(vn_world *world, vn_entity entity, vn_color tint);

/// Returns the factor by which an entity's sprite, shape or model is scaled.
VN_API float vn_scale(const vn_world *world, vn_entity entity);

/// Scales an entity's sprite, shape or model. Its collision radius does not change.
VN_API vn_result vn_set_scale(vn_world *world, vn_entity entity, float scale);

/// Gives an entity the art, effects and sounds of another prefab. NULL restores its own.
VN_API vn_result vn_set_look(vn_world *world, vn_entity entity, const char *prefab);

/// Gives an entity the art, effects and sounds of a prefab that is given as a vn_name. 0 restores
/// its own.
VN_API vn_result vn_set_look_by_name(vn_world *world, vn_entity entity, vn_name prefab);

/// Shows an animation or a frame of an entity's sprite sheet, from its start unless it is showing
/// already. NULL restores the prefab's.
VN_API vn_result vn_animate(vn_world *world, vn_entity entity, const char *animation);

#endif
