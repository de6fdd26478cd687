#define _DEFAULT_SOURCE
#include "transport/desktop/system.h"

// Room for several bursts of a save to come in, and for one to go out: more would only grow stale.
enum { RECEIVE_BUFFER = 1 << 20, SEND_BUFFER = 128 << 10 };

#ifdef _WIN32
#include <mswsock.h>

typedef SOCKET handle;
typedef int length;
enum { MSG_NOSIGNAL = 0 };

static bool must_wait(void) { return WSAGetLastError() == WSAEWOULDBLOCK; }
static bool was_taken(void) { return WSAGetLastError() == WSAEADDRINUSE; }
void vni_socket_close(vni_socket socket) { closesocket((handle)socket); }

static bool prepare(handle socket, int type) {
    // Otherwise a datagram that met a closed port makes a later receive fail.
    BOOL reports = FALSE;
    DWORD size;
    if (type == SOCK_DGRAM)
        WSAIoctl(socket, SIO_UDP_CONNRESET, &reports, sizeof reports, NULL, 0, &size, NULL, NULL);
    u_long on = 1;
    return ioctlsocket(socket, (long)FIONBIO, &on) == 0;
}

// WSAPoll misses a connection that has failed.
static bool is_ready(handle socket, bool to_write, int milliseconds) {
    fd_set wanted = {1, {socket}}, failed = wanted;
    struct timeval wait = {0, milliseconds * 1000};
    return select(0, to_write ? NULL : &wanted, to_write ? &wanted : NULL, &failed, &wait) > 0;
}
#else
#include <errno.h>
#include <fcntl.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <unistd.h>

typedef int handle;
typedef size_t length;

static bool must_wait(void) { return errno == EAGAIN || errno == EINPROGRESS || errno == EINTR; }
static bool was_taken(void) { return errno == EADDRINUSE; }
void vni_socket_close(vni_socket socket) { close((handle)socket); }

static bool prepare(handle socket, int type) {
    (void)type;
    return fcntl(socket, F_SETFL, O_NONBLOCK) == 0 && fcntl(socket, F_SETFD, FD_CLOEXEC) == 0;
}

static bool is_ready(handle socket, bool to_write, int milliseconds) {
    struct pollfd wanted = {.fd = socket, .events = to_write ? POLLOUT : POLLIN};
    return poll(&wanted, 1, milliseconds) > 0;
}
#endif

static void set_option(vni_socket socket, int level, int option, int value) {
    setsockopt((handle)socket, level, option, (const char *)&value, sizeof value);
}

static int outcome(long long size) {
    if (size >= 0) return (int)size;
    return must_wait() ? VNI_WOULD_BLOCK : VNI_SOCKET_FAILED;
}

static vni_socket open_socket(const vni_address *address, int type) {
    vni_socket made = (vni_socket)socket(address->kind == VNI_IPV4 ? AF_INET : AF_INET6, type, 0);
    if (made == VNI_NO_SOCKET || prepare((handle)made, type)) return made;
    vni_socket_close(made);
    return VNI_NO_SOCKET;
}

vni_socket vni_socket_bind(vni_address *address, bool *is_taken) {
    vni_socket socket = open_socket(address, SOCK_DGRAM);
    if (socket == VNI_NO_SOCKET) return socket;
    if (address->kind == VNI_IPV6) set_option(socket, IPPROTO_IPV6, IPV6_V6ONLY, 1);
    set_option(socket, SOL_SOCKET, SO_RCVBUF, RECEIVE_BUFFER);
    set_option(socket, SOL_SOCKET, SO_SNDBUF, SEND_BUFFER);
    vni_system_address system;
    socklen_t size = vni_address_to_system(address, &system);
    if (bind((handle)socket, &system.any, size) != 0 ||
        getsockname((handle)socket, &system.any, &size) != 0) {
        if (was_taken()) *is_taken = true;
        vni_socket_close(socket);
        return VNI_NO_SOCKET;
    }
    *address = vni_address_from_system(&system.any);
    return socket;
}

void vni_socket_send_to(vni_socket socket, const vni_address *to, const void *bytes, size_t size) {
    vni_system_address system;
    socklen_t system_size = vni_address_to_system(to, &system);
    sendto((handle)socket, bytes, (length)size, 0, &system.any, system_size);
}

int vni_socket_receive_from(vni_socket socket, vni_address *from, void *bytes, size_t room) {
    vni_system_address system = {0};
    socklen_t size = sizeof system;
    int got = outcome(recvfrom((handle)socket, bytes, (length)room, 0, &system.any, &size));
    *from = vni_address_from_system(&system.any);
    return got;
}

vni_socket vni_socket_connect(const vni_address *to) {
    vni_socket socket = open_socket(to, SOCK_STREAM);
    if (socket == VNI_NO_SOCKET) return socket;
    set_option(socket, IPPROTO_TCP, TCP_NODELAY, 1);
    set_option(socket, SOL_SOCKET, SO_SNDBUF, SEND_BUFFER);
    vni_system_address system;
    socklen_t size = vni_address_to_system(to, &system);
    if (connect((handle)socket, &system.any, size) == 0 || must_wait()) return socket;
    vni_socket_close(socket);
    return VNI_NO_SOCKET;
}

int vni_socket_connection(vni_socket socket) {
    if (!is_ready((handle)socket, true, 0)) return VNI_WOULD_BLOCK;
    int error = 0;
    socklen_t size = sizeof error;
    getsockopt((handle)socket, SOL_SOCKET, SO_ERROR, (char *)&error, &size);
    return error ? VNI_SOCKET_FAILED : 0;
}

int vni_socket_write(vni_socket socket, const void *bytes, size_t size) {
    return outcome(send((handle)socket, bytes, (length)size, MSG_NOSIGNAL));
}

int vni_socket_read(vni_socket socket, void *bytes, size_t room) {
    int got = outcome(recv((handle)socket, bytes, (length)room, 0));
    return got == 0 ? VNI_SOCKET_FAILED : got;
}

void vni_socket_wait(vni_socket socket, int milliseconds) {
    is_ready((handle)socket, false, milliseconds);
}
