format: 1
description: A step of gradient descent whose rate is updated, by its setter and then with the whole graph.
tolerance: {atol: 1.0e-4, rtol: 1.0e-4}
buffers:
  - {name: weights, type: f32, shape: [100], input: weights0.npy}
  - {name: gradient, type: f32, shape: [100], input: gradient.npy}
nodes:
  - {name: descend, kind: axpby, to: weights, from: gradient, alpha: -0.5, beta: 1}
steps:
  - {do: instantiate}
  - {do: launch}
  - {do: expect, buffer: weights, values: weights1.npy}
  - {do: update, node: descend, with: {kind: axpby, to: weights, from: gradient, alpha: -0.25, beta: 1}}
  - {do: launch}
  - {do: expect, buffer: weights, values: weights2.npy}
  - {do: update, node: descend, by: whole_graph, with: {kind: axpby, to: weights, from: gradient, alpha: -0.125, beta: 1}}
  - {do: launch}
  - {do: expect, buffer: weights, values: weights3.npy}
