// A client of an MQTT broker. It reads one topic, publishes to any, and connects again by itself.
#ifndef VNI_BROKER_H
#define VNI_BROKER_H

#include "transport/room/mqtt.h"
#include "transport/room/stream.h"

typedef enum vni_broker_state {
    VNI_BROKER_AWAY,
    VNI_BROKER_DIALING,
    VNI_BROKER_GREETING, // it has yet to accept the connection or the subscription
    VNI_BROKER_READY,
} vni_broker_state;

typedef struct vni_broker {
    vni_stream *stream;
    char client[23], topic[VNI_TOPIC_SIZE];
    vni_broker_state state;
    const char *failure; // only a broker that has never been ready fails
    bool was_ready;
    double now, next_dial;
    double heard;      // when it last showed any life
    double last_ready; // when it was last seen ready
    double pinged;
    bool awaits_pong, has_published; // since that ping
    int work;                        // in this round
    vni_mqtt_parser parser;
    vni_reader unread;
    uint8_t input[4096];
} vni_broker;

// Starts a zeroed broker, which must be closed even if this fails.
vn_result vni_broker_open(vni_broker *broker, const char *address, const char *topic,
                          const vn_log *log);
void vni_broker_close(vni_broker *broker);

// Starts a round. The time counts from 0.
void vni_broker_update(vni_broker *broker, double now);

// Drops the message unless the broker is ready and keeps up.
void vni_broker_publish(vni_broker *broker, const char *topic, const void *bytes, size_t size);

// Gives the next message, which lasts until the next call. A round reads only so much.
bool vni_broker_receive(vni_broker *broker, vni_reader *message);

#endif
