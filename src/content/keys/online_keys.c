#include "content/keys/online_keys.h"

#include "base/log.h"
#include "content/keys/keys.h"
#include "ecs/field.h"

#include <string.h>

static const vni_online_setup default_setup = {0};
static VNI_DEFINE_TYPE(
    vni_online_setup, "online", &default_setup, "Where the players of an online game meet.",
    VN_NAME(broker, .doc = "An MQTT broker for desktops, as `name:port`."),
    VN_NAME(page_broker, .doc = "The same broker for pages, as a `ws://` or `wss://` address."),
    VN_NAME(page, .doc = "The address of the game's page, for the links that desktops give out."),
    VN_NAME(stun, .doc = "A STUN server, as `name:port`, which helps to find a direct way."),
    VN_NAME(turn, .doc = "A TURN server for pages, as a `turn:` or `turns:` address."),
    VN_NAME(turn_user, .doc = "For that server. Every player can read it."),
    VN_NAME(turn_password, .doc = "For that server. Every player can read it."),
    VN_BOOL(relay, .doc = "All goes through the broker, so players learn no one's address."));

const vni_online_setup *vni_online_setup_of(const vn_content *content) {
    const vni_online_setup *setup = vni_content_record(content, VN_TYPE(vni_online_setup), 0);
    return setup ? setup : &default_setup;
}

static bool has_scheme(const char *address, const char *scheme, const char *end) {
    size_t length = strlen(scheme);
    if (strncmp(address, scheme, length) != 0) return false;
    return strncmp(address + length + (address[length] == 's'), end, strlen(end)) == 0;
}

static bool is_name_and_port(const char *address) {
    const char *port = strrchr(address, ':');
    return port && port > address && port[1] && !strchr(address, '/') &&
           strspn(port + 1, "0123456789") == strlen(port + 1);
}

static void check_setup(const vn_content *content, const void *value, const vn_log *log) {
    const vni_online_setup *setup = value;
    const struct {
        const char *key;
        vn_name address;
        const char *scheme, *end, *example;
    } addresses[] = {
        {"broker", setup->broker, NULL, NULL, "mqtt.example.com:1883"},
        {"stun", setup->stun, NULL, NULL, "stun.example.com:3478"},
        {"page_broker", setup->page_broker, "ws", "://", "wss://mqtt.example.com:8884"},
        {"page", setup->page, "http", "://", "https://example.com/game/"},
        {"turn", setup->turn, "turn", ":", "turn:turn.example.com:3478"},
    };
    for (size_t i = 0; i < VNI_COUNT_OF(addresses); i++) {
        const char *text = vni_content_text(content, addresses[i].address);
        bool is_right = addresses[i].scheme
                            ? has_scheme(text, addresses[i].scheme, addresses[i].end)
                            : is_name_and_port(text);
        if (text[0] && !is_right)
            vni_error(log, VNI_NOWHERE, "`%s` is '%s'; write it like %s", addresses[i].key, text,
                      addresses[i].example);
    }
}

const vni_key vni_online_keys[] = {
    {vn_type_of_vni_online_setup, VNI_KEY_SETTING, .check = check_setup}, {0}};
