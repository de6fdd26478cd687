// Games on UDP, through the public interface.
#include "transport/players.h"

static char address[ADDRESS_SIZE];

// A proxy, at which a guest finds the host. The host sees the guest at its far side.
static struct {
    vni_port near, far;
    char address[ADDRESS_SIZE];
    vni_address guest, host;
    int from_guest;
    size_t last_size;
} proxy;

static vn_result open_at(player *who, const char *where, const char *code) {
    vn_udp_desc desc = {where, who == host, code, {keep_message}};
    return vn_udp_open(&who->transport, &desc);
}

// Another program may take a free port first.
static void host_at(const char *name, const char *code) {
    vn_result result = VN_ERROR_FILE;
    for (int i = 0; i < 10 && result != VN_OK; i++) {
        vni_port free_port;
        open_port(&free_port, address);
        proxy.host = free_port.sides[0].address;
        vni_port_close(&free_port);
        snprintf(address, sizeof address, "%s:%d", name, port_number(&proxy.host));
        result = open_at(host, address, code);
    }
    assert_int_equal(result, VN_OK);
}

static void step(void) {
    play_round(0.02);
    uint8_t packet[VNI_MAX_SEALED];
    vni_address from;
    vni_port_start_round(&proxy.near);
    vni_port_start_round(&proxy.far);
    for (size_t size; (size = vni_port_receive(&proxy.near, &from, packet)) > 0;) {
        proxy.guest = from;
        vni_port_send(&proxy.far, &proxy.host, packet, size);
        proxy.from_guest++;
        if (packet[0] == VNI_WIRE_DATA) proxy.last_size = size;
    }
    for (size_t size; (size = vni_port_receive(&proxy.far, &from, packet)) > 0;)
        vni_port_send(&proxy.near, &proxy.guest, packet, size);
}

// Returns the host's number for that guest.
static vn_peer talk(player *who, const char *text) {
    vn_peer peer = exchange(who, text, step);
    assert_int_equal(who->from, 0);
    return peer;
}

static int set_up(void **state) {
    (void)state;
    char unused[ADDRESS_SIZE];
    memset(&proxy, 0, sizeof proxy);
    open_port(&proxy.near, proxy.address);
    open_port(&proxy.far, unused);
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    all_leave();
    vni_port_close(&proxy.near);
    vni_port_close(&proxy.far);
    return 0;
}

TEST(eleven_guests_each_hear_only_their_own) {
    host_at("127.0.0.1", NULL);
    vn_peer peers[MAX_PLAYERS];
    char names[MAX_PLAYERS][16];
    for (int i = 1; i < MAX_PLAYERS; i++) {
        assert_int_equal(open_at(&players[i], address, NULL), VN_OK);
        snprintf(names[i], sizeof names[i], "guest %d", i);
        peers[i] = talk(&players[i], names[i]);
        for (int j = 1; j < i; j++) assert_int_not_equal(peers[i], peers[j]);
    }
    for (int i = 1; i < MAX_PLAYERS; i++) assert_true(has_heard(&players[i], names[i]));
    assert_true(goes_by(host, peers[1], "udp"));
}

TEST(a_burst_and_the_goodbyes_arrive) {
    host_at("localhost", CODE);
    assert_int_equal(open_at(guest, address, CODE), VN_OK);
    vn_peer peer = talk(guest, "hello");
    step();

    uint8_t full[VN_MAX_PACKET + 1] = {[VN_MAX_PACKET - 1] = 7};
    guest->received = host->received = 0;
    host->transport.send(host->transport.user, peer, full, sizeof full); // too long
    host->transport.send(host->transport.user, peer + 2, full, 1);       // to nobody
    for (int i = 0; i < 64; i++)
        host->transport.send(host->transport.user, peer, full, VN_MAX_PACKET);
    UNTIL(guest->received == 64) play_round(0);
    assert_memory_equal(guest->packet, full, VN_MAX_PACKET);

    for (int i = 0; i < 8; i++) say(guest, 0, "bye");
    leave(guest);
    UNTIL(host->received == 8) play_round(0);
}

TEST(ipv6_works) {
    vni_port probe = {0};
    if (!vni_port_bind_any(&probe, VNI_IPV6, true)) skip();
    vni_port_close(&probe);
    host_at("[::1]", NULL);
    assert_int_equal(open_at(guest, address, NULL), VN_OK);
    talk(guest, "hello");
}

TEST(a_guest_may_come_first_and_change_its_address) {
    assert_int_equal(open_at(guest, proxy.address, NULL), VN_OK);
    vni_port_close(&proxy.far);
    UNTIL(proxy.from_guest > 20) step();
    assert_null(guest->failure);

    char unused[ADDRESS_SIZE];
    open_port(&proxy.far, unused);
    host_at("127.0.0.1", NULL);
    vn_peer peer = talk(guest, "hello");
    assert_int_equal(proxy.last_size, sizeof "hello" + 25);

    vni_port old = proxy.far;
    open_port(&proxy.far, unused);
    assert_int_equal(talk(guest, "from elsewhere"), peer);
    vni_port_close(&old);
}

TEST(a_wrong_code_is_told) {
    host_at("127.0.0.1", CODE);
    assert_int_equal(open_at(guest, address, CODE "?"), VN_OK);
    assert_int_equal(open_at(&players[2], address, NULL), VN_OK);
    UNTIL(guest->failure && players[2].failure) step();
    assert_string_equal(guest->failure, "The code is wrong. Check it with the host.");
    assert_string_equal(players[2].failure, "That game needs a code.");
    assert_null(host->failure);
}

TEST(what_cannot_be_opened_is_told) {
    const char *wrong[] = {"",       "127.0.0.1", "127.0.0.1:0", "127.0.0.1:65536", ":80",
                           "::1:80", "[::1]",     "[::1:80",     "127.0.0.1:8x",    NULL};
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++) {
        assert_int_equal(open_at(guest, wrong[i], NULL), VN_ERROR_ARGUMENT);
        assert_non_null(strstr(logged, "is no address"));
    }
    assert_int_equal(open_at(host, proxy.address, NULL), VN_ERROR_FILE);
    assert_non_null(strstr(logged, "Another program uses"));
    assert_null(host->transport.user);

    assert_int_equal(open_at(guest, proxy.address, "ééééééééééé"), VN_ERROR_ARGUMENT);
    assert_string_equal(logged, "A code needs at least 12 characters.");
    assert_int_equal(open_at(guest, proxy.address, "éééééééééééé"), VN_OK);
}

TEST(codes_are_long_and_plain) {
    static const char alphabet[] = "23456789abcdefghjkmnpqrstuvwxyz";
    bool is_seen[VN_CODE_SIZE][128] = {0};
    for (int i = 0; i < 2000; i++) {
        char code[VN_CODE_SIZE];
        assert_int_equal(vn_room_new_code(code), VN_OK);
        assert_int_equal(strlen(code), 29);
        for (int at = 0; code[at]; at++) is_seen[at][code[at] & 127] = true;
    }
    for (int at = 0; at < 29; at++)
        for (int c = 1; c < 128; c++)
            assert_int_equal(is_seen[at][c], at % 5 == 4 ? c == '-' : strchr(alphabet, c) != NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(eleven_guests_each_hear_only_their_own),
        CASE(a_burst_and_the_goodbyes_arrive),
        CASE(ipv6_works),
        CASE(a_guest_may_come_first_and_change_its_address),
        CASE(a_wrong_code_is_told),
        CASE(what_cannot_be_opened_is_told),
        CASE(codes_are_long_and_plain),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
