format: 1
description: Five kernels wait for one that is added after them.
nodes:
  - {name: a, kind: mix}
  - {name: b, kind: mix}
  - {name: c, kind: mix}
  - {name: d, kind: mix}
  - {name: e, kind: mix}
  - {name: f, kind: mix}
edges:
  - [f, b]
  - [f, e]
  - [f, d]
  - [f, a]
  - [f, c]
steps:
  - {do: instantiate}
  - {do: launch, hold: [f]}
