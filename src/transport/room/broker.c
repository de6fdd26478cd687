#include "transport/room/broker.h"

#include <sodium.h>

_Static_assert(sizeof((vni_mqtt_packet *)0)->bytes <= VNI_MAX_STREAM_WRITE,
               "a packet is one write");

enum { MOST_WORK_A_ROUND = 4096, WORK_OF_A_READ = 8 }; // a packet is 1

static const double redial_interval = 0.5, dead_after = 4;
// How long a first connection is tried for, if it is turned down and if nothing answers.
static const double closed_patience = 2, silent_patience = 7;
// A ping queues behind all that was published. While its answer is late, the stream is backed up
// somewhere, and more messages would only arrive stale.
static const double busy_ping_interval = 0.5, idle_ping_interval = 5, late_after = 0.75;

static const char unreachable[] = "The broker cannot be reached. Check your network.";

vn_result vni_broker_open(vni_broker *broker, const char *address, const char *topic,
                          const vn_log *log) {
    uint8_t random[sizeof broker->client / 2];
    randombytes_buf(random, sizeof random);
    sodium_bin2hex(broker->client, sizeof broker->client, random, sizeof random);
    memcpy(broker->topic, topic, sizeof broker->topic);
    return vni_stream_create(&broker->stream, address, log);
}

static bool write_packet(vni_broker *broker, const vni_mqtt_packet *packet) {
    return vni_stream_write(broker->stream, packet->bytes, packet->size);
}

void vni_broker_close(vni_broker *broker) {
    vni_mqtt_packet packet;
    vni_mqtt_disconnect(&packet);
    if (broker->state >= VNI_BROKER_GREETING) write_packet(broker, &packet);
    vni_stream_destroy(broker->stream);
}

static void dial(vni_broker *broker) {
    vni_stream_connect(broker->stream);
    broker->state = VNI_BROKER_DIALING;
    broker->heard = broker->now;
    broker->awaits_pong = false;
    broker->parser = (vni_mqtt_parser){0};
    broker->unread = (vni_reader){0};
}

// Tries again soon, unless it has never worked and `patience` is up.
static void lose(vni_broker *broker, double patience, const char *cause) {
    broker->state = VNI_BROKER_AWAY;
    broker->next_dial = broker->now + redial_interval;
    if (!broker->was_ready && broker->now >= patience) broker->failure = cause;
}

static void ping(vni_broker *broker) {
    double interval = broker->has_published ? busy_ping_interval : idle_ping_interval;
    if (broker->awaits_pong || broker->now - broker->pinged < interval) return;
    vni_mqtt_packet packet;
    vni_mqtt_ping(&packet);
    if (!write_packet(broker, &packet)) return;
    broker->pinged = broker->heard = broker->now;
    broker->awaits_pong = true;
    broker->has_published = false;
}

static bool is_dead(const vni_broker *broker) {
    bool is_idle = broker->state == VNI_BROKER_READY && !broker->awaits_pong;
    return broker->now - broker->heard > dead_after + (is_idle ? idle_ping_interval : 0);
}

void vni_broker_update(vni_broker *broker, double now) {
    broker->now = now;
    broker->work = 0;
    if (broker->state == VNI_BROKER_AWAY) {
        if (broker->failure || now < broker->next_dial) return;
        dial(broker);
    }
    vni_stream_state stream = vni_stream_poll(broker->stream);
    if (stream == VNI_STREAM_CLOSED) {
        lose(broker, closed_patience, unreachable);
    } else if (is_dead(broker) || (!broker->was_ready && now >= silent_patience)) {
        lose(broker, silent_patience, unreachable);
    } else if (broker->state == VNI_BROKER_DIALING && stream == VNI_STREAM_OPEN) {
        vni_mqtt_packet packet;
        vni_mqtt_connect(&packet, broker->client);
        write_packet(broker, &packet);
        broker->state = VNI_BROKER_GREETING;
        broker->heard = now;
    } else if (broker->state == VNI_BROKER_READY) {
        broker->last_ready = now;
        ping(broker);
    }
}

void vni_broker_publish(vni_broker *broker, const char *topic, const void *bytes, size_t size) {
    if (broker->state != VNI_BROKER_READY) return;
    if (broker->awaits_pong && broker->now - broker->pinged > late_after) return;
    vni_mqtt_packet packet;
    vni_mqtt_publish(&packet, topic, bytes, size);
    write_packet(broker, &packet);
    broker->has_published = true;
}

static void take_event(vni_broker *broker, vni_mqtt_event event) {
    vni_mqtt_packet packet;
    switch (event) {
    case VNI_MQTT_CONNECTED:
        vni_mqtt_subscribe(&packet, broker->topic);
        write_packet(broker, &packet);
        break;
    case VNI_MQTT_SUBSCRIBED:
        broker->state = VNI_BROKER_READY;
        broker->was_ready = true;
        broker->pinged = broker->last_ready = broker->now;
        break;
    case VNI_MQTT_PONG: broker->awaits_pong = false; break;
    case VNI_MQTT_REFUSED: lose(broker, 0, "The broker refused to let this game in."); break;
    case VNI_MQTT_BROKEN: lose(broker, 0, "What answers at that address is no MQTT broker."); break;
    default: break;
    }
}

bool vni_broker_receive(vni_broker *broker, vni_reader *message) {
    while (broker->state >= VNI_BROKER_GREETING && broker->work < MOST_WORK_A_ROUND) {
        if (broker->unread.left == 0) {
            size_t size = vni_stream_read(broker->stream, broker->input, sizeof broker->input);
            if (size == 0) break;
            broker->unread = (vni_reader){broker->input, size};
            broker->heard = broker->now;
            broker->work += WORK_OF_A_READ;
        }
        broker->work++;
        vni_mqtt_event event = vni_mqtt_parse(&broker->parser, &broker->unread, message);
        if (event == VNI_MQTT_MESSAGE) return true;
        take_event(broker, event);
    }
    return false;
}
