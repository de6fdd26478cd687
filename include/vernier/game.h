#ifndef VERNIER_GAME_H
#define VERNIER_GAME_H

#include <vernier/base.h>

#endif
