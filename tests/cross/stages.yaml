# Stages that scroll and carry entities over, slow motion, a hit-stop, dialogue and a shop.
world: {rate: 15, bounds: {min: [-30, -30], max: [30, 30], mode: bounce}}
prefabs:
  dot: {attack: 1, radius: 0.4, speed: 17, bounds: {mode: destroy}}
  rock: {defense: 3, radius: 2, position: {random: [[-25, -25], [25, 25]]}, velocity: {random: [[-9, -9], [9, 9]]}}
entities:
  - {name: hero, team: red, spin: 77, weapon: {shot: dot, cooldown: 0.2, count: 3, arc: 50, automatic: true}}
stages:
  field:
    entities: [{prefab: rock, count: 20}]
    behavior: [{say: Go, over: 0.5}, {slow_motion: 0.3, over: 1.3}, {wait: 1}, {hit_stop: 0.2}, {stage: shop}]
  shop:
    fade: 0.2
    entities: [{name: hero, position: [3, -7]}]
    behavior:
      - {say: Welcome}
      - menu: Pick
        offer: 2
        items:
          - {label: Easy, do: {set: {rank: 0.1}}}
          - {label: Fair, do: {set: {rank: 0.4}}}
          - {label: Hard, do: {set: {rank: 0.9}}}
      - {stage: flight}
  flight:
    scroll: [1.7, 4.3]
    behavior:
      - {spawn: rock, count: 8 + 9 * rank, every: 0.1}
      - {set: {stage.scroll.y: -3, stage.zoom: 1.4}, over: 2, ease: in_out}
      - {stage: field}
