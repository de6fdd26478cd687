# Fractions of a point add up as they do on paper.
entities:
  - {name: wall, defense: 1, radius: 1}
  - {attack: 0.1, radius: 1, count: 10}
  - {name: lance, attack: 0.3, radius: 1, position: [10, 0]}
  - {defense: 0.1, radius: 1, position: [10, 0]}
  - {defense: 0.2, radius: 1, position: [10, 0]}
  - {name: tough, defense: 10001, radius: 1, position: [20, 0]}
  - {attack: 10000, radius: 1, position: [20, 0]}
# expect after 1: {"count": 1, "totals": {"hits": 13}, "entities": {"tough": {"defense": 1}}}
