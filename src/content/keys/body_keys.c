#include "base/exact.h"
#include "content/keys/keys.h"
#include "ecs/field.h"

#include <vernier/hit.h>
#include <vernier/part.h>

VNI_DEFINE_TYPE(vn_thruster, "thruster", NULL, "Pushes or turns the root of its hierarchy.",
                VN_F32(force, .doc = "Along its own heading."),
                VN_F32(torque, .doc = "About z, counter-clockwise."),
                VN_NAME(action, .refers_to = "action", .doc = "The action that drives it."),
                VN_F32(throttle, .max = 1, .doc = "Its level while no action drives it."),
                VN_F32(level, .runtime = true, .doc = "How hard it burned in the last tick."),
                VN_BOOL(lever, .doc = "Its force also turns the root, by where it is mounted."));

VNI_DEFINE_TYPE(vn_hazard, "hazard", NULL, "Its attack is not used up: one blow a contact.",
                VN_DURATION(interval, .max = 1e6f, .doc = "Seconds between blows in one contact."));

VNI_DEFINE_TYPE(vn_sensor, "sensor", NULL, "Reports an overlap event, once in each contact.",
                VN_NAME(team, .doc = "Only for bodies of this team."));

VNI_DEFINE_TYPE(vn_solid, "solid", NULL, "Pushes other solid roots apart, by mass.",
                VN_F32(bounce, .max = 1, .doc = "How much of the closing speed comes back."),
                VN_BOOL(fixed, .doc = "Pushes, and is never pushed."));

const vni_key vni_body_keys[] = {
    [VNI_THRUSTER] = {vn_type_of_vn_thruster, VNI_KEY_COMPONENT},
    [VNI_HAZARD] = {vn_type_of_vn_hazard, VNI_KEY_COMPONENT},
    [VNI_SENSOR] = {vn_type_of_vn_sensor, VNI_KEY_COMPONENT},
    [VNI_SOLID] = {vn_type_of_vn_solid, VNI_KEY_COMPONENT},
    {0},
};
