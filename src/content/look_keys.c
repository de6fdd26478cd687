#include "content/keys.h"

const vni_key vni_look_keys[] = {{0}};
