format: 1
description: A kernel waits for another through a disabled copy on a branch.
buffers:
  - {name: w, shape: [6], input: [41, 48, 21, 16, 21, 77]}
  - {name: x, shape: [6], input: [17, 46, 81, 61, 65, 39]}
nodes:
  - {name: a, kind: mix}
  - {name: b, kind: copy, to: w, from: x}
  - {name: c, kind: mix}
  - {name: d, kind: mix}
edges:
  - [b, a]
  - [d, c]
  - [d, b]
steps:
  - {do: instantiate}
  - {do: disable, node: b}
  - {do: launch, hold: [d]}
