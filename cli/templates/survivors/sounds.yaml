# All is synthesised. An entry may name a file instead: `boom: {file: boom.ogg}`.
sounds:
  zap: {wave: triangle, frequency: 1300, slide: -16, decay: 0.1, volume: 0.15, vary: 1}
  crunch: {wave: noise, frequency: 1500, slide: -14, decay: 0.07, volume: 0.12, vary: 4, voices: 3}
  boom: {wave: noise, frequency: 500, slide: -20, decay: 0.4, lowpass: 1400, volume: 0.3, vary: 2}
  ouch: {wave: saw, frequency: 260, slide: -14, decay: 0.25, lowpass: 1800}
  tink: {wave: sine, frequency: 1760, slide: 5, decay: 0.06, volume: 0.1, vary: 3, voices: 2}
  toll: {wave: sine, frequency: 440, decay: 1.2, vibrato: 0.1, volume: 0.25}
  chime: {wave: triangle, notes: [a4, c5, e5, a5], step: 0.05, decay: 0.2, volume: 0.3}
  fanfare: {wave: square, notes: [a4, c#5, e5, a5, rest, e5, a5], step: 0.11, decay: 0.3, lowpass: 3000, volume: 0.3}
  bass:
    wave: triangle
    step: 0.44
    decay: 0.4
    notes: [a2, e3, a2, e3, f2, c3, f2, c3, d2, a2, d2, a2, e2, b2, e2, g#2]
  tune:
    wave: sine
    step: 0.22
    decay: 0.5
    volume: 0.25
    notes: [a4, rest, c5, e5, d#5, e5, c5, rest, a4, rest, c5, f5, e5, f5, c5, rest,
            d5, rest, f5, a5, g#5, a5, f5, d5, e5, rest, d5, rest, c5, b4, g#4, rest]
  midnight:
    wave: saw
    step: 0.11
    decay: 0.12
    lowpass: 700
    volume: 0.35
    layer: tune
    notes: [a2, a2, a3, a2, a2, a3, a2, a3, a2, a2, a3, a2, a2, a3, g2, g3, f2, f2, f3, f2, f2, f3, f2, f3, f2, f2, f3, f2, f2, f3, e2, e3,
            d2, d2, d3, d2, d2, d3, d2, d3, d2, d2, d3, d2, d2, d3, d2, d3, e2, e2, e3, e2, e2, e3, e2, e3, e2, e2, e3, e2, g#2, g#3, b2, b3]
