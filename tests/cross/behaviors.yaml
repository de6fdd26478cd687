# Every verb, ease and function of an expression, on roots and parts, with paths and BulletML.
world: {rank: 0.7, bounds: {min: [-60, -60], max: [60, 60]}}
controls: {go: [up]}
effects: {roar: sparks}
paths:
  swoop: [[-30, 50], [-10, 10, 2], [15, 0], [40, 30]]
  patrol: {through: [[-20, -30], [0, -15], [20, -30]], closed: true, smooth: false}
behaviors:
  spiral:
    args: {arms: 3, step: 11}
    steps:
      - repeat:
          - fire:
              shot: dot
              count: arms
              arc: 360
              angle: step * k
              behavior: {turn: 60 * sin(n * 70) + 9 * cos(k), over: 0.3, ease: in_out}
          - {wait: 0.1}
        times: 4
        as: k
      - {do: spiral, with: {arms: arms % 4 + 2, step: -step * 1.1}}
  wander:
    repeat:
      choose:
        - {move: [{random: [-30, 30]}, "max(y - 9, 10)"], over: 0.4, ease: out, face: true}
        - {orbit: hero, rate: 70 + 40 * rank, radius: "min(distance, 45)", over: 0.5, ease: in}
        - [{aim: nearest, angle: 100, over: 0.2}, {speed: sqrt(abs(x)) + floor(age), over: 0.3}]
        - {heading: aim + 37 * i, turn: -50, over: 0.3}
      weights: [2, 1, 1, 1]
prefabs:
  dot: {attack: 1, radius: 0.3, speed: 25, lifetime: 1.5}
  seed: {prefab: dot, radius: 0.6, bounds: {mode: bounce}}
  needle:
    prefab: dot
    behavior: [{orbit: shooter, rate: 300, over: 0.2}, {aim: hero}, {speed: -5, over: 0.2}, {speed: 50}]
  gem: {velocity: [0, -8], behavior: [{set: {tint.a: 0, scale: 0.3}, over: 0.5, ease: in}, die]}
  scout: {defense: 1, radius: 1, lifetime: 1.2, on_death: {spawn: gem}}
  cannon: {bulletml: {file: flower.xml, shot: dot, scale: 0.2, rank: 0.3}}
  boss:
    team: foes
    defense: 400
    radius: 4
    position: [0, 30]
    parts:
      aft: {position: [1, -3], thruster: {force: 9, torque: 40, action: go}}
      gun: {position: [-5, 0], weapon: {shot: needle, count: 2, arc: 50}}
      eye:
        beam: {length: 70, damage: 9}
        sprite: {sheet: ../content/scene/sample/shared/dots.json}
        behavior: {repeat: [{aim: hero, over: 0.3}, {until: {signal: blink}}, {animate: blink}]}
      moon: {position: [7, 0], defense: 50, radius: 1, behavior: {orbit: [0, 0], rate: 200, face: true}}
    behavior:
      - until: {when: health < 0.2, after: 2}
        together:
          - wander
          - {do: spiral, with: {arms: 5}}
          - {repeat: [{fire: gun}, {signal: blink, local: true}, {beam: true, from: eye, over: 0.4}]}
      - {clear: {into: gem, within: 25}}
      - {cue: roar}
      - {swap: gun, into: cannon}
      - {set: {rank: 0.9}}
      - {drive: go, amount: 0.6, over: 0.5}
      - {signal: boss_turned, amount: health}
      - together: [wander, {repeat: {fire: {from: moon, shot: dot, aim: lead, spread: 20}, until: {after: 0.3}}}]
entities:
  - name: hero
    team: players
    defense: 9000
    radius: 2
    behavior:
      together:
        - {repeat: {path: patrol, speed: 31}}
        - {repeat: [{if: distance < 80, fire: {shot: dot, speed: 30, aim: nearest}}, {wait: 0.2}]}
  - {prefab: boss}
  - team: foes
    behavior:
      - repeat:
          - spawn: scout
            count: 4
            every: 0.15
            path: swoop
            over: 1
            mirror: i % 2
            behavior: [{wait: 0.3 + i / 10}, {if: i == 1 or not health, die: damage}]
          - {until: {none: scout}}
  - team: foes
    position: [-25, 20]
    behavior:
      repeat: {bulletml: {file: flower.xml, shot: dot, scale: 0.3, bullets: [{label: seed, shot: seed}]}}
