# The game starts in the first stage. `make play ARGS='--stage fortress'` starts in another, and
# `vernier view game.yaml boss` plays the boss alone.
paths:
  swoop: [[-20, 46], [-16, 20], [0, 6], [18, 14], [36, 30]]
  loop: [[-34, 30], [0, 24], [16, 10], [0, -2], [-14, 10], [4, 28], [14, 52]]
  snake: [[12, 46], [20, 28], [2, 14], [18, -4], [4, -24], [14, -46]]

behaviors:
  dive: {spawn: diver, count: 5, every: 0.4, at: [10 * i - 20, 46]}
  regroup: [{cue: blast}, {clear: {into: star}}, {move: [0, 22], over: 1.5, ease: in_out}]

stages:
  islands:
    backdrop:
      - {sheet: sea.png, size: 72, scroll: [0, -8], pixelated: true}
      - {sheet: clouds.png, size: 90, scroll: [1, -20], tint: "#c0e0ff38", pixelated: true}
    music: [bass, tune, drum]
    behavior:
      - {say: "Hold {fire} to shoot. Green capsules widen your gun.", who: STAGE 1, over: 3}
      - {times: 2, every: 1, repeat: {spawn: scout, count: 6, every: 0.3, path: swoop, speed: 24, mirror: i % 2}}
      - {spawn: gunship, at: [0, 46], wait: true}
      - {spawn: scout, count: 12, every: 0.25, path: snake, speed: 26, mirror: i % 2}
      - {wait: 2}
      - dive
      - {wait: 2}
      - {spawn: scout, count: 10, every: 0.25, path: loop, speed: 32}
      - {spawn: gunship, at: [14, 46]}
      - {wait: 3}
      - {spawn: scout, count: 10, every: 0.25, path: loop, speed: 32, mirror: true, wait: true}
      - {until: {none: gunship}}
      - {until: {none: capsule}}
      - {wait: 1}
      - {stage: fortress}

  fortress:
    background: {color: "#06040e", nebula: ["#301458", "#102850"]}
    starfield: {count: 200, drift: [0, 40]}
    backdrop: {sheet: trench.png, size: 60, scroll: [0, -24], repeat: y, pixelated: true}
    music: [pulse, drum]
    behavior:
      - {say: The fortress is ahead., who: STAGE 2, over: 2}
      - together:
          - {spawn: scout, count: 20, every: 0.25, path: swoop, speed: 30, mirror: i % 2}
          - [{wait: 3}, dive]
      - {spawn: gunship, count: 2, at: [28 * i - 14, 46], wait: true}
      - together: [dive, {spawn: scout, count: 16, every: 0.2, path: snake, speed: 30, mirror: i % 2, wait: true}]
      - {music: alarm}
      - {say: Shoot its turrets off first., who: WARNING, over: 2.5}
      - {spawn: boss, at: [0, 52], wait: true}
      - {set: {state.boss_health: 0}}
      - {clear: {team: foes, into: star}}
      - {slow_motion: 0.3, over: 1.5}
      - {music: none}
      - {cue: fanfare}
      - {wait: 2}
      - {set: {state.won: not state.over}}

prefabs:
  turret:
    prefab: art
    reward: {points: 2000}
    radius: 2.4
    defense: 70
    on_death: {spawn: capsule}
    sprite: {frame: 7, size: 11, layer: 1}
    effects: {death: blast, flash: 0.05}
    sound: {death: boom}
    behavior: [{wait: 3}, {repeat: [{aim: nearest, over: 1.4}, {fire: {shot: needle, count: 3, arc: 24}}]}]
  wing:
    prefab: art
    sprite: {frame: 6, size: 13, layer: -1}
    parts: {turret: {prefab: turret}}

  boss:
    prefab: art
    team: foes
    reward: {points: 20000}
    defense: 1100
    invulnerable: 2.5
    rotation: 180
    radius: 5.5
    attack: 1
    hazard: true
    sprite: {frame: 5, size: 16}
    effects: {hit: chip, death: blast}
    sound: {death: boom}
    parts:
      left: {prefab: wing, position: [10, -1]}
      right: {prefab: wing, position: [-10, -1]}
      gauge: {behavior: {every: 0.05, repeat: {set: {state.boss_health: health}}}}
      eye:
        shape: {kind: circle, size: 2.6, color: "#ff2050", layer: 1}
        beam: {length: 90, width: 3, damage: 60, warning: 1}
        beam_look: "#ff2050"
        sound: {beam: hum}
    behavior:
      - {move: [0, 24], over: 2.5, ease: out}

      # Phase 1: it sways, and sends out rings.
      - until: health < 0.7
        together:
          - repeat: [{move: [-10, 24], over: 3, ease: in_out}, {move: [10, 24], over: 3, ease: in_out}]
          - {every: 1.3, repeat: {fire: {shot: orb, count: 14 + 16 * rank, arc: 360, angle: 7 * i}}}
      - regroup

      # Phase 2: two spirals cross.
      - until: health < 0.35
        every: 0.36 - 0.2 * rank
        repeat:
          - fire: {shot: orb, count: 5, arc: 360, angle: 11 * i}
          - fire: {shot: needle, count: 3, arc: 360, angle: -17 * i, speed: -10}
      - regroup

      # Phase 3: it follows the ship with its beam, between rings that curl.
      - repeat:
          - {move: ["max(-16, min(16, x - distance * sin(aim)))", 22], over: 0.8, ease: in_out}
          - {beam: true, from: eye, over: 1.9}
          - times: 4
            every: 0.5
            repeat: {fire: {shot: orb, count: 14 + 12 * rank, arc: 360, behavior: [{turn: 40 - 80 * (i % 2)}, {turn: 0, over: 2}]}}
