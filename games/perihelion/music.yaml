# The tunes. A track loops by itself, so a short one repeats under a long one. A line is two bars.
sounds:
  # The comet's tail, in A minor.
  tail-lead:
    <<: &lead {wave: square, duty: 0.3, hold: 0.1, decay: 0.45, vibrato: 0.15, vibrato_rate: 6, lowpass: 3200, sweep: -10, volume: 0.42}
    step: 0.2
    notes: [e5, rest, rest, a4, c5, rest, e5, rest, f5, rest, rest, e5, c5, rest, a4, rest,
            g4, rest, c5, rest, e5, rest, g5, rest, d5, rest, rest, rest, b4, c5, d5, rest,
            e5, rest, rest, a4, c5, rest, e5, rest, a5, rest, rest, g5, f5, rest, c5, rest,
            d5, rest, f5, rest, a5, rest, g5, f5, e5, rest, rest, rest, g#4, rest, b4, rest,
            a5, rest, rest, rest, e5, a5, b5, rest, c6, rest, rest, b5, a5, rest, f5, rest,
            g5, rest, e5, g5, c6, rest, e6, rest, d6, rest, rest, b5, g5, rest, rest, rest,
            c6, rest, b5, a5, e5, rest, a5, rest, f5, rest, a5, rest, c6, rest, a5, rest,
            f5, e5, d5, f5, a5, rest, d6, rest, b5, rest, rest, g#5, e5, rest, rest, rest]
  tail-bass:
    <<: &bass {wave: saw, hold: 0.06, decay: 0.14, lowpass: 900, sweep: -18, volume: 0.4}
    step: 0.2
    notes: [a1, a1, a2, a1, a1, a1, a2, a1, f1, f1, f2, f1, f1, f1, f2, f1,
            c2, c2, c3, c2, c2, c2, c3, c2, g1, g1, g2, g1, g1, g1, g2, g1,
            a1, a1, a2, a1, a1, a1, a2, a1, f1, f1, f2, f1, f1, f1, f2, f1,
            d2, d2, d3, d2, d2, d2, d3, d2, e2, e2, e3, e2, e2, e2, e3, e2]
  tail-bells:
    <<: &bell {wave: triangle, decay: 0.35, volume: 0.22}
    step: 0.2
    notes: [a3, c4, e4, a4, e4, c4, e4, a4, a3, c4, f4, a4, f4, c4, f4, a4,
            g3, c4, e4, g4, e4, c4, e4, g4, g3, b3, d4, g4, d4, b3, d4, g4,
            a3, c4, e4, a4, e4, c4, e4, a4, a3, c4, f4, a4, f4, c4, f4, a4,
            a3, d4, f4, a4, f4, d4, f4, a4, g#3, b3, e4, g#4, e4, b3, e4, g#4]

  # The mirror field, in D Dorian.
  mirrors-lead:
    <<: *lead
    step: 0.22
    wave: saw
    lowpass: 2200
    notes: [d5, rest, rest, f5, rest, rest, a5, rest, g5, rest, f5, rest, d5, rest, c5, rest,
            b4, rest, rest, d5, rest, rest, g5, rest, f5, rest, e5, rest, d5, rest, b4, rest,
            d5, rest, rest, f5, rest, rest, a#5, rest, a5, rest, g5, rest, e5, rest, c5, rest,
            d5, rest, e5, f5, rest, a5, rest, f5, e5, rest, rest, rest, c#5, rest, a4, rest,
            rest, a5, rest, a5, d6, rest, c6, rest, a5, rest, rest, f5, g5, a5, rest, rest,
            rest, b5, rest, b5, d6, rest, b5, rest, g5, rest, rest, d5, e5, f5, g5, rest,
            f5, rest, a#5, rest, d6, rest, f6, rest, e6, rest, c6, rest, g5, rest, e5, rest,
            f5, g5, a5, rest, d6, rest, a5, rest, c#6, rest, rest, a5, e5, rest, rest, rest]
  mirrors-bass:
    <<: *bass
    step: 0.22
    wave: square
    notes: [d2, rest, d3, d2, rest, d2, d3, rest, d2, rest, d3, d2, rest, d2, d3, rest,
            g1, rest, g2, g1, rest, g1, g2, rest, g1, rest, g2, g1, rest, g1, g2, rest,
            a#1, rest, a#2, a#1, rest, a#1, a#2, rest, c2, rest, c3, c2, rest, c2, c3, rest,
            d2, rest, d3, d2, rest, d2, d3, rest, a1, rest, a2, a1, rest, a1, a2, rest]
  mirrors-pulse:
    <<: *bell
    step: 0.22
    wave: sine
    decay: 0.6
    notes: [a4, d4, f4, a4, d4, f4, a4, f4, c5, d4, f4, c5, d4, f4, c5, f4,
            b4, d4, g4, b4, d4, g4, b4, g4, b4, d4, g4, b4, d4, g4, b4, g4,
            a#4, d4, f4, a#4, d4, f4, a#4, f4, c5, e4, g4, c5, e4, g4, c5, g4,
            a4, d4, f4, a4, d4, f4, a4, f4, a4, c#4, e4, a4, c#4, e4, a4, e4]

  # The corona, in E Phrygian.
  corona-lead:
    <<: *lead
    step: 0.18
    duty: 0.2
    notes: [e5, rest, b4, e5, rest, g5, f#5, e5, f5, rest, rest, c5, rest, a5, g5, f5,
            e5, rest, g5, rest, b5, rest, rest, a5, f#5, rest, d5, rest, a4, rest, d5, rest,
            e5, rest, g5, c6, rest, b5, a5, g5, a5, rest, rest, e5, rest, c5, e5, a5,
            c6, rest, a5, rest, f5, rest, a5, c6, b5, rest, rest, rest, d#5, rest, f#5, rest,
            e6, rest, rest, b5, rest, rest, g5, rest, a5, rest, c6, rest, f6, rest, e6, rest,
            b5, rest, g5, b5, e6, rest, g6, rest, f#6, rest, rest, d6, rest, rest, a5, rest,
            g5, a5, b5, c6, rest, e6, rest, c6, a5, b5, c6, e6, rest, a6, rest, e6,
            f6, rest, e6, rest, c6, rest, a5, rest, b5, rest, f#5, rest, d#5, rest, b4, rest]
  corona-bass:
    <<: *bass
    step: 0.18
    notes: [e2, e2, e2, e3, e2, e2, e3, e2, f2, f2, f2, f3, f2, f2, f3, f2,
            e2, e2, e2, e3, e2, e2, e3, e2, d2, d2, d2, d3, d2, d2, d3, d2,
            c2, c2, c2, c3, c2, c2, c3, c2, a1, a1, a1, a2, a1, a1, a2, a1,
            f1, f1, f1, f2, f1, f1, f2, f1, b1, b1, b1, b2, b1, b1, b2, b1]
  corona-choir:
    <<: {wave: saw, attack: 0.4, hold: 0.8, decay: 0.8, vibrato: 0.2, vibrato_rate: 5, lowpass: 1100, volume: 0.22}
    step: 1.44
    notes: [g4, a4, b4, a4, g4, c5, a4, f#4]

  # Bosses.
  duel:
    <<: *lead
    step: 0.18
    decay: 0.25
    layer: duel-bass
    notes: [c5, rest, c5, d#5, rest, c5, g5, rest, f#5, rest, g5, rest, d#5, rest, c5, rest,
            c5, rest, c5, d#5, rest, c5, g#5, rest, g5, rest, d5, rest, b4, rest, g4, rest,
            c6, rest, g5, c6, rest, d#6, d6, c6, a#5, rest, f5, a#5, rest, d6, c6, a#5,
            g#5, rest, d#5, g#5, rest, c6, a#5, g#5, g5, g#5, g5, f5, d#5, d5, b4, rest]
  duel-bass:
    <<: *bass
    step: 0.18
    layer: fast-kick
    notes: [c2, c3, c2, c3, c2, c3, c2, c3, c2, c3, c2, c3, c2, c3, c2, c3,
            g#1, g#2, g#1, g#2, g#1, g#2, g#1, g#2, g1, g2, g1, g2, g1, g2, g1, g2,
            c2, c3, c2, c3, c2, c3, c2, c3, a#1, a#2, a#1, a#2, a#1, a#2, a#1, a#2,
            g#1, g#2, g#1, g#2, g#1, g#2, g#1, g#2, g1, g2, g1, g2, g1, g2, g1, g2]
  last-duel:
    <<: *lead
    step: 0.18
    layer: last-bass
    notes: [f#5, rest, rest, b4, d5, rest, f#5, rest, g5, rest, rest, f#5, d5, rest, b4, rest,
            e5, rest, g5, rest, b5, rest, a5, g5, f#5, rest, a#5, rest, c#6, rest, f#5, rest,
            b5, rest, rest, f#5, b5, rest, d6, rest, e6, rest, rest, d6, b5, rest, g5, rest,
            c6, rest, e6, rest, g6, rest, e6, c6, c#6, rest, a#5, rest, f#5, g5, a#5, c#6,
            d6, c#6, b5, f#5, d6, c#6, b5, f#5, d6, c#6, b5, g5, d6, c#6, b5, g5,
            e6, d6, b5, g5, e6, d6, b5, g5, f#6, rest, e6, rest, c#6, rest, a#5, rest,
            b5, rest, d6, rest, f#6, rest, rest, rest, g6, rest, f#6, rest, d6, rest, b5, rest,
            c6, rest, g5, rest, e5, rest, c5, rest, a#4, c#5, f#5, a#5, c#6, rest, rest, rest]
  last-bass:
    <<: *bass
    step: 0.18
    layer: fast-kick
    notes: [b1, b1, b2, b1, b1, b1, b2, b2, g1, g1, g2, g1, g1, g1, g2, g2,
            e2, e2, e3, e2, e2, e2, e3, e3, f#2, f#2, f#3, f#2, f#2, f#2, f#3, f#3,
            b1, b1, b2, b1, b1, b1, b2, b2, g1, g1, g2, g1, g1, g1, g2, g2,
            c2, c2, c3, c2, c2, c2, c3, c3, f#1, f#1, f#2, f#1, f#1, f#1, f#2, f#2]

  # The hangar and the ending recall the first tune.
  hangar-tune:
    <<: *bell
    step: 0.36
    decay: 1.1
    volume: 0.35
    notes: [e5, rest, c5, a4, rest, c5, e5, g5, f5, rest, c5, a4, rest, rest, g4, a4,
            e5, rest, c5, g4, rest, c5, e5, g5, d5, rest, b4, g4, rest, rest, rest, rest]
  hangar-bass:
    <<: &pad {wave: triangle, attack: 0.2, hold: 0.8, decay: 1.4, volume: 0.45}
    step: 1.44
    notes: [a2, e3, f2, c3, c3, g2, g2, d3]
  dawn-tune:
    <<: *lead
    step: 0.3
    decay: 0.9
    lowpass: 2000
    notes: [e5, rest, rest, a4, c#5, rest, e5, rest, f#5, rest, rest, e5, d5, rest, a4, rest,
            c#5, rest, e5, rest, a5, rest, c#6, rest, b5, rest, rest, rest, g#5, a5, b5, rest,
            c#6, rest, rest, a5, f#5, rest, a5, rest, d6, rest, rest, c#6, a5, rest, f#5, rest,
            e5, rest, g#5, rest, b5, rest, d6, rest, c#6, rest, b5, rest, a5, rest, rest, rest]
  dawn-bass:
    <<: *pad
    step: 1.2
    notes: [a2, e3, d2, a2, a2, e3, e2, b2, f#2, c#3, d2, a2, e2, b2, a2, e3]
  dawn-bells:
    <<: *bell
    step: 0.3
    decay: 0.7
    notes: [a3, c#4, e4, a4, e4, c#4, e4, c#4, a3, d4, f#4, a4, f#4, d4, f#4, d4,
            a3, c#4, e4, a4, e4, c#4, e4, c#4, g#3, b3, e4, g#4, e4, b3, e4, b3,
            a3, c#4, f#4, a4, f#4, c#4, f#4, c#4, a3, d4, f#4, a4, f#4, d4, f#4, d4,
            g#3, b3, e4, g#4, e4, b3, e4, b3, a3, c#4, e4, a4, e4, c#4, e4, c#4]

  # Drums. Low noise is the snare, and high noise the hat.
  kick:
    <<: &kick {wave: sine, slide: -26, decay: 0.16, volume: 0.7}
    step: 0.2
    notes: [d3, rest, d3, rest, d3, rest, d3, rest, d3, rest, d3, rest, d3, rest, d3, d3]
  snare:
    <<: &snare {wave: noise, decay: 0.09, highpass: 1200, volume: 0.4}
    step: 0.2
    notes: [rest, b7, a4, b7, rest, b7, a4, b7, rest, b7, a4, b7, rest, b7, a4, a4]
  broken-kick:
    <<: *kick
    step: 0.22
    notes: [d3, rest, rest, d3, rest, rest, d3, rest, d3, rest, rest, d3, rest, d3, rest, rest]
  broken-snare:
    <<: *snare
    step: 0.22
    notes: [b7, b7, a4, rest, b7, b7, a4, b7, b7, b7, a4, rest, b7, rest, a4, a4]
  fast-kick:
    <<: *kick
    step: 0.18
    layer: fast-snare
    notes: [d3, rest, d3, rest, d3, rest, d3, d3]
  fast-snare:
    <<: *snare
    step: 0.09
    notes: [b7, rest, b7, b7, a4, rest, b7, b7, b7, rest, b7, b7, a4, rest, a4, b7]
