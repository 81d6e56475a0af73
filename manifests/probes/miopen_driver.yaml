# MIOpenDriver replays its kernels as a graph when it is asked to, and only then.
# -V 0 leaves out its check of the numbers, so that these also run on an emulated device.
format: 1
probes:
  - name: conv
    command: [MIOpenDriver, conv, -n, 2, -c, 4, -H, 16, -W, 16, -k, 8, -y, 3, -x, 3, -p, 1, -q, 1, -F, 1,
              -i, 1, -t, 1, -V, 0, --use_hip_graph, 1]
    platform: amd
    optional: true
    requires: &conv_has_the_flag
      command: [MIOpenDriver, conv, --help]
      prints: use_hip_graph
      reason: &no_flag this MIOpenDriver has no --use_hip_graph
    # A first run compiles its kernels.
    timeout: &timeout 300
    order: &replay [hipStreamBeginCapture, hipStreamEndCapture, hipGraphInstantiate*, hipGraphLaunch]
    never_prints: &warnings ["Warning [IsEnoughWorkspace]"]

  - name: activ
    command: [MIOpenDriver, activ, -n, 2, -c, 4, -H, 8, -W, 8, -m, 3, -i, 1, -t, 1, -V, 0, --use_hip_graph, 1]
    platform: amd
    optional: true
    requires: {command: [MIOpenDriver, activ, --help], prints: use_hip_graph, reason: *no_flag}
    timeout: *timeout
    order: *replay
    never_prints: *warnings

  - name: bnorm
    command: [MIOpenDriver, bnorm, -n, 4, -c, 16, -H, 8, -W, 8, -m, 1, -F, 2, -r, 1,
              -i, 1, -t, 1, -V, 0, --use_hip_graph, 1]
    platform: amd
    optional: true
    requires: {command: [MIOpenDriver, bnorm, --help], prints: use_hip_graph, reason: *no_flag}
    timeout: *timeout
    order: *replay
    never_prints: *warnings

  - name: conv_without_graph
    command: [MIOpenDriver, conv, -n, 2, -c, 4, -H, 16, -W, 16, -k, 8, -y, 3, -x, 3, -p, 1, -q, 1, -F, 1,
              -i, 1, -t, 1, -V, 0, --use_hip_graph, 0]
    platform: amd
    optional: true
    requires: *conv_has_the_flag
    timeout: *timeout
    calls: {hipStreamBeginCapture*: 0, hipStreamEndCapture: 0, hipGraphLaunch: 0}
    never_prints: *warnings
