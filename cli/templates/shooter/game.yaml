# Save this file while the game runs, and the game changes.
include: [stages.yaml, sounds.yaml]
shell: {title: "@NAME@", tagline: "Over the islands, and up to the fortress.", color: "#68e4ff", emblem: hull}
components: [reward]
world: {rank: 0.5, bounds: {min: [-38, -46], max: [38, 54], mode: destroy}} # a higher rank is harder
camera: {area: [56, 80], mask: {color: "#070812", edge: "#68e4ff50"}}
bloom: {strength: 0.8, threshold: 0.6}
hud: {upright: 400}

controls:
  up: [up, w, pad.up, pad.leftstick.up]
  down: [down, s, pad.down, pad.leftstick.down]
  left: [left, a, pad.left, pad.leftstick.left]
  right: [right, d, pad.right, pad.leftstick.right]
  fire: [space, z, pad.a]
  slow: [shift, pad.x]

entities:
  - name: ship
    player: 1
    team: players
    position: [0, -28]
    bounds: {min: [-26, -37], max: [26, 34], mode: clamp}
    radius: 0.6
    defense: 5
    grace: 2
    effects: {hit: hurt, death: blast, flash: 0.4}
    sound: {fire: pew, hit: boom, death: boom}
    parts:
      hull: {prefab: hull}
      engine: {position: [0, -2.3], effects: {always: exhaust}}
      gun:
        position: [0, 2]
        weapon: {shot: bolt, cooldown: 0.11, gap: 1.1, action: fire}
        # Each capsule adds a bolt, up to six.
        behavior:
          every: 0.1
          repeat: {set: {weapon.count: "min(2 + state.power, 6)", weapon.arc: "4 * min(state.power, 4)"}}

prefabs:
  art: {sprite: {sheet: sprites.png, grid: [4, 2], size: 9, pixelated: true}}
  hull: {prefab: art, sprite: {frame: 0}}
  bolt:
    radius: 0.5
    attack: 1
    speed: 90
    bounds: {min: [-30, -42], max: [30, 40], mode: destroy} # it spares what has not come in yet
    shape: {kind: bolt, size: [0.4, 2.4], color: "#38a0ff", glow: 0.6, layer: -1}
  capsule:
    prefab: art
    reward: {points: 500, power: 1}
    radius: 3.5
    velocity: [0, -12]
    sensor: {team: players}
    chase: {target: ship, speed: 40, agility: 120, range: 12}
    sprite: {frame: 3}
    sound: {overlap: power-up}
  star: # what the boss's shots turn into
    reward: {points: 10}
    radius: 1.5
    sensor: {team: players}
    chase: {target: ship, speed: 70, agility: 90}
    shape: {kind: star, sides: 4, size: 1.6, color: "#80ff90"}
    sound: {overlap: tink}

  orb: {radius: 0.45, attack: 1, speed: 17, shape: {kind: circle, size: 1.5, color: "#ff3d9a", layer: 2}}
  needle: {prefab: orb, speed: 26, shape: {kind: bolt, size: [0.9, 2.6], color: "#ffb020"}}

  scout:
    prefab: art
    team: foes
    reward: {points: 100}
    radius: 2.2
    defense: 2
    attack: 1
    hazard: true
    sprite: {frame: 1}
    effects: {death: pop, flash: 0.06}
    sound: {death: pop}
    behavior: [{wait: {random: [1, 2.5]}}, {if: random < rank and y > -10, fire: {shot: needle, aim: nearest}}]
  diver:
    prefab: scout
    reward: {points: 150}
    rotation: 180
    speed: 26
    defense: 4
    sprite: {frame: 2}
    behavior: [{speed: 2, over: 1.4}, {aim: nearest, over: 0.4}, {speed: 46, over: 0.7}]
  gunship:
    prefab: scout
    reward: {points: 1000}
    rotation: 180
    radius: 3.6
    defense: 45
    on_death: {spawn: capsule}
    sprite: {frame: 4, size: 10}
    effects: {death: blast, hit: chip, flash: 0}
    sound: {death: boom}
    behavior:
      - {move: [x, 24], over: 1.5, ease: out}
      - {times: 7, every: 0.9, repeat: {fire: {shot: orb, count: 4 + 6 * rank + i % 2, arc: 90, aim: nearest}}}
      - {speed: -20, over: 1}

effects:
  exhaust: {emitters: {kind: exhaust, inherit: 0.8}, color: "#40a0ff", size: 0.7}
  chip: {emitters: {kind: sparks, count: 2}, color: "#ffd090"}
  pop: {emitters: [flash, explosion, sparks], color: "#ffa040", size: 2}
  blast: {emitters: [flash, explosion, debris, ring], color: "#ffa040", size: 4.5, shake: 0.3}
  hurt: {emitters: [sparks, ring], color: "#68e4ff", size: 4, shake: 0.5}
