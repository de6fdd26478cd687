#include "net/packet.h"

#include "base/utf8.h"

enum { POSITION_STEPS = 64, LONGEST_PING = 9999 };

static void take_text(vni_reader *reader, char *text, size_t size) {
    vni_utf8_clean(text, size, vni_take_text(reader));
}

static bool take_bool(vni_reader *reader) { return vni_take_up_to(reader, 1); }
static int take_int(vni_reader *reader, int most) {
    return (int)vni_take_up_to(reader, (uint32_t)most);
}
static uint32_t take_tick(vni_reader *reader) { return vni_take_up_to(reader, INT32_MAX); }

void vni_put_head(vni_writer *writer, vni_packet_kind kind, vni_timestamp stamp, uint32_t round) {
    vni_put_varint(writer, kind);
    vni_put_u32(writer, (uint32_t)stamp.echo << 16 | stamp.sent);
    vni_put_varint(writer, round);
}

void vni_put_hello(vni_writer *writer, const vni_hello *hello) {
    vni_put_varint(writer, hello->build.protocol);
    vni_put_varint(writer, hello->build.rules);
    vni_put_text(writer, hello->build.game);
    vni_put_u64(writer, hello->build.types);
    vni_put_u64(writer, hello->build.data);
    vni_put_text(writer, hello->name);
    vni_put_varint(writer, hello->is_spectator);
}

static void take_hello(vni_reader *reader, vni_hello *hello) {
    *hello = (vni_hello){.build.protocol = vni_take_up_to(reader, UINT32_MAX)};
    if (hello->build.protocol != VNI_PROTOCOL_VERSION) {
        vni_take_bytes(reader, reader->left);
        return;
    }
    hello->build.rules = vni_take_up_to(reader, UINT32_MAX);
    take_text(reader, hello->build.game, sizeof hello->build.game);
    hello->build.types = vni_take_u64(reader);
    hello->build.data = vni_take_u64(reader);
    take_text(reader, hello->name, sizeof hello->name);
    hello->is_spectator = take_bool(reader);
}

void vni_put_goodbye(vni_writer *writer, vn_net_cause cause, const char *detail) {
    vni_put_varint(writer, cause);
    vni_put_text(writer, detail);
}

static void take_goodbye(vni_reader *reader, vni_goodbye *goodbye) {
    goodbye->cause = (vn_net_cause)take_int(reader, VN_NET_FAILED);
    take_text(reader, goodbye->detail, sizeof goodbye->detail);
}

void vni_put_roster(vni_writer *writer, const vni_roster *roster) {
    vni_put_varint(writer, roster->game.seed);
    vni_put_varint(writer, roster->game.mode);
    vni_put_varint(writer, (uint64_t)roster->game.players);
    vni_put_varint(writer, roster->start_hash);
    vni_put_varint(writer, (uint64_t)roster->seats);
    vni_put_varint(writer, (uint64_t)roster->count);
    for (int i = 0; i < roster->count; i++) {
        const vn_net_member *member = &roster->members[i];
        float ping = member->ping * 1000;
        vni_put_text(writer, member->name);
        vni_put_varint(writer, (uint64_t)member->player);
        vni_put_varint(writer, member->spectator + 2U * member->local + 4U * member->late);
        vni_put_varint(writer, ping < LONGEST_PING ? (uint64_t)ping : LONGEST_PING);
    }
}

static void take_roster(vni_reader *reader, vni_roster *roster) {
    roster->game.seed = vni_take_varint(reader);
    roster->game.mode = vni_take_up_to(reader, UINT32_MAX);
    roster->game.players = take_int(reader, VN_MAX_PLAYERS);
    roster->start_hash = vni_take_varint(reader);
    roster->seats = take_int(reader, VN_MAX_PLAYERS);
    roster->count = take_int(reader, VN_MAX_MEMBERS);
    for (int i = 0; i < roster->count; i++) {
        vn_net_member *member = &roster->members[i];
        member->peer = 0;
        take_text(reader, member->name, sizeof member->name);
        member->player = take_int(reader, roster->game.players);
        int flags = take_int(reader, 7);
        member->spectator = flags & 1;
        member->local = flags & 2;
        member->late = flags & 4;
        member->ping = (float)take_int(reader, LONGEST_PING) / 1000;
    }
}

void vni_put_wish(vni_writer *writer, const vni_wish *wish) {
    vni_put_varint(writer, wish->want);
    vni_put_varint(writer, wish->serial);
    vni_put_varint(writer, wish->tick);
    vni_put_varint(writer, wish->received.next);
    vni_put_varint(writer, wish->received.mask);
}

static void take_wish(vni_reader *reader, vni_wish *wish) {
    wish->want = (vni_want)take_int(reader, VNI_WANT_CHECKPOINT);
    wish->serial = vni_take_up_to(reader, UINT32_MAX);
    wish->tick = take_tick(reader);
    wish->received.next = vni_take_up_to(reader, vni_fragment_count(VNI_MAX_SENT_SAVE));
    wish->received.mask = vni_take_varint(reader);
}

void vni_put_fragment(vni_writer *writer, const vni_fragment *fragment) {
    vni_put_varint(writer, fragment->serial);
    vni_put_varint(writer, fragment->total);
    vni_put_varint(writer, fragment->index);
    vni_put_bytes(writer, fragment->bytes, vni_fragment_size(fragment));
}

static void take_fragment(vni_reader *reader, vni_fragment *fragment) {
    fragment->serial = vni_take_up_to(reader, UINT32_MAX);
    fragment->total = vni_take_up_to(reader, VNI_MAX_SENT_SAVE);
    fragment->index = vni_take_up_to(reader, UINT32_MAX);
    reader->failed |= fragment->index >= vni_fragment_count(fragment->total);
    fragment->bytes = vni_take_bytes(reader, vni_fragment_size(fragment));
}

// The streams end near one another, so each is a small step from the one before.
void vni_put_report(vni_writer *writer, const vni_report_packet *report) {
    const uint32_t *known = report->known;
    for (int i = 0; i < VN_MAX_PLAYERS; i++)
        vni_put_varint(writer, vni_zigzag(known[i] - (i ? known[i - 1] : 0)));
    vni_put_varint(writer, report->has_caught_up);
    vni_put_varint(writer, report->compared);
}

static void take_report(vni_reader *reader, vni_report_packet *report) {
    uint32_t last = 0;
    for (int i = 0; i < VN_MAX_PLAYERS; i++)
        report->known[i] = last += vni_unzigzag(vni_take_up_to(reader, UINT32_MAX));
    report->has_caught_up = take_bool(reader);
    report->compared = take_tick(reader);
    vni_take_input_run(reader, &report->run);
}

void vni_put_inputs(vni_writer *writer, const vni_inputs_packet *inputs) {
    vni_put_varint(writer, (uint64_t)(inputs->position * POSITION_STEPS));
    vni_put_varint(writer, inputs->is_running + 2U * inputs->is_lost);
    vni_put_varint(writer, inputs->checkpoint);
    vni_put_u32(writer, inputs->hash);
}

static void take_inputs(vni_reader *reader, vni_inputs_packet *inputs) {
    inputs->position = (double)vni_take_varint(reader) / POSITION_STEPS;
    reader->failed |= inputs->position > INT32_MAX;
    int flags = take_int(reader, 3);
    inputs->is_running = flags & 1;
    inputs->is_lost = flags & 2;
    inputs->checkpoint = take_tick(reader);
    inputs->hash = vni_take_u32(reader);
    for (int i = 0; i < VN_MAX_PLAYERS; i++) {
        inputs->runs[i].first = inputs->runs[i].count = 0;
        if (reader->left) vni_take_input_run(reader, &inputs->runs[i]);
    }
}

bool vni_take_packet(vni_packet *packet, const void *bytes, size_t size) {
    vni_reader reader = {bytes, size, size > VN_MAX_PACKET};
    packet->kind = (vni_packet_kind)take_int(&reader, VNI_INPUTS);
    uint32_t stamp = vni_take_u32(&reader);
    packet->stamp = (vni_timestamp){(uint16_t)stamp, (uint16_t)(stamp >> 16)};
    packet->round = vni_take_up_to(&reader, UINT32_MAX);
    switch (packet->kind) {
    case VNI_HELLO: take_hello(&reader, &packet->hello); break;
    case VNI_GOODBYE: take_goodbye(&reader, &packet->goodbye); break;
    case VNI_ROSTER: take_roster(&reader, &packet->roster); break;
    case VNI_WISH: take_wish(&reader, &packet->wish); break;
    case VNI_FRAGMENT: take_fragment(&reader, &packet->fragment); break;
    case VNI_REPORT: take_report(&reader, &packet->report); break;
    case VNI_INPUTS: take_inputs(&reader, &packet->inputs); break;
    default: return false;
    }
    return !reader.failed && reader.left == 0;
}
