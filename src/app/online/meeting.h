// How a program meets its peers: the transport that its flags, its lobby and its scene ask for.
#ifndef VNI_MEETING_H
#define VNI_MEETING_H

#include "app/session.h"

#include <vernier/net.h>

// The broker for this kind of machine, or NULL.
const char *vni_broker_of(const vni_program *program, const vn_content *content);

// Opens a session in the room with that code, or with NULL at the address in the flags. `desc` has
// all but what comes from the program. NULL, with the cause in its log, if it cannot.
vn_net *vni_meet(const vni_program *program, const char *room, vn_net_desc desc);

enum { VNI_LINK_SIZE = 2048 };

// The code in a link, decoded into `room` as a page does it; or else the text itself.
const char *vni_code_in(const char *text, char room[VNI_LINK_SIZE]);

// The link that joins a room; "" if the game has no page.
void vni_link_to(const vn_content *content, const char *room, char *link, size_t size);

// Changes the session that the flags ask for into a peer's for the host's game. False, with the
// cause in its log, if the game lacks that mode.
bool vni_session_for_net(vni_session_desc *desc, const vn_net_game *game, bool is_host);

// Says why a session has ended in `message`. After a desync it also writes the game's replay into
// the player's folder, and says where.
void vni_tell_end(const vni_program *program, vni_session *session, const vn_net_status *status,
                  char *message, size_t size);

// Plays an online game to the flags' last tick, in real time and without a window. Returns its
// session, or NULL with the cause on standard error.
vni_session *vni_play_online(const vni_program *program, const vn_content *content);

// How long a host that has reached its last tick stays for guests who have not, in seconds.
#define VNI_LINGER 10.0

#endif
