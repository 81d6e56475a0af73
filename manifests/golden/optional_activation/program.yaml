format: 1
description: A layer whose activation is switched off and on again, built with the generic adder.
tolerance: {atol: 1.0e-4, rtol: 1.0e-4}
build: generic
buffers:
  - {name: x, type: f32, shape: [6, 10], input: x.npy}
  - {name: weights, type: f32, shape: [10, 15], input: weights.npy}
  - {name: y, type: f32, shape: [6, 15]}
nodes:
  - {name: project, kind: matmul, to: y, a: x, b: weights}
  - {name: activate, kind: relu, to: y, from: y, after: [project]}
steps:
  - {do: instantiate}
  - {do: disable, node: activate}
  - {do: launch}
  - {do: expect, buffer: y, values: linear.npy}
  - {do: enable, node: activate}
  - {do: launch}
  - {do: expect, buffer: y, values: activated.npy}
