#include "content/keys.h"

const vni_key vni_weapon_keys[] = {{0}};
