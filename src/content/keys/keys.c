#include "content/keys/keys.h"

#include "base/memory.h"

const vni_key *vni_key_at(int index) {
    static const vni_key *const lists[] = {vni_body_keys, vni_weapon_keys, vni_wall_keys,
                                           vni_look_keys, vni_sound_keys,  vni_shell_keys};
    for (size_t list = 0; list < VNI_COUNT_OF(lists); list++) {
        for (const vni_key *key = lists[list]; key->type; key++) {
            if (index-- == 0) return key;
        }
    }
    return NULL;
}
