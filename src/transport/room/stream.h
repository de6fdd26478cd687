// A stream of bytes to a broker: TCP on a desktop, and a WebSocket in a page.
#ifndef VNI_ROOM_STREAM_H
#define VNI_ROOM_STREAM_H

#include <vernier/base.h>

enum { VNI_MAX_STREAM_WRITE = 1280 };

typedef struct vni_stream vni_stream;

typedef enum vni_stream_state {
    VNI_STREAM_CLOSED,
    VNI_STREAM_CONNECTING,
    VNI_STREAM_OPEN,
} vni_stream_state;

// Makes a stream that is still closed. On failure the cause is in the log, unless it is memory.
vn_result vni_stream_create(vni_stream **stream, const char *address, const vn_log *log);

// Lets what was written get out, and frees the stream. It may be NULL.
void vni_stream_destroy(vni_stream *stream);

// Drops any connection, with all that waits in it, and starts a new one.
void vni_stream_connect(vni_stream *stream);

vni_stream_state vni_stream_poll(vni_stream *stream);

// Takes all of the bytes, or none if it is backed up or not open.
bool vni_stream_write(vni_stream *stream, const uint8_t *bytes, size_t size);

size_t vni_stream_read(vni_stream *stream, uint8_t *bytes, size_t room);

// Whether the broker is on this machine. Only a desktop has this.
bool vni_stream_is_loopback(const vni_stream *stream);

#endif
