// MQTT and STUN byte by byte, and a client whose broker misbehaves.
#define _DEFAULT_SOURCE
#include "transport/desktop/stun.h"
#include "transport/players.h"
#include "transport/room/broker.h"

#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>

#define BYTES(text) text, sizeof(text) - 1
#define ACCEPTED "\x20\2\0\0\x90\3\0\1\0"

static const char topic[VNI_TOPIC_SIZE] = "vn/t";
static vni_broker client;
static int listener, line;

static void step(double seconds) {
    vni_broker_update(&client, now += seconds);
    for (vni_reader message; vni_broker_receive(&client, &message);) {
    }
}

// Takes the client's next connection, and sends it those bytes.
static void answer(const char *bytes, size_t size) {
    if (line >= 0) close(line);
    UNTIL((line = accept(listener, NULL, NULL)) >= 0) step(0);
    UNTIL(client.state == VNI_BROKER_GREETING) step(0);
    assert_int_equal(write(line, bytes, size), size);
}

// The port is bound, but refuses until a test listens.
static int set_up(void **state) {
    (void)state;
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    listener = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0);
    assert_int_equal(bind(listener, (struct sockaddr *)&address, size), 0);
    getsockname(listener, (struct sockaddr *)&address, &size);
    char text[ADDRESS_SIZE];
    snprintf(text, sizeof text, "127.0.0.1:%d", ntohs(address.sin_port));
    client = (vni_broker){0};
    now = 0;
    line = -1;
    return (int)vni_broker_open(&client, text, topic, NULL);
}

static int tear_down(void **state) {
    (void)state;
    if (line >= 0) close(line);
    close(listener);
    vni_broker_close(&client);
    return 0;
}

TEST(a_closed_port_is_told) {
    UNTIL(client.failure) step(0.125);
    assert_string_equal(client.failure, "The broker cannot be reached. Check your network.");
}

TEST(a_silent_broker_is_told) {
    listen(listener, 8);
    UNTIL(client.failure) step(0.125);
    assert_string_equal(client.failure, "The broker cannot be reached. Check your network.");
    assert_true(now >= 7 && now < 8);
}

TEST(a_refusal_is_told) {
    listen(listener, 8);
    answer(BYTES("\x20\2\0\5"));
    UNTIL(client.failure) step(0);
    assert_string_equal(client.failure, "The broker refused to let this game in.");
}

TEST(another_kind_of_server_is_told) {
    listen(listener, 8);
    answer(BYTES("HTTP/1.1 400 Bad Request\r\n"));
    UNTIL(client.failure) step(0);
    assert_string_equal(client.failure, "What answers at that address is no MQTT broker.");
}

// Returns how many of those bytes the client has sent, up to a message of '!'.
static size_t count_sent(uint8_t byte) {
    size_t count = 0;
    bool has_ended = false;
    UNTIL(has_ended) {
        vni_broker_publish(&client, topic, "!!!!", 4);
        uint8_t bytes[4096];
        ssize_t size = recv(line, bytes, sizeof bytes, MSG_DONTWAIT);
        for (ssize_t i = 0; i < size; i++) {
            count += bytes[i] == byte;
            has_ended |= i > 0 && bytes[i] == '!' && bytes[i - 1] == '!';
        }
        step(0);
    }
    return count;
}

TEST(an_outage_leaves_no_backlog) {
    listen(listener, 8);
    answer(BYTES(ACCEPTED));
    UNTIL(client.state == VNI_BROKER_READY) step(0);
    for (int tick = 0; tick < 3 * 64; tick++) {
        step(1.0 / 64);
        vni_broker_publish(&client, topic, "~", 1);
    }
    assert_int_equal(write(line, BYTES("\xd0\0")), 2);
    assert_in_range(count_sent('~'), 64, 80); // a ping after 0.5 s, which is late 0.75 s on

    // Without an answer it calls again.
    UNTIL(client.state == VNI_BROKER_AWAY) step(0.125);
    now += 1;
    answer(BYTES(ACCEPTED));
    UNTIL(client.state == VNI_BROKER_READY) step(0);
    assert_null(client.failure);
}

TEST(a_full_socket_drops_whole_messages) {
    enum { COUNT = 20000, SIZE = 1000 };
    listen(listener, 8);
    answer(BYTES(ACCEPTED));
    UNTIL(client.state == VNI_BROKER_READY) step(0);
    uint8_t message[SIZE];
    memset(message, '~', sizeof message);
    for (int i = 0; i < COUNT; i++) vni_broker_publish(&client, topic, message, sizeof message);
    size_t sent = count_sent('~');
    assert_int_equal(sent % SIZE, 0);
    assert_in_range(sent / SIZE, 64, COUNT / 2);
}

TEST(a_stream_may_be_cut_anywhere) {
    static const char start[] = ACCEPTED "\x31\4\0\1tR" // retained
                                         "\x30\3\0\1t"  // empty
                                         "\xd0\0\x30\x80\x10\0\1t";
    uint8_t stream[4096] = {0}, full[VNI_MAX_SEALED] = {[VNI_MAX_SEALED - 1] = 7};
    memcpy(stream, start, sizeof start);
    size_t size = sizeof start - 1 + 2048 - 3; // that last message is too large
    vni_mqtt_packet publish;
    vni_mqtt_publish(&publish, "vn/123456789012", full, sizeof full);
    memcpy(stream + size, publish.bytes, publish.size);
    size += publish.size;

    for (size_t piece = 1; piece <= size; piece += 1 + piece / 8) {
        vni_mqtt_parser parser = {0};
        vni_reader message = {0};
        vni_mqtt_event events[8];
        int count = 0;
        for (size_t at = 0; at < size; at += piece) {
            vni_reader input = {stream + at, piece < size - at ? piece : size - at};
            while (input.left > 0 && count < 8) {
                vni_mqtt_event event = vni_mqtt_parse(&parser, &input, &message);
                if (event != VNI_MQTT_NOTHING) events[count++] = event;
            }
        }
        const vni_mqtt_event right[] = {VNI_MQTT_CONNECTED, VNI_MQTT_SUBSCRIBED, VNI_MQTT_PONG,
                                        VNI_MQTT_MESSAGE};
        assert_int_equal(count, 4);
        assert_memory_equal(events, right, sizeof right);
        assert_int_equal(message.left, sizeof full);
        assert_memory_equal(message.at, full, sizeof full);
    }
}

static vni_mqtt_event parse(const char *bytes, size_t size) {
    vni_reader input = {(const uint8_t *)bytes, size}, message;
    return vni_mqtt_parse(&(vni_mqtt_parser){0}, &input, &message);
}

TEST(malformed_mqtt_is_broken) {
    assert_int_equal(parse(BYTES("\x30\xff\xff\xff\xff\1")), VNI_MQTT_BROKEN);
    assert_int_equal(parse(BYTES("\x30\3\0\2t")), VNI_MQTT_BROKEN);
    assert_int_equal(parse(BYTES("\x30\0")), VNI_MQTT_BROKEN);
    assert_int_equal(parse(BYTES("\x20\1\0")), VNI_MQTT_BROKEN);
    assert_int_equal(parse(BYTES("\x90\3\0\1\x80")), VNI_MQTT_REFUSED);
}

// The id and the addresses are those of RFC 5769.
#define STUN_ID "\xb7\xe7\xa7\x01\xbc\x34\xd6\x86\xfa\x87\xdf\xae"
#define STUN_START(length) "\1\1\0" length "\x21\x12\xa4\x42" STUN_ID "\x80\x22\0\3ab  "

TEST(stun_gives_the_mapped_address) {
    static const uint8_t ipv4[] = STUN_START("\x14") "\0\x20\0\x08\0\1\xa1\x47\xe1\x12\xa6\x43";
    static const uint8_t ipv6[] = STUN_START("\x20") "\0\x20\0\x14\0\2\xa1\x47\x01\x13\xa9\xfa\xa5"
                                                     "\xd3\xf1\x79\xbc\x25\xf4\xb5\xbe\xd2\xb9\xd9";
    const uint8_t *id = (const uint8_t *)STUN_ID;
    vni_address mapped;
    assert_true(vni_stun_parse(ipv4, sizeof ipv4 - 1, id, &mapped));
    assert_true(vni_same_address(&mapped, &(vni_address){VNI_IPV4, {192, 0, 2, 1}, {0x80, 0x55}}));
    assert_true(vni_stun_parse(ipv6, sizeof ipv6 - 1, id, &mapped));
    assert_memory_equal(mapped.bytes,
                        "\x20\1\x0d\xb8\x12\x34\x56\x78\0\x11\x22\x33\x44\x55\x66\x77", 16);
    assert_int_equal(port_number(&mapped), 32853);

    for (size_t size = 0; size < sizeof ipv6 - 1; size++)
        assert_false(vni_stun_parse(ipv6, size, id, &mapped));
    assert_false(vni_stun_parse(ipv4, sizeof ipv4 - 1, (const uint8_t *)"another's id", &mapped));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_closed_port_is_told),
        CASE(a_silent_broker_is_told),
        CASE(a_refusal_is_told),
        CASE(another_kind_of_server_is_told),
        CASE(an_outage_leaves_no_backlog),
        CASE(a_full_socket_drops_whole_messages),
        cmocka_unit_test(a_stream_may_be_cut_anywhere),
        cmocka_unit_test(malformed_mqtt_is_broken),
        cmocka_unit_test(stun_gives_the_mapped_address),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
