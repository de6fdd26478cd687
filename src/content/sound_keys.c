#include "content/keys.h"

const vni_key vni_sound_keys[] = {{0}};
