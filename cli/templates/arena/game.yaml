# Save this file while the game runs, and the game changes.
shell: {title: "@NAME@", tagline: Break the crystals. Mind the hunters., color: "#50e6ff"}
components: [bounty]
camera: {area: [80, 45]}
background: {nebula: ["#2a1650", "#0b3550"]}
starfield: {count: 400}
hud: {upright: 400}

controls:
  left: [left, a, pad.left]
  right: [right, d, pad.right]
  thrust: [up, w, pad.up]
  fire: [space, pad.a]

prefabs:
  ship:
    team: player
    radius: 1.2
    defense: 3
    friction: 6
    max_speed: 28
    spin_friction: 1500
    max_spin: 260
    bounds: {min: [-39, -21.5], max: [39, 21.5], mode: bounce}
    shape: {kind: dart, size: 3.2, color: "#50e6ff"}
    effects: {hit: burst, death: blast, flash: 0.2}
    sound: {hit: crack, death: boom}
    parts:
      engine:
        position: [0, -1.4]
        thruster: {force: 45, action: thrust}
        effects: {thrust: exhaust}
        sound: {thrust: rumble}
      port: {thruster: {torque: 3000, action: left}}
      starboard: {thruster: {torque: -3000, action: right}}
      gun:
        position: [0, 1.6]
        weapon: {shot: bolt, cooldown: 0.14, action: fire}
        sound: {fire: pew}
  bolt:
    radius: 0.4
    attack: 1
    speed: 60
    lifetime: 0.8
    shape: {kind: bolt, size: [0.5, 1.8], color: "#ffe680"}
  shard:
    team: enemy
    radius: 1.1
    attack: 1
    defense: 1
    speed: 9
    lifetime: 20
    rotation: {random: [0, 360]}
    spin: {random: [-180, 180]}
    bounty: {points: 20}
    shape: {kind: polygon, sides: 3, color: "#ff9ae0"}
    effects: {death: burst}
    sound: {death: crack}
  crystal:
    prefab: shard
    radius: 2.8
    defense: 3
    speed: 7
    rotation: 0
    spin: {random: [-60, 60]}
    bounty: {points: 50}
    on_death: {spawn: shard, count: 3}
    shape: {sides: 6, color: "#b070ff"}
    effects: {death: blast, flash: 0.1}
    sound: {hit: crack, death: boom}
  hunter:
    prefab: shard
    speed: 13
    rotation: 0
    spin: 0
    homing: {turn: 70}
    bounty: {points: 100}
    shape: {kind: dart, size: 2.8, color: "#ff6048"}
    trail: {color: "#ff6048", seconds: 0.6}

entities:
  - {name: hero, prefab: ship, player: 1}

effects:
  exhaust: {color: "#ffa040", emitters: [{kind: exhaust}]}
  burst: {size: 1.2, color: "#ff9ae0", emitters: [{kind: sparks}, {kind: flash}]}
  blast:
    size: 2.8
    color: "#c090ff"
    shake: 0.25
    emitters: [{kind: explosion}, {kind: debris}, {kind: ring}]

sounds:
  pew: {wave: square, frequency: 900, slide: -20, decay: 0.12, volume: 0.2, vary: 1}
  crack: {wave: noise, frequency: 2400, slide: -12, decay: 0.12, volume: 0.3, vary: 3}
  boom: {wave: noise, frequency: 700, slide: -24, decay: 0.6, lowpass: 2000, vary: 2}
  rumble: {wave: noise, frequency: 500, hold: 0.5, decay: 0, lowpass: 500, volume: 0.25}
