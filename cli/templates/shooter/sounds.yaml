# The tunes and noises are made from these numbers. An entry may name a file instead.
sounds:
  pew: {wave: square, frequency: 1100, slide: -20, decay: 0.06, volume: 0.08, vary: 1}
  pop: {wave: noise, frequency: 1600, slide: -22, decay: 0.2, volume: 0.3, vary: 3}
  boom: {wave: noise, frequency: 550, slide: -24, decay: 0.8, lowpass: 2000}
  hum: {wave: saw, frequency: 82, vibrato: 0.6, vibrato_rate: 30, lowpass: 1200, volume: 0.3}
  tink: {wave: sine, frequency: 2000, decay: 0.05, volume: 0.1, vary: 3}
  power-up: {wave: triangle, notes: [e5, g5, b5, e6], step: 0.05, decay: 0.15}
  fanfare: {wave: square, notes: [g4, b4, d5, g5, rest, d5, g5], step: 0.12, decay: 0.35, lowpass: 3000}

  drum: {wave: noise, step: 0.2, decay: 0.06, volume: 0.2, notes: [c3, c7, c5, c7]}
  bass:
    wave: triangle
    step: 0.2
    notes: [e2, e3, e2, e3, e2, e3, d2, d3, c2, c3, c2, c3, c2, c3, c2, c3,
            g2, g3, g2, g3, g2, g3, g2, g3, d2, d3, d2, d3, d2, d3, f#2, f#3]
  tune:
    wave: square
    duty: 0.25
    step: 0.2
    decay: 0.3
    lowpass: 2400
    volume: 0.16
    notes: [e4, rest, b4, rest, a4, g4, f#4, g4, e4, rest, g4, c5, b4, rest, g4, rest,
            d5, rest, b4, g4, d5, rest, e5, d5, a4, rest, f#4, a4, d5, c5, b4, a4,
            e5, rest, b4, rest, e5, f#5, g5, f#5, e5, rest, c5, e5, g5, rest, e5, rest,
            d5, rest, g5, d5, b4, rest, g4, b4, a4, rest, d5, rest, f#4, rest, rest, rest]
  pulse:
    wave: saw
    step: 0.1
    decay: 0.12
    lowpass: 1000
    volume: 0.35
    notes: [e2, e3, b3, e3, g3, e3, b3, e4, e2, e3, b3, e3, g3, e3, b3, e4,
            c2, c3, g3, c3, e3, c3, g3, c4, d2, d3, a3, d3, f#3, d3, a3, d4]
  alarm: {wave: saw, step: 0.1, decay: 0.12, lowpass: 1100, layer: drum, notes: [e2, e2, e3, e2, f2, f2, f3, f2, e2, e2, e3, e2, a#2, a#3, a2, a3]}
