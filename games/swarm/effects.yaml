effects:
  # Thousands of these can start in a second, so each is a few sparks.
  pop:
    color: "#ff5cb0"
    emitters: &burst
      - {kind: sparks, count: 2, speed: [10, 30], life: [0.2, 0.45], size: [2.2, 0.6]}
      - {kind: flash, size: [1.6, 2.4], life: 0.12}
  sting: {color: "#ffc040", emitters: *burst}
  fizz: {color: "#a070ff", emitters: *burst}
  chip: {color: "#ffd890", emitters: [{kind: sparks, count: 1, speed: [15, 35]}, {kind: flash, size: 2}]}
  crunch: {color: "#9d5cff", emitters: [{kind: sparks, count: 8}, {kind: debris, count: 4}, flash]}
  glint: {color: "#35e0ff", size: 0.7, emitters: [flash, {kind: sparks, count: 4}]}
  flak: {color: "#2a90d0", size: 1.3, emitters: [{kind: ring, life: 0.3}]}
  muzzle: {color: "#ff6a2b", emitters: flash}
  blast: {color: "#ffb020", size: 2.2, shake: 0.3, emitters: [flash, explosion, sparks, debris, ring]}
  exposed: {color: "#ffb020", size: 5, shake: 0.4, emitters: [ring, {kind: debris, count: 24, size: 0.25}]}
  ruin:
    color: "#ff3d9a"
    size: 6
    shake: 0.9
    emitters:
      - flash
      - {kind: explosion, count: 50, color: "#ffb020", size: [1.2, 0.4]}
      - {kind: sparks, count: 160, size: [0.7, 0.2], life: [0.5, 1.5]}
      - {kind: debris, count: 40, size: [0.3, 0.2]}
      - {kind: ring, size: [1, 16], life: 0.9}
  wound: {color: "#ff6a2b", size: 1.4, shake: 0.35, emitters: [sparks, ring]}
  wreck: {color: "#35e0ff", size: 3.5, shake: 1, emitters: [flash, explosion, {kind: sparks, count: 80}, debris, ring]}
  nova: {color: "#35e0ff", size: 4, shake: 0.6, emitters: [flash, {kind: ring, size: [1, 18], life: 0.6}]}
  upgrade: {color: "#5dff8f", size: 2.5, emitters: [ring, {kind: sparks, count: 30}]}

sounds:
  pew: {wave: square, frequency: 760, slide: -16, decay: 0.06, lowpass: 3000, volume: 0.06, vary: 1.5, voices: 2}
  whoosh: {wave: noise, frequency: 1500, slide: 10, attack: 0.03, decay: 0.2, highpass: 600, volume: 0.07}
  zap: {wave: saw, frequency: 1500, slide: -36, decay: 0.25, volume: 0.12, vary: 1}
  thud: {wave: noise, frequency: 420, slide: -14, decay: 0.2, lowpass: 900, volume: 0.16, vary: 3, voices: 3}
  hum: {wave: noise, frequency: 300, lowpass: 350, volume: 0.12}
  pop: {wave: noise, frequency: 2600, slide: -18, decay: 0.05, volume: 0.09, vary: 5, voices: 3}
  tick: {wave: triangle, frequency: 520, slide: -8, decay: 0.04, volume: 0.09, vary: 3, voices: 2}
  crunch: {wave: noise, frequency: 900, slide: -18, decay: 0.18, volume: 0.18, vary: 3, voices: 3}
  spit: {wave: sine, frequency: 260, slide: 12, decay: 0.14, volume: 0.18, vary: 2, voices: 2}
  thump: {wave: sine, frequency: 110, slide: -18, decay: 0.45, volume: 0.6}
  blast: {wave: noise, frequency: 700, slide: -24, decay: 0.6, lowpass: 2200, volume: 0.4, vary: 2, layer: thump}
  ruin: {wave: noise, frequency: 600, slide: -36, hold: 0.2, decay: 1.8, lowpass: 1800, volume: 0.7, layer: thump}
  wound: {wave: saw, frequency: 170, slide: -12, decay: 0.22, vibrato: 3, vibrato_rate: 45, volume: 0.4}
  nova: {wave: saw, frequency: 70, slide: 30, decay: 0.9, lowpass: 500, sweep: 40, volume: 0.45, layer: blast}
  chime: {wave: sine, frequency: 1320, slide: 5, decay: 0.06, volume: 0.08, vary: 4, voices: 2}
  mend: {wave: triangle, notes: [e5, a5, e6], step: 0.06, decay: 0.18, volume: 0.35}
  upgrade: {wave: square, notes: [a4, c5, e5, a5, c6, e6], step: 0.055, decay: 0.2, lowpass: 3500, volume: 0.25}
  exposed: {wave: triangle, notes: [e6, c6, a5, e5], step: 0.07, decay: 0.25, volume: 0.4}
  alarm: {wave: saw, notes: [a3, d#3, a3, d#3], step: 0.35, hold: 0.2, decay: 0.2, lowpass: 1400, volume: 0.35}
  wave: {wave: saw, notes: [a2, e3, a3], step: 0.12, decay: 0.6, lowpass: 1200, volume: 0.3}
  kick: {wave: sine, notes: [a2, rest, rest, rest], step: 0.11, slide: -20, decay: 0.16, volume: 0.6}
  bass:
    wave: saw
    notes: [a1, a2, a1, a1, a2, a1, g2, a2, a1, a2, a1, a1, c3, a1, g2, e2,
            f1, f2, f1, f1, f2, f1, e2, f2, g1, g2, g1, g1, b2, g1, g2, g#2]
    step: 0.22
    decay: 0.2
    lowpass: 520
    volume: 0.4

music: {tracks: [kick, bass], volume: 0.45}
