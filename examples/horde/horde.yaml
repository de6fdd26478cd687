# A horde that finds its way round walls, gems that fly to you, and hares that flee, with no C.
# Play it with `vernier run horde.yaml` and the arrow keys, and change a number while it runs.
map: {file: yard.tmx, cell: 2, centered: true}
wall_look: {edge: "#4a62c8", fill: "#1c223c"}
camera: {area: [96, 54]}
bloom: 0.6

controls:
  up: [up, w, pad.up]
  down: [down, s, pad.down]
  left: [left, a, pad.left]
  right: [right, d, pad.right]

prefabs:
  ghoul:
    team: horde
    radius: 0.5
    defense: 1
    solid: {crowd: true}
    chase: {speed: {random: [4, 5.5]}, face: true} # no target: the nearest of another team
    on_death: {spawn: gem}
    shape: {kind: dart, size: 1.2, color: "#ff6048"}
  watcher:
    prefab: ghoul
    radius: 0.9
    defense: 6
    chase: {speed: 7, agility: 20, distance: 12}
    shape: {size: 2.2, color: "#c070ff"}
  gem:
    team: horde
    radius: 0.3
    attack: 0.001 # a harmless blow, which uses it up
    on_wall: slide
    friction: 40
    chase: {target: hero, speed: 30, agility: 90, range: 9}
    shape: {kind: polygon, sides: 4, size: 0.8, color: "#60ffa0"}
  hare:
    radius: 0.6
    friction: 25
    chase: {target: hero, speed: -11, agility: 60, range: 14, face: true}
    shape: {kind: dart, size: 1.6, color: "#ffe680"}
  bolt: {radius: 0.3, attack: 1, speed: 45, lifetime: 0.6, shape: {kind: bolt, size: [0.3, 1.2]}}

entities:
  - name: hero
    player: 1
    team: players
    radius: 0.8
    defense: 1000
    friction: 60
    max_speed: 13
    mass: 20
    solid: {}
    shape: {kind: circle, color: "#50e6ff"}
    weapon: {shot: bolt, aim: nearest, sight: true, range: 18, cooldown: 0.1, automatic: true}
    parts:
      up: {thruster: {force: 3000, action: up}}
      left: {rotation: 90, thruster: {force: 3000, action: left}}
      down: {rotation: 180, thruster: {force: 3000, action: down}}
      right: {rotation: 270, thruster: {force: 3000, action: right}}
  - {prefab: ghoul, count: 250, position: {random: [[-45, -24], [-28, 24]]}}
  - {prefab: ghoul, count: 250, position: {random: [[28, -24], [45, 24]]}}
  - {prefab: watcher, count: 4, position: {random: [[-20, 15], [20, 24]]}}
  - {prefab: hare, count: 6, position: {random: [[-8, -8], [8, 8]]}}
  - {prefab: gem, count: 40, position: {random: [[-22, -22], [22, 22]]}}
