#include "content/keys.h"

const vni_key vni_wall_keys[] = {{0}};
