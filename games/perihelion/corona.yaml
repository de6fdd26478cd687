# Stage 3: down through the corona.
stages:
  corona:
    background: "#240308"
    camera: {mask: {color: "#200a08"}}
    backdrop:
      - {sheet: art/plasma.png, size: 70, scroll: [0.6, -5], tint: "#581204", additive: true}
      - {sheet: art/plasma.png, size: 123, scroll: [-1, -9], tint: "#2c0e00", additive: true}
      - {sheet: art/mist.png, size: [110, 190], scroll: [0, -20], tint: "#300810", additive: true}
      - {sheet: art/loops.png, size: 61, scroll: [0, -17], repeat: y, tint: "#88380c", additive: true}
      - {sheet: art/mist.png, size: [22, 420], scroll: [0, -130], tint: "#201004", additive: true}
    music: {tracks: [corona-lead, corona-bass, corona-choir, fast-kick]}
    fade_color: "#ffb060"
    behavior:
      - {set: {state.stage: 3}}
      - {signal: launched}
      - cue: corona
      - wait: 3
      - {spawn: ember, count: 24, every: 0.18, path: hook, speed: 38, mirror: i % 2}
      - {spawn: censer, count: 2, every: 1, at: [30 * i - 15, 50]}
      - wait: 3
      - {spawn: raptor, count: 8, every: 0.8, at: [23 * sin(137 * i), 50]}
      - {spawn: ember, count: 20, every: 0.2, path: coil, speed: 40, mirror: i % 2}
      - together:
          - {spawn: censer, count: 4, every: 2.6, at: [18 * cos(140 * i), 50]}
          - {times: 2, every: 2, repeat: {spawn: ember, count: 14, every: 0.2, path: loop, speed: 38, mirror: i}}
      - {spawn: raptor, count: 6, every: 0.5, at: [10 * i - 25, 50]}
      - wait: 5
      - {spawn: sundogs, at: [0, 60], behavior: gauge, wait: true}
      - {say: The hull is past its rating. So are you. Keep going., who: TENDER, icon: tender, over: 3}
      - together:
          - {spawn: raptor, count: 12, every: 1.4, at: [24 * cos(137 * i), 50]}
          - {spawn: censer, count: 4, every: 4.5, at: [14 - 28 * (i % 2), 50]}
          - {times: 3, every: 3, repeat: {spawn: ember, count: 14, every: 0.2, path: weave, speed: 40, mirror: i % 2}}
      - wait: 6
      - alarm
      - {say: I was built to feed on a star. Nobody built me to stop., who: PHOENIX, icon: portrait}
      - {music: last-duel}
      - {spawn: phoenix, at: [0, 62], behavior: gauge, wait: true}
      - wait: 3
      - {stage: dawn}

prefabs:
  ember:
    prefab: foe
    defense: 5
    sprite: {frame: ember}
    trail: {color: "#ff903060", seconds: 0.2, width: 1.5}
    behavior:
      - wait: {random: [0.4, 1.2]}
      - {if: random < 0.5 + rank and distance > 25, fire: {shot: frost-orb, count: 1 + 2 * floor(rank), arc: 30, aim: nearest, speed: 19 + 9 * rank}}
  raptor:
    prefab: foe
    radius: 2.6
    defense: 18
    bounty: {points: 400}
    sprite: {frame: raptor, size: 8}
    behavior:
      - {move: [x, 33], over: 0.9, ease: out}
      - {aim: nearest, over: 0.5}
      - fire: {shot: violet-seed, count: 7 + 4 * rank, arc: 44, behavior: {speed: 26 + 8 * rank - 2 * abs(n - 3 - 2 * rank)}}
      - wait: 0.7
      - {speed: 42, over: 1.2, ease: in}
  censer:
    prefab: heavy
    defense: 130
    velocity: [0, -7]
    spin: 70
    sprite: {frame: censer, size: 9}
    behavior:
      - wait: 1.5
      - until: y < 0
        every: 0.22 - 0.08 * rank
        repeat: {fire: {shot: frost-orb, count: 3 + 2 * rank, arc: 360, speed: 13 + 5 * rank}}
      - {speed: 30, over: 2}

  sundog:
    prefab: limb
    spin: 90
    damage_to: {factor: 1}
    sprite: {frame: sundog, size: 13}
  sundogs:
    prefab: boss
    defense: 700
    collider: null
    sprite: null
    spin: 25
    bounty: {points: 4000}
    parts:
      a: {prefab: sundog, position: [12, 0]}
      b: {prefab: sundog, position: [-12, 0], spin: -90, sprite: {flip_x: true}}
    behavior:
      - {move: [0, 22], over: 2.5, ease: out}
      - until: {after: 22}
        every: 0.24 - 0.1 * rank
        repeat:
          - fire: {from: a, shot: frost-seed, count: 5 + 2 * rank, arc: 360, speed: 14 + 5 * rank}
          - fire: {from: b, shot: violet-seed, count: 5 + 2 * rank, arc: 360, speed: 14 + 5 * rank}
      - withdraw

  prominence:
    attack: 1
    radius: 0.4
    hazard: true
    lifetime: 6
    bounds: {mode: none}
    show: never
    beam: {trail: 0.6, width: 0.9, damage: 60, automatic: true}
    beam_look: {color: "#1858ff", layer: 8}
  pinion:
    prefab: limb
    position: [3.6, -1.9]
    pivot: [-4.7, -4]
    sprite: {frame: pinion, size: 11, layer: -1}
    parts: {tip: {prefab: emitter, position: [5.1, 3], beam_look: {color: "#1858ff"}}}
    behavior: {do: flap, with: {side: 1}}
  wing:
    prefab: limb
    position: [4, 0]
    pivot: [-4.7, -0.8]
    sprite: {frame: wing, size: 11, layer: -1}
    behavior: {do: flap, with: {side: 1}}
  portrait: {prefab: drawn, sprite: {frame: phoenix}}
  phoenix:
    prefab: boss
    defense: 3000
    bounty: {points: 30000}
    sprite: {frame: phoenix, size: 13}
    parts:
      right: {prefab: wing, parts: {right-pinion: {prefab: pinion}}}
      left:
        prefab: wing
        position: [-4, 0]
        pivot: [4.7, -0.8]
        sprite: {flip_x: true}
        behavior: {do: flap, with: {side: -1}}
        parts:
          left-pinion:
            prefab: pinion
            position: [-3.6, -1.9]
            pivot: [4.7, -4]
            sprite: {flip_x: true}
            parts: {tip: {position: [-5.1, 3]}}
            behavior: {do: flap, with: {side: -1}}
      beak: {prefab: emitter, position: [0, 12], beam: {width: 3}, beam_look: {color: "#1858ff"}}
    behavior:
      - {move: [0, 28], over: 3, ease: out}
      # 1. Feathers, which the wings sweep across each other.
      - until: {when: health < 0.72, after: 24}
        together:
          - {do: sway, with: {reach: 6, seconds: 4}}
          - every: 0.3 - 0.1 * rank
            repeat:
              - fire: {from: left-pinion, shot: frost-seed, count: 4 + 3 * rank, arc: 100, angle: -15, speed: 16 + 6 * rank}
              - fire: {from: right-pinion, shot: frost-seed, count: 4 + 3 * rank, arc: 100, angle: 15, speed: 16 + 6 * rank}
          - {every: 2, repeat: {fire: {from: beak, shot: violet-globe, count: 1 + 2 * floor(2 * rank), arc: 60, aim: nearest, speed: 20}}}
      - regroup
      # 2. Prominences, which arch out and fall back across the field.
      - until: {when: health < 0.42, after: 24}
        together:
          - every: 2.4 - 0.8 * rank
            repeat:
              - fire: {shot: prominence, count: 4, arc: 50, angle: 62 + 6 * (i % 3), speed: 26, behavior: [{turn: -62}, {turn: 0, over: 2.6}]}
              - fire: {shot: prominence, count: 4, arc: 50, angle: -62 - 6 * (i % 3), speed: 26, behavior: [{turn: 62}, {turn: 0, over: 2.6}]}
          - {every: 1.2 - 0.4 * rank, repeat: {fire: {shot: violet-orb, count: 20 + 20 * rank, arc: 360, angle: 9 * i, speed: 12 + 4 * rank}}}
      - regroup
      # 3. A sunflower of seeds, a golden angle apart, between the beams of its wings and its beak.
      - until: {when: health < 0.02, after: 50}
        together:
          - every: 0.1 - 0.05 * rank
            repeat:
              - fire: {shot: frost-orb, count: 2, arc: 137.5, angle: 550.03 * i, speed: 3, behavior: ripen}
              - fire: {shot: violet-orb, count: 2, arc: 137.5, angle: 550.03 * i + 275, speed: 3, behavior: ripen}
          - repeat: [{move: [8 * sin(130 * i), 27], over: 2, ease: in_out}, {beam: true, over: 2.6}]
      - founder

behaviors:
  # In the last phase the wings hold still, as they carry beams.
  flap:
    args: {side: 1}
    steps:
      - times: 2
        repeat:
          until: {signal: regroup}
          repeat: [{heading: -16 * side, over: 1.2, ease: in_out}, {heading: 8 * side, over: 0.9, ease: in_out}]
      - {heading: 2 * side, over: 1.5, ease: in_out}
  ripen: {speed: 13 + 4 * rank, over: 3.5}
