# What things are. Save this file while the game runs, and the game changes.
include: [../common/thrusters.yaml, effects.yaml]
components: [bounty]
shell:
  title: ASTEROIDS
  tagline: Every rock splits twice.
  description: Thrust and drift through a field that wraps round, and break its rocks. Fly alone, or race a friend for the score.
  color: "#35e0ff"
  modes:
    - {name: one-player, players: 1, text: Clear the field with three ships. The arrow keys fly too.}
    - {name: two-players, players: 2, versus: true, text: Both fly at once. The higher score wins.}
# What `make serve` starts.
online: {broker: "127.0.0.1:1883", page_broker: "ws://127.0.0.1:9001", page: "http://127.0.0.1:8000/asteroids/"}

world: {rate: 100, bounds: {min: [-100, -100], max: [100, 100], mode: wrap}}
camera: {target: [0, 0, -200], area: [212, 222], fov: 24}
light: {direction: [0.66, -0.58, -0.48], color: "#fff4ec", ambient: "#2a3060"}
background: {color: "#05060f", nebula: ["#45209a", "#0c5590"]}
starfield: {count: 420, drift: [14, 4]}
bloom: {strength: 1.7, threshold: 0.42}
hud: {upright: 400}

controls:
  left: [a, pad.left, pad.leftstick.left]
  right: [d, pad.right, pad.leftstick.right]
  thrust: [w, pad.righttrigger, pad.b, pad.up]
  fire: [space, pad.a]
  jump: [s, pad.x]
  player2:
    left: [left, pad.left, pad.leftstick.left]
    right: [right, pad.right, pad.leftstick.right]
    thrust: [up, pad.righttrigger, pad.b, pad.up]
    fire: [enter, rightshift, pad.a]
    jump: [down, pad.x]

prefabs:
  hero:
    team: player
    radius: 3.6
    defense: 1
    attack: 2
    hazard: true
    solid: {bounce: 0.8}
    mass: 2.4
    inertia: 0.45
    friction: 16
    spin_friction: 2400
    max_spin: 260
    max_speed: 80
    invulnerable: 3
    model: {file: models/cyan-ship.obj, scale: 1.15, glow: 0.15}
    effects: {spawn: arrival, death: wreck}
    sound: {spawn: arrive, death: wreck}
    parts:
      aft:
        prefab: red-thruster
        position: [0, -4.6]
        effects: {thrust: exhaust}
        sound: {thrust: rumble}
        parts: {flame: {prefab: flame, position: [0, -2.4], shape: {size: [2.6, 7]}}}
      port: {prefab: port-thruster, position: [-5.4, -5.6], parts: {flame: {prefab: flame}}}
      starboard: {prefab: starboard-thruster, position: [5.4, -5.6], parts: {flame: {prefab: flame}}}
      gun: {prefab: gun, position: [0, 6]}
      shield: {tint: transparent, shape: {kind: ring, size: 19, width: 0.4, fill: 0.08, additive: true}}
  wingman:
    prefab: hero
    model: models/gold-ship.obj
    parts: {gun: {prefab: green-gun}, shield: {shape: {color: "#ffd83d"}}}
  flame:
    show: burning
    position: [0, -1]
    shape: {kind: flame, size: [1.2, 3.4], color: "#ff8a3c", layer: -1, additive: true}

  gun:
    weapon: {shot: bullet, cooldown: 0.2, action: fire, inherit: true}
    effects: {fire: muzzle}
    sound: {fire: pew}
  fan: {prefab: gun, weapon: {count: 3, arc: 20, cooldown: 0.17}, sound: {fire: fan-pew}}
  # The second player's. They are gold, but saves and replays know them by these names.
  green-gun: {prefab: gun, weapon: green-bullet}
  green-fan: {prefab: fan, weapon: green-bullet}
  bullet:
    radius: 0.8
    attack: 1
    speed: 150
    lifetime: 0.75
    shape: {kind: bolt, size: [1.4, 5], color: "#35e0ff"}
    trail: {color: "#35e0ff90", seconds: 0.1, width: 1.6}
    effects: {death: impact}
  green-bullet: {prefab: bullet, shape: {color: "#ffd83d"}, trail: "#ffd83d90"}

  rock:
    team: enemy
    attack: 1
    defense: 1
    hazard: true
    rotation: {random: [[0, 0, 0], [360, 360, 360]]}
  large-rock:
    prefab: rock
    radius: 14
    defense: 3
    velocity: {random: [[-10, -10], [10, 10]]}
    spin: {random: [[0, -25, -25], [0, 25, 25]]}
    bounty: 20
    on_death: {spawn: medium-rock, count: 2}
    model: {file: models/large-rock.obj, scale: 14.6}
    effects: {spawn: rift, death: large-blast, flash: 0.06}
    sound: {hit: chip, death: large-boom}
  medium-rock:
    prefab: rock
    radius: 8
    speed: {random: [10, 21]}
    spin: {random: [[0, -60, -60], [0, 60, 60]]}
    bounty: 50
    on_death: {spawn: small-rock, count: 2}
    model: {file: models/medium-rock.obj, scale: 8.8}
    effects: {death: medium-blast}
    sound: {death: medium-boom}
  small-rock:
    prefab: rock
    radius: 4.2
    speed: {random: [16, 32]}
    spin: {random: [[0, -120, -120], [0, 120, 120]]}
    bounty: 100
    model: {file: models/small-rock.obj, scale: 5.1}
    effects: {death: small-blast}
    sound: {death: small-boom}

  saucer:
    team: enemy
    radius: 7.5
    attack: 1
    defense: 3
    hazard: true
    max_speed: 20
    thruster: {throttle: 1} # it always burns, so the siren always sounds
    weapon: {shot: plasma, aim: nearest, spread: 50, cooldown: 1.3, delay: 1.5, automatic: true}
    bounty: 200
    on_death: pod
    effects: {spawn: rift, death: saucer-blast, flash: 0.12}
    sound: {thrust: siren, fire: zap, hit: clang, death: wreck}
    parts:
      tilt:
        rotation: [-62, 0, 0]
        parts: {disc: {spin: 110, model: {file: models/saucer.obj, scale: 10}}}
  hunter:
    prefab: saucer
    radius: 5
    defense: 2
    max_speed: 30
    weapon: {aim: lead, spread: 10, burst: 2, interval: 0.18, cooldown: 1.7}
    bounty: 1000
    sound: {thrust: shrill-siren}
    parts: {tilt: {parts: {disc: {spin: -200, model: {file: models/hunter.obj, scale: 6.8}}}}}
  plasma:
    radius: 1
    attack: 1
    speed: 52
    lifetime: 2.2
    shape: {kind: circle, size: 2.8, color: "#ff6a2b", glow: 2}
    trail: {color: "#ff6a2b", seconds: 0.25}
  pod:
    radius: 5.5
    sensor: player
    lifetime: 12
    velocity: {random: [[-5, -5], [5, 5]]}
    shape: {kind: ring, size: 11, width: 0.35, color: "#5dff8f", fill: 0}
    parts: {gem: {rotation: [90, 0, 0], spin: [0, 150, 0], model: {file: models/pod.obj, scale: 4}}}

  # It lies on the seam, and so is drawn on both sides of the field.
  seam: {position: [-100, 0, -200], shape: {kind: bolt, size: [0.9, 204], color: "#3f6cff80", glow: 5, layer: -5}}

entities:
  - {prefab: seam}
  - {prefab: seam, position: [0, -100, -200], rotation: 90}
