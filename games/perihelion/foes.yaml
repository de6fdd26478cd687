# What the foes of all stages share: shots, loot, curves, and the course of a boss fight.
prefabs:
  # A shot hurts with less than it shows.
  rose-orb:
    prefab: drawn
    attack: 1
    radius: 0.5
    bounds: {min: [-33, -48], max: [33, 52], mode: destroy}
    sprite: {frame: rose-orb, size: 2.1, layer: 10}
  amber-orb: {prefab: rose-orb, sprite: {frame: amber-orb}}
  lime-orb: {prefab: rose-orb, sprite: {frame: lime-orb}}
  violet-orb: {prefab: rose-orb, sprite: {frame: violet-orb}}
  frost-orb: {prefab: rose-orb, sprite: {frame: frost-orb}}
  rose-seed: {prefab: rose-orb, radius: 0.35, sprite: {frame: rose-seed, size: 1.5, layer: 11}}
  amber-seed: {prefab: rose-seed, sprite: {frame: amber-seed}}
  lime-seed: {prefab: rose-seed, sprite: {frame: lime-seed}}
  violet-seed: {prefab: rose-seed, sprite: {frame: violet-seed}}
  frost-seed: {prefab: rose-seed, sprite: {frame: frost-seed}}
  rose-globe: {prefab: rose-orb, radius: 1.2, sprite: {size: 4.2, layer: 9}}
  violet-globe: {prefab: rose-globe, sprite: {frame: violet-orb}}

  # Loot flies to the nearest ship by itself.
  gem:
    prefab: drawn
    team: loot
    radius: 0.5
    sensor: {team: ships}
    bounty: {points: 50}
    chase: {speed: 0, agility: 240}
    sprite: {frame: gem, size: 2, layer: 2}
    sound: {overlap: gem}
    behavior: [{wait: 0.25}, {set: {chase.speed: 90}, over: 0.8}]
  scrap:
    prefab: gem
    velocity: {random: [[-22, -8], [22, 26]]}
    bounty: {points: 100, scrap: 1}
    chase: {agility: 110}
    sprite: {frame: scrap, size: 1.8}
    sound: {overlap: scrap}

  foe:
    prefab: drawn
    team: foes
    rotation: 180
    radius: 2
    defense: 2
    attack: 1
    hazard: true
    bounty: {points: 100}
    on_death: {spawn: spite}
    sprite: {size: 6, layer: 1}
    effects: {death: pop, flash: 0.05}
    sound: {death: pop, hit: tick}
  spite:
    team: foes
    behavior: [{if: rank > 1 and distance > 20, fire: {shot: amber-seed, aim: nearest, spread: 16, speed: 24}}, die]
  heavy:
    prefab: foe
    radius: null
    collider: auto
    bounty: {points: 800}
    on_death: {spawn: scrap, count: 3}
    sprite: {layer: 0}
    effects: {death: blast, flash: 0.02}
    sound: {death: blast, fire: volley}
  boss:
    prefab: heavy
    invulnerable: 3
    bounty: {points: 10000}
    on_death: {spawn: wreck, count: 1}
    effects: {death: ruin, flash: 0}
    sound: {death: ruin}
  # A shaped part of a boss, which passes some of each blow on.
  limb:
    prefab: drawn
    collider: auto
    attack: 1
    hazard: true
    damage_to: {receiver: root, factor: 0.6}
    effects: {death: blast}
    sound: {fire: volley}
  # It always shows for a second where it will burn.
  emitter:
    beam: {length: 120, width: 1.6, damage: 60, pierce: 4, warning: 1.1}
    beam_look: {color: "#ff3070", layer: 5}
    sound: {warning: whine, beam: burn, fire: ignite}
  wreck:
    behavior:
      - {set: {state.boss: 0}}
      - clear: {team: foes, into: gem}
      - {spawn: scrap, count: 14}
      - die

paths:
  hook: [[-20, 50], [-19, 24], [-6, 8], [12, 12], [24, 28], [40, 42]]
  loop: [[-36, 38], [-10, 33], [12, 22], [9, 6], [-9, 6], [-12, 22], [10, 33], [40, 38]]
  weave: [[-4, 50], [16, 37], [-15, 22], [15, 7], [-8, -6], [-40, -8]]
  dive: [[-24, 50], [-22, 26], [-10, 2], [14, -10], [40, -8]]
  arch: [[-36, 0], [-22, 24], [0, 34], [22, 24], [40, -4]]
  coil: [[-26, 50], [-25, 20], [-8, 0], [16, 6], [20, 28], [0, 36], [-10, 22], [4, 14], [40, 30]]

behaviors:
  # More players meet a tougher boss.
  gauge:
    - {set: {defense: defense * (0.3 + 0.7 * players)}}
    - {every: 0.05, repeat: {set: {state.boss: health}}}
  sway:
    args: {reach: 12, seconds: 3}
    steps: {repeat: {move: [reach - 2 * reach * (i % 2), y], over: seconds, ease: in_out}}
  withdraw: [{set: {invulnerable: 9}}, {move: [x, 62], over: 2, ease: in}, {set: {state.boss: 0}}, die]
  alarm: [{music: none, fade: 1.5}, {wait: 1}, {cue: warning}, {wait: 2.5}]
  regroup:
    - {set: {invulnerable: 2}}
    - cue: rupture
    - hit_stop: 0.12
    - clear: {into: gem}
    - {signal: regroup, local: true}
    - {move: [0, 26], over: 2, ease: in_out}
  # A boss that is only outlasted pays nothing.
  founder:
    - {if: health > 0.03, set: {bounty.points: 0}}
    - {set: {invulnerable: 9}}
    - clear: {into: gem}
    - {signal: founder, local: true}
    - {music: none, fade: 2}
    - together:
        - {move: [x, y - 6], over: 2.2}
        - {spawn: fire, count: 18, every: 0.12, at: [x + 24 * random - 12, y + 20 * random - 10]}
    - {slow_motion: 0.3, over: 1}
    - {die: damage}
