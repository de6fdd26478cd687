#include "sim/world.h"

const vni_feature vni_names_feature = {0};
