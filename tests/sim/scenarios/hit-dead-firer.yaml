# A shot passes its own ship's parts even in the tick in which the ship dies.
prefabs:
  bullet: {attack: 1, radius: 0.25, speed: 600}
entities:
  - name: ship
    player: 1
    defense: 1
    radius: 1
    parts:
      gun: {position: [0, 3], weapon: {shot: bullet, cooldown: 1, action: fire}}
      shield: {position: [0, 8], defense: 1, radius: 1}
  - {name: mine, attack: 1, radius: 1}
script:
  - {action: fire, from: 0, to: 1}
# expect after 1: {"prefabs": {"bullet": 1}, "events": [{"type": "hit", "attacker": "mine"}]}
