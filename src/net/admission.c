// The host's door: who is let in, who is refused, and which seat each gets in a running game.
#include "net/state.h"

#include "base/log.h"

#include <stdio.h>
#include <string.h>

// A guest who is silent for this many seconds may be about to be dropped.
#define DOUBTFUL 0.3
// Seconds for which a seat waits for a player who was dropped.
#define KEPT_FOR 60.0
#define WARNING_PERIOD 3.0

vni_guest *vni_guest_of(vni_host_side *host, vn_peer peer) {
    for (int i = 0; i < host->count; i++) {
        if (host->guests[i].connection.peer == peer) return &host->guests[i];
    }
    return NULL;
}

const vni_guest *vni_guest_in_seat(const vni_host_side *host, int player) {
    for (int i = 0; i < host->count; i++) {
        if (host->guests[i].player == player) return &host->guests[i];
    }
    return NULL;
}

static void tell_everybody(vni_host_side *host) {
    for (int i = 0; i < host->count; i++) host->guests[i].next_roster = 0;
}

void vni_host_drop(vn_net *net, vni_guest *guest, bool may_return) {
    vni_host_side *host = &net->host;
    if (guest->player) {
        vni_seat *seat = &host->seats[guest->player - 1];
        *seat = (vni_seat){guest->connection.peer, .left_at = guest->connection.heard_at,
                           .is_kept = may_return};
        memcpy(seat->name, guest->name, sizeof seat->name);
    }
    vn_bytes_free(&guest->upload.save);
    vni_guest *last = &host->guests[--host->count];
    memmove(guest, guest + 1, (size_t)(last - guest) * sizeof *guest);
    tell_everybody(host);
}

void vni_host_leave(vn_net *net, vn_net_cause cause, const char *detail) {
    while (net->host.count) {
        vni_net_goodbye(net, &net->host.guests[0].connection, cause, detail);
        vni_host_drop(net, &net->host.guests[0], false);
    }
}

static bool differs(const vni_build *own, const vni_build *other, char *why, size_t size) {
    why[0] = 0;
    if (other->protocol != own->protocol || other->rules != own->rules) {
        bool is_older = other->protocol != own->protocol ? other->protocol < own->protocol
                                                         : other->rules < own->rules;
        snprintf(why, size, "it has %s version of the engine", is_older ? "an older" : "a newer");
    } else if (strcmp(other->game, own->game) != 0) {
        snprintf(why, size, "it is another game, '%s' and not '%s'", other->game, own->game);
    } else if (other->types != own->types) {
        snprintf(why, size, "it is another game or version, with other components");
    } else if (other->data != own->data) {
        snprintf(why, size, "it has other game data");
    }
    return why[0];
}

static void refuse(vn_net *net, vn_peer peer, vn_net_cause cause, const char *why) {
    vni_host_side *host = &net->host;
    vni_net_goodbye(net, &(vni_connection){peer}, cause, why);
    // The guest asks several times before it hears the answer.
    if (host->refused_at == 0 || peer != host->last_refused ||
        net->now - host->refused_at > WARNING_PERIOD)
        vni_warning(&net->desc.log, VNI_NOWHERE, "a guest was refused: %s", why);
    host->last_refused = peer;
    host->refused_at = net->now;
}

int vni_count_guests(const vni_host_side *host, bool spectators, double least_silence) {
    int count = 0;
    for (int i = 0; i < host->count; i++) {
        const vni_guest *guest = &host->guests[i];
        count += guest->is_spectator == spectators && guest->connection.silence >= least_silence;
    }
    return count;
}

// Seats

static bool is_kept(const vn_net *net, int player) {
    const vni_seat *seat = &net->host.seats[player - 1];
    return seat->is_kept && net->now - seat->left_at < KEPT_FOR &&
           !vni_guest_in_seat(&net->host, player);
}

// One who has started anew is another peer, and is known only by its name and by when it came.
static int claim_to(const vni_seat *seat, const vni_guest *guest) {
    if (seat->holder == guest->connection.peer) return 2;
    return guest->came_at >= seat->left_at && strcmp(seat->name, guest->name) == 0;
}

static bool may_have_started_anew(const vni_guest *old, const vni_guest *guest) {
    return old->connection.silence >= DOUBTFUL && guest->came_at >= old->connection.heard_at &&
           strcmp(old->name, guest->name) == 0;
}

// The empty one in the running game to which a guest has the best claim, or 0.
static int seat_for(const vn_net *net, const vni_guest *guest) {
    const vni_seat *seats = net->host.seats;
    int best = 0, best_claim = -1;
    for (int player = 2; player <= net->game.players; player++) {
        const vni_guest *sitter = vni_guest_in_seat(&net->host, player);
        if (sitter && may_have_started_anew(sitter, guest))
            return 0; // it waits until that is known
        int claim = claim_to(&seats[player - 1], guest);
        if (sitter || (!claim && is_kept(net, player))) continue;
        if (claim > best_claim ||
            (claim == best_claim && seats[player - 1].left_at > seats[best - 1].left_at)) {
            best = player;
            best_claim = claim;
        }
    }
    return best;
}

void vni_host_seat_the_waiting(vn_net *net) {
    for (vni_guest *guest = net->host.guests; guest < net->host.guests + net->host.count; guest++) {
        if (guest->player || guest->is_spectator) continue;
        guest->player = seat_for(net, guest);
        if (guest->player) tell_everybody(&net->host);
    }
}

static bool has_room(const vn_net *net, const vni_guest *guest) {
    int taken = vni_count_guests(&net->host, guest->is_spectator, 0);
    if (guest->is_spectator) return taken < VN_MAX_SPECTATORS;
    for (int player = 2; !guest->player && player <= net->game.players; player++)
        taken += is_kept(net, player);
    return taken < net->desc.seats - 1;
}

void vni_host_admit(vn_net *net, vn_peer peer, const vni_packet *packet) {
    vni_host_side *host = &net->host;
    const vni_hello *hello = &packet->hello;
    char why[2 * VNI_GAME_NAME_SIZE + 64];
    if (differs(&net->hello.build, &hello->build, why, sizeof why)) {
        refuse(net, peer, VN_NET_MISMATCH, why);
        return;
    }
    vni_guest guest = {{peer}, .is_spectator = hello->is_spectator, .came_at = net->now};
    memcpy(guest.name, hello->name, sizeof guest.name);
    if (!guest.is_spectator) guest.player = seat_for(net, &guest);
    if (has_room(net, &guest)) {
        vni_connection_hear(&guest.connection, packet->stamp, net->now);
        host->guests[host->count++] = guest;
    } else if (!vni_count_guests(host, guest.is_spectator, DOUBTFUL)) {
        // Otherwise it may be the silent one, started anew, and is left to ask until that is known.
        refuse(net, peer, VN_NET_FULL, "the game is full");
    }
}
