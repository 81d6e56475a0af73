format: 1
description: A kernel waits for another through an allocation node.
buffers:
  - {name: scratch, shape: [6], memory: graph}
nodes:
  - {name: a, kind: mix}
  - {name: b, kind: mix, after: [a]}
  - {name: c, kind: allocate, buffer: scratch, after: [a]}
  - {name: d, kind: mix, after: [c]}
  - {name: e, kind: free, buffer: scratch}
edges:
  - [d, e]
steps:
  - {do: instantiate}
  - {do: launch, hold: [a]}
