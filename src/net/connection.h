// What is known of the way to one peer: how long it takes, and whether anything still comes.
#ifndef VNI_CONNECTION_H
#define VNI_CONNECTION_H

#include "net/packet.h"

// Zero is a connection over which nothing has come yet.
typedef struct vni_connection {
    vn_peer peer;
    bool has_heard, has_ping;
    uint16_t latest; // the other side's stamp
    double heard_at; // when that came
    double silence;  // seconds since any packet
    double ping;     // seconds there and back, smoothed
    double next_send;
} vni_connection;

// Notes a packet that has come. False if a later one has overtaken it.
bool vni_connection_hear(vni_connection *connection, vni_timestamp stamp, double now);

vni_timestamp vni_connection_stamp(const vni_connection *connection, double now);

// Whether it is time to send again, for one who does so every `period` seconds.
bool vni_is_due(double *next, double period, double now);

#endif
