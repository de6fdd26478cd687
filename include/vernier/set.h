#ifndef VERNIER_SET_H
#define VERNIER_SET_H

#include <vernier/base.h>

#endif
