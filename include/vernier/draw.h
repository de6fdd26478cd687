#ifndef VERNIER_DRAW_H
#define VERNIER_DRAW_H

#include <vernier/base.h>

#endif
