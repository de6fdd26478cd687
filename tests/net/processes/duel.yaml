world: {bounds: {min: [-30, -30], max: [30, 30]}}
controls: {fire: space, left: a, go: w}
prefabs:
  shot: {radius: 0.3, attack: 1, speed: 40, lifetime: 1}
  ship:
    radius: 13
    defense: 1e6
    friction: 5
    spin_friction: 90
    max_speed: 20
    position: {random: [[-30, -30], [30, 30]]}
    weapon: {shot: shot, cooldown: 0.1, action: fire}
    parts:
      aft: {thruster: {force: 30, action: go}}
      side: {thruster: {torque: 150, action: left}}
  dust: {position: {random: [[-30, -30], [30, 30]]}}
entities:
  - {prefab: ship, player: 1}
  - {prefab: ship, player: 2}
  - {prefab: ship, player: 3}
  - {prefab: ship, player: 4}
