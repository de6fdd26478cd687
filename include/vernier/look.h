// How one entity's looks differ from its prefab's. These are part of the world, so they are saved
// and rewound; art, particles and sound themselves are not.
#ifndef VERNIER_LOOK_H
#define VERNIER_LOOK_H

#include <vernier/base.h>

/// A colour that multiplies its art. At opacity 0 it is not drawn.
VN_API vn_color vn_tint(const vn_world *world, vn_entity entity);
VN_API vn_result vn_set_tint(vn_world *world, vn_entity entity, vn_color tint);

/// A factor on the size of its art. Its radius stays.
VN_API float vn_scale(const vn_world *world, vn_entity entity);
VN_API vn_result vn_set_scale(vn_world *world, vn_entity entity, float scale);

/// Gives it the art, effects and sounds of another prefab; NULL gives back its own.
VN_API vn_result vn_set_look(vn_world *world, vn_entity entity, const char *prefab);

/// Shows an animation or frame of its sprite's sheet, from its start unless it is showing already.
/// NULL gives back the prefab's.
VN_API vn_result vn_animate(vn_world *world, vn_entity entity, const char *animation);

#endif
