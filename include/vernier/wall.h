#ifndef VERNIER_WALL_H
#define VERNIER_WALL_H

#include <vernier/base.h>

#endif
