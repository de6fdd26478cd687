# The thrusters that Star Maze and Asteroids both fly by. Each game adds its own flames and sounds.
prefabs:
  red-thruster: {thruster: {force: 250, action: thrust}}
  green-thruster: {prefab: red-thruster, thruster: {force: 500}}
  starboard-thruster: {thruster: {torque: 1800, action: left}}
  port-thruster: {thruster: {torque: -1800, action: right}}
