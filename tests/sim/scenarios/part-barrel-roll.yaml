# A roll leaves the heading alone, so the engine pushes ahead all the way round.
entities:
  - name: ship
    spin: [0, 360, 0]
    parts:
      engine: {thruster: {force: 60, throttle: 1}}
      fin: {rotation: [0, 0, 10]}
# expect after 15: {"entities": {"ship/engine": {"rotation": [0, 90, 0]}}}
# expect after 30: {"entities": {"ship/engine": {"rotation": [0, 180, 0]},
#   "ship/fin": {"rotation": [0, 180, 350]}}}
# expect after 60: {"entities": {"ship": {"velocity": [0, 60, 0]}}}
