# Stage 2: over Mercury, among the mirrors that draw off the sun's light.
stages:
  mirrors:
    background: "#100c0c"
    camera: {mask: {color: "#141410"}}
    backdrop:
      - {sheet: art/craters.png, size: 84, scroll: [0, -6], tint: "#5c4a44"}
      - {sheet: art/mist.png, size: 170, scroll: [1, -8], tint: "#2c1808", additive: true}
      - {sheet: art/array.png, size: 56, offset: [0, -7], scroll: [0, -10], repeat: y, tint: "#00000060"}
      - {sheet: art/array.png, size: 62, scroll: [0, -10], repeat: y, tint: "#8890a0"}
    music: {tracks: [mirrors-lead, mirrors-bass, mirrors-pulse, broken-kick, broken-snare]}
    behavior:
      - {set: {state.stage: 2}}
      - {signal: launched}
      - cue: mirrors
      - wait: 3
      - together:
          - {spawn: sentry, count: 6, every: 3.1, at: [51 * (i % 2) - 25.5, 50]}
          - - {times: 3, every: 0.5, repeat: {spawn: skiff, count: 9, every: 0.25, path: dive, speed: 34, mirror: i % 2}}
            - {say: Prisms show a thin line before they burn. Step off it., who: TENDER, icon: tender, over: 4}
            - {spawn: prism, count: 4, every: 1.2, at: [18 * sin(110 * i + 70), 50]}
      - {spawn: barge, at: [0, 54]}
      - {spawn: skiff, count: 10, every: 0.3, path: hook, speed: 30, mirror: i % 2}
      - {spawn: skiff, count: 16, every: 0.25, path: coil, speed: 34, mirror: i % 2}
      - {spawn: barge, count: 2, every: 1.5, at: [32 * i - 16, 54]}
      - wait: 2
      - {spawn: prism, count: 5, every: 0.5, at: [11 * i - 22, 50]}
      - {spawn: skiff, count: 12, every: 0.25, path: arch, speed: 30}
      - wait: 4
      - {spawn: gnomon, at: [0, 56], behavior: gauge, wait: true}
      - wait: 1.5
      - together:
          - {spawn: sentry, count: 6, every: 3.1, at: [25.5 - 51 * (i % 2), 50]}
          - {spawn: barge, count: 3, every: 6, at: [15 * sin(120 * i + 100), 54]}
          - {times: 3, every: 3, repeat: {spawn: skiff, count: 10, every: 0.25, path: weave, speed: 34, mirror: i % 2}}
      - {spawn: prism, count: 6, every: 0.6, at: [(24 - 4 * i) * (1 - 2 * (i % 2)), 50]}
      - {spawn: skiff, count: 24, every: 0.28, path: loop, speed: 34, mirror: i % 2}
      - wait: 4
      - alarm
      - {music: duel}
      - {say: That is the heliostat. Every mirror here answers to it., who: TENDER, icon: tender, over: 3}
      - {spawn: heliostat, at: [0, 62], behavior: gauge, wait: true}
      - dock

prefabs:
  skiff:
    prefab: foe
    defense: 5
    sprite: {frame: skiff}
    behavior:
      - wait: {random: [0.4, 1.4]}
      - if: random < 0.6 + rank and distance > 25
        fire: {shot: violet-seed, count: 2 + 2 * rank, aim: nearest, behavior: {speed: 18 + 8 * rank + 3 * n}}
  sentry:
    prefab: foe
    radius: 3
    defense: 30
    attack: null
    hazard: null
    velocity: [0, -10]
    bounty: {points: 400}
    on_death: {spawn: scrap, count: 2}
    sprite: {frame: base, size: 8, layer: -2}
    effects: {death: blast}
    parts:
      gun:
        prefab: drawn
        sprite: {frame: turret, size: 5}
        behavior:
          times: 3
          repeat:
            - {aim: nearest, over: 1}
            - {times: 3, every: 0.16, repeat: {fire: {shot: rose-seed, count: 2 + 2 * rank, arc: 18 + 20 * rank, speed: 20 + 8 * rank}}}
  prism:
    prefab: foe
    radius: 2.6
    defense: 36
    bounty: {points: 500}
    on_death: {spawn: scrap, count: 1}
    sprite: {frame: prism, size: 8}
    parts: {lens: {prefab: emitter, position: [0, 3.4], beam_look: {color: "#50ff40"}}}
    behavior:
      - {move: [x, 36], over: 1, ease: out}
      - {aim: nearest, over: 0.4}
      - {beam: true, over: 2.2}
      - {if: rank > 0, fire: {shot: lime-orb, count: 20 * rank, arc: 360, speed: 16}}
      - {speed: -24, over: 1}
  barge:
    prefab: heavy
    defense: 190
    on_death: {count: 4}
    sprite: {frame: barge, size: 12}
    behavior:
      - {move: [x, 27], over: 2, ease: out}
      - times: 24 + 12 * rank
        every: 0.3 - 0.1 * rank
        repeat: {fire: {shot: lime-orb, count: 6 + 4 * rank, arc: 360, angle: 40 * sin(17 * i), speed: 14 + 6 * rank}}
      - {speed: -14, over: 1.5}

  hand: {prefab: emitter, pivot: [0, -8], beam_look: {color: "#50ff40"}}
  gnomon:
    prefab: boss
    defense: 520
    bounty: {points: 4000}
    sprite: {frame: gnomon, size: 18}
    parts: {a: {prefab: hand}, b: {prefab: hand, rotation: 120}, c: {prefab: hand, rotation: 240}}
    behavior:
      - {move: [0, 22], over: 2.5, ease: out}
      - until: {after: 22}
        repeat:
          - together:
              - {heading: heading + 100, over: 1.6, ease: in_out}
              # Speeds that bend a ring into a triangle.
              - times: 3
                every: 0.5
                repeat: {fire: {shot: violet-orb, count: 30 + 30 * floor(rank + 0.5), arc: 360, behavior: {speed: (8 + 3 * rank) / cos(n * 12 / (1 + floor(rank + 0.5)) % 120 - 60)}}}
          - {beam: true, over: 2}
      - withdraw

  arm:
    parts:
      mirror:
        prefab: limb
        position: [0, 14]
        sprite: {frame: mirror, size: 7.5}
        parts: {lens: {prefab: emitter, position: [0, 1], beam: {width: 1.3}, beam_look: {color: "#50ff40"}}}
        behavior:
          - wait: 3
          - until: {signal: regroup}
            repeat:
              - {times: 6 + 4 * rank, every: 0.13, repeat: {fire: {shot: lime-seed, count: 2 + floor(2 * rank), arc: 40, speed: 15 + 6 * rank}}}
              - wait: 0.6
          - until: {signal: regroup}
          - {heading: 150, over: 1.8, ease: in_out}
  heliostat:
    prefab: boss
    defense: 1700
    sprite: {frame: eye, size: 12}
    parts:
      ring:
        prefab: drawn
        spin: 20
        sprite: {frame: heliostat, size: 22, layer: -1}
        parts:
          a: {prefab: arm}
          b: {prefab: arm, rotation: 60}
          c: {prefab: arm, rotation: 120}
          d: {prefab: arm, rotation: 180}
          e: {prefab: arm, rotation: 240}
          f: {prefab: arm, rotation: 300}
        behavior:
          - until: {signal: regroup}
          - {until: {signal: regroup}, do: wheel}
          - {until: {signal: founder}, do: wheel}
    behavior:
      - {move: [0, 24], over: 3, ease: out}
      # 1. The mirrors spin off arms of shots.
      - until: {when: health < 0.7, after: 22}
        repeat: [{wait: 2.4 - rank}, {fire: {shot: violet-globe, count: 3, arc: 50, aim: nearest, speed: 14 + 6 * rank}}]
      - regroup
      # 2. A wheel of beams, and rings that curl through it.
      - until: {when: health < 0.38, after: 22}
        every: 0.9 - 0.3 * rank
        repeat:
          fire:
            shot: violet-seed
            count: 24 + 20 * rank
            arc: 360
            speed: 14 + 5 * rank
            behavior: [{turn: 36 - 72 * (i % 2)}, {turn: 0, over: 2.5}]
      - regroup
      # 3. The mirrors turn inwards, and a rose opens within their star.
      - until: {when: health < 0.03, after: 40}
        every: 1.5 - 0.5 * rank
        repeat:
          fire:
            shot: rose-orb
            count: 60 + 40 * rank
            arc: 360
            angle: 30 * i
            behavior: {speed: 9 + 3 * rank + 6 * abs(sin(n * 1080 / (60 + 40 * rank)))}
      - founder

behaviors:
  # It turns fast only while its beams are off, so that a ship can keep between them.
  wheel:
    repeat:
      - {set: {spin.z: 50 - 100 * (i % 2)}}
      - {set: {spin.z: 4 - 8 * (i % 2)}, over: 2}
      - {beam: true, over: 3.6}
