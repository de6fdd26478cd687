#include "net/connection.h"

#include <math.h>

// After so many seconds of silence stamps cannot be compared: the peer may have started anew.
#define FORGETFUL 1.0
// A frame that comes this much early still sends, so that one of the same period always does.
#define JITTER 0.004

static uint16_t milliseconds(double seconds) { return (uint16_t)(int64_t)(seconds * 1000); }

static void note_ping(vni_connection *connection, double ping) {
    // Packets that an outage held back say little of the way as it is now.
    if (connection->has_ping)
        ping = connection->ping + (fmin(ping, 2 * connection->ping + 0.05) - connection->ping) / 16;
    connection->ping = ping;
    connection->has_ping = true;
}

bool vni_connection_hear(vni_connection *connection, vni_timestamp stamp, double now) {
    bool is_latest = !connection->has_heard || now - connection->heard_at > FORGETFUL ||
                     (int16_t)(stamp.sent - connection->latest) >= 0;
    connection->silence = 0;
    if (!is_latest) return false;
    connection->has_heard = true;
    connection->latest = stamp.sent;
    connection->heard_at = now;
    int16_t taken = (int16_t)(milliseconds(now) - stamp.echo);
    if (stamp.echo) note_ping(connection, fmax(taken, 0) / 1000);
    return true;
}

vni_timestamp vni_connection_stamp(const vni_connection *connection, double now) {
    uint16_t echo = (uint16_t)(connection->latest + milliseconds(now - connection->heard_at));
    return (vni_timestamp){milliseconds(now), connection->has_heard ? echo : 0};
}

bool vni_is_due(double *next, double period, double now) {
    // The period may have shrunk since the last time.
    if (now + JITTER < *next && *next < now + period + JITTER) return false;
    *next = fmax(fmin(*next, now + JITTER), now - JITTER) + period;
    return true;
}
