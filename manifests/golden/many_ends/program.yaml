format: 1
description: A launch ends only when the slowest of its many ends has.
nodes:
  - {name: a, kind: mix}
  - {name: b, kind: mix}
  - {name: c, kind: mix}
  - {name: d, kind: mix}
  - {name: e, kind: mix}
  - {name: f, kind: mix}
  - {name: g, kind: mix}
  - {name: h, kind: mix}
  - {name: i, kind: mix}
  - {name: j, kind: mix}
  - {name: k, kind: mix}
  - {name: l, kind: mix}
  - {name: m, kind: mix}
  - {name: n, kind: mix}
edges:
  - [a, i]
  - [a, j]
  - [a, g]
  - [a, h]
  - [k, n]
  - [a, f]
  - [g, n]
  - [a, b]
  - [a, m]
steps:
  - {do: instantiate}
  - {do: launch, hold: [m]}
