format: 1
description: A kernel waits for another through a disabled memset.
buffers:
  - {name: x, shape: [6], input: [1, 2, 3, 4, 5, 6]}
nodes:
  - {name: a, kind: mix}
  - {name: b, kind: memset, to: x, value: 99, after: [a]}
  - {name: c, kind: mix, after: [b]}
steps:
  - {do: instantiate}
  - {do: disable, node: b}
  - {do: launch, hold: [a]}
