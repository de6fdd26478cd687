// Sockets that never block, on POSIX and on Windows.
#ifndef VNI_SOCKETS_H
#define VNI_SOCKETS_H

#include "transport/address.h"

typedef intptr_t vni_socket;
enum { VNI_NO_SOCKET = -1 };

// What a call gives in place of a size.
enum { VNI_WOULD_BLOCK = -1, VNI_SOCKET_FAILED = -2 };

// Looks up "name:port" or "[::1]:port", which may wait for a name server. It starts Windows's
// sockets too, so it comes before any other call. On failure the cause is in the log.
vn_result vni_resolve(const char *text, vni_addresses *found, const vn_log *log);

// Adds this machine's own addresses of one kind, without ports.
void vni_add_own_addresses(vni_address_kind kind, vni_addresses *list);

// Opens a UDP socket. A port of 0 is replaced by the one that it got.
vni_socket vni_socket_bind(vni_address *address, bool *is_taken);
void vni_socket_send_to(vni_socket socket, const vni_address *to, const void *bytes, size_t size);
int vni_socket_receive_from(vni_socket socket, vni_address *from, void *bytes, size_t room);

// Opens a TCP socket, and starts to connect.
vni_socket vni_socket_connect(const vni_address *to);
// 0 once it is connected.
int vni_socket_connection(vni_socket socket);
int vni_socket_write(vni_socket socket, const void *bytes, size_t size);
// The end of the stream is a failure.
int vni_socket_read(vni_socket socket, void *bytes, size_t room);
// The one call that waits: until there is something to read, or for that long.
void vni_socket_wait(vni_socket socket, int milliseconds);

void vni_socket_close(vni_socket socket);

#endif
