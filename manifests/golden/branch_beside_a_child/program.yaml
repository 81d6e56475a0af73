format: 1
description: A launch ends only when a slow branch has, though a child graph lies beside it.
nodes:
  - {name: a, kind: mix}
  - {name: b, kind: child, nodes: []}
  - {name: c, kind: mix, after: [a]}
  - {name: d, kind: mix, after: [a]}
steps:
  - {do: instantiate}
  - {do: launch, hold: [d]}
