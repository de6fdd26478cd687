// Fuzzes what a transport reads from the network: MQTT, STUN, greetings and sealed packets.
#include "transport/desktop/stun.h"
#include "transport/room/mqtt.h"
#include "transport/room/way.h"
#include "transport/wire.h"

// What is done with a packet. Luck would never pass a tag, so the fuzzer may have the keys.
enum { TO_GUEST = 1, FROM_LOG = 2, TAGGED = 4, SEALED = 8, AFTER_SILENCE = 16, RELAYED = 32 };

enum { MOST_PACKETS = 16 };

static void fuzz_mqtt(vni_reader input) {
    size_t piece = 1 + input.left % 61;
    vni_mqtt_parser parser = {0};
    while (input.left > 0) {
        size_t size = piece < input.left ? piece : input.left;
        for (vni_reader part = {vni_take_bytes(&input, size), size}, message; part.left > 0;) {
            vni_mqtt_event event = vni_mqtt_parse(&parser, &part, &message);
            if (event == VNI_MQTT_BROKEN) return;
            if (event == VNI_MQTT_MESSAGE &&
                (message.left > VNI_MAX_SEALED ||
                 message.at + message.left > parser.body + sizeof parser.body))
                abort();
        }
    }
}

static void fuzz_stun(vni_reader input) {
    vni_address mapped;
    if (input.left >= VNI_STUN_HEADER) vni_stun_parse(input.at, input.left, input.at + 8, &mapped);
}

// The fuzzer's bytes stand alone, or change a packet that was really sent.
static sent_packet make_packet(const uint8_t *head, vni_reader *input) {
    sent_packet packet = {.size = head[1] + (head[2] % 5u << 8)};
    if (packet.size > sizeof packet.bytes) packet.size = sizeof packet.bytes;
    if (packet.size > input->left) packet.size = input->left;
    size_t size = packet.size;
    const uint8_t *bytes = vni_take_bytes(input, size);
    if (head[0] & FROM_LOG) packet = *logged(wire.sent - 1 - head[3] % wire.sent);
    for (size_t i = 0; i < size; i++) packet.bytes[i] ^= bytes[i];
    packet.to = head[0] & TO_GUEST ? GUEST : HOST;
    packet.from = head[0] & TO_GUEST ? HOST : GUEST;

    vni_links *sender = links_of(packet.from);
    if (head[0] & TAGGED) {
        packet.size = sizeof(vni_greeting);
        vni_tag_greeting(&sender->desc.keys, (vni_greeting *)packet.bytes);
    } else if (head[0] & SEALED && size <= VN_MAX_PACKET) {
        packet.size = vni_seal(&sender->items->cipher, VNI_WIRE_DATA + head[3] % 8, bytes, size,
                               packet.bytes);
    }
    return packet;
}

static void fuzz_links(vni_reader input) {
    // A handshake for each input would take most of the time.
    static node linked[2];
    if (!linked[HOST].is_on) {
        switch_on(HOST, 1);
        switch_on(GUEST, 1);
        pass(0.25);
        memcpy(linked, wire.nodes, sizeof linked);
    }
    static sent_packet handshake[4];
    if (!handshake->size) memcpy(handshake, wire.log, sizeof handshake);
    memcpy(wire.nodes, linked, sizeof linked);
    memcpy(wire.log, handshake, sizeof handshake);
    wire.sent = wire.delivered = VNI_COUNT_OF(handshake);
    wire.now = 0.25;

    vni_way ways[2] = {0};
    const uint8_t *head;
    for (int i = 0; i < MOST_PACKETS && (head = vni_take_bytes(&input, 4)); i++) {
        if (head[0] & AFTER_SILENCE)
            for (int second = 0; second < 2; second++)
                vni_links_update(links_of(GUEST), ++wire.now);
        sent_packet packet = make_packet(head, &input);
        vni_links *links = links_of(packet.to);
        vni_address from = head[0] & RELAYED ? (vni_address){VNI_MAILBOX} : address_of(packet.from);
        uint8_t bytes[VN_MAX_PACKET];
        vni_opened opened = {.bytes = bytes};
        if (vni_links_take(links, &from, packet.bytes, packet.size, &opened)) {
            if (!(head[0] & (FROM_LOG | SEALED))) abort();
            vni_way_take(&ways[packet.to], links, &from, &opened);
            vni_way_update(&ways[packet.to], links, opened.link);
        }
        if (links->failure && links->items->is_open) abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    vni_reader input = {data, size};
    fuzz_mqtt(input);
    fuzz_stun(input);
    fuzz_links(input);
    return 0;
}
