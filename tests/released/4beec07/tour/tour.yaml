# A scene for `vernier run` in which every key of the simulation has something to do.
world: {rate: 60, seed: 11, bounds: {min: [-60, -48], max: [60, 48], mode: wrap}}
map: {file: yard.tmx, cell: 12, centered: true}
camera: {area: [120, 96]}
controls:
  thrust: [up]
  left: [left]
  fire: [space]
  player2: {thrust: [w], fire: [f]}
script:
  - {action: thrust, from: 10, to: 200}
  - {action: left, from: 60, to: 90}
  - {action: left, from: 420, to: 440}
  - {action: thrust, from: 380, to: 650}
  - {action: fire, from: 20}
  - {action: thrust, from: 100, to: 500, player: 2}
  - {action: fire, from: 250, to: 600, player: 2}

prefabs:
  bullet: {attack: 1, radius: 0.3, speed: 50, lifetime: 1.5, shape: bolt}
  ricochet: {prefab: bullet, on_wall: {mode: bounce, bounce: 0.9}}
  missile:
    attack: 3
    radius: 0.5
    speed: 22
    max_age: 170
    homing: {turn: 160, range: 50, delay: 0.2}
    bounds: {mode: destroy}
    shape: dart
  pebble:
    team: rocks
    attack: 0.5
    defense: 1
    radius: 0.9
    lifetime: 6
    invulnerable: 0.2
    velocity: {random: [[-10, -10], [10, 10]]}
    on_wall: die
    shape: polygon
  rock:
    team: rocks
    defense: 4
    radius: 2.2
    mass: {random: [2, 6]}
    solid: {bounce: 0.8}
    on_wall: bounce
    position: {random: [[-45, -35], [45, 35]]}
    velocity: {random: [[-12, -12], [12, 12]]}
    spin: {random: [[-40, -40, -40], [40, 40, 40]]}
    on_death: {spawn: pebble, count: 3}
    shape: polygon
  quarry:
    team: rocks
    weapon: {shot: rock, automatic: true, cooldown: 0.9, spread: 360, speed: 5}
  pillar: {radius: 4, solid: {fixed: true, bounce: 0.5}, shape: ring}
  ball:
    radius: 1.5
    solid: true
    acceleration: [0, -9]
    spin_acceleration: 20
    max_spin: 90
    on_wall: pass
    bounds: {min: [-30, -30], max: [30, 30], mode: bounce}
    shape: circle
  saw:
    team: ships
    attack: 0.75
    radius: 5
    hazard: {interval: 0.25}
    velocity: [9, 2]
    on_wall: pass
    shape: star
  gate: {radius: 10, sensor: {team: rocks}, on_wall: pass}
  tower:
    team: ships
    on_wall: pass
    parts:
      lead: {weapon: {shot: bullet, automatic: true, aim: lead, range: 45, sight: true, cooldown: 0.7}}
      ring: {weapon: {shot: bullet, automatic: true, count: 5, arc: 360, turn: 13, angle: 5, cooldown: 1.3,
                      delay: 0.5}}
  ship:
    team: ships
    radius: 1.8
    defense: 60
    attack: 20
    grace: 0.5
    mass: 2
    inertia: 3
    friction: 4
    spin_friction: 60
    max_speed: 24
    solid: {bounce: 0.3}
    shape: dart
    parts:
      aft: {position: [0.1, -1], thruster: {force: 30, action: thrust, lever: true}}
      port: {thruster: {torque: 500, action: left}}
      gun:
        position: [0, 2]
        weapon: {shot: ricochet, action: fire, cooldown: 0.6, burst: 3, interval: 0.05, count: 2, gap: 0.8,
                 spread: 6, inherit: true, recoil: 0.2}
      arm:
        spin: 70
        mass: 0.5
        pivot: [0, -1]
        parts:
          shield: {position: [3, 0], radius: 1, defense: 2, on_death: {spawn: pebble}, shape: ring}
          tube: {position: [-1, 0], weapon: {shot: missile, automatic: true, aim: nearest, cooldown: 1.4}}

entities:
  - {name: hero, prefab: ship, player: 1, position: [-12, 0]}
  - {name: friend, prefab: ship, player: 2, position: [24, 0], rotation: 120, parts: {port: null}}
  - {name: drone, radius: 1, thruster: {force: 6, throttle: 0.5}, rotation: [20, 0, 70], bounds: {mode: clamp}}
  - {name: quarry, prefab: quarry}
  - {name: pillar, prefab: pillar, position: [0, 20]}
  - {name: ball, prefab: ball, position: [1, 28], velocity: [4, 0]}
  - {name: saw, prefab: saw, position: [0, -20]}
  - {prefab: rock, count: 24}
