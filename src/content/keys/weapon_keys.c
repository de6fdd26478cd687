#include "content/keys/weapon_keys.h"

#include "base/exact.h"
#include "ecs/field.h"

#include <vernier/weapon.h>

static const char *const aims[] = {"ahead", "nearest", "lead", NULL};
static const vn_weapon default_weapon = {.cooldown = 1, .burst = 1, .interval = 1, .count = 1};

VNI_DEFINE_TYPE(
    vn_weapon, "weapon", &default_weapon, "Spawns shots, in a pattern.",
    VN_NAME(shot, .refers_to = "prefab", .doc = "What it fires."),
    VN_NAME(action, .refers_to = "action", .doc = "The action that fires it."),
    VN_BOOL(automatic, .doc = "Fires whenever it can; an aimed one waits for a target."),
    VN_BOOL(trigger, .runtime = true, .doc = "Held by the game's code."),
    VN_BOOL(inherit, .doc = "Shots gain the root's velocity."),
    VN_BOOL(sight, .doc = "An enemy behind a wall is no target."),
    VN_I32(burst_left, .runtime = true, .doc = "Volleys still to come."),
    VN_U32(ready_at, .runtime = true, .doc = "The first tick in which it can fire again."),
    VN_DURATION(cooldown, .max = 1e6f, .doc = "Seconds from one volley, or burst, to the next."),
    VN_DURATION(delay, .max = 1e6f, .doc = "Seconds after its spawn before it can fire."),
    VN_I32(burst, .min = 1, .max = 1e6f, .doc = "Volleys in a burst."),
    VN_DURATION(interval, .max = 1e6f, .doc = "Seconds between the volleys of a burst."),
    VN_I32(count, .min = 1, .max = VN_MAX_VOLLEY, .doc = "Shots in a volley."),
    VN_F32(arc, .max = 360, .doc = "Degrees from the first shot to the last; 360 is a ring."),
    VN_F32(gap, .max = VNI_HUGE, .doc = "Units between shots, side by side."),
    VN_F32(spread, .max = 360, .doc = "The degrees over which each shot strays at random."),
    VN_F32(speed, .doc = "Added to each shot's own, along the line of fire."),
    VN_F32(turn, .doc = "Degrees that the pattern turns with each volley."),
    VN_F32(angle, .doc = "Degrees that the pattern has turned."),
    VN_F32(recoil, .doc = "The impulse with which each volley pushes the root back."),
    VN_ENUM(aim, .choices = aims, .doc = "Ahead, at the nearest enemy, or leading that enemy."),
    VN_F32(range, .max = VNI_HUGE, .doc = "How far it looks for an enemy; 0 for no limit."));

static const vn_homing default_homing = {.turn = 180};

VNI_DEFINE_TYPE(vn_homing, "homing", &default_homing, "Turns a root towards the nearest enemy.",
                VN_F32(turn, .max = VNI_HUGE, .doc = "Degrees a second, at the most."),
                VN_F32(range, .max = VNI_HUGE, .doc = "How far it sees; 0 for no limit."),
                VN_DURATION(delay, .max = 1e6f, .doc = "Seconds for which it flies straight."),
                VN_ENTITY(target, .runtime = true, .doc = "What it follows."));

const vni_key vni_weapon_keys[] = {
    {vn_type_of_vn_weapon, VNI_KEY_COMPONENT},
    {vn_type_of_vn_homing, VNI_KEY_COMPONENT},
    {0},
};
