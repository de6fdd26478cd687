# Every verb, in steps of a few ticks. The path `swoop` and the behaviours `tuned`, `rewritten` and
# `brief` are in arena.yaml and edited.yaml, so that a reload changes their numbers or their steps.
effects: {bang: sparks}
paths:
  ring: {through: [[-9, 0], [0, 9], [9, 0], [0, -9]], closed: true, smooth: false}
behaviors:
  dance:
    repeat:
      choose:
        - {move: [{random: [-30, 30]}, y / 2], over: 0.1, ease: in_out, face: true}
        - {orbit: hero, rate: 400, radius: 9, over: 0.15}
        - {path: swoop, over: 0.2, mirror: i % 2}
        - {until: {signal: go, after: 0.2}, path: ring, speed: 90, relative: true}
        - [{aim: nearest, angle: 10, over: 0.05}, {speed: 40 * rank - 10, over: 0.1, ease: in}]
        - {until: {when: distance < 6, after: 0.1}, turn: 300}
        - {heading: 90 * i, over: 0.1, ease: out}
        - {set: {scale: 1 + random, tint.a: 0.5, health.heat: age}, over: 0.1}
        - {do: tuned, until: {after: 0.3}}
      weights: [1, 1, 1, 1, 1, 1, 1, 1, 2]
  volleys:
    args: {arms: 2}
    steps:
      - fire:
          shot: shot
          count: arms
          arc: 90
          aim: lead
          behavior: [{turn: 200 * (n - arms / 2), over: 0.05}, {orbit: shooter, over: 0.1}]
      - {wait: 0.25}
      - {do: volleys, with: {arms: arms % 3 + 1}}
  # A piece of each kind of state, so that a phase has all of them to end.
  storm:
    repeat:
      until: {signal: stop, after: 0.4}
      together:
        - volleys
        - [{drive: go, over: 0.1}, {drive: fire, amount: 0.5}]
        - [{beam: true, from: eye, over: 0.05}, {beam: true}]
        - {spawn: chip, count: 2, every: 0.1, path: swoop, speed: 70, mirror: i, wait: true}
        - [{wait: 0.1}, {fire: gun}, {signal: go, local: true}, {fire: {from: gun, count: 1}}]
  sow: {repeat: {bulletml: {file: sower.xml, shot: shot, scale: 0.3}}}
  fault: [{wait: 0.05}, {speed: 1 / (rank - rank)}]
prefabs:
  dancer: {prefab: anywhere, defense: 5, radius: 1, health: {}, on_wall: bounce, behavior: dance}
  sower:
    prefab: anywhere
    bulletml: {file: sower.xml, shot: shot, scale: 0.5, bullets: [{label: seed, shot: ball}]}
  herald:
    behavior:
      repeat:
        - {signal: go, amount: i + state.cargo.count}
        - {until: {none: chip, after: 0.1}}
        - {if: random < 0.2, signal: stop}
        - {if: {signal: go}, cue: bang}
        - {set: {rank: i % 5 / 4}}
        - {wait: 0.1}
  boss:
    prefab: anywhere
    defense: 30
    radius: 3
    max_speed: 40
    on_death: {spawn: dancer}
    parts:
      aft: {prefab: jet}
      eye:
        beam: {length: 20, damage: 9}
        sprite: {sheet: ../../content/scene/sample/shared/dots.json}
        behavior: {repeat: [{aim: nearest, over: 0.1}, {until: {signal: go}}, {animate: blink}]}
      arm:
        position: [4, 0]
        behavior: [{move: [0, 4], over: 0.1}, {orbit: [0, 0], rate: 500, over: 0.2}, dance]
        parts: {gun: {prefab: gun, behavior: tuned}}
    behavior:
      - {until: {when: health < 0.6, after: 0.6}, do: storm}
      - {clear: {team: red, into: chip, within: 20}}
      - {swap: arm, into: sower}
      - {spawn: gnat, at: [x + 5, y], behavior: [{repeat: dance, until: {after: 0.2}}, die]}
      - {until: {after: 0.4}, do: rewritten}
      - {die: damage}
