format: 1
description: A kernel waits for three branches through a node that records an event.
nodes:
  - {name: quick, kind: mix}
  - {name: slow, kind: mix}
  - {name: slower1, kind: mix}
  - {name: slower2, kind: mix, after: [slower1]}
  - {name: slower3, kind: mix, after: [slower2]}
  - {name: join, kind: record, event: done, after: [quick, slow, slower3]}
  - {name: last, kind: mix, after: [join]}
steps:
  - {do: instantiate}
  - {do: launch, hold: [slow, slower1, slower2, slower3]}
