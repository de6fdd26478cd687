# Bullet patterns with no C at all. Play it with `vernier run patterns.yaml`, and change a number
# while it runs.
world: {bounds: {min: [-80, -45], max: [80, 45], mode: destroy}}
bloom: 1

prefabs:
  pink: {radius: 0.5, speed: 16, shape: {kind: circle, color: "#ff3d9a"}}
  violet: {prefab: pink, speed: 11, shape: {color: "#9d5cff"}}
  amber: {prefab: pink, speed: 22, shape: {kind: bolt, size: [0.6, 2], color: "#ffb020"}}
  # A shot with a weapon of its own bursts like a shell.
  shell:
    radius: 1.2
    speed: 20
    lifetime: 1.3
    shape: {kind: star, color: "#ffb020"}
    weapon: {shot: amber, count: 20, arc: 360, delay: 1.2, cooldown: 9, automatic: true}

entities:
  - position: [-40, 0]
    weapon: {shot: pink, count: 5, arc: 360, turn: 7, cooldown: 0.08, automatic: true}
  - position: [40, 0]
    weapon: {shot: violet, count: 12, arc: 360, turn: 5, burst: 3, interval: 0.15, cooldown: 0.9, automatic: true}
  - position: [0, -30]
    weapon: {shot: shell, spread: 60, cooldown: 1.5, automatic: true}
