# Each mirroring of a step that crosses the box several times turns the velocity.
world: {rate: 1, bounds: {min: [-100, -100], max: [100, 100], mode: bounce}}
entities:
  - {name: twice, velocity: [350, 0]}
  - {name: thrice, velocity: [0, -550]}
  - {name: ends-on-the-far-limit, velocity: [300, 0]}
  - {name: ends-on-the-near-limit, velocity: [500, 0]}
# expect after 1: {"entities": {"twice": {"position": [-50, 0, 0], "velocity": [350, 0, 0]},
#   "thrice": {"position": [0, -50, 0], "velocity": [0, 550, 0]},
#   "ends-on-the-far-limit": {"position": [-100, 0, 0], "velocity": [-300, 0, 0]},
#   "ends-on-the-near-limit": {"position": [100, 0, 0], "velocity": [500, 0, 0]}}}
