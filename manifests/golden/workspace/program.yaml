format: 1
description: A product of three matrices, with its workspace in graph memory.
tolerance: {atol: 1.0e-4, rtol: 1.0e-4}
buffers:
  - {name: a, type: f32, shape: [7, 11], input: a.npy}
  - {name: b, type: f32, shape: [11, 13], input: b.npy}
  - {name: c, type: f32, shape: [13, 4], input: c.npy}
  - {name: workspace, type: f32, shape: [7, 13], memory: graph}
  - {name: product, type: f32, shape: [7, 4]}
nodes:
  - {name: take, kind: allocate, buffer: workspace}
  - {name: left, kind: matmul, to: workspace, a: a, b: b, after: [take]}
  - {name: right, kind: matmul, to: product, a: workspace, b: c, after: [left]}
  - {name: give_back, kind: free, buffer: workspace, after: [right]}
steps:
  - {do: instantiate}
  - {do: launch}
  - {do: expect, buffer: product, values: product.npy}
  - {do: launch}
  - {do: expect, buffer: product, values: product.npy}
