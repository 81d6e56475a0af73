format: 1
description: A softmax over each row, by a kernel that the bundle brings.
tolerance: {atol: 1.0e-4, rtol: 1.0e-4}
kernel_source: softmax.hip
buffers:
  - {name: x, type: f32, shape: [24, 10], input: x.npy}
  - {name: y, type: f32, shape: [24, 10]}
nodes:
  - {name: softmax, kind: kernel, function: softmax, grid: [1, 1, 1], block: [24, 1, 1], arguments: [y, x, {u32: 10}]}
steps:
  - {do: instantiate}
  - {do: launch}
  - {do: expect, buffer: y, values: y.npy}
