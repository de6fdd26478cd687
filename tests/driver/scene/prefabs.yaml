# What the driver's scenes share. It spawns the prefabs that arguments.c lists.
include: [behaviors.yaml]
controls:
  go: [up]
  fire: [space]
  left: [left]
  right: [right]
script:
  - {action: fire, from: 2, to: 12, player: 2}
teams:
  green: [red, green]
prefabs:
  anywhere: {position: {random: [[-30, -30], [30, 30]]}, rotation: {random: [0, 360]}}
  shot: {attack: 1, radius: 0.4, speed: 90, lifetime: 0.4}
  ball: {prefab: shot, on_wall: {mode: bounce, bounce: 0.7}, bounds: {mode: bounce}}
  missile:
    attack: 2
    radius: 1
    speed: 40
    max_age: 35
    homing: {turn: 400, range: 50, delay: 0.05, swing_wide: true}
    parts: {tip: {attack: 1, radius: 0.5, position: [0, 1]}}
  chip: {defense: 1, radius: 1, lifetime: 1, solid: {}, speed: {random: [5, 30]}}
  gnat:
    prefab: anywhere
    team: green
    defense: 1
    radius: 0.3
    speed: {random: [0, 25]}
    friction: 30
    health: {points: {random: [1, 9]}}
  hound:
    prefab: anywhere
    radius: {random: [0.5, 5]}
    defense: 2
    friction: 10
    solid: {crowd: true}
    chase: {speed: {random: [10, 90]}, agility: {random: [50, 900]}, distance: 6, face: true}
  moth:
    prefab: anywhere
    radius: 1
    solid: {crowd: true}
    facing: {min_speed: 5}
    chase: {target: hero, speed: {random: [-30, 90]}, range: 45}
  comet:
    attack: 3
    radius: 1
    acceleration: [90, -60, 5]
    on_wall: pass
    bounds: {min: [-20, -20], max: [20, 20], mode: destroy}
  post: {radius: 2, solid: {fixed: true}, bounds: {mode: clamp}, marked: {}}
  gate: {radius: 6, sensor: {}, on_wall: pass}
  plank:
    prefab: anywhere
    collider: {box: [1, {random: [3, 9]}]}
    defense: 4
    speed: 30
    spin: {random: [-900, 900]}
    solid: {bounce: 0.5}
    parts: {shield: {collider: {capsule: 3}, position: [2, 0], damage_to: {receiver: root, factor: 2}}}
  ledge:
    prefab: anywhere
    collider: {polygon: [[-6, -2], [6, -2], [6, 3], [0, 0], [-6, 3]]}
    solid: {fixed: true}
    defense: 20
  laser:
    spin: 300
    knockback: 40
    beam: {length: 40, width: 1, damage: 20, pierce: 1, automatic: true, warning: 0.03, pulse: 0.1,
           cooldown: 0.03}
  snake:
    prefab: anywhere
    speed: 120
    bounds: {min: [-30, -30], max: [30, 30]}
    beam: {trail: 0.1, width: 2, damage: 20, automatic: true}
  barrel: {prefab: anywhere, radius: 2, defense: 1, lifetime: 0.2, explode: {radius: 15, damage: 2, falloff: 0.5}}
  dart: {prefab: ball, collider: {capsule: 2}, speed: 400, pierce: 2, knockback: 5}
  jet: {thruster: {force: 70, torque: 30, action: go, lever: true}, mass: 0.7}
  gun:
    defense: 1
    radius: 1
    mass: 0.3
    on_death: {spawn: chip}
    weapon: {shot: ball, action: fire, cooldown: 0.15, count: 2, arc: 30, spread: 20, recoil: 1,
             inherit: true}
  turret:
    spin: 70
    weapon: {shot: missile, automatic: true, cooldown: 0.4, burst: 2, aim: lead, sight: true}
  hull:
    defense: 9
    radius: 2
    grace: 0.1
    invulnerable: 0.05
    friction: 9
    spin_friction: 20
    max_speed: 60
    max_spin: 400
    solid: {bounce: 0.5}
    health: {points: 9}
    weapon: {shot: shot, action: fire, cooldown: 0.1}
    parts:
      aft: {prefab: jet, position: [1, -2]}
      port: {thruster: {torque: 300, action: left, throttle: 0.2}}
