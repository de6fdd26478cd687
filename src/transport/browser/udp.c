#include "base/log.h"

#include <vernier/transport.h>

vn_result vn_udp_open(vn_transport *transport, const vn_udp_desc *desc) {
    *transport = (vn_transport){0};
    vni_error(&desc->log, VNI_NOWHERE, "A browser can play online only in a room.");
    return VN_ERROR_LIMIT;
}
