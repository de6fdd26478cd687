// The keys that come from a game's code.
#ifndef VNI_CODE_H
#define VNI_CODE_H

#include "transport/address.h"
#include "transport/seal/wire.h"

enum { VNI_TOPIC_SIZE = 16 }; // with its NUL

typedef struct vni_code_keys {
    uint8_t greetings[VNI_KEY_SIZE], topics[VNI_KEY_SIZE];
    bool is_open; // there is no code, and everybody knows these keys
} vni_code_keys;

// Starts libsodium too. With a code it is slow on purpose; NULL gives the keys of an open game.
vn_result vni_derive_keys(vni_code_keys *keys, const char *code, const vn_log *log);

// Writes the topic of a mailbox: "vn/" and twelve characters that tell nothing without the code.
void vni_topic_of(const vni_code_keys *keys, const vni_address *mailbox,
                  char topic[VNI_TOPIC_SIZE]);

#endif
