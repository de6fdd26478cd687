world: {bounds: {min: [-34, -46], max: [34, 46], mode: destroy}}
camera:
  area: [60, 80]
  mask: {rounding: 2, sheet: art/mist.png, color: "#0e1626", edge: "#5dffc890"}
starfield: {count: 160, drift: [0, 25]}
bloom: 0.7
hud: {upright: 400}

controls:
  up: [up, w, pad.up]
  down: [down, s, pad.down]
  left: [left, a, pad.left]
  right: [right, d, pad.right]
  fire: [space, pad.a]
  hold: [p, pad.y]

include: deutsch.yaml
languages: {English: {}}
shell:
  title: VOYAGE
  tagline: Through the reef and down into the deep.
  color: "#5dffc8"
  panel_color: "#04141aee"
  rounding: 14
  emblem: manta
  language: English
  sounds: {choose: chime}
  items:
    - label: LOGBOOK
      page: |
        The harbour pays five coins for each scout, and the dock sells guns for them.

        Nobody who has gone into the deep has come back. The first who does may keep the Manta.
    - {label: HOLD STILL, text: Stops the world until you do it again., action: hold}
  options:
    - {field: autofire, text: The gun fires by itself.}

entities:
  - name: ship
    player: 1
    team: players
    position: [0, -28]
    bounds: {min: [-28, -37], max: [28, 37], mode: clamp}
    radius: 0.8
    defense: 5
    grace: 1.5
    effects: {hit: blast, death: blast, flash: 0.2}
    sound: {hit: boom, death: boom}
    parts:
      hull: {prefab: dart}
      gun: {prefab: single, position: [0, 2]}
    behavior:
      - menu: CHOOSE A SHIP
        cards: true
        items:
          - {label: Dart, icon: dart, text: A plain ship with one gun.}
          - label: Manta
            icon: manta
            text: Comes with the twin gun. Win once to unlock it.
            enabled: profile.wins > 0
            do: [{swap: hull, into: manta}, {swap: gun, into: twin}]
      - until: {signal: docked}
      - menu: DOCK
        funds: state.coins
        items:
          - {label: Twin gun, icon: twin, price: 60, text: Two bolts side by side., do: {swap: gun, into: twin}}
          - {label: Fan, icon: fan, price: 200, text: Five bolts in a wide fan., do: {swap: gun, into: fan}}
          - {label: Repair, icon: dart, price: 25, text: One more hit to take., enabled: defense < 8, do: {set: {defense: defense + 1}}}
          - {label: Launch, back: true}
      - {stage: deep}

stages:
  reef:
    background: "#021a26"
    starfield: {count: 120, color: "#80ffe0", drift: [0, 25]}
    backdrop:
      - {sheet: art/mist.png, size: 110, scroll: [0, -3], tint: "#042c2c", additive: true}
      - {sheet: art/ripples.png, size: 46, scroll: [1, -4], tint: "#0a2e2e", additive: true}
      - {sheet: art/ripples.png, size: 63, scroll: [-1.3, -5.5], tint: "#061e2c", additive: true}
      - {sheet: art/cliffs.png, size: 60, offset: [0, 20], scroll: [0, -7], repeat: y, tint: "#2a8c98"}
      - {sheet: art/cliffs.png, size: 76, scroll: [0, -12], repeat: y, tint: "#b86080"}
      - {sheet: art/mist.png, size: 150, scroll: [2, -20], tint: "#081c20", additive: true, front: true}
    music: shanty
    behavior:
      - {set: {profile.voyages: profile.voyages + 1}}
      - {wait: 0.5}
      - {say: The reef is full of scouts. Each one pays five coins., who: Harbour, over: 3}
      - times: 4
        repeat: {spawn: scout, count: 6, every: 0.35, path: swoop, speed: 22, mirror: i % 2, wait: true}
      - {stage: dock}

  dock:
    camera: {mask: {color: "#201610", edge: "#ffd25790"}}
    background: {color: "#100a06", nebula: ["#583010", "#302040"]}
    starfield: {count: 400, drift: [0, 0]}
    backdrop:
      - {sheet: art/planet.png, size: 56, offset: [9, 15], repeat: none, tint: "#c0c0c0"}
      - {sheet: art/quay.png, size: 61, scroll: [0, -2], repeat: y}
    music: {tracks: lull, fade: 2}
    entities: [{name: ship, position: [0, -28], count: 0}]
    behavior:
      - say: Welcome in. Something large has woken in the deep, so spend what you have before you go down.
        who: Harbour
        icon: coin
      - {signal: docked}

  deep:
    camera: {mask: {color: "#180c22", edge: "#c060ff90"}}
    background: "#020208"
    starfield: {drift: [0, 90]}
    backdrop:
      - {sheet: art/mist.png, size: [90, 140], scroll: [0, -8], tint: "#281050", additive: true}
      - {sheet: art/ripples.png, size: [70, 120], scroll: [0, -12], tint: "#400820", additive: true}
      - {sheet: art/cliffs.png, size: [60, 90], offset: [0, 30], scroll: [0, -22], repeat: y, tint: "#482c88"}
      - {sheet: art/cliffs.png, size: [78, 120], scroll: [0, -40], repeat: y, tint: "#902c68"}
    music: lull
    fade: 1
    behavior:
      - {wait: 1.5}
      - {music: alarm}
      - {spawn: kraken, at: [0, 44], wait: true}
      - {slow_motion: 0.25, over: 2}
      - {music: none, fade: 2}
      - {wait: 1}
      - {say: The deep is quiet again. The Manta is yours., who: Harbour, icon: manta}
      - {set: {profile.wins: profile.wins + 1, state.won: 1}}

paths:
  swoop: [[-30, 44], [-18, 20], [6, 8], [20, 22], [4, 32], [-14, 10], [-40, 0]]

prefabs:
  dart: {shape: {kind: dart, size: [3.2, 4.2], color: "#5dffc8", fill: 0.5}}
  manta: {shape: {kind: dart, size: [6, 3.6], color: "#ffd257", fill: 0.5}}
  coin: {shape: {kind: polygon, sides: 6, size: 2, color: "#ffd257", fill: 0.6}}
  bolt: {attack: 1, radius: 0.5, speed: 80, shape: {kind: bolt, size: [0.6, 2.6], color: "#a0ffe8"}}
  single:
    weapon: {shot: bolt, cooldown: 0.2, action: fire}
    shape: {kind: box, size: [0.5, 1.4], color: white}
    sound: {fire: zap}
  twin: {prefab: single, weapon: {count: 2, gap: 1.8}, shape: {size: [2.2, 1]}}
  fan: {prefab: single, weapon: {count: 5, arc: 40}, shape: {kind: star, size: 2}}
  orb: {attack: 1, radius: 0.45, speed: 16, shape: {kind: circle, size: 1.4, color: "#ff6090", fill: 0.9}}
  scout:
    team: foes
    defense: 1
    radius: 1.6
    shape: {kind: dart, size: 3.4, color: "#ff9040"}
    effects: {death: pop}
    sound: {death: pop}
    behavior: [{wait: {random: [1, 4]}}, {fire: {shot: orb, aim: nearest}}]
  kraken:
    team: foes
    defense: 120
    radius: 5
    spin: 30
    shape: {kind: star, sides: 8, size: 14, color: "#c060ff", fill: 0.4}
    effects: {death: blast, flash: 0.1}
    sound: {death: boom}
    behavior:
      - {move: [0, 22], over: 2, ease: out}
      - together:
          - repeat: [{move: [-14, 22], over: 3, ease: in_out}, {move: [14, 22], over: 3, ease: in_out}]
          - {every: 1.1, repeat: {fire: {shot: orb, count: 14, arc: 360}}}

effects:
  pop: {emitters: [explosion, sparks], color: "#ffb060", size: 1.6}
  blast: {emitters: [explosion, ring, debris], color: "#ffd0a0", size: 4, shake: 0.5}

sounds:
  chime: {wave: triangle, step: 0.05, decay: 0.15, notes: [d5, a5], volume: 0.3}
  zap: {wave: square, frequency: 900, slide: -18, decay: 0.07, volume: 0.12}
  pop: {wave: noise, frequency: 1400, slide: -20, decay: 0.18, vary: 2, volume: 0.3}
  boom: {wave: noise, frequency: 500, slide: -24, decay: 0.8}
  shanty: {wave: triangle, step: 0.22, notes: [d3, a3, d4, a3, f3, a3, c4, a3, g3, c4, e4, c4, a2, e3, a3, e3]}
  lull: {wave: sine, step: 0.6, decay: 1.2, notes: [d3, a3, f4, e4, a#2, f3, d4, c4]}
  alarm: {wave: saw, step: 0.13, lowpass: 900, notes: [d2, d2, d3, d2, d#2, d#2, d#3, d#2]}
