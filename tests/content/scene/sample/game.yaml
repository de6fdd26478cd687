# Uses a little of everything. version-1.pack was made from it.
include: [shared/ships.yaml]
components: [bounty]
world: {rate: 100, seed: 7, bounds: {min: [-100, -100], max: [100, 100]}}
controls:
  thrust: [up, pad.a]
  player2: {thrust: w}
prefabs:
  rock:
    model: shared/rock.obj
    radius: auto
    defense: 2.5
    tint: "#c08040"
    bounty: {points: 50}
    on_death: {spawn: bullet, count: 3}
entities:
  - {name: héro, prefab: ship, player: 1, parts: {aft: {thruster: {force: 250}}}}
  - {prefab: rock, count: 4, position: {random: [[-90, -90], [90, 90]]}}
script:
  - {action: thrust, from: 0, to: 60}
