# Save any of these files while the game runs, and the game changes. It starts in the first stage.
include: [ships.yaml, foes.yaml, tail.yaml, mirrors.yaml, corona.yaml, hangar.yaml, effects.yaml, music.yaml]
components: [pilot, bounty]
shell:
  title: PERIHELION
  tagline: Something is putting out the sun. Dive in after it.
  description: A co-op shooter about a dive into the sun, in three stages. Graze, bomb, and rebuild your ship between the bosses.
  color: "#ffb84d"
  panel_color: "#0a0812e8"
  players: 4
  modes:
    - {name: cadet, text: "Slow shots, and six shields that grow back. Start here."}
    - {name: pilot, text: Thicker patterns and four shields.}
    - {name: ace, text: "Three shields, and small foes fire as they die."}
# What `make serve` starts.
online: {broker: "127.0.0.1:1883", page_broker: "ws://127.0.0.1:9001", page: "http://127.0.0.1:8000/perihelion/"}

world: {bounds: {min: [-42, -56], max: [42, 64], mode: destroy}}
camera: {area: [60, 90], mask: {sheet: art/mist.png, size: 200, color: "#0c1020", edge: "#ffb84d60"}}
bloom: {strength: 0.7, threshold: 0.6}
hud: {upright: 400, touch: [bomb, focus]}

controls:
  up: [up, pad.up, pad.leftstick.up]
  down: [down, pad.down, pad.leftstick.down]
  left: [left, pad.left, pad.leftstick.left]
  right: [right, pad.right, pad.leftstick.right]
  focus: [shift, pad.a, pad.righttrigger]
  bomb: [space, mouse.right, pad.b]
  drag: [mouse.left]
  player2:
    up: [w, pad.up, pad.leftstick.up]
    down: [s, pad.down, pad.leftstick.down]
    left: [a, pad.left, pad.leftstick.left]
    right: [d, pad.right, pad.leftstick.right]
    focus: [q, pad.a, pad.righttrigger]
    bomb: [e, pad.b]
  player3: &pad
    up: [pad.up, pad.leftstick.up]
    down: [pad.down, pad.leftstick.down]
    left: [pad.left, pad.leftstick.left]
    right: [pad.right, pad.leftstick.right]
    focus: [pad.a, pad.righttrigger]
    bomb: [pad.b]
  player4: *pad

teams: {ships: [foes], bolts: [foes], foes: [ships], loot: [ships]}

entities:
  - name: tender
    behavior:
      - {set: {rank: 0.625 * state.mode}}
      - repeat:
          - until: state.adrift == players
          - {slow_motion: 0.3, over: 1}
          - wait: 1 # for hands to leave the keys
          - if: state.adrift == players
            menu: ALL SHIPS ADRIFT
            items:
              - {label: Continue, text: It costs half of your score., do: [{set: {state.score: state.score / 2}}, {signal: mend}]}
              - {label: Give up, do: [{signal: lost}, {set: {state.over: 1}}, die]}
          - wait: 0.1
