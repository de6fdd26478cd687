include: [prefabs.yaml]
world: {bounds: {min: [-40, -40], max: [40, 40], mode: wrap}}
map: {file: walls.tmj, cell: 8, centered: true}
paths:
  swoop: [[-30, 30], [-10, 5], [15, 0], [30, 20]]
behaviors:
  tuned: {repeat: [{speed: 20, over: 0.1}, {together: [{wait: 0.2}, {turn: 90, over: 0.1}]}]}
  rewritten:
    - {until: health < 0.5, repeat: [{fire: {shot: shot, behavior: [{wait: 0.2}, die]}}, {wait: 0.15}]}
    - {orbit: [0, 0]}
  brief: {heading: 90}
prefabs:
  rock:
    prefab: anywhere
    defense: 3
    attack: 1
    radius: 3
    hazard: {interval: 0.1}
    solid: {bounce: 0.5}
    spin: {random: [[0, 0, 0], [0, 90, 90]]}
    on_death: {spawn: chip, count: 2}
    health: {points: 20}
  ship:
    prefab: hull
    parts:
      wing: {position: [2, 0], spin: 120, pivot: [0.5, 0], parts: {gun: {prefab: gun}}}
entities:
  - {name: hero, prefab: ship, team: red, player: 1, position: [-20, 4]}
  - {prefab: ship, team: blue, player: 2, position: [20, 4]}
  - {prefab: rock, count: 4}
  - {prefab: gnat, count: 20}
  - {prefab: turret, team: blue}
  - {prefab: hound, team: green}
  - {prefab: moth, count: 5}
  - {prefab: plank, count: 2}
  - {prefab: ledge}
  - {prefab: laser, team: red}
  - {prefab: snake}
  - {prefab: barrel, count: 2}
  - {prefab: dart, position: [3, 3]}
  - {prefab: boss, team: blue}
  - {prefab: dancer, count: 2}
  - {prefab: sower, team: red}
  - {prefab: herald}
  - {prefab: anywhere, behavior: tuned}
  - {prefab: anywhere, defense: 4, radius: 2, behavior: rewritten}
  - {prefab: anywhere, behavior: brief}
