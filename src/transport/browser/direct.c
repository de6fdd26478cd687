// Direct ways over WebRTC. The page makes the connections, and this carries their signals.
#include "transport/room/direct.h"

#include "base/memory.h"

#include <emscripten.h>

// Each of these uses web/channels.js. A room's channels are known there by its address in memory.
// clang-format off
EM_JS(void, vni_js_channels_create, (vni_direct *direct, bool is_host, const char *stun,
                                     const char *turn, const char *user, const char *password), {
    const servers = [stun, turn, user, password].map((text) => UTF8ToString(text));
    Module.page.channels.create(direct, !!is_host, servers);
})
EM_JS(void, vni_js_channels_destroy, (vni_direct *direct), { Module.page.channels.destroy(direct); })
EM_JS(void, vni_js_channel_call, (vni_direct *direct, int index),
      { Module.page.channels.get(direct).call(index); })
EM_JS(void, vni_js_channel_forget, (vni_direct *direct, int index),
      { Module.page.channels.get(direct).forget(index); })
EM_JS(bool, vni_js_channel_is_open, (vni_direct *direct, int index),
      { return Module.page.channels.get(direct).isOpen(index); })
EM_JS(void, vni_js_channel_hear, (vni_direct *direct, int index, const uint8_t *bytes, size_t size),
      { Module.page.channels.get(direct).hear(index, HEAPU8.slice(bytes, bytes + size)); })
EM_JS(size_t, vni_js_channel_signal, (vni_direct *direct, int index, uint8_t *bytes, size_t room),
      { return Module.page.channels.get(direct).nextSignal(index, HEAPU8.subarray(bytes, bytes + room)); })
EM_JS(void, vni_js_channel_send, (vni_direct *direct, int index, const void *bytes, size_t size),
      { Module.page.channels.get(direct).send(index, HEAPU8.slice(bytes, bytes + size)); })
EM_JS(size_t, vni_js_channel_receive, (vni_direct *direct, int index, uint8_t *bytes, size_t room),
      { return Module.page.channels.get(direct).receive(index, HEAPU8.subarray(bytes, bytes + room)); })
// clang-format on

struct vni_direct {
    vni_links *links;
    vni_way *ways;
};

static vni_address channel_at(int index) { return (vni_address){VNI_CHANNEL, {(uint8_t)index}}; }

vni_direct *vni_direct_create(const vn_room_desc *desc, const vni_stream *broker, vni_links *links,
                              vni_way *ways) {
    (void)broker;
    vni_direct *direct = vni_alloc_zeroed(NULL, 1, sizeof *direct);
    if (!direct) return NULL;
    *direct = (vni_direct){links, ways};
    vni_js_channels_create(direct, desc->host, desc->stun, desc->turn, desc->turn_user,
                           desc->turn_password);
    return direct;
}

void vni_direct_destroy(vni_direct *direct) {
    vni_js_channels_destroy(direct);
    vni_free(NULL, direct);
}

void vni_direct_update(vni_direct *direct) {
    for (int i = 0; i < VNI_MAX_LINKS; i++) {
        vni_link *link = &direct->links->items[i];
        if (!link->is_open) continue;
        uint8_t signal[VN_MAX_PACKET];
        for (size_t size; (size = vni_js_channel_signal(direct, i, signal, sizeof signal)) > 0;)
            vni_link_send(direct->links, link, &link->home, VNI_WIRE_SIGNAL, signal, size);
        vni_address channel = channel_at(i);
        if (vni_js_channel_is_open(direct, i)) vni_way_add(&direct->ways[i], &channel);
    }
}

void vni_direct_call(vni_direct *direct, vni_link *link) {
    vni_js_channel_call(direct, (int)(link - direct->links->items));
}

void vni_direct_take(vni_direct *direct, const vni_opened *opened) {
    int index = (int)(opened->link - direct->links->items);
    if (opened->kind == VNI_WIRE_SIGNAL)
        vni_js_channel_hear(direct, index, opened->bytes, opened->size);
}

void vni_direct_forget(vni_direct *direct, int index) { vni_js_channel_forget(direct, index); }

void vni_direct_send(vni_direct *direct, const vni_address *to, const void *packet, size_t size) {
    vni_js_channel_send(direct, to->bytes[0], packet, size);
}

size_t vni_direct_receive(vni_direct *direct, vni_address *from, uint8_t packet[VNI_MAX_SEALED]) {
    for (int i = 0; i < VNI_MAX_LINKS; i++) {
        if (!direct->links->items[i].is_open) continue;
        *from = channel_at(i);
        for (size_t size; (size = vni_js_channel_receive(direct, i, packet, VNI_MAX_SEALED)) > 0;)
            if (packet[0] >= VNI_WIRE_DATA) return size; // greetings go only through the relay
    }
    return 0;
}
