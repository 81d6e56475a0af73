format: 1
description: A matrix product, with sizes that fill no whole block.
tolerance: {atol: 1.0e-4, rtol: 1.0e-4}
buffers:
  - {name: a, type: f32, shape: [33, 17], input: a.npy}
  - {name: b, type: f32, shape: [17, 21], input: b.npy}
  - {name: product, type: f32, shape: [33, 21]}
nodes:
  - {name: multiply, kind: matmul, to: product, a: a, b: b}
steps:
  - {do: instantiate}
  - {do: launch}
  - {do: expect, buffer: product, values: product.npy}
