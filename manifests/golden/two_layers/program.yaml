format: 1
description: A network of two layers, the first of which is a child graph, run from a clone.
tolerance: {atol: 1.0e-4, rtol: 1.0e-4}
buffers:
  - {name: x, type: f32, shape: [9, 14], input: x.npy}
  - {name: first, type: f32, shape: [14, 20], input: first.npy}
  - {name: second, type: f32, shape: [20, 5], input: second.npy}
  - {name: hidden, type: f32, shape: [9, 20]}
  - {name: y, type: f32, shape: [9, 5]}
nodes:
  - name: first_layer
    kind: child
    nodes:
      - {name: project, kind: matmul, to: hidden, a: x, b: first}
      - {name: activate, kind: relu, to: hidden, from: hidden, after: [project]}
  - {name: second_layer, kind: matmul, to: y, a: hidden, b: second, after: [first_layer]}
steps:
  - {do: clone}
  - {do: instantiate}
  - {do: launch}
  - {do: expect, buffer: y, values: y.npy}
