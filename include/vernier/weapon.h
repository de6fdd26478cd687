#ifndef VERNIER_WEAPON_H
#define VERNIER_WEAPON_H

#include <vernier/base.h>

#endif
