 main:
  - until: {when: health < 0.5, signal: go, after: 0.9}
    together:
     - {repeat: [{wait: 0.1}, {if: k > 2, signal: go, amount: k}], times: 5, as: k}
     - {choose: [{wait: 1}, {until: {none: gem, when: distance < 3}}], weights: [3, 1]}
  - {do: part, with: {a: 2}}
 part:
  args: {a: 1}
  steps: [{wait: a / 10}, {signal: up, local: true}, {do: part, with: {a: a + 1}}]
