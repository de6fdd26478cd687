# Save this file while the game runs, and the game changes.
include: [effects.yaml, sounds.yaml]
components: [invader, bounty, damaged, prize]
shell:
  title: INVADERS
  tagline: Hold the line against wave after wave
  description: Fifty invaders march, bomb and dive. Shoot them all before they land, and catch what the saucer drops.
  color: "#35e0ff"
  players: 1
  mouse: steer

camera: {position: [0, 0, 60], fov: 46, area: [52, 50]}
light: {direction: [0.45, -0.6, -0.65], ambient: "#505878"}
background: {color: "#05060f", nebula: ["#3a1466", "#0b3560"]}
starfield: {count: 420, drift: [0, 5]}
bloom: {strength: 0.9, threshold: 0.4}
hud: {upright: 400}

controls:
  left: [left, a, pad.left, pad.leftstick.left]
  right: [right, d, pad.right, pad.leftstick.right]
  fire: [space, mouse.left, pad.a]

entities:
  - {name: hero, prefab: ship, player: 1, position: [0, -20]}
  - {prefab: planet, position: [0, -148, -30]}

prefabs:
  # The player. Each hit costs one point of defense, which is a life.
  hull: {model: {file: models/ship.obj, edges: 0.25}}
  ship:
    prefab: hull
    team: player
    radius: 1.1
    defense: 3
    grace: 3
    bounds: {min: [-22, -20], max: [22, -20], mode: clamp}
    effects: {hit: wreck}
    sound: {hit: wreck}
    parts:
      gun: {prefab: cannon, position: [0, 3.5]}
      port: {prefab: jet, position: [-0.75, -2.1, 0.2]}
      starboard: {prefab: jet, position: [0.75, -2.1, 0.2]}
  jet:
    thruster: {throttle: 1}
    show: burning
    shape: {kind: flame, size: [0.55, 1.6], color: "#35a0ff", layer: -1}
  cannon:
    weapon: {shot: bullet, cooldown: 0.2, action: fire}
    effects: {fire: muzzle}
    sound: {fire: shot}
  trident:
    prefab: cannon
    weapon: {shot: green-bullet, count: 3, arc: 14}
    sound: {fire: volley}
  bullet:
    speed: 20
    radius: 0.25
    attack: 1
    lifetime: 2
    shape: {kind: bolt, size: [0.4, 1.5], color: "#35e0ff"}
    trail: {color: "#1880c0", seconds: 0.14, width: 0.35}
  green-bullet: {prefab: bullet, shape: {color: "#5dff8f"}, trail: {color: "#20a058"}}

  # The invaders. A face spins against its body, and so keeps its eyes on the player.
  invader:
    team: invaders
    radius: 1
    defense: 2
    attack: 1
    hazard: {interval: 0.1}
    spin: [0, 100, 0]
    max_speed: 19
    bounds: {min: [-70, -30], max: [70, 40], mode: destroy}
    invader: {}
    weapon: {shot: bomb, angle: 180}
    model: {edges: 0.3}
    effects: {spawn: warp, fire: spit, hit: chip, flash: 0.15}
    sound: {fire: drop, hit: clink, death: pop}
    parts:
      face: {spin: [0, -100, 0]}
  octopus:
    prefab: invader
    bounty: {points: 10}
    damaged: hurt-octopus
    model: models/octopus.obj
    effects: {death: violet-burst}
    parts: {face: {model: models/stare.obj}}
  crab:
    prefab: invader
    bounty: {points: 20}
    damaged: hurt-crab
    weapon: {shot: spinner, count: 2, arc: 16}
    model: models/crab.obj
    effects: {death: magenta-burst}
    parts: {face: {model: models/scowl.obj}}
  squid:
    prefab: invader
    bounty: {points: 30}
    damaged: hurt-squid
    invader: {aims: true}
    weapon: {shot: dart}
    model: models/squid.obj
    effects: {death: amber-burst}
    sound: {fire: zap}
    parts: {face: {model: models/glare.obj}}

  hurt-octopus: &hurt
    prefab: octopus
    model: {tint: "#685c68", edges: 1.3, scale: 0.92, rotation: 16}
    effects: {always: smoulder}
  hurt-crab: {<<: *hurt, prefab: crab}
  hurt-squid: {<<: *hurt, prefab: squid}
  wince: {model: models/wince.obj}
  wake: {trail: {color: "#ff3d9a", seconds: 0.5, width: 1.6}, sound: {spawn: dive}}

  bomb:
    speed: 13
    radius: 0.35
    attack: 1
    bounds: {min: [-70, -26], max: [70, 40], mode: destroy}
    shape: {kind: bolt, size: [0.75, 1.4], color: "#ff6a2b"}
    trail: {color: "#c03810", seconds: 0.25, width: 0.6}
  spinner:
    prefab: bomb
    speed: 11
    spin: 500
    shape: {kind: star, sides: 4, size: 1.5, fill: 1}
  dart: {prefab: bomb, speed: 18, shape: {size: [0.5, 2.2]}}

  saucer:
    team: invaders
    position: [0, 18]
    radius: 2
    defense: 1
    lifetime: 10
    rotation: [32, 0, 0]
    bounty: {points: {random: [50, 300]}, shown: true}
    on_death: {spawn: prize}
    thruster: {throttle: 1} # it has no force, and is here for its sound
    parts: {hull: {model: {file: models/saucer.obj, edges: 0.3}, spin: [0, 160, 0]}}
    effects: {spawn: warp, death: jackpot}
    sound: {thrust: warble, death: jackpot}
  prize:
    radius: 1.6
    sensor: {team: player}
    prize: {gun: trident, time: 8}
    velocity: [0, -11]
    spin: [0, 240, 0]
    lifetime: 5
    model: {file: models/prize.obj, edges: 0.6}
    trail: {color: "#20a058", seconds: 0.5, width: 1}

  # A shield is an arch of bricks. On a team of its own, it is worn away by both sides.
  shield:
    team: shields
    position: [0, -14]
    parts:
      a: {prefab: pillar, position: [-2.5, -0.5]}
      b: {prefab: pillar, position: [-1.5, 0.25]}
      c: {prefab: pillar, position: [-0.5, 0.6]}
      d: {prefab: pillar, position: [0.5, 0.6]}
      e: {prefab: pillar, position: [1.5, 0.25]}
      f: {prefab: pillar, position: [2.5, -0.5]}
  pillar:
    parts:
      low: {prefab: brick}
      middle: {prefab: brick, position: [0, 1]}
      top: {prefab: brick, position: [0, 2]}
  brick:
    radius: 0.55
    defense: 2
    damaged: rubble
    model: {file: models/brick.obj, edges: 0.45}
    effects: {hit: crumble, flash: 0.2}
    sound: {hit: thud}
  rubble: {prefab: brick, model: {file: models/rubble.obj, tint: "#a0a0b0"}}

  planet:
    spin: 0.8
    model: {file: models/planet.obj, edges: 0.22}
    shape: {kind: ring, size: 238, color: "#2070ffa0", width: 1, glow: 3.2, fill: 0, layer: -2}
