#include "transport/room/stream.h"

#include "base/log.h"
#include "base/memory.h"

#include <emscripten.h>

// Each of these uses web/stream.js. A stream is known there by its address in memory.
// clang-format off
EM_JS(int, vni_js_stream_create, (vni_stream *stream, const char *address),
      { return Module.page.streams.create(stream, UTF8ToString(address)); })
EM_JS(void, vni_js_stream_destroy, (vni_stream *stream), { Module.page.streams.destroy(stream); })
EM_JS(void, vni_js_stream_connect, (vni_stream *stream), { Module.page.streams.get(stream).connect(); })
EM_JS(int, vni_js_stream_state, (vni_stream *stream), { return Module.page.streams.get(stream).state; })
EM_JS(bool, vni_js_stream_write, (vni_stream *stream, const uint8_t *bytes, size_t size),
      { return Module.page.streams.get(stream).write(HEAPU8.slice(bytes, bytes + size)); })
EM_JS(size_t, vni_js_stream_read, (vni_stream *stream, uint8_t *bytes, size_t room),
      { return Module.page.streams.get(stream).read(HEAPU8.subarray(bytes, bytes + room)); })
// clang-format on

enum { CREATED, MALFORMED, INSECURE };

struct vni_stream {
    char unused;
};

vn_result vni_stream_create(vni_stream **stream, const char *address, const vn_log *log) {
    *stream = vni_alloc_zeroed(NULL, 1, sizeof **stream);
    if (!*stream) return VN_ERROR_MEMORY;
    int outcome = vni_js_stream_create(*stream, address);
    if (outcome == MALFORMED)
        vni_error(log, VNI_NOWHERE, "A browser needs a ws:// or wss:// broker, not '%s'.", address);
    if (outcome == INSECURE)
        vni_error(log, VNI_NOWHERE, "An https page needs a wss:// broker, not '%s'.", address);
    return outcome == CREATED ? VN_OK : VN_ERROR_ARGUMENT;
}

void vni_stream_destroy(vni_stream *stream) {
    vni_js_stream_destroy(stream);
    vni_free(NULL, stream);
}

void vni_stream_connect(vni_stream *stream) { vni_js_stream_connect(stream); }

vni_stream_state vni_stream_poll(vni_stream *stream) {
    return (vni_stream_state)vni_js_stream_state(stream);
}

bool vni_stream_write(vni_stream *stream, const uint8_t *bytes, size_t size) {
    return vni_js_stream_write(stream, bytes, size);
}

size_t vni_stream_read(vni_stream *stream, uint8_t *bytes, size_t room) {
    return vni_js_stream_read(stream, bytes, room);
}
