format: 1
description: Integers go up to the device and come down to a host node. The host model knows what they must be.
buffers:
  - {name: staging, shape: [4], memory: pinned, input: [1, 2, 3, 4]}
  - {name: work, shape: [4]}
nodes:
  - {name: upload, kind: copy, to: work, from: staging}
  - {name: triple, kind: mix, to: work, add: 1, after: [upload]}
  - {name: download, kind: copy, to: staging, from: work, after: [triple]}
  - {name: finish, kind: host, to: staging, add: 2, after: [download]}
steps:
  - {do: instantiate}
  - {do: launch, hold: [triple]}
  - {do: expect, buffer: staging, values: [14, 23, 32, 41]}
