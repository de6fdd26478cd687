prefabs:
  bullet: {attack: 1, radius: 0.25, speed: 20, lifetime: 2}
  ship:
    friction: 25
    model: rock.obj
    parts:
      aft: {thruster: {force: 500, action: thrust}, position: [0, -1]}
      gun: {weapon: {shot: bullet, cooldown: 0.25, action: fire}, position: [0, 3.5]}
