# What is seen and heard. An effect and a sound of one name play together when the rules cue it.
effects:
  exhaust: {size: 2.6, color: "#ff8a3c", emitters: {kind: exhaust, offset: [0, -3], inherit: 0.5}}
  muzzle: {size: 0.9, color: "#35e0ff", emitters: {kind: flash, life: 0.07, offset: [0, 1.5]}}
  impact: {size: 1.8, color: "#9ff0ff", emitters: [{kind: sparks, count: 8, life: [0.15, 0.35]}]}
  small-blast:
    size: 3.2
    color: "#ffb020"
    shake: 0.08
    emitters: [flash, {kind: explosion, count: 14}, sparks, {kind: debris, count: 7, size: [0.7, 0.3]}]
  medium-blast:
    size: 4.8
    color: "#ff3d9a"
    shake: 0.16
    emitters: [flash, {kind: explosion, count: 20}, sparks, {kind: debris, count: 12, size: [0.6, 0.3]}]
  large-blast:
    size: 7
    color: "#9d5cff"
    shake: 0.3
    emitters: [flash, explosion, {kind: sparks, count: 30, size: [1, 0.2]}, {kind: debris, count: 18, size: [0.5, 0.2]}, ring]
  saucer-blast:
    size: 6
    color: "#ff6a2b"
    shake: 0.4
    emitters: [flash, explosion, {kind: sparks, count: 50}, {kind: debris, color: "#ff3d9a"}, ring]
  wreck:
    size: 6
    color: "#35e0ff"
    shake: 0.8
    emitters: [flash, {kind: explosion, color: "#ff8a3c"}, {kind: sparks, count: 70, life: [0.5, 1.3]},
               {kind: debris, count: 14, life: [1.2, 2.2]}, {kind: ring, size: [1, 14], life: 0.7}]
  arrival: &arrival {size: 4, color: "#35e0ff", emitters: [flash, {kind: ring, size: [10, 2]}]}
  jump: {<<: *arrival, emitters: [flash, ring, sparks]}
  rift: {size: 5, color: "#9d5cff", emitters: [{kind: flash, size: [9, 6], life: 0.5}, {kind: ring, size: [11, 5]}]}
  upgrade: {size: 4, color: "#5dff8f", emitters: [flash, ring, sparks]}
  extra-life: {size: 9, color: "#5dff8f", emitters: [{kind: ring, life: 0.9}, {kind: ring, life: 0.6}]}

sounds:
  pew: {wave: square, frequency: 1100, slide: -22, duty: 0.3, decay: 0.13, lowpass: 5000, volume: 0.16, vary: 1}
  fan-pew: {wave: saw, frequency: 800, slide: -22, decay: 0.16, lowpass: 4000, volume: 0.14, layer: pew}
  zap: {wave: saw, frequency: 620, slide: -16, vibrato: 2, vibrato_rate: 50, decay: 0.22, volume: 0.2}
  rumble: {wave: noise, frequency: 600, lowpass: 450, volume: 0.35}
  chip: {wave: noise, frequency: 3000, slide: -14, decay: 0.07, volume: 0.25, vary: 3}
  clang: {wave: square, frequency: 330, slide: -5, decay: 0.12, volume: 0.2, layer: chip}
  thump: {wave: sine, frequency: 110, slide: -18, decay: 0.35, volume: 0.6}
  small-boom: {wave: noise, frequency: 2200, slide: -20, decay: 0.25, lowpass: 4500, volume: 0.3, vary: 2}
  medium-boom: {wave: noise, frequency: 1200, slide: -22, decay: 0.45, lowpass: 2800, volume: 0.4, vary: 2}
  large-boom: {wave: noise, frequency: 650, slide: -24, decay: 0.8, lowpass: 1800, vary: 2, layer: thump}
  wreck: {wave: noise, frequency: 1500, slide: -40, hold: 0.1, decay: 1.2, lowpass: 4000, sweep: -36, layer: thump}
  siren: {wave: triangle, frequency: 420, vibrato: 3, vibrato_rate: 4, volume: 0.12}
  shrill-siren: {wave: triangle, frequency: 840, vibrato: 3, vibrato_rate: 8, volume: 0.1}
  arrive: {wave: sine, frequency: 220, slide: 24, attack: 0.15, decay: 0.25, volume: 0.3}
  jump: {wave: saw, frequency: 160, slide: 44, decay: 0.3, lowpass: 3000, volume: 0.25}
  upgrade: {wave: triangle, notes: [e5, a5, c#6, e6], step: 0.05, decay: 0.15, volume: 0.35}
  extra-life: {wave: square, notes: [a5, e6, a5, e6, a6], step: 0.08, decay: 0.12, volume: 0.2}
  level: {wave: saw, notes: [a3, e4, a4, c5, e5], step: 0.09, decay: 0.4, lowpass: 2200, volume: 0.25}
  game-over: {wave: saw, notes: [e4, c4, a3, f3, e3], step: 0.24, decay: 0.6, lowpass: 1400, volume: 0.3}
  high-beat: {wave: square, frequency: 65, slide: -3, decay: 0.16, lowpass: 320, volume: 0.4}
  low-beat: {wave: square, frequency: 58, slide: -3, decay: 0.16, lowpass: 320, volume: 0.4}
