#include "transport/room/stream.h"

#include "base/memory.h"
#include "transport/desktop/sockets.h"

enum { LINGER_STEPS = 50, LINGER_STEP_MS = 5 };

struct vni_stream {
    vni_addresses addresses;
    int tried, left; // addresses: in all, and still to try in this attempt
    vni_stream_state state;
    vni_socket socket;
    uint8_t rest[VNI_MAX_STREAM_WRITE]; // of the one write that the system took only a part of
    size_t rest_size;
};

vn_result vni_stream_create(vni_stream **stream, const char *address, const vn_log *log) {
    *stream = vni_alloc_zeroed(NULL, 1, sizeof **stream);
    return *stream ? vni_resolve(address, &(*stream)->addresses, log) : VN_ERROR_MEMORY;
}

static void hang_up(vni_stream *stream) {
    if (stream->state != VNI_STREAM_CLOSED) vni_socket_close(stream->socket);
    stream->state = VNI_STREAM_CLOSED;
    stream->rest_size = 0;
}

static void try_next_address(vni_stream *stream) {
    hang_up(stream);
    for (; stream->left > 0 && stream->state == VNI_STREAM_CLOSED; stream->left--) {
        stream->tried %= stream->addresses.count;
        stream->socket = vni_socket_connect(&stream->addresses.items[stream->tried++]);
        if (stream->socket != VNI_NO_SOCKET) stream->state = VNI_STREAM_CONNECTING;
    }
}

void vni_stream_connect(vni_stream *stream) {
    stream->left = stream->addresses.count;
    try_next_address(stream);
}

static void flush(vni_stream *stream) {
    if (stream->rest_size == 0) return;
    int written = vni_socket_write(stream->socket, stream->rest, stream->rest_size);
    // After a failure, what has come can still be read, and then reading fails too.
    if (written <= 0) return;
    stream->rest_size -= (size_t)written;
    memmove(stream->rest, stream->rest + written, stream->rest_size);
}

vni_stream_state vni_stream_poll(vni_stream *stream) {
    if (stream->state == VNI_STREAM_CONNECTING) {
        int outcome = vni_socket_connection(stream->socket);
        if (outcome == 0) stream->state = VNI_STREAM_OPEN;
        if (outcome == VNI_SOCKET_FAILED) try_next_address(stream);
    }
    flush(stream);
    return stream->state;
}

bool vni_stream_write(vni_stream *stream, const uint8_t *bytes, size_t size) {
    flush(stream);
    if (stream->state != VNI_STREAM_OPEN || stream->rest_size > 0) return false;
    memcpy(stream->rest, bytes, size);
    stream->rest_size = size;
    flush(stream);
    return true;
}

size_t vni_stream_read(vni_stream *stream, uint8_t *bytes, size_t room) {
    if (stream->state != VNI_STREAM_OPEN) return 0;
    int size = vni_socket_read(stream->socket, bytes, room);
    if (size == VNI_SOCKET_FAILED) hang_up(stream);
    return size > 0 ? (size_t)size : 0;
}

// A socket that is closed while bytes still come is reset, which loses what the broker has not yet
// read. So this gives the broker a quarter of a second at most to hang up first.
void vni_stream_destroy(vni_stream *stream) {
    if (!stream) return;
    uint8_t unwanted[16 << 10];
    for (int step = 0; step < LINGER_STEPS && stream->state == VNI_STREAM_OPEN; step++) {
        flush(stream);
        vni_socket_wait(stream->socket, LINGER_STEP_MS);
        vni_stream_read(stream, unwanted, sizeof unwanted);
    }
    hang_up(stream);
    vni_free(NULL, stream);
}

bool vni_stream_is_loopback(const vni_stream *stream) {
    return vni_is_loopback(&stream->addresses.items[0]);
}
