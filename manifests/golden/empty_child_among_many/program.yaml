format: 1
description: Two kernels wait for another through an empty child, in a graph of many short branches.
nodes:
  - {name: a, kind: mix}
  - name: b
    kind: child
    nodes: []
    after: [a]
  - {name: c, kind: mix}
  - {name: d, kind: mix}
  - {name: e, kind: mix, after: [b]}
  - {name: f, kind: mix}
  - {name: g, kind: mix, after: [d]}
  - {name: h, kind: mix, after: [d]}
  - {name: i, kind: mix}
  - {name: j, kind: mix}
  - {name: k, kind: mix}
  - {name: l, kind: mix}
  - {name: m, kind: mix, after: [b]}
  - {name: n, kind: mix}
  - {name: o, kind: mix}
  - {name: p, kind: mix}
steps:
  - {do: instantiate}
  - {do: launch, hold: [a]}
