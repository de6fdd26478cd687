# The game with a stream of repairs, so that the ship outlives a test on the slowest machine.
include: ../../games/swarm/swarm.yaml
prefabs:
  cure: {prefab: repair, chase: {sight: 0}, loot: {hull: 100}}
entities:
  - weapon: {shot: cure, cooldown: 0.5, automatic: true}
