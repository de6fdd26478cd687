# Save any of these files while the game runs, and the game changes.
include: [arsenal.yaml, enemies.yaml, waves.yaml, effects.yaml]
components: [chase, bounty, loot, arsenal, wave, boss, turret, orb]

shell:
  title: SWARM
  tagline: Thousands close in. Your guns grow absurd.
  hint: Green motes buy bigger guns.  Esc pauses, and Backspace rewinds time.
  description: A twin-stick shooter. Hold out for eight waves against a horde of thousands, with guns that grow to match.
  color: "#ff3d9a"
  players: 1
  mouse: aim
  modes:
    - {name: survival, text: Hold out for eight waves and three bosses.}
    - {name: stress, text: "A test of the engine: 100,000 bodies, and a ship that cannot be hurt."}
camera: {area: [74, 74], follow: hero, smoothing: 0.25}
background: {color: "#05060f", nebula: ["#1c0d38", "#081c38"]}
starfield: {count: 260, size: 0.8, color: "#8fa0d0"}
bloom: {strength: 0.8, threshold: 0.47}
hud: {upright: 400}
light: {direction: [0.5, -0.6, -0.65]}

controls:
  up: [w, pad.leftstick.up, pad.up]
  left: [a, pad.leftstick.left, pad.left]
  down: [s, pad.leftstick.down, pad.down]
  right: [d, pad.leftstick.right, pad.right]
  aim-up: [up, pad.rightstick.up]
  aim-left: [left, pad.rightstick.left]
  aim-down: [down, pad.rightstick.down]
  aim-right: [right, pad.rightstick.right]
  fire: [space, mouse.left, pad.a, pad.righttrigger]
  nova: [e, mouse.right, pad.b, pad.lefttrigger]

prefabs:
  emblem: {model: {file: art/ship.obj, size: 4.3, edges: 0.4, glow: 0.35}}
  ship:
    prefab: emblem
    team: hero
    radius: 1.3
    defense: 100
    grace: 0.3
    mass: 60
    friction: 2
    solid: {}
    trail: {color: "#1a7fb0", seconds: 0.45, width: 1.2}
    effects: {hit: wound, death: wreck, flash: 0.25}
    sound: {hit: wound, death: ruin}
    parts:
      guns: {prefab: pulse}
      engine:
        position: [0, -2.9]
        thruster: {action: burn}
        show: burning
        shape: {kind: flame, size: [1, 2.6], color: "#35e0ff"}
        sound: {thrust: hum}

  mote:
    radius: 1.2
    lifetime: 10
    sensor: {team: hero}
    loot: {motes: 1}
    chase: {speed: 55, agility: 0.15, sight: 20}
    spin: 200
    sprite: {sheet: art/mote.png, size: 1.4, layer: -4}
    sound: {overlap: chime}
  repair:
    radius: 2.5
    lifetime: 20
    sensor: {team: hero}
    loot: {hull: 8}
    chase: {speed: 40, agility: 0.1, sight: 14}
    spin: 90
    model: {file: art/repair.obj, edges: 1}
    shape: {kind: ring, size: 5.4, color: "#5dff8f", fill: 0, width: 0.2, layer: 5}
    sound: {overlap: mend}

entities:
  - {name: arena, position: [0, 0, -3], scale: 64, model: art/arena.obj}
  - {name: hero, prefab: ship, player: 1}
