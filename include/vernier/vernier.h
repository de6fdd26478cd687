// All of Vernier's public API. Each header is one topic, and can be included alone.
//
// Source that compiles with one release compiles with the next: see docs/compatibility.md.
// Names that end in _ are private, as is all that starts with vni_.
#ifndef VERNIER_H
#define VERNIER_H

#include <vernier/actor.h>
#include <vernier/beam.h>
#include <vernier/behavior.h>
#include <vernier/blow.h>
#include <vernier/chase.h>
#include <vernier/collider.h>
#include <vernier/entity.h>
#include <vernier/event.h>
#include <vernier/hit.h>
#include <vernier/look.h>
#include <vernier/menu.h>
#include <vernier/once.h>
#include <vernier/part.h>
#include <vernier/pause.h>
#include <vernier/query.h>
#include <vernier/replay.h>
#include <vernier/sense.h>
#include <vernier/set.h>
#include <vernier/stage.h>
#include <vernier/system.h>
#include <vernier/wall.h>
#include <vernier/weapon.h>
#include <vernier/world.h>

// These need more than vernier::sim to link.
#include <vernier/camera.h>
#include <vernier/draw.h>
#include <vernier/game.h>
#include <vernier/import.h>
#include <vernier/net.h>
#include <vernier/transport.h>

#endif
