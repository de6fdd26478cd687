// Stands in for all the rest in a build without libsodium.
#include "base/log.h"

#include <vernier/transport.h>

static vn_result refuse(vn_transport *transport, const vn_log *log) {
    *transport = (vn_transport){0};
    vni_error(log, VNI_NOWHERE, "This build of the game has no online play.");
    return VN_ERROR_LIMIT;
}

vn_result vn_udp_open(vn_transport *transport, const vn_udp_desc *desc) {
    return refuse(transport, &desc->log);
}

vn_result vn_room_open(vn_transport *transport, const vn_room_desc *desc) {
    return refuse(transport, &desc->log);
}

vn_result vn_room_new_code(char code[VN_CODE_SIZE]) {
    code[0] = '\0';
    return VN_ERROR_LIMIT;
}
