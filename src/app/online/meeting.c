#include "app/online/meeting.h"

#include "app/game_state.h"
#include "backend/platform.h"
#include "base/log.h"
#include "content/keys/online_keys.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A browser keeps what follows the # from the web server.
static const char link_mark[] = "#room=";

static const char *text_or_null(const vn_content *content, vn_name name) {
    return name ? vni_content_text(content, name) : NULL;
}

const char *vni_broker_of(const vni_program *program, const vn_content *content) {
    const vni_online_setup *setup = vni_online_setup_of(content);
    if (program->options.broker) return program->options.broker;
    return text_or_null(content, vni_platform_is_browser() ? setup->page_broker : setup->broker);
}

static vn_result open_room(const vni_program *program, const char *room, vn_net_desc *desc) {
    const vn_content *content = desc->content;
    const vni_online_setup *setup = vni_online_setup_of(content);
    char code[VNI_LINK_SIZE];
    const vn_room_desc place = {
        .broker = vni_broker_of(program, content),
        .code = vni_code_in(room, code),
        .host = desc->seats > 0,
        .relay = setup->relay || program->options.relay,
        .stun = text_or_null(content, setup->stun),
        .turn = text_or_null(content, setup->turn),
        .turn_user = text_or_null(content, setup->turn_user),
        .turn_password = text_or_null(content, setup->turn_password),
        .log = desc->log,
    };
    if (place.broker) return vn_room_open(&desc->transport, &place);
    vni_error(&desc->log, VNI_NOWHERE,
              "a room needs a broker: give --broker, or name one under `online` in the scene");
    return VN_ERROR_ARGUMENT;
}

// A host learns of a wrong save or stage now, and not once all are in.
static bool can_start(const vni_program *program, const vn_net_desc *net) {
    vni_session_desc desc = vni_session_of_flags(program, net->content);
    if (!net->seats || !(desc.load || desc.stage)) return true;
    desc.record = NULL;
    desc.log = net->log;
    vni_session *session = vni_session_open(&desc);
    return session && vni_session_close(session);
}

vn_net *vni_meet(const vni_program *program, const char *room, vn_net_desc desc) {
    const vni_options *options = &program->options;
    if (!can_start(program, &desc)) return NULL;
    const vn_udp_desc udp = {options->host ? options->host : options->join, options->host != NULL,
                             options->code, desc.log};
    if ((room ? open_room(program, room, &desc) : vn_udp_open(&desc.transport, &udp)) != VN_OK)
        return NULL;
    desc.game_name = program->game->name; // a program's own name changes with its file's
    desc.end_tick = (uint32_t)options->ticks.value;
    if (options->name) desc.name = options->name;
    return vn_net_create(&desc);
}

const char *vni_code_in(const char *text, char room[VNI_LINK_SIZE]) {
    const char *at = strstr(text, link_mark);
    if (!at) return text;
    size_t used = 0;
    for (at += strlen(link_mark); *at && *at != '&' && used + 1 < VNI_LINK_SIZE; at++) {
        room[used++] = (char)(*at == '+' ? ' ' : *at);
        if (*at != '%' || strspn(at + 1, "0123456789ABCDEFabcdef") < 2) continue;
        room[used - 1] = (char)strtol((char[]){at[1], at[2], 0}, NULL, 16);
        at += 2;
    }
    room[used] = 0;
    return room;
}

void vni_link_to(const vn_content *content, const char *room, char *link, size_t size) {
    if (!vni_platform_page_address(link, size))
        snprintf(link, size, "%s", vni_content_text(content, vni_online_setup_of(content)->page));
    if (!link[0]) return;
    size_t used = strlen(link);
    used += (size_t)snprintf(link + used, size - used, "%s", link_mark);
    for (const char *at = room; *at && used < size; at++) {
        bool is_plain =
            strchr("abcdefghijklmnopqrstuvwxyz0123456789-", *at) || (*at >= 'A' && *at <= 'Z');
        used += (size_t)snprintf(link + used, size - used, is_plain ? "%c" : "%%%02X",
                                 (unsigned char)*at);
    }
    if (used >= size) link[0] = 0;
}

bool vni_session_for_net(vni_session_desc *desc, const vn_net_game *game, bool is_host) {
    desc->is_online = true;
    desc->seed = (vni_number_flag){game->seed, true};
    desc->mode = (int)(game->mode & INT32_MAX);
    desc->players = game->players;
    if (!is_host) desc->stage = desc->load = NULL;
    if (game->mode == 0 || vni_mode_name(desc->program->game, desc->mode)) return true;
    vni_error(&desc->log, VNI_NOWHERE, "the host plays in a mode that this game lacks");
    return false;
}

void vni_tell_end(const vni_program *program, vni_session *session, const vn_net_status *status,
                  char *message, size_t size) {
    char path[VNI_MAX_PATH];
    vn_bytes replay = {0};
    bool is_written = status->cause == VN_NET_DESYNC && session &&
                      vni_platform_data_path(program->name, "desync.replay", path, sizeof path) &&
                      vn_timeline_recording(session->timeline, &replay) == VN_OK &&
                      vn_bytes_write(&replay, path, &session->log) == VN_OK;
    vn_bytes_free(&replay);
    if (is_written) vni_platform_offer_file(path);
    int used = snprintf(message, size, "%s", status->message);
    if (is_written && (size_t)used < size)
        snprintf(message + used, size - (size_t)used, " Its replay is %s",
                 vni_platform_is_browser() ? vni_base_name(path) : path);
}
