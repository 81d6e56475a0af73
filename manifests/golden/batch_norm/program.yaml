format: 1
description: A captured batch normalisation, whose result goes to pinned memory.
tolerance: {atol: 1.0e-4, rtol: 1.0e-4}
build: capture
buffers:
  - {name: x, type: f32, shape: [16, 70], input: x.npy}
  - {name: scale, type: f32, shape: [70], input: scale.npy}
  - {name: bias, type: f32, shape: [70], input: bias.npy}
  - {name: y, type: f32, shape: [16, 70]}
  - {name: result, type: f32, shape: [16, 70], memory: pinned}
nodes:
  - {name: normalise, kind: batch_norm, to: y, from: x, scale: scale, bias: bias, epsilon: 1.0e-5}
  - {name: download, kind: copy, to: result, from: y, after: [normalise]}
steps:
  - {do: instantiate}
  - {do: destroy_graph}
  - {do: launch}
  - {do: expect, buffer: result, values: y.npy}
