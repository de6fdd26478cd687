#include "transport/seal/code.h"

#include "base/log.h"
#include "transport/code_length.h"

#include <sodium.h>

// What Argon2id spends on each guess at a code. A change gives every code another room.
enum { PASSES = 2, MEMORY = 32 << 20 };

vn_result vni_derive_keys(vni_code_keys *keys, const char *code, const vn_log *log) {
    if (vni_is_code_too_short(code)) {
        vni_error(log, VNI_NOWHERE, "A code needs at least %d characters.", VN_MIN_CODE);
        return VN_ERROR_ARGUMENT;
    }
    if (sodium_init() < 0) {
        vni_error(log, VNI_NOWHERE, "Encryption could not be started.");
        return VN_ERROR_FILE;
    }
    // Players share nothing but the code, so the salt is fixed.
    static const uint8_t salt[crypto_pwhash_argon2id_SALTBYTES] = "vernier room key";
    uint8_t both[2 * VNI_KEY_SIZE] = {0};
    if (code && crypto_pwhash_argon2id(both, sizeof both, code, strlen(code), salt, PASSES, MEMORY,
                                       crypto_pwhash_argon2id_ALG_ARGON2ID13) != 0) {
        vni_error(log, VNI_NOWHERE, "There is too little memory to go online.");
        return VN_ERROR_MEMORY;
    }
    memcpy(keys->greetings, both, VNI_KEY_SIZE);
    memcpy(keys->topics, both + VNI_KEY_SIZE, VNI_KEY_SIZE);
    keys->is_open = !code;
    sodium_memzero(both, sizeof both);
    return VN_OK;
}

void vni_topic_of(const vni_code_keys *keys, const vni_address *mailbox,
                  char topic[VNI_TOPIC_SIZE]) {
    uint8_t hash[VNI_TAG_SIZE];
    crypto_generichash(hash, sizeof hash, mailbox->bytes, sizeof mailbox->bytes, keys->topics,
                       sizeof keys->topics);
    memcpy(topic, "vn/", sizeof "vn/");
    sodium_bin2base64(topic + 3, VNI_TOPIC_SIZE - 3, hash, 9,
                      sodium_base64_VARIANT_URLSAFE_NO_PADDING);
}

vn_result vn_room_new_code(char code[VN_CODE_SIZE]) {
    // No 0, 1, i, l or o. Six groups of four make 118 bits.
    static const char alphabet[] = "23456789abcdefghjkmnpqrstuvwxyz";
    enum { GROUP = 4, LENGTH = 6 * (GROUP + 1) - 1 };
    memset(code, 0, VN_CODE_SIZE);
    if (sodium_init() < 0) return VN_ERROR_FILE;
    memset(code, '-', LENGTH);
    for (int i = 0; i < LENGTH; i++)
        if (i % (GROUP + 1) < GROUP) code[i] = alphabet[randombytes_uniform(sizeof alphabet - 1)];
    return VN_OK;
}
