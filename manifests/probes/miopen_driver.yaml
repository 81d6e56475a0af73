# MIOpenDriver replays its kernels as a graph when it is asked to, and only then.
# It ignores a launch that fails, and activ and bnorm exit 0 on wrong numbers, so the exit code shows neither.
format: 2
probes:
  - name: conv
    command: [MIOpenDriver, conv, -n, 2, -c, 4, -H, 16, -W, 16, -k, 8, -y, 3, -x, 3, -p, 1, -q, 1, -F, 1,
              -i, 1, -t, 1, --use_hip_graph, 1]
    # A reference from the GPU would agree with a runtime that runs no kernel at all.
    env: &cpu_reference {MIOPEN_DRIVER_USE_GPU_REFERENCE: 0}
    platform: amd
    optional: true
    requires: &conv_has_the_flag
      command: [MIOpenDriver, conv, --help]
      prints: use_hip_graph
      reason: &no_flag this MIOpenDriver has no --use_hip_graph
    # A first run compiles its kernels.
    timeout: &timeout 300
    order: &replay [hipStreamBeginCapture, hipStreamEndCapture, hipGraphInstantiate*, hipGraphLaunch]
    succeeds: *replay
    never_prints: &warnings ["Warning [IsEnoughWorkspace]"]
    on_hardware: &conv_verifies
      arguments: &verify [-V, 1]
      prints: [Forward Convolution Verifies OK on CPU reference]
      never_prints: &failures [FAILED]
    # Its kernels do not run there, so its numbers mean nothing.
    on_emulated: &unverified {arguments: [-V, 0]}

  - name: activ
    command: [MIOpenDriver, activ, -n, 2, -c, 4, -H, 8, -W, 8, -m, 3, -i, 1, -t, 1, --use_hip_graph, 1]
    platform: amd
    optional: true
    requires: {command: [MIOpenDriver, activ, --help], prints: use_hip_graph, reason: *no_flag}
    timeout: *timeout
    order: *replay
    succeeds: *replay
    never_prints: *warnings
    on_hardware:
      arguments: *verify
      prints: [Forward Activation Verifies on CPU and GPU, Backward Activation Verifies on CPU and GPU]
      never_prints: *failures
    on_emulated: *unverified

  - name: bnorm
    command: [MIOpenDriver, bnorm, -n, 4, -c, 16, -H, 8, -W, 8, -m, 1, -F, 2, -r, 1,
              -i, 1, -t, 1, --use_hip_graph, 1]
    platform: amd
    optional: true
    requires: {command: [MIOpenDriver, bnorm, --help], prints: use_hip_graph, reason: *no_flag}
    timeout: *timeout
    order: *replay
    succeeds: *replay
    never_prints: *warnings
    on_hardware: {arguments: *verify, prints: [Forward Batch Norm Verifies on CPU and GPU], never_prints: *failures}
    on_emulated: *unverified

  - name: conv_without_graph
    command: [MIOpenDriver, conv, -n, 2, -c, 4, -H, 16, -W, 16, -k, 8, -y, 3, -x, 3, -p, 1, -q, 1, -F, 1,
              -i, 1, -t, 1, --use_hip_graph, 0]
    env: *cpu_reference
    platform: amd
    optional: true
    requires: *conv_has_the_flag
    timeout: *timeout
    calls: {hipStreamBeginCapture*: 0, hipStreamEndCapture: 0, hipGraphLaunch: 0}
    never_prints: *warnings
    on_hardware: *conv_verifies
    on_emulated: *unverified
