# On a weapon that has rolled onto its side, a shot's offset to the right points down.
prefabs:
  bullet: {attack: 1, radius: 0.25, speed: 60, position: [4, 0]}
entities:
  - {rotation: [0, 90, 0], player: 1, weapon: {shot: bullet, cooldown: 9, action: fire}}
  - {name: right, defense: 1, radius: 1, position: [4, 10, 0]}
  - {name: below, defense: 1, radius: 1, position: [0, 10, -4]}
script:
  - {action: fire, from: 0, to: 1}
# expect after 20: {"events": [{"type": "hit", "defender": "below"}]}
