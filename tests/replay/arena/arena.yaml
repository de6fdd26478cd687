# A game that nobody plays. It has a little of everything that the simulation does.
world: {rate: 60, seed: 7, bounds: {min: [-80, -60], max: [80, 60], mode: wrap}}
controls:
  thrust: [up]
  left: [left]
  right: [right]
  fire: [space]
prefabs:
  bullet: {attack: 1, radius: 0.3, speed: 45, lifetime: 1.2}
  missile: {attack: 2, radius: 0.4, speed: 20, lifetime: 2, homing: {turn: 200}}
  pebble:
    defense: 1
    radius: 1
    lifetime: 4
    team: rocks
    velocity: {random: [[-9, -9], [9, 9]]}
    bounty: {points: 5}
  rock:
    defense: 3
    radius: 3
    team: rocks
    solid: {bounce: 0.8}
    on_wall: bounce
    position: {random: [[-75, 20], [75, 55]]}
    velocity: {random: [[-12, -12], [12, 12]]}
    spin: {random: [[-40, -40, -40], [40, 40, 40]]}
    on_death: {spawn: pebble, count: 3}
    bounty: {points: 20, rank: large}
  dust:
    radius: 0.02
    attack: 1
    defense: 1
    position: {random: [[-80, -60, -1], [80, 60, 1]]}
    velocity: {random: [[-6, -6], [6, 6]]}
  mine: {attack: 1, radius: 4, hazard: {interval: 0.2}, team: ships, velocity: [7, 3]}
  beacon: {radius: 12, sensor: {}}
  ship:
    team: ships
    radius: 2
    defense: 100
    friction: 6
    spin_friction: 200
    max_speed: 30
    parts:
      aft: {position: [0, -1], thruster: {force: 30, action: thrust}}
      port: {thruster: {torque: 300, action: left}}
      starboard: {thruster: {torque: -300, action: right}}
      gun:
        position: [0, 2]
        weapon: {shot: bullet, action: fire, cooldown: 0.3, burst: 3, interval: 0.05, count: 2,
                 arc: 10, spread: 6, inherit: true, recoil: 0.1}
      turret:
        spin: 70
        parts:
          tube: {position: [1, 0], weapon: {shot: missile, automatic: true, cooldown: 1.1}}
entities:
  - {name: hero, prefab: ship, player: 1, position: [-20, 0]}
  - {name: friend, prefab: ship, player: 2, position: [20, 0]}
  - {prefab: rock, count: 12}
  - {prefab: mine, position: [0, 30]}
  - {prefab: beacon, position: [30, 30]}
