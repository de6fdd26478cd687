world: {bounds: {min: [-80, -45], max: [80, 45]}}
shell: {title: PROBE, tagline: A game for the tests}
camera: {area: [160, 90]}
starfield: {}
controls:
  thrust: [up, w, pad.a]
  turn: [left, pad.left]
  fire: [space, mouse.left, pad.x]
  give-up: [q]
effects:
  boom: {emitters: [explosion, ring], size: 4}
prefabs:
  bullet: {attack: 1, radius: 0.5, speed: 60, lifetime: 1, shape: bolt}
  rock: {defense: 1, radius: 4, bounty: {points: 50}, shape: {kind: polygon, color: "#ffb74d"}, effects: boom}
entities:
  - name: ship
    player: 1
    radius: 3
    shape: dart
    spin_friction: 90
    parts:
      aft: {thruster: {force: 30, action: thrust}, position: [0, -3]}
      side: {thruster: {torque: 400, action: turn}, position: [2, 0]}
      gun: {weapon: {shot: bullet, cooldown: 0.25, action: fire}, position: [0, 3]}
  - {name: target, prefab: rock, position: [0, 30]}
  - {prefab: rock, count: 6, position: {random: [[15, -40], [75, 40]]}, spin: 30}
