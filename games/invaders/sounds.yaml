sounds:
  shot: {wave: square, frequency: 1100, slide: -22, duty: 0.3, decay: 0.12, volume: 0.14, vary: 0.7}
  volley: {wave: saw, frequency: 800, slide: -18, decay: 0.16, volume: 0.18, vary: 0.7}
  drop: {wave: triangle, frequency: 420, slide: -14, decay: 0.22, volume: 0.22, vary: 2}
  zap: {wave: saw, frequency: 1500, slide: -26, vibrato: 2, vibrato_rate: 45, decay: 0.25, volume: 0.13}
  dive: {wave: triangle, frequency: 1500, slide: -20, attack: 0.05, hold: 0.5, decay: 0.6, volume: 0.16}
  warble: {wave: sine, frequency: 700, vibrato: 4, vibrato_rate: 6, volume: 0.13}

  clink: {wave: square, frequency: 520, slide: -7, decay: 0.07, volume: 0.18, vary: 2}
  thud: {wave: noise, frequency: 900, lowpass: 1400, decay: 0.1, volume: 0.25, vary: 3}
  pop: {wave: noise, frequency: 2200, slide: -20, decay: 0.28, volume: 0.32, vary: 2, layer: thump}
  thump: {wave: sine, frequency: 150, slide: -18, decay: 0.22, volume: 0.45}
  wreck: {wave: noise, frequency: 900, slide: -26, lowpass: 2600, decay: 1.1, volume: 0.7, layer: thump}

  jackpot: {wave: square, notes: [e5, g5, b5, e6, b5, e6], step: 0.055, decay: 0.12, volume: 0.2, layer: pop}
  prize: {wave: triangle, notes: [c5, g5, c6, g6], step: 0.05, decay: 0.18, volume: 0.4}
  return: {wave: sine, frequency: 260, slide: 24, attack: 0.05, decay: 0.35, volume: 0.3}
  arrival: {wave: saw, frequency: 70, slide: 24, lowpass: 900, attack: 0.25, decay: 0.6, volume: 0.3}
  cleared: {wave: square, notes: [c5, e5, g5, c6, rest, g5, c6], step: 0.09, decay: 0.2, lowpass: 3000, volume: 0.22}
  defeat: {wave: saw, notes: [rest, rest, e3, d3, c3, b2, e2], step: 0.22, decay: 0.5, lowpass: 900, volume: 0.35}

  # The march.
  beat1: &beat {wave: square, frequency: 82.4, lowpass: 420, hold: 0.04, decay: 0.14, volume: 0.4}
  beat2: {<<: *beat, frequency: 73.4}
  beat3: {<<: *beat, frequency: 65.4}
  beat4: {<<: *beat, frequency: 61.7}
