// Arithmetic on colours, channel by channel.
#ifndef VNI_COLOR_H
#define VNI_COLOR_H

#include <vernier/maths.h>

#define VNI_WHITE 0xffffffffu

static inline vn_color vni_color_times(vn_color a, vn_color b) {
    vn_color product = 0;
    for (int at = 0; at < 32; at += 8) product |= (a >> at & 255) * (b >> at & 255) / 255 << at;
    return product;
}

static inline vn_color vni_color_mix(vn_color from, vn_color to, float amount) {
    uint32_t share = (uint32_t)(vn_clamp(amount, 0, 1) * 256);
    vn_color mix = 0;
    for (int at = 0; at < 32; at += 8)
        mix |= ((from >> at & 255) * (256 - share) + (to >> at & 255) * share) >> 8 << at;
    return mix;
}

// Channel 0 is red.
static inline uint8_t vni_color_channel(vn_color color, int channel) {
    return (uint8_t)(color >> (24 - 8 * channel));
}

#endif
