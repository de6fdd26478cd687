#ifndef VERNIER_REPLAY_H
#define VERNIER_REPLAY_H

#include <vernier/base.h>

#endif
