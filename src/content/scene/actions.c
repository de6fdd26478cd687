// `controls` and `script`: the two ways in which a scene holds actions.
#include "content/scene/binder.h"

#include "content/keys/controls.h"
#include "content/scene/suggest.h"
#include "ecs/field.h"

#include <string.h>

static void bind_control(vni_binder *binder, vni_control_binding binding, vni_node *node) {
    if (!vni_is_text(node)) {
        vni_error_wrong_kind(binder->scene, node, "controls",
                             "names such as space, pad.a or mouse.left");
    } else if (vni_control_of(node->text) == VNI_CONTROL_NONE) {
        vni_suggestion suggestion = {node};
        for (int i = 0; vni_control_name_at(i); i++) {
            vni_suggest(&suggestion, vni_control_name_at(i));
        }
        vni_error_unknown(binder->scene, &suggestion, "control");
    } else {
        binding.control = vni_content_copy(binder, node->text, strlen(node->text) + 1, 1);
        VNI_APPEND(binder, &binder->bindings, binding);
    }
}

// These take the place of any that an included file gave.
static void bind_action(vni_binder *binder, int player, vni_node *key, vni_node *controls) {
    int action = vni_declare_action(binder, key);
    if (action < 0) return;
    if (vni_node_item_count(controls) > VNI_MAX_ACTION_CONTROLS) {
        vni_scene_error(binder->scene, controls, "an action takes at most %d controls",
                        VNI_MAX_ACTION_CONTROLS);
        return;
    }
    vni_control_binding *bindings = binder->bindings.items, binding = {(uint32_t)action, player};
    uint32_t kept = 0;
    for (uint32_t i = 0; i < binder->bindings.count; i++) {
        bool replaced = bindings[i].action == binding.action && bindings[i].player == player;
        if (!replaced) bindings[kept++] = bindings[i];
    }
    binder->bindings.count = kept;
    for (uint32_t i = 0; i < vni_node_item_count(controls); i++) {
        bind_control(binder, binding, vni_node_item(controls, i));
    }
}

static void bind_player(vni_binder *binder, vni_node *key, vni_node *actions) {
    static const char *const players[VN_MAX_PLAYERS] = {"player1", "player2", "player3", "player4"};
    vni_suggestion suggestion = {key};
    for (int player = 1; player <= VN_MAX_PLAYERS; player++) {
        vni_suggest(&suggestion, players[player - 1]);
        if (strcmp(key->text, players[player - 1]) != 0) continue;
        for (uint32_t i = 0; i < actions->count; i++) {
            bind_action(binder, player, vni_node_key(actions, i), vni_node_value(actions, i));
        }
        return;
    }
    vni_error_unknown(binder->scene, &suggestion, "player");
}

void vni_bind_controls(vni_binder *binder, vni_node *controls) {
    if (!vni_expect_map(binder, controls, "controls")) return;
    for (uint32_t i = 0; i < controls->count && !binder->scene->stopped; i++) {
        vni_node *key = vni_node_key(controls, i), *value = vni_node_value(controls, i);
        if (value->kind == VNI_NODE_MAP) {
            bind_player(binder, key, value);
        } else {
            bind_action(binder, 1, key, value);
        }
    }
}

static void bind_script_line(vni_binder *binder, vni_node *node) {
    vni_script_line line;
    const vn_type *type = VN_TYPE(vni_script_line);
    vni_value_reset(type, &line);
    uint32_t diagnostics = binder->scene->diagnostics.count;
    vni_bind_value(&(vni_bind_target){binder, type, (unsigned char *)&line}, node);
    int action = vni_content_action(binder->content, line.action);
    if (binder->scene->diagnostics.count > diagnostics) return;
    if (action < 0) {
        vni_scene_error(binder->scene, node, "a line of 'script' needs an 'action'");
    } else if (line.to < line.from) {
        vni_scene_error(binder->scene, node, "'to' is before 'from'; swap them");
    } else {
        VNI_APPEND(binder, &binder->script,
                   (vni_script_step){(uint32_t)action, line.player, line.from, line.to});
    }
}

void vni_bind_script(vni_binder *binder, vni_node *script) {
    for (uint32_t i = 0; i < vni_node_item_count(script) && !binder->scene->stopped; i++) {
        bind_script_line(binder, vni_node_item(script, i));
    }
}
