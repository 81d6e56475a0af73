format: 1
description: Five kernels wait for one that is added after them, in a graph of many short branches.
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
  - [o, f]
  - [o, h]
  - [g, d]
  - [o, i]
  - [o, j]
  - [g, k]
  - [o, l]
steps:
  - {do: instantiate}
  - {do: launch, hold: [o]}
