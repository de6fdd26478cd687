#include "content/keys.h"

const vni_key vni_shell_keys[] = {{0}};
