# The players' ships, their parts and their shots. rules.c drives thrust, wide, narrow and wings,
# and signals bomb and struck.
prefabs:
  drawn: {sprite: {sheet: art/sprites.xml}}

  hero:
    prefab: drawn
    team: ships
    persistent: true
    position: [0, -30]
    bounds: {min: [-28, -42], max: [28, 41], mode: clamp}
    radius: 0.3
    defense: 2
    grace: 2.5
    pilot: {bombs: 3}
    sprite: {frame: livery, size: 4, layer: 4}
    effects: {hit: struck, death: blast, flash: 0.3}
    sound: {hit: struck, death: blast}
    parts:
      wings: {}
      engine: {prefab: putter}
      gun: {prefab: twin}
      hull: {prefab: swift}
      hitbox:
        thruster: {action: focus}
        show: burning
        shape: {kind: circle, size: 1.1, color: "#ff2040", glow: 0.7, layer: 1}
    behavior:
      - {set: {pilot.shields: "max(6 - 2 * state.mode, 3)"}}
      - {set: {defense: pilot.shields + 1}}
      - line-up
      - if: profile.moth
        menu: CHOOSE A SHIP
        cards: true
        items:
          - {label: Swift, icon: swift, text: Sturdy and plain.}
          - label: Moth
            icon: moth
            text: Grazes from afar and spits sparks. One shield less.
            do: [{swap: hull, into: moth}, {set: {pilot.shields: pilot.shields - 1, defense: defense - 1}}]
      - together:
          - repeat: [{until: {signal: bomb}}, {if: pilot.bombs > 0, do: bomb}]
          - repeat: [{until: {signal: struck}}, take-hit]
          - {if: state.mode == 0, repeat: regrow}
          - repeat: [{until: {signal: docked}}, {together: [moor, refit], until: {signal: launched}}, line-up]
          - [{until: {signal: homeward}}, fly-home]
          - [{until: {signal: lost}}, {die: damage}]

  # Hulls. A shot that crosses the halo is grazed.
  swift:
    prefab: drawn
    sprite: {frame: swift, size: 6, layer: -1}
    parts:
      halo:
        radius: 2.8
        sensor: {team: foes}
        thruster: {action: focus}
        show: burning
        shape: {kind: ring, color: "#ffffff70", width: 0.08, fill: 0, glow: 0.3}
  moth:
    prefab: swift
    sprite: {frame: moth, size: 7}
    weapon: {shot: spark, count: 2, arc: 150, cooldown: 0.3, action: wings}
    parts: {halo: {radius: 4.2}}

  # Guns. Each fires wide, and narrow in focus.
  gun:
    prefab: drawn
    position: [0, 1.2]
    sprite: {layer: -2}
    sound: {fire: zap}
  twin:
    prefab: gun
    sprite: {frame: twin, size: 4}
    parts:
      wide: {weapon: {shot: bolt, count: 3, arc: 12, gap: 1, cooldown: 0.12, action: wide}, sound: {fire: zap}}
      narrow: {weapon: {shot: bolt, count: 2, gap: 2, cooldown: 0.07, action: narrow}, sound: {fire: zap}}
  fan:
    prefab: twin
    mass: 0.06
    sprite: {frame: fan, size: 6}
    parts:
      wide: {weapon: {shot: pellet, count: 7, arc: 44, gap: 0.6}}
      narrow: {weapon: {shot: pellet, count: 4, arc: 5, gap: 1, cooldown: 0.1}}
  lance:
    prefab: twin
    mass: 0.15
    sprite: {frame: lance, size: 4}
    parts:
      wide: {weapon: {shot: spear, count: 3, arc: 7, cooldown: 0.17}}
      narrow:
        position: [0, 2.5]
        weapon: null
        beam: {length: 80, width: 1.4, damage: 50, action: narrow}
        beam_look: {color: "#a078ffa0", glow: 0.6, layer: -1}
        effects: {beam: weld}
        sound: {fire: null, beam: hum}

  # Wings.
  seekers:
    prefab: drawn
    mass: 0.08
    sprite: {frame: seekers, size: 9, layer: -4}
    weapon: {shot: missile, count: 2, gap: 7, arc: 50, cooldown: 0.45, action: wings}
  outriders:
    prefab: seekers
    sprite: {frame: outriders, size: 10}
    weapon: {shot: needle, gap: 7.9, arc: 0, cooldown: 0.09}

  # Engines.
  flame: {shape: {kind: flame, size: [0.8, 2.4], color: "#50b0ff", layer: -1}, behavior: flicker}
  putter:
    prefab: drawn
    sprite: {frame: putter, size: 2, pivot: [0.5, -0.6], layer: -3}
    parts:
      nozzle: {thruster: {force: 2200, action: thrust}}
      flame: {prefab: flame, position: [0, -3.6]}
  ion:
    prefab: putter
    sprite: {frame: ion, size: 4, pivot: [0.5, -0.2]}
    parts:
      nozzle: {thruster: {force: 2900}}
      flame: {position: [-0.8, -4.1], shape: {size: [0.8, 3]}}
      second: {prefab: flame, position: [0.8, -4.1], shape: {size: [0.8, 3]}}
  torch:
    prefab: putter
    sprite: {frame: torch, size: 6, pivot: [0.5, -0.1]}
    parts:
      nozzle: {thruster: {force: 3500}}
      flame: {position: [0, -5.6], shape: {size: [1.8, 5], color: "#ff8030"}}
      wake: {position: [0, -5], rotation: 180, weapon: {shot: spark, cooldown: 0.3, spread: 40, action: wings}}

  # Their shots are dim and lie low, so that the foes' stand out.
  bolt:
    team: bolts
    attack: 1
    radius: 0.7
    speed: 110
    bounds: {min: [-32, -48], max: [32, 45], mode: destroy}
    shape: {kind: bolt, size: [0.45, 3.2], color: "#50c8ff90", glow: 0.5, layer: -1}
    effects: {death: chip}
  pellet: {prefab: bolt, shape: {size: [0.5, 2.2], color: "#ffd06080"}}
  needle: {prefab: bolt, shape: {color: "#60ffc080"}}
  spear: {prefab: bolt, attack: 2, pierce: 1, shape: {size: [0.6, 5], color: "#b090ffa0"}}
  spark: {prefab: bolt, speed: 60, lifetime: 1.6, homing: {turn: 400}, shape: {size: [0.4, 1.4], color: "#ffe09090"}}
  missile:
    prefab: spark
    attack: 3
    shape: {size: [0.6, 1.8], color: "#ffffffb0"}
    trail: {color: "#ff906050", seconds: 0.18, width: 0.5}

  bomb: {shape: {kind: star, sides: 8, size: 2, color: "#ffd070", fill: 0.8, glow: 0.3}}
  nova:
    team: bolts
    lifetime: 0.5
    explode: {radius: 70, damage: 20}
    shape: {kind: ring, size: 8, color: "#ffd070", width: 0.08, fill: 0.1, additive: true, layer: 8}
    behavior:
      together:
        - {set: {scale: 30, tint.a: 0.2}, over: 0.5}
        - {every: 0.01, repeat: {clear: {team: foes, into: gem, within: 4 + 4 * i}}}

behaviors:
  flicker: {every: 0.04, repeat: {set: {stretch.y: 1 + 0.15 * sin(137 * i)}}}
  line-up: [{move: [12 * player - 6 * players - 6, -30]}, {set: {invulnerable: 1.5}}]
  fly-home: [{set: {invulnerable: 0}}, {repeat: {move: [12 * player - 6 * players - 6, 8 - 2 * (i % 2)], over: 2, ease: in_out}}]
  bomb:
    - {set: {pilot.bombs: pilot.bombs - 1, invulnerable: 3}}
    - cue: nova
    - {repeat: {spawn: nova}, times: 3, every: 0.4}
  regrow:
    - until: defense < pilot.shields + 0.5
    - wait: 15
    - {if: defense > 1.5 and defense < pilot.shields + 0.5, do: [{set: {defense: defense + 1}}, {cue: regrown}]}
  take-hit:
    - hit_stop: 0.1
    - clear: {team: foes, within: 35}
    - {set: {pilot.bombs: "max(pilot.bombs, 2)"}}
    - if: defense < 1.5
      do:
        # While another ship still flies, this one is mended after a while.
        - {set: {state.adrift: state.adrift + 1, invulnerable: 600, tint.a: 0.3}}
        - cue: adrift
        - until: {signal: mend}
          do: [{wait: 8}, {until: state.adrift < players}, {signal: mend, local: true}]
        - {set: {state.adrift: state.adrift - 1, invulnerable: 3, tint.a: 1, defense: "max(defense, min(4, pilot.shields + 1))"}}
