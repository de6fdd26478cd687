// The handshake and the sealing, against a wire that an enemy owns.
#include "support/unit.h"
#include "transport/wire.h"

enum { CODE = 1 };

static uint32_t seed;

static uint32_t draw(uint32_t limit) {
    seed = seed * 1664525 + 1013904223;
    return (seed >> 8) % limit;
}

static bool all(const sent_packet *packet) { return packet != NULL; }
static bool joins(const sent_packet *packet) { return packet->bytes[0] == VNI_WIRE_JOIN; }
static bool half(const sent_packet *packet) { return packet && draw(2); }

static int open_links(void) {
    int count = 0;
    for (int i = 0; i < VNI_MAX_LINKS; i++) count += links_of(HOST)->items[i].is_open;
    return count;
}

// Seals data, and holds it back from the wire.
static sent_packet seal(int from, vn_peer to) {
    vni_links_send_data(links_of(from), to, "secret", 6);
    assert_int_equal(wire.sent, ++wire.delivered);
    return *logged(wire.sent - 1);
}

// Returns the host's number for a guest whose link works both ways.
static vn_peer check_link(int guest) {
    sent_packet up = seal(guest, 0);
    assert_true(deliver(&up));
    sent_packet down = seal(HOST, wire.nodes[HOST].from);
    assert_int_equal(down.to, guest);
    assert_true(deliver(&down));
    assert_memory_equal(wire.nodes[guest].data, "secret", 6);
    return wire.nodes[HOST].from;
}

static sent_packet last_of(vni_wire_kind kind) {
    unsigned number = wire.sent;
    while (logged(--number)->bytes[0] != kind) assert_true(number > 0);
    return *logged(number);
}

static vni_greeting *greeting_in(sent_packet *packet) { return (vni_greeting *)packet->bytes; }

// As a member of the room can.
static void retag(sent_packet *packet) {
    vni_tag_greeting(&links_of(HOST)->desc.keys, greeting_in(packet));
}

static int set_up(void **state) {
    (void)state;
    memset(&wire, 0, sizeof wire);
    seed = 1;
    switch_on(HOST, CODE);
    switch_on(GUEST, CODE);
    return 0;
}

#define tear_down NULL

// Every version must find the same room. The topic is that of the host.
TEST(a_code_gives_a_fixed_topic) {
    vni_code_keys keys;
    char topic[VNI_TOPIC_SIZE];
    assert_int_equal(vni_derive_keys(&keys, "correct horse battery", NULL), VN_OK);
    vni_topic_of(&keys, &(vni_address){VNI_MAILBOX}, topic);
    assert_string_equal(topic, "vn/A1xgrKqWxIry");
}

TEST(changed_cut_and_reflected_packets_are_dropped) {
    pass(1);
    sent_packet genuine = seal(GUEST, 0);
    assert_int_equal(genuine.size, 6 + 25);
    assert_memory_not_equal(genuine.bytes + VNI_SEAL_HEADER, "secret", 6);
    for (size_t bit = 0; bit < genuine.size * 8; bit++) {
        sent_packet changed = genuine;
        changed.bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
        assert_false(deliver(&changed));
    }
    sent_packet cut = genuine, reflected = genuine;
    for (cut.size = 0; cut.size <= sizeof cut.bytes; cut.size++)
        if (cut.size != genuine.size) assert_false(deliver(&cut));
    reflected.to = GUEST;
    assert_false(deliver(&reflected));
    assert_true(deliver(&genuine));
}

TEST(each_packet_is_taken_once_in_any_order) {
    enum { COUNT = 6000 };
    static uint8_t packets[COUNT][VNI_SEAL_OVERHEAD];
    static bool is_taken[COUNT];
    vni_cipher sender = {0}, receiver = {0};
    uint8_t buffer[VNI_MAX_SEALED];
    for (int i = 0; i < COUNT; i++)
        memcpy(packets[i], buffer, vni_seal(&sender, VNI_WIRE_DATA, "", 0, buffer));
    int newest = -1, late = 0;
    for (int front = 1200; front < COUNT; front += draw(3000) ? !draw(8) : 1100) {
        int i = front - (int)draw(1200);
        bool is_new = !is_taken[i] && newest - i < VNI_REPLAY_WINDOW;
        assert_int_equal(vni_unseal(&receiver, packets[i], VNI_SEAL_OVERHEAD, buffer), is_new);
        is_taken[i] |= is_new;
        late += is_new && i < newest;
        if (i > newest) newest = i;
    }
    assert_true(late > 500);

    sender.sent = UINT32_MAX - 1;
    uint8_t last[VNI_MAX_SEALED];
    assert_true(vni_unseal(&receiver, last, vni_seal(&sender, VNI_WIRE_DATA, "", 0, last), buffer));
    assert_int_equal(vni_seal(&sender, VNI_WIRE_DATA, "", 0, buffer), 0);
}

TEST(a_replayed_handshake_changes_nothing) {
    pass(1);
    vn_peer peer = check_link(GUEST);
    unsigned recorded = wire.sent;
    for (int round = 0; round < 2; round++) {
        unsigned before = wire.sent;
        for (unsigned i = 0; i < 3 * recorded; i++) {
            sent_packet again = *logged(i % recorded);
            if (i / recorded == 1) again.from = OTHER;
            if (i / recorded == 2) again.to = again.from;
            assert_false(deliver(&again));
        }
        assert_int_equal(wire.sent, before);
        assert_int_equal(open_links(), !round);
        if (round == 0) assert_int_equal(check_link(GUEST), peer);
        wire.nodes[GUEST].is_on = false;
        pass(31);
    }
}

TEST(a_member_can_neither_read_nor_be_another) {
    pass(1);
    vn_peer peer = check_link(GUEST);
    switch_on(OTHER, CODE);
    pass(1);
    vn_peer other = check_link(OTHER);

    sent_packet overheard = seal(HOST, peer);
    overheard.to = OTHER;
    links_of(OTHER)->items->cipher.serial = links_of(GUEST)->items->cipher.serial;
    links_of(OTHER)->items->cipher.newest = 0;
    memset(links_of(OTHER)->items->cipher.seen, 0, VNI_REPLAY_WINDOW / 8);
    links_of(OTHER)->items->cipher.sent = 5000;
    assert_false(deliver(&overheard));
    sent_packet forged = seal(OTHER, 0);
    assert_false(deliver(&forged));

    // It asks under the other's public key, and sends back the ticket with the only proof it has.
    switch_on(OTHER, CODE);
    memcpy(links_of(OTHER)->public_key, links_of(GUEST)->public_key, VNI_KEY_SIZE);
    pass(1);
    sent_packet join = last_of(VNI_WIRE_WELCOME);
    assert_int_equal(join.to, OTHER);
    join.from = OTHER, join.to = HOST, join.bytes[0] = VNI_WIRE_JOIN;
    memcpy(greeting_in(&join)->public_key, links_of(GUEST)->public_key, VNI_KEY_SIZE);
    retag(&join);
    deliver(&join);
    assert_int_equal(check_link(GUEST), peer);
    assert_int_not_equal(peer, other);
}

TEST(a_guest_takes_no_second_host) {
    pass(1);
    node first = wire.nodes[HOST];
    switch_on(HOST, CODE);
    pass(5);
    assert_true(links_of(HOST)->host.serial > 0);
    assert_int_equal(open_links(), 0);
    wire.nodes[HOST] = first;
    pass(1);
    check_link(GUEST);
}

TEST(an_unproven_address_gets_no_more_than_it_sent) {
    wire.loses = joins;
    pass(1);
    sent_packet join = last_of(VNI_WIRE_JOIN);
    join.from = OTHER;
    deliver(&join);
    switch_on(OTHER, CODE + 1);
    pass(4);
    assert_int_equal(open_links(), 0);
    size_t asked[NODES] = {0}, answered[NODES] = {0};
    for (const sent_packet *packet = wire.log; packet < logged(wire.sent); packet++) {
        if (packet->bytes[0] == VNI_WIRE_HELLO) asked[packet->from] += packet->size;
        if (packet->from == HOST) answered[packet->to] += packet->size;
    }
    assert_in_range(answered[GUEST], 1, asked[GUEST]);
    assert_in_range(answered[OTHER], 1, asked[OTHER]);
    sent_packet refusal = last_of(VNI_WIRE_REFUSAL);
    assert_false(vni_has_right_tag(&links_of(HOST)->desc.keys, greeting_in(&refusal)));
}

TEST(a_flood_of_greetings_costs_little_and_holds_nothing) {
    wire.loses = all;
    pass(1);
    sent_packet hello = last_of(VNI_WIRE_HELLO);
    for (uint32_t i = 0; i < 1000; i++) {
        vni_store_u32(greeting_in(&hello)->ticket, i);
        retag(&hello);
        deliver(&hello);
    }
    assert_in_range(wire.sent - wire.delivered, 1, 64);
    assert_int_equal(open_links(), 0);
}

TEST(a_full_table_gives_up_only_a_silent_link) {
    for (int i = OTHER; i < NODES; i++) switch_on(i, CODE);
    pass(5);
    assert_int_equal(open_links(), VNI_MAX_LINKS);
    for (int i = GUEST; i < NODES - 1; i++) check_link(i);
    wire.nodes[GUEST].is_on = false;
    pass(6);
    for (int i = OTHER; i < NODES; i++) check_link(i);
}

TEST(a_lost_link_comes_back_as_the_same_peer) {
    wire.loses = half;
    pass(20);
    wire.loses = NULL;
    pass(2);
    vn_peer peer = check_link(GUEST);
    sent_packet old = seal(GUEST, 0);
    wire.loses = all;
    pass(31);
    assert_int_equal(open_links(), 0);
    wire.loses = NULL;
    pass(0.5);
    assert_int_equal(check_link(GUEST), peer);
    assert_false(deliver(&old));
}

TEST(another_version_is_told) {
    wire.loses = all;
    pass(0.25);
    sent_packet hello = last_of(VNI_WIRE_HELLO);
    greeting_in(&hello)->version++;
    retag(&hello);
    deliver(&hello);
    sent_packet refusal = last_of(VNI_WIRE_REFUSAL);
    greeting_in(&refusal)->version++;
    retag(&refusal);
    deliver(&refusal);
    pass(2);
    assert_string_equal(links_of(GUEST)->failure, "The host has another version of the game.");
}

TEST(only_a_member_is_answered_in_a_room) {
    wire.loses = all;
    pass(0.25);
    sent_packet hello = last_of(VNI_WIRE_HELLO);
    uint8_t bytes[VN_MAX_PACKET];
    vni_opened opened = {.bytes = bytes};
    unsigned before = wire.sent;
    for (unsigned is_member = 0; is_member < 2; is_member++) {
        greeting_in(&hello)->version++;
        if (is_member) retag(&hello);
        vni_links_take(links_of(HOST), &(vni_address){VNI_MAILBOX}, hello.bytes, hello.size,
                       &opened);
        assert_int_equal(wire.sent - before, is_member);
    }
    assert_int_equal(logged(before)->bytes[0], VNI_WIRE_REFUSAL);
}

TEST(a_forged_refusal_ends_nothing) {
    for (int round = 0; round < 2; round++) { // before the link, and in an outage
        wire.loses = all;
        pass(3);
        sent_packet refusal = last_of(VNI_WIRE_HELLO);
        refusal.to = GUEST;
        refusal.bytes[0] = VNI_WIRE_REFUSAL;
        deliver(&refusal);
        assert_int_equal(links_of(GUEST)->guest.refusal != NULL, round == 0);
        pass(round ? 5 : 0.5);
        wire.loses = NULL;
        pass(5);
        assert_null(links_of(GUEST)->failure);
        check_link(GUEST);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_code_gives_a_fixed_topic),
        CASE(changed_cut_and_reflected_packets_are_dropped),
        CASE(each_packet_is_taken_once_in_any_order),
        CASE(a_replayed_handshake_changes_nothing),
        CASE(a_member_can_neither_read_nor_be_another),
        CASE(a_guest_takes_no_second_host),
        CASE(an_unproven_address_gets_no_more_than_it_sent),
        CASE(a_flood_of_greetings_costs_little_and_holds_nothing),
        CASE(a_full_table_gives_up_only_a_silent_link),
        CASE(a_lost_link_comes_back_as_the_same_peer),
        CASE(another_version_is_told),
        CASE(only_a_member_is_answered_in_a_room),
        CASE(a_forged_refusal_ends_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
