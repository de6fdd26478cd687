# A boss of three phases, with no C. Play it with `vernier run boss.yaml`: the arrow keys fly, and
# space fires. The ship takes five hits. Backspace rewinds, and Esc has a menu to start again.
world: {rank: 0.5, bounds: {min: [-68, -40], max: [68, 50], mode: destroy}}
camera: {area: [128, 72]}
background: {color: "#05060f", nebula: ["#301868", "#083860"]}
starfield: {count: 200, drift: [0, 30]}
bloom: 0.7

controls:
  up: [up, w, pad.up]
  down: [down, s, pad.down]
  left: [left, a, pad.left]
  right: [right, d, pad.right]
  fire: [space, pad.a]

entities:
  - name: boss
    team: foes
    position: [0, 46]
    rotation: 180
    radius: 5
    defense: 700
    invulnerable: 2
    shape: {kind: star, sides: 8, size: 13, color: "#ff60c0", fill: 0.4, layer: 1}
    effects: {hit: chip, death: blast}
    on_death: {spawn: victory}
    parts:
      left: {prefab: pod, position: [10, 0]}
      right: {prefab: pod, position: [-10, 0]}
      eye:
        shape: {kind: ring, size: 4, color: white}
        beam: {length: 140, width: 2.5, damage: 60, warning: 0.9}
        beam_look: "#ff2050"
    behavior:
      - {move: [0, 22], over: 2, ease: out}

      # 1. It sways, and its pods fire fans at the ship until they are shot off.
      - until: health < 0.85
        together:
          - repeat: [{move: [-25, 22], over: 3, ease: in_out}, {move: [25, 22], over: 3, ease: in_out}]
          - repeat: [{fire: left}, {wait: 0.6}, {fire: right}, {wait: 0.6}]
          - repeat: [{fire: {shot: orb, count: 16 + 16 * rank, arc: 360, angle: 7 * i}}, {wait: 1.5}]
      - regroup

      # 2. It calls in scouts from both sides, behind a spiral.
      - until: health < 0.45
        together:
          - repeat: {spawn: scout, count: 8, every: 0.4, path: swoop, speed: 30, mirror: i % 2, wait: true}
          - repeat: [{fire: {shot: orb, count: 4, arc: 360, angle: 13 * i}}, {wait: 0.25 - 0.15 * rank}]
      - regroup

      # 3. To the death: it turns its beam on the ship, between rings that curl.
      - repeat:
          - {aim: nearest, over: 0.5}
          - {beam: true, from: eye, over: 1.8}
          - times: 4
            repeat:
              - fire:
                  shot: curl
                  count: 20 + 16 * rank
                  arc: 360
                  behavior: [{turn: 40 - 80 * (i % 2)}, {turn: 0, over: 2}]
              - wait: 0.35

  - name: ship
    player: 1
    team: players
    position: [0, -26]
    bounds: {min: [-62, -34], max: [62, 34], mode: clamp}
    radius: 0.5
    defense: 5
    grace: 1.5
    friction: 300
    max_speed: 34
    shape: {kind: dart, size: 3.5, layer: 1}
    effects: {hit: pop, death: blast, flash: 0.4}
    on_death: {spawn: defeat}
    weapon: {shot: bolt, count: 2, gap: 1.6, cooldown: 0.1, action: fire}
    parts:
      up: {thruster: {force: 800, action: up}}
      left: {rotation: 90, thruster: {force: 800, action: left}}
      down: {rotation: 180, thruster: {force: 800, action: down}}
      right: {rotation: 270, thruster: {force: 800, action: right}}

behaviors:
  regroup:
    - cue: blast
    - clear: {into: glint}
    - {move: [0, 20], over: 1.5, ease: in_out}

paths:
  swoop: [[-66, 34], [-30, 14], [0, 2], [34, 8], [66, 30]]

prefabs:
  bolt: {attack: 1, radius: 0.4, speed: 90, shape: {kind: bolt, size: [0.5, 2.5]}}
  orb: {attack: 1, radius: 0.6, speed: 18, shape: {kind: circle, size: 1.5, color: "#ff3d9a"}}
  curl: {prefab: orb, shape: {color: "#9d5cff"}}
  needle: {attack: 1, radius: 0.3, speed: 28, shape: {kind: bolt, size: [0.7, 2.6], color: "#ffb020"}}
  glint:
    shape: {kind: star, sides: 4, size: 1.6, color: "#60ffa0"}
    behavior: [{set: {scale: 0}, over: 0.8}, die]
  pod:
    radius: 2.2
    defense: 40
    shape: {kind: polygon, sides: 6, color: "#ffb020"}
    weapon: {shot: needle, count: 3, arc: 24, aim: nearest}
    effects: {death: pop, flash: 0.05}
  scout:
    radius: 1.6
    defense: 2
    shape: {kind: dart, color: "#ffb020"}
    effects: {death: pop}
    behavior: [{wait: {random: [1, 3]}}, {fire: {shot: needle, aim: lead}}]
  victory: {behavior: [{clear: {team: foes, into: glint}}, {move: [0, 0]}, {cue: won}, die]}
  defeat: {behavior: [{move: [0, 0]}, {cue: lost}, die]}

effects:
  chip: {emitters: {kind: sparks, count: 3}, color: "#ff90d0"}
  pop: {emitters: [flash, explosion, sparks], size: 2, shake: 0.2}
  blast: {emitters: [flash, explosion, sparks, ring], size: 6, shake: 0.5}
  won: {emitters: {kind: text, text: YOU WIN, color: "#60ffa0", size: 7, speed: 0, life: 8}}
  lost: {emitters: {kind: text, text: GAME OVER, color: "#ff4060", size: 7, speed: 0, life: 8}}
