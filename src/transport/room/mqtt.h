// The few packets of MQTT 3.1.1 that a room needs, all at QoS 0.
#ifndef VNI_MQTT_H
#define VNI_MQTT_H

#include "base/bytes.h"
#include "transport/seal/code.h"

enum {
    VNI_MQTT_MAX_BODY = 2 + VNI_TOPIC_SIZE + VNI_MAX_SEALED,
    VNI_MQTT_KEEPALIVE = 120, // seconds
};

// A packet to send.
typedef struct vni_mqtt_packet {
    uint8_t bytes[3 + VNI_MQTT_MAX_BODY];
    size_t size;
} vni_mqtt_packet;

void vni_mqtt_connect(vni_mqtt_packet *packet, const char *client);
void vni_mqtt_subscribe(vni_mqtt_packet *packet, const char *topic);
void vni_mqtt_publish(vni_mqtt_packet *packet, const char *topic, const void *bytes, size_t size);
void vni_mqtt_ping(vni_mqtt_packet *packet);
void vni_mqtt_disconnect(vni_mqtt_packet *packet);

typedef enum vni_mqtt_event {
    VNI_MQTT_NOTHING, // the packet is not whole yet, or is dropped: retained, or too large
    VNI_MQTT_CONNECTED,
    VNI_MQTT_SUBSCRIBED,
    VNI_MQTT_REFUSED, // the connection or the subscription
    VNI_MQTT_PONG,
    VNI_MQTT_MESSAGE,
    VNI_MQTT_BROKEN, // this is not MQTT; the parser must be zeroed before it is used again
} vni_mqtt_event;

// A zeroed parser stands at the start of a stream.
typedef struct vni_mqtt_parser {
    uint8_t header, length_bytes;
    bool has_length;
    uint32_t length, taken;
    uint8_t body[VNI_MQTT_MAX_BODY];
} vni_mqtt_parser;

// Reads until a packet or the input ends. A message, of at most VNI_MAX_SEALED bytes, lies in the
// parser until the next call.
vni_mqtt_event vni_mqtt_parse(vni_mqtt_parser *parser, vni_reader *input, vni_reader *message);

#endif
