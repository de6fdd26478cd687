# Stage 1: the comet's tail, where the controls are taught.
stages:
  tail:
    background: "#030818"
    starfield: {count: 160, drift: [0, 18]}
    backdrop:
      - {sheet: art/sun.png, size: 38, offset: [17, 37], repeat: none, tint: "#b08868", additive: true}
      - {sheet: art/mist.png, size: [90, 150], scroll: [0, -5], tint: "#0c2458", additive: true}
      - {sheet: art/floes.png, size: 52, scroll: [0, -6], tint: "#1c3460"}
      - {sheet: art/mist.png, size: [34, 330], scroll: [0, -46], tint: "#0a2434", additive: true}
      - {sheet: art/floes.png, size: 105, offset: [21, 0], scroll: [0, -14], tint: "#2c4c7c"}
    music: {tracks: [tail-lead, tail-bass, tail-bells, kick, snare]}
    behavior:
      - {set: {state.stage: 1}}
      - cue: tail
      - together:
          - lessons
          - - wait: 3
            - {times: 2, every: 2, repeat: {spawn: gnat, count: 6, every: 0.35, path: hook, speed: 22, mirror: i}}
            - {spawn: berg, count: 3, every: 1.2, at: [18 * i - 18, 52]}
            - {spawn: trawler, at: [0, 52]}
            - wait: 6
            - {spawn: biter, count: 12, every: 0.3, path: loop, speed: 26, mirror: i % 2}
            - wait: 3
            - {spawn: trawler, count: 2, every: 0.5, at: [32 * i - 16, 52]}
            - wait: 4
            - {spawn: biter, count: 10, every: 0.3, path: weave, speed: 28}
            - {spawn: berg, count: 4, every: 0.9, at: [21 - 14 * i, 52]}
            - wait: 3
      - {spawn: harrow, at: [0, 54], behavior: gauge, wait: true}
      - wait: 1.5
      - together:
          - {spawn: berg, count: 9, every: 1.5, at: [22 * sin(137 * i), 52]}
          - {times: 3, every: 1.5, repeat: {spawn: biter, count: 10, every: 0.28, path: dive, speed: 30, mirror: i % 2}}
      - {spawn: biter, count: 20, every: 0.25, path: coil, speed: 30, mirror: i % 2}
      - wait: 2
      - {spawn: trawler, count: 3, every: 1, at: [18 * i - 18, 52]}
      - {spawn: biter, count: 16, every: 0.3, path: arch, speed: 26, mirror: i % 2}
      - {spawn: berg, count: 6, every: 0.5, at: [10 * i - 25, 52]}
      - {spawn: biter, count: 14, every: 0.3, path: hook, speed: 28, mirror: i % 2}
      - wait: 4
      - alarm
      - {music: duel}
      - {say: An icebreaker. It has been hauling whole comets into the sun., who: TENDER, icon: tender, over: 3}
      - {spawn: icebreaker, at: [0, 60], behavior: gauge, wait: true}
      - dock

prefabs:
  gnat: {prefab: foe, sprite: {frame: gnat}}
  biter:
    prefab: gnat
    behavior:
      - wait: {random: [0.8, 2.2]}
      - {if: random < 0.5 + rank and distance > 25, fire: {shot: amber-orb, count: 1 + 2 * floor(rank), arc: 24, spread: 30 * (rank == 0), aim: nearest, speed: 17 + 10 * rank}}
  berg:
    prefab: foe
    radius: 3.8
    defense: 12
    velocity: [0, -11]
    spin: {random: [-30, 30]}
    on_death: {spawn: scrap, count: 1}
    sprite: {frame: berg, size: 9}
    effects: {death: shatter}
  trawler:
    prefab: heavy
    defense: 45
    sprite: {frame: trawler, size: 10}
    behavior:
      - {move: [x, 28], over: 1.6, ease: out}
      - times: 6
        every: 1 - 0.3 * rank
        repeat: {fire: {shot: rose-orb, count: 5 + 6 * rank + i % 2, arc: 70 + 12 * (i % 2), speed: 14 + 8 * rank}}
      - {speed: -16, over: 1.5}

  harrow:
    prefab: boss
    defense: 260
    bounty: {points: 4000}
    sprite: {frame: harrow, size: 22}
    behavior:
      - {move: [0, 28], over: 2.5, ease: out}
      - until: {after: 22}
        together:
          - {do: sway, with: {reach: 14}}
          - repeat:
              # Furrows that fan out, then a ring.
              - times: 5
                every: 0.14
                repeat: {fire: {shot: amber-seed, count: 4 + 4 * rank, gap: 3.4 - 1.4 * rank, arc: 50, speed: 20 + 8 * rank}}
              - wait: 0.5
              - fire: {shot: rose-orb, count: 22 + 22 * rank, arc: 360, angle: 5 * i, speed: 13 + 6 * rank}
              - wait: 1 - 0.5 * rank
      - withdraw

  jaw:
    prefab: limb
    position: [9, -3]
    pivot: [0.4, -8]
    sprite: {frame: jaw, size: 10, layer: -1}
    parts: {tip: {prefab: emitter, position: [-2.3, 11]}}
    behavior: {do: bite, with: {side: -1}}
  turret:
    prefab: foe
    rotation: 0
    defense: 70
    bounty: {points: 1000}
    on_death: {spawn: scrap, count: 3}
    sprite: {frame: turret, size: 6}
    effects: {death: blast}
    behavior:
      - wait: 3.5
      - until: {signal: founder}
        repeat:
          - {aim: nearest, over: 0.6}
          - {times: 3 + 3 * rank, every: 0.1, repeat: {fire: {shot: amber-seed, speed: 24 + 10 * rank}}}
          - wait: 2 - rank
  icebreaker:
    prefab: boss
    defense: 1050
    sprite: {frame: icebreaker, size: 24}
    parts:
      right: {prefab: jaw}
      left:
        prefab: jaw
        position: [-9, -3]
        pivot: [-0.4, -8]
        sprite: {flip_x: true}
        parts: {tip: {position: [2.3, 11]}}
        behavior: {do: bite, with: {side: 1}}
      port: {prefab: turret, position: [-13, -7]}
      starboard: {prefab: turret, position: [13, -7]}
      prow: {prefab: emitter, position: [0, 13], beam: {width: 4}}
    behavior:
      - {move: [0, 28], over: 3, ease: out}
      # 1. Bow waves, each of which bulges in the middle.
      - until: {when: health < 0.7, after: 22}
        together:
          - {do: sway, with: {reach: 10, seconds: 4}}
          - every: 1 - 0.35 * rank
            repeat:
              fire:
                shot: rose-orb
                count: 17 + 16 * rank + i % 2
                arc: 170
                behavior: {speed: 11 + 5 * rank + 7 * sin(n * 180 / (16 + 16 * rank))}
      - regroup
      # 2. The jaws' beams close to a lane, down which it braids its shots.
      - until: {when: health < 0.38, after: 22}
        together:
          - {do: sway, with: {reach: 5, seconds: 5}}
          - every: 0.24 - 0.1 * rank
            repeat:
              - fire: {shot: violet-seed, count: 5 + 2 * floor(2 * rank), arc: 110, angle: 16 * sin(22 * i), speed: 18 + 6 * rank}
          - {every: 2.2, repeat: {fire: {shot: rose-globe, aim: nearest, speed: 15 + 8 * rank}}}
      - regroup
      # 3. Snowflakes, and the beam of its prow.
      - until: {when: health < 0.03, after: 40}
        together:
          - repeat:
              - {move: [16 * sin(130 * i + 60), 28], over: 1.6, ease: in_out}
              - {beam: true, from: prow, over: 2.4}
          - every: 2.2 - 0.8 * rank
            repeat: {fire: {from: prow, shot: violet-orb, count: 6, arc: 360, angle: 25 * i, speed: 17, behavior: crystal}}
          - {if: rank > 0, every: 1.3, repeat: {fire: {shot: rose-orb, count: 30, arc: 360, angle: 6 * i, speed: 11}}}
      - founder

behaviors:
  # A lesson ends as soon as it is learned.
  lessons:
    - wait: 1
    - {say: "Steer with the arrows or a stick, or drag anywhere.", over: 5}
    - wait: 6
    - {say: "Hold {focus} to slow down. Only the red dot can be hit.", over: 7, until: {action: focus, after: 7}}
    - wait: 2
    - {say: Let shots brush past you to charge bombs., over: 4}
    - wait: 3
    - {say: "Press {bomb} to turn shots into gems.", over: 6, until: {action: bomb, after: 6}}
  bite:
    args: {side: 1}
    steps:
      - until: {signal: regroup}
      - until: {signal: regroup}
        repeat:
          - {heading: 24 * side, over: 1.4, ease: in_out}
          - together:
              - {beam: true, over: 5}
              - [{wait: 1.4}, {heading: 2 * side, over: 2.6, ease: in_out}]
      - {die: damage}
  # Each arm puts out twigs as it grows. The flake stands for a moment, and then falls apart.
  crystal:
    - times: 3
      repeat:
        - wait: 0.35
        - fire:
            shot: violet-seed
            count: 4
            behavior: [{heading: heading + 60 - 120 * (n % 2)}, {speed: (n + 2 - n % 2) * (3.4 - i)}, {speed: 0, over: 0.6}, {wait: 0.6 - 0.35 * i}, thaw]
    - {speed: 0, over: 0.2}
    - wait: 0.3
    - thaw
  thaw: {speed: 15 + 6 * rank, over: 2, ease: in}
