#ifndef VERNIER_SENSE_H
#define VERNIER_SENSE_H

#include <vernier/base.h>

#endif
