format: 1
description: A graph of many short branches runs, though some of its edges follow from others.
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
  - {name: o, kind: mix}
  - {name: p, kind: mix}
edges:
  - [a, b]
  - [b, c]
  - [b, d]
  - [a, e]
  - [b, e]
  - [d, e]
  - [b, f]
  - [f, g]
  - [g, h]
  - [h, i]
  - [f, j]
  - [g, j]
  - [h, k]
  - [k, l]
  - [l, m]
  - [k, o]
  - [l, p]
steps:
  - {do: instantiate}
  - {do: launch, hold: [h]}
