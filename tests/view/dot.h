// A body that is drawn as a plain dot, for tests of where things appear.
#ifndef TESTS_VIEW_DOT_H
#define TESTS_VIEW_DOT_H

#include "view/fixture.h"

#define DOT "radius: 4, shape: {color: '#ffffff', glow: 0}"
#define WRAPS "world: {bounds: {min: [-64, -64], max: [64, 64]}}\n"

static inline void assert_dot_at(scene *s, float lag, int x, int y) {
    s->frame.lag = lag;
    scene_draw(s);
    lit_area dot = scene_lit_area(s);
    assert_about(dot.left, x - 4, 1);
    assert_about(dot.right, x + 4, 1);
    assert_about(dot.bottom, y - 4, 1);
    assert_about(dot.top, y + 4, 1);
}

#endif
