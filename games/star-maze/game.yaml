# Save any of these files while the game runs, and the game changes.
include: [../common/thrusters.yaml, parts.yaml, effects.yaml]
components: [bounty, prize, pilot, gyro]
shell:
  title: STAR MAZE
  tagline: Fly by your thrusters. Find better ones.
  description: Steer an inertial ship through mazes to the gate, and rebuild it from the guns and thrusters that you find.
  color: "#35e0ff"
  players: 1
  unlisted: reverse # it needs the bow thruster, whose capsule tells of it
  modes:
    - {name: voyage, text: "Start in a maze that shows you every part, then go on into new ones."}
    - {name: uncharted, text: Every maze is new from the first.}

camera: {follow: hero, area: [1280, 720], smoothing: 0.5, lead: 0.4}
background: {color: "#05060f", nebula: ["#1c1450", "#08304c"]}
starfield: {count: 350, parallax: 0.4}
bloom: {strength: 0.8, threshold: 0.45}
hud: {upright: 400}
map: {file: first.tmx, cell: 64}
wall_look: {tiles: art/walls.png}

controls:
  thrust: [up, w, pad.righttrigger, pad.leftstick.up, pad.up]
  left: [left, a, pad.leftstick.left, pad.left]
  right: [right, d, pad.leftstick.right, pad.right]
  reverse: [down, s, pad.lefttrigger, pad.leftstick.down, pad.down]
  fire: [space, pad.a]

entities:
  - {name: hero, prefab: ship, player: 1}

prefabs:
  drawn: {sprite: {sheet: art/sprites.xml}}

  # A hull cannot move or shoot. All that it can do comes from its parts.
  hull:
    prefab: drawn
    mass: 1
    friction: 25
    max_speed: 420
    spin_friction: 200
    gyro: {drag: 7.5}
    radius: 21
    solid: {bounce: 0.5}
    on_wall: {mode: bounce, bounce: 0.45}
    sprite: {size: 64, layer: 2}
    effects: {wall: scrape, flash: 0.12}
    sound: {wall: bump}
  ship:
    prefab: hull
    team: player
    defense: 100
    grace: 0.2
    sprite: {frame: hero}
    effects: {hit: hurt, death: wreck}
    sound: {hit: hurt, death: wreck}
    parts:
      aft: {prefab: red, position: [0, -22]}
      port: {prefab: port, position: [-20, -14]}
      starboard: {prefab: starboard, position: [20, -14]}
      gun: {prefab: blaster, position: [0, 27]}
      bow: {prefab: vacant, position: [0, 14], rotation: 180}

  # Enemies have the same parts, and a pilot to work them.
  enemy:
    prefab: drawn
    team: enemy
    effects: {death: blast, flash: 0.12}
    sound: {hit: clank, death: boom}
  hunter:
    prefab: hull
    team: enemy
    radius: 23
    defense: 4
    pilot: {sight: 420, cruise: 210}
    bounty: 200
    sprite: {frame: hunter}
    effects: {death: blast}
    sound: {hit: clank, death: boom}
    parts:
      aft: {prefab: red, position: [0, -21]}
      port: {prefab: port, position: [-16, -15]}
      starboard: {prefab: starboard, position: [16, -15]}
      gun: {prefab: blaster, position: [0, 19], weapon: {shot: ember, cooldown: 0.9}, sound: {fire: zap}}
  gunship:
    prefab: hunter
    mass: 2.5
    inertia: 1.5
    gyro: {drag: 9}
    radius: 28
    defense: 12
    pilot: {cruise: 140}
    bounty: 500
    on_death: {spawn: repair}
    sprite: {frame: gunship, size: 80}
    effects: {death: big-blast}
    parts:
      aft: {prefab: green, position: [0, -31]}
      # These two can be shot off, and it then turns one way only, or not at all.
      port: &pod
        position: [-31, -18]
        radius: 13
        defense: 2
        bounty: 50
        effects: {death: pop}
        sound: {death: crack}
      starboard: {<<: *pod, position: [31, -18]}
      gun: {prefab: scatter, position: [0, 34], weapon: {shot: ember, count: 3, arc: 30, cooldown: 1.5}}
  turret:
    prefab: enemy
    radius: 28
    defense: 5
    solid: {fixed: true, bounce: 0.5}
    bounty: 150
    sprite: {frame: base, size: 72}
    effects: {death: amber-blast}
    parts:
      head:
        prefab: drawn
        rotation: {random: [0, 360]}
        pilot: {sight: 400}
        sprite: {frame: head, size: 40}
        parts:
          gun:
            prefab: blaster
            position: [0, 19]
            weapon: {shot: ember, burst: 2, interval: 0.25, cooldown: 1.4}
            sound: {fire: zap}
  # A turning thruster that never rests spins its three guns round.
  wheel:
    prefab: enemy
    radius: 28
    defense: 8
    solid: {fixed: true, bounce: 0.5}
    gyro: {drag: 24}
    pilot: {sight: 440}
    bounty: 300
    sprite: {frame: wheel, size: 72}
    effects: {death: big-blast}
    parts:
      drive: {prefab: port, position: [0, -27], rotation: 90, thruster: {action: null, throttle: 1}, sound: null}
      a: &spoke {prefab: blaster, position: [0, 32], weapon: {shot: ember, action: thrust, cooldown: 0.4}, sound: {fire: zap}}
      b: {<<: *spoke, position: [-27.7, -16], rotation: 120}
      c: {<<: *spoke, position: [27.7, -16], rotation: 240}

  # It is on nobody's side, and lights its thruster when it sees the hero.
  bowling-ball:
    prefab: drawn
    mass: 2
    inertia: 700
    friction: 25
    max_speed: 380
    gyro: {drag: 0.5}
    radius: 30
    attack: 10
    hazard: true
    solid: {bounce: 0.9}
    on_wall: {mode: bounce, bounce: 0.8}
    pilot: {sight: 400}
    sprite: {frame: ball, size: 72, layer: 2}
    effects: {wall: scrape}
    sound: {wall: rumble-bump}
    parts:
      aft: {prefab: green, position: [0, -36], rotation: {random: [-1, 1]}, thruster: {lever: true}}
  pin:
    prefab: drawn
    radius: 14
    defense: 1
    bounty: 20
    on_death: {spawn: flying-pin}
    sprite: {frame: pin, size: 22}
    sound: {death: clatter}
  # It knocks over the pins that it meets. Its team spares the hero.
  flying-pin:
    prefab: drawn
    team: player
    radius: 14
    attack: 1
    hazard: true
    velocity: {random: [[40, -260], [320, 260]]}
    spin: {random: [-700, 700]}
    friction: 160
    lifetime: 1.2
    on_wall: bounce
    sprite: {frame: pin, size: 22, tint: "#ffffffb0"}

  pickup: {prefab: drawn, radius: 24, sensor: {team: player}}
  star: {prefab: pickup, prize: {points: 50}, sprite: {animation: star, size: 44, fps: 8}}
  repair: {prefab: pickup, prize: {points: 50, repair: 30, label: repaired}, sprite: {frame: repair, size: 44}}
  strike: {show: never, radius: 60, sensor: {team: player}, prize: {points: 500, label: got-strike}}
  crate:
    radius: 32
    sensor: {team: player}
    prize: {points: 100}
    parts:
      ring: {prefab: drawn, spin: 50, sprite: {frame: capsule, size: 76}}
      icon: {prefab: drawn, sprite: {size: 50}}
  green-crate:
    prefab: crate
    prize: {label: got-green, slots: aft, parts: green}
    parts: {icon: {sprite: {frame: green}}}
  gold-crate:
    prefab: crate
    prize: {label: got-gold, slots: [port, starboard], parts: [gold-port, gold-starboard]}
    parts: {icon: {sprite: {frame: gold}}}
  retro-crate:
    prefab: crate
    prize: {label: got-retro, slots: bow, parts: retro}
    parts: {icon: {rotation: 180, sprite: {frame: jet}}}
  scatter-crate:
    prefab: crate
    prize: {label: got-scatter, slots: gun, parts: scatter}
    parts: {icon: {sprite: {frame: scatter}}}
  ricochet-crate:
    prefab: crate
    prize: {label: got-ricochet, slots: gun, parts: ricochet}
    parts: {icon: {sprite: {frame: ricochet}}}
  seeker-crate:
    prefab: crate
    prize: {label: got-seeker, slots: gun, parts: seeker}
    parts: {icon: {sprite: {frame: seeker}}}

  pad: {prefab: drawn, sprite: {frame: gate, size: 120, tint: "#70b0ff90", layer: -2}}
  exit:
    prefab: drawn
    radius: 40
    sensor: {team: player}
    spin: -20
    sprite: {frame: gate, size: 150, layer: -2}
    effects: {always: motes}
    parts:
      vortex: {prefab: drawn, spin: 220, sprite: {frame: vortex, size: 150, additive: true}}

  scrap: {velocity: {random: [[-70, -70], [70, 70]]}, spin: 300, lifetime: 0.9}
  marker: {shape: {kind: dart, size: 10, color: "#35e0ff", fill: 1}}
