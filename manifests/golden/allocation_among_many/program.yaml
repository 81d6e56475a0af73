format: 1
description: A kernel waits for another through an allocation node, in a graph of many short branches.
buffers:
  - {name: scratch, shape: [6], memory: graph}
nodes:
  - {name: a, kind: mix}
  - {name: b, kind: mix}
  - {name: c, kind: mix, after: [b]}
  - {name: d, kind: mix}
  - {name: e, kind: mix, after: [b]}
  - {name: f, kind: mix, after: [c]}
  - {name: g, kind: mix, after: [a]}
  - {name: h, kind: mix, after: [a]}
  - {name: i, kind: mix}
  - {name: j, kind: mix}
  - {name: k, kind: mix}
  - {name: l, kind: mix}
  - {name: m, kind: mix, after: [c]}
  - {name: n, kind: mix, after: [d, k]}
  - {name: o, kind: mix, after: [f]}
  - {name: p, kind: allocate, buffer: scratch, after: [f]}
  - {name: q, kind: mix, after: [p]}
  - {name: r, kind: free, buffer: scratch}
edges:
  - [q, r]
steps:
  - {do: instantiate}
  - {do: launch, hold: [f]}
