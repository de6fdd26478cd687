// Rooms through a real mosquitto.
#define _DEFAULT_SOURCE
#include "transport/desktop/stun.h"
#include "transport/mosquitto.h"
#include "transport/room/broker.h"

enum { RELAYED = true, DIRECT = false, MAX_RECORDED = 256 };

// Another user of the broker, who reads every topic.
static struct {
    vni_broker broker;
    int count;
    uint8_t packets[MAX_RECORDED][VNI_MAX_SEALED];
    size_t sizes[MAX_RECORDED];
    char topics[MAX_RECORDED][VNI_TOPIC_SIZE];
} stranger;

static void record(void) {
    vni_broker_update(&stranger.broker, now);
    for (vni_reader message; vni_broker_receive(&stranger.broker, &message);) {
        int i = stranger.count++;
        if (i >= MAX_RECORDED) continue;
        memcpy(stranger.packets[i], message.at, stranger.sizes[i] = message.left);
        memcpy(stranger.topics[i], stranger.broker.parser.body + 2, VNI_TOPIC_SIZE - 1);
    }
}

static void step_by(double seconds) {
    play_round(seconds);
    if (stranger.broker.stream) record();
    if (mosquitto.script) await_mosquitto();
}

static void step(void) { step_by(0.01); }

static void pass(double seconds) {
    for (double end = now + seconds; now < end;) step();
}

static void bring_stranger(void) {
    const char everything[VNI_TOPIC_SIZE] = "vn/+";
    assert_int_equal(vni_broker_open(&stranger.broker, mosquitto.address, everything, NULL), VN_OK);
    UNTIL(stranger.broker.state == VNI_BROKER_READY) step_by(0);
}

static void enter(player *who, bool is_host, bool relay) {
    vn_room_desc desc = {mosquitto.address, CODE, is_host, relay};
    assert_int_equal(vn_room_open(&who->transport, &desc), VN_OK);
}

// Returns the host's number for that guest, once nothing more is on its way.
static vn_peer talk(player *who, const char *text) {
    vn_peer peer = exchange(who, text, step);
    say(who, 0, "over");
    say(host, peer, "over");
    UNTIL(has_heard(host, "over") && has_heard(who, "over")) step_by(0);
    host->received = who->received = 0;
    return peer;
}

static int set_up(void **state) {
    (void)state;
    now = 0;
    if (!mosquitto.script) start_mosquitto();
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    all_leave();
    vni_broker_close(&stranger.broker);
    memset(&stranger, 0, sizeof stranger);
    return 0;
}

TEST(the_relay_carries_bursts_and_goodbyes) {
    enter(guest, false, RELAYED);
    pass(3);
    enter(host, true, DIRECT);
    vn_peer peer = talk(guest, "hello");
    pass(2);
    assert_true(goes_by(host, peer, "relay") && goes_by(guest, 0, "relay"));

    uint8_t full[VN_MAX_PACKET] = {[VN_MAX_PACKET - 1] = 7};
    for (int i = 0; i < 64; i++)
        host->transport.send(host->transport.user, peer, full, sizeof full);
    UNTIL(guest->received == 64) step_by(0);
    assert_memory_equal(guest->packet, full, sizeof full);

    // With bytes unread, a hasty close would reset the connection.
    say(host, peer, "unread");
    await_mosquitto();
    for (int i = 0; i < 8; i++) say(guest, 0, "bye");
    leave(guest);
    UNTIL(host->received == 8) step_by(0);
}

TEST(udp_takes_over_and_gives_way_to_the_relay) {
    bring_stranger();
    enter(host, true, DIRECT);
    enter(guest, false, DIRECT);
    vn_peer peer = talk(guest, "hello");
    UNTIL(goes_by(host, peer, "udp") && goes_by(guest, 0, "udp")) step();
    pass(1);
    stranger.count = 0;
    talk(guest, "directly");
    pass(3);
    assert_int_equal(stranger.count, 0);

    player asleep = *guest;
    *guest = (player){0};
    double since = now;
    UNTIL(goes_by(host, peer, "relay")) step();
    assert_true(now - since < 1.5);
    say(host, peer, "by the relay");
    *guest = asleep;
    UNTIL(has_heard(guest, "by the relay")) step_by(0);
    UNTIL(goes_by(host, peer, "udp")) step();
}

TEST(a_stranger_can_neither_read_nor_disturb) {
    bring_stranger();
    enter(host, true, RELAYED);
    enter(guest, false, RELAYED);
    vn_peer peer = talk(guest, "a secret");
    pass(0.1);
    int recorded = stranger.count;
    assert_in_range(recorded, 8, MAX_RECORDED);
    for (int i = 0; i < recorded; i++)
        for (size_t at = 0; at + 6 <= stranger.sizes[i]; at++)
            assert_memory_not_equal(stranger.packets[i] + at, "secret", 6);

    // Each packet goes to both sides, as it was and with one bit changed.
    const char *topics[2] = {stranger.topics[0], stranger.topics[0]};
    for (int i = 0; i < recorded; i++)
        if (strcmp(stranger.topics[i], topics[0]) != 0) topics[1] = stranger.topics[i];
    assert_string_not_equal(topics[0], topics[1]);
    for (int n = 0; n < 4000; n++) {
        int i = n / 4 % recorded;
        uint8_t packet[VNI_MAX_SEALED];
        memcpy(packet, stranger.packets[i], stranger.sizes[i]);
        packet[(size_t)n % stranger.sizes[i]] ^= (uint8_t)(n / 2 % 2);
        vni_mqtt_packet publish;
        vni_mqtt_publish(&publish, topics[n % 2], packet, stranger.sizes[i]);
        write_all(mosquitto.witness, publish.bytes, publish.size);
        if (n % 200 == 0) step_by(0);
    }
    // A megabyte that is retained, so that the next host gets it too.
    static uint8_t huge[4 + (1 << 20)] = {0x31, 0x80, 0x80, 0x40, 0, VNI_TOPIC_SIZE - 1};
    for (int i = 0; i < 2; i++) {
        memcpy(huge + 6, topics[i], VNI_TOPIC_SIZE - 1);
        write_all(mosquitto.witness, huge, sizeof huge);
    }
    pass(1);
    assert_int_equal(host->received + guest->received, 0);
    assert_int_equal(talk(guest, "still here"), peer);

    all_leave();
    enter(host, true, RELAYED);
    enter(guest, false, RELAYED);
    talk(guest, "anew");
}

TEST(a_restart_of_the_broker_is_survived) {
    player *relayed = &players[2];
    enter(host, true, DIRECT);
    enter(guest, false, DIRECT);
    enter(relayed, false, RELAYED);
    vn_peer near = talk(guest, "hello"), far = talk(relayed, "hello too");
    UNTIL(goes_by(host, near, "udp") && goes_by(guest, 0, "udp")) step();

    stop_mosquitto();
    for (int i = 0; i < 300; i++) {
        say(host, far, "stale");
        step();
    }
    assert_int_equal(talk(guest, "without a broker"), near);
    start_mosquitto();
    pass(3);
    assert_int_equal(relayed->received, 0);
    assert_int_equal(talk(relayed, "back"), far);

    stop_mosquitto();
    UNTIL(relayed->failure) step_by(0.1);
    assert_string_equal(relayed->failure, "The connection to the broker was lost.");
    assert_true(!host->failure && !guest->failure);
}

TEST(a_wrong_code_and_a_second_host_are_told) {
    enter(host, true, RELAYED);
    vn_room_desc wrong = {mosquitto.address, CODE "?"};
    assert_int_equal(vn_room_open(&guest->transport, &wrong), VN_OK);
    UNTIL(guest->failure) step();
    assert_string_equal(guest->failure, "Nobody hosts a game with that code. Check the code.");
    assert_true(now > 7 && now < 8);

    enter(&players[2], true, RELAYED);
    UNTIL(players[2].failure) step();
    assert_string_equal(players[2].failure, "Somebody already hosts a game with that code.");
    assert_null(host->failure);
}

// The server gives the host another address, as a NAT would. The guest must try that too.
TEST(the_address_from_stun_is_offered) {
    vni_port server, public;
    char stun[ADDRESS_SIZE], unused[ADDRESS_SIZE];
    open_port(&server, stun);
    open_port(&public, unused);
    vn_room_desc desc = {mosquitto.address, CODE, true, .stun = stun};
    assert_int_equal(vn_room_open(&host->transport, &desc), VN_OK);

    uint8_t packet[VNI_MAX_SEALED];
    vni_address from;
    UNTIL(vni_port_receive(&server, &from, packet) == VNI_STUN_HEADER) step();
    const uint8_t *port = public.sides[0].address.port;
    const uint8_t mapped[] = {0,          0x20, 0,    8,       0, 1, port[0] ^ 0x21, port[1] ^ 0x12,
                              127 ^ 0x21, 0x12, 0xa4, 1 ^ 0x42};
    packet[0] = 1;
    packet[3] = sizeof mapped;
    memcpy(packet + VNI_STUN_HEADER, mapped, sizeof mapped);
    vni_port_send(&server, &from, packet, VNI_STUN_HEADER + sizeof mapped);
    enter(guest, false, DIRECT);
    UNTIL(vni_port_receive(&public, &from, packet) > 0) step();
    assert_int_equal(packet[0], VNI_WIRE_PING);
    vni_port_close(&server);
    vni_port_close(&public);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(the_relay_carries_bursts_and_goodbyes),
        CASE(udp_takes_over_and_gives_way_to_the_relay),
        CASE(a_stranger_can_neither_read_nor_disturb),
        CASE(a_restart_of_the_broker_is_survived),
        CASE(a_wrong_code_and_a_second_host_are_told),
        CASE(the_address_from_stun_is_offered),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    if (mosquitto.script) stop_mosquitto();
    return failed;
}
