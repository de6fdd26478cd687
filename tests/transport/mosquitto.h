// A private mosquitto, and plain connections to it.
#ifndef TESTS_TRANSPORT_MOSQUITTO_H
#define TESTS_TRANSPORT_MOSQUITTO_H

#include "transport/players.h"
#include "transport/room/mqtt.h"

#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

static struct {
    char address[ADDRESS_SIZE];
    pid_t script;
    int line;           // it runs until this is closed, which a crash does too
    vni_socket witness; // a client that only pings
} mosquitto;

static inline void write_all(vni_socket socket, const void *bytes, size_t size) {
    const uint8_t *at = bytes;
    UNTIL(size == 0) {
        int written = vni_socket_write(socket, at, size);
        assert_int_not_equal(written, VNI_SOCKET_FAILED);
        if (written > 0) at += written, size -= (size_t)written;
    }
}

static inline void await_answer(vni_socket socket, size_t size) {
    UNTIL(size == 0) {
        uint8_t answer[4];
        vni_socket_wait(socket, 100);
        int got = vni_socket_read(socket, answer, size);
        assert_int_not_equal(got, VNI_SOCKET_FAILED);
        if (got > 0) size -= (size_t)got;
    }
}

// Returns once mosquitto has had a turn. So a test's clock cannot run away from it under load.
static inline void await_mosquitto(void) {
    vni_mqtt_packet ping;
    vni_mqtt_ping(&ping);
    write_all(mosquitto.witness, ping.bytes, ping.size);
    await_answer(mosquitto.witness, 2);
}

// A second start takes the port of the first.
static inline void start_mosquitto(void) {
    const char *port = *mosquitto.address ? strchr(mosquitto.address, ':') + 1 : "0";
    int ends[2];
    assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends), 0);
    mosquitto.script = fork();
    if (mosquitto.script == 0) {
        dup2(ends[1], STDIN_FILENO);
        dup2(ends[1], STDOUT_FILENO);
        execl(SOURCE_DIR "/scripts/broker", "broker", "--ports", port, "0", "sh", "-c",
              "printf %s $VERNIER_BROKER && cat", (char *)NULL);
        _exit(1);
    }
    close(ends[1]);
    mosquitto.line = ends[0];
    assert_true(read(mosquitto.line, mosquitto.address, sizeof mosquitto.address - 1) > 0);

    vni_addresses found;
    assert_int_equal(vni_resolve(mosquitto.address, &found, NULL), VN_OK);
    mosquitto.witness = vni_socket_connect(found.items);
    vni_mqtt_packet connect;
    vni_mqtt_connect(&connect, "witness");
    write_all(mosquitto.witness, connect.bytes, connect.size);
    await_answer(mosquitto.witness, 4);
}

static inline void stop_mosquitto(void) {
    vni_socket_close(mosquitto.witness);
    close(mosquitto.line);
    waitpid(mosquitto.script, NULL, 0);
    mosquitto.script = 0;
}

#endif
