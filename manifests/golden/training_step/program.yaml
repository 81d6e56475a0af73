format: 1
description: One step of gradient descent on a linear model, captured once and replayed on three batches.
tolerance: {atol: 1.0e-4, rtol: 1.0e-4}
build: capture
buffers:
  - {name: x, type: f32, shape: [12, 8], input: x1.npy}
  - {name: target, type: f32, shape: [12, 3], input: target1.npy}
  - {name: weights, type: f32, shape: [8, 3], input: weights0.npy}
  - {name: error, type: f32, shape: [12, 3]}
  - {name: gradient, type: f32, shape: [8, 3]}
nodes:
  - {name: forward, kind: matmul, to: error, a: x, b: weights}
  - {name: loss, kind: axpby, to: error, from: target, alpha: -1, beta: 1, after: [forward]}
  - {name: backward, kind: matmul, to: gradient, a: x, transpose_a: true, b: error, after: [loss]}
  - {name: descend, kind: axpby, to: weights, from: gradient, alpha: -0.05, beta: 1, after: [backward]}
steps:
  - {do: instantiate}
  - {do: launch}
  - {do: expect, buffer: weights, values: weights1.npy}
  - {do: write, buffer: x, values: x2.npy}
  - {do: write, buffer: target, values: target2.npy}
  - {do: launch}
  - {do: expect, buffer: weights, values: weights2.npy}
  - {do: write, buffer: x, values: x3.npy}
  - {do: write, buffer: target, values: target3.npy}
  - {do: launch}
  - {do: expect, buffer: weights, values: weights3.npy}
