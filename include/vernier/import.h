#ifndef VERNIER_IMPORT_H
#define VERNIER_IMPORT_H

#include <vernier/base.h>

#endif
