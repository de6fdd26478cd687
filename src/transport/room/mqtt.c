#include "transport/room/mqtt.h"

#include "base/assert.h"

// First bytes: a packet's type and its flags.
enum {
    CONNECT = 0x10,
    CONNACK = 0x20,
    PUBLISH = 0x30,
    SUBSCRIBE = 0x82,
    SUBACK = 0x90,
    PINGREQ = 0xc0,
    PINGRESP = 0xd0,
    DISCONNECT = 0xe0,
};

enum { MORE = 0x80, MAX_LENGTH_BYTES = 4, CLEAN_SESSION = 2, SUBSCRIPTION_FAILED = 0x80 };

static void put(vni_mqtt_packet *packet, const void *bytes, size_t size) {
    memcpy(packet->bytes + packet->size, bytes, size);
    packet->size += size;
}

static void put_byte(vni_mqtt_packet *packet, size_t byte) {
    packet->bytes[packet->size++] = (uint8_t)byte;
}

static void put_u16(vni_mqtt_packet *packet, size_t value) {
    put_byte(packet, value >> 8);
    put_byte(packet, value);
}

static void put_text(vni_mqtt_packet *packet, const char *text) {
    put_u16(packet, strlen(text));
    put(packet, text, strlen(text));
}

static void begin(vni_mqtt_packet *packet, uint8_t header, size_t length) {
    VNI_ASSERT(length <= VNI_MQTT_MAX_BODY);
    packet->size = 0;
    put_byte(packet, header);
    for (; length >= MORE; length >>= 7) put_byte(packet, length | MORE);
    put_byte(packet, length);
}

void vni_mqtt_connect(vni_mqtt_packet *packet, const char *client) {
    begin(packet, CONNECT, 12 + strlen(client));
    put_text(packet, "MQTT");
    put_byte(packet, 4); // the level of 3.1.1
    put_byte(packet, CLEAN_SESSION);
    put_u16(packet, VNI_MQTT_KEEPALIVE);
    put_text(packet, client);
}

void vni_mqtt_subscribe(vni_mqtt_packet *packet, const char *topic) {
    begin(packet, SUBSCRIBE, 5 + strlen(topic));
    put_u16(packet, 1); // the packet's identifier
    put_text(packet, topic);
    put_byte(packet, 0); // QoS
}

void vni_mqtt_publish(vni_mqtt_packet *packet, const char *topic, const void *bytes, size_t size) {
    begin(packet, PUBLISH, 2 + strlen(topic) + size);
    put_text(packet, topic);
    put(packet, bytes, size);
}

void vni_mqtt_ping(vni_mqtt_packet *packet) { begin(packet, PINGREQ, 0); }
void vni_mqtt_disconnect(vni_mqtt_packet *packet) { begin(packet, DISCONNECT, 0); }

// Whether a broker may send this to a client that asked for one topic at QoS 0.
static bool is_expected(uint8_t header, uint32_t length) {
    switch (header) {
    case CONNACK: return length == 2;
    case SUBACK: return length == 3;
    case PINGRESP: return length == 0;
    default: return (header & 0xf0) == PUBLISH && length >= 2;
    }
}

// The topic is passed over, as there is only the one subscription.
static vni_mqtt_event read_publish(const vni_mqtt_parser *parser, vni_reader *message) {
    if (parser->header != PUBLISH || parser->length > sizeof parser->body) return VNI_MQTT_NOTHING;
    size_t start = 2 + ((size_t)parser->body[0] << 8 | parser->body[1]);
    if (start > parser->length) return VNI_MQTT_BROKEN;
    *message = (vni_reader){parser->body + start, parser->length - start};
    return message->left > 0 && message->left <= VNI_MAX_SEALED ? VNI_MQTT_MESSAGE
                                                                : VNI_MQTT_NOTHING;
}

static vni_mqtt_event read_packet(const vni_mqtt_parser *parser, vni_reader *message) {
    switch (parser->header) {
    case CONNACK: return parser->body[1] == 0 ? VNI_MQTT_CONNECTED : VNI_MQTT_REFUSED;
    case SUBACK:
        return parser->body[2] == SUBSCRIPTION_FAILED ? VNI_MQTT_REFUSED : VNI_MQTT_SUBSCRIBED;
    case PINGRESP: return VNI_MQTT_PONG;
    default: return read_publish(parser, message);
    }
}

vni_mqtt_event vni_mqtt_parse(vni_mqtt_parser *parser, vni_reader *input, vni_reader *message) {
    while (!parser->has_length) {
        if (input->left == 0) return VNI_MQTT_NOTHING;
        uint8_t byte = *(const uint8_t *)vni_take_bytes(input, 1);
        if (!parser->header) {
            if (!byte) return VNI_MQTT_BROKEN;
            parser->header = byte;
            continue;
        }
        parser->length |= (uint32_t)(byte & ~MORE) << 7 * parser->length_bytes++;
        parser->has_length = !(byte & MORE);
        if (parser->has_length ? !is_expected(parser->header, parser->length)
                               : parser->length_bytes == MAX_LENGTH_BYTES)
            return VNI_MQTT_BROKEN;
    }

    size_t size = parser->length - parser->taken;
    if (size > input->left) size = input->left;
    const void *bytes = vni_take_bytes(input, size);
    if (size > 0 && parser->length <= sizeof parser->body)
        memcpy(parser->body + parser->taken, bytes, size);
    parser->taken += (uint32_t)size;
    if (parser->taken < parser->length) return VNI_MQTT_NOTHING;

    vni_mqtt_event event = read_packet(parser, message);
    memset(parser, 0, offsetof(vni_mqtt_parser, body));
    return event;
}
