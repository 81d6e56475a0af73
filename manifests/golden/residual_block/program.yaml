format: 1
description: Two branches that join, captured across streams.
tolerance: {atol: 1.0e-4, rtol: 1.0e-4}
build: capture
buffers:
  - {name: x, type: f32, shape: [10, 12], input: x.npy}
  - {name: weights, type: f32, shape: [12, 12], input: weights.npy}
  - {name: branch, type: f32, shape: [10, 12]}
  - {name: y, type: f32, shape: [10, 12]}
nodes:
  - {name: project, kind: matmul, to: branch, a: x, b: weights}
  - {name: activate, kind: relu, to: branch, from: branch, after: [project]}
  - {name: shortcut, kind: copy, to: y, from: x}
  - {name: join, kind: axpby, to: y, from: branch, alpha: 1, beta: 1, after: [activate, shortcut]}
steps:
  - {do: instantiate}
  - {do: launch}
  - {do: expect, buffer: y, values: y.npy}
