# The built-in runs of MIOpenDriver, without the flag that 7.2.4 lacks.
format: 1
probes:
  - name: conv
    command: [MIOpenDriver, conv, -n, 2, -c, 4, -H, 16, -W, 16, -k, 8, -y, 3, -x, 3, -p, 1, -q, 1, -F, 1,
              -i, 1, -t, 1, -V, 0]
    # Debian's build cannot find the source of these kernels.
    env: {MIOPEN_DEBUG_GCN_ASM_KERNELS: 0}
    timeout: 300
    calls: &no_graph {hipStreamBeginCapture: 0, hipGraphLaunch: 0, hip*LaunchKernel: {min: 1}}
    never_prints: &warnings ["Warning [IsEnoughWorkspace]"]
  - name: activ
    command: [MIOpenDriver, activ, -n, 2, -c, 4, -H, 8, -W, 8, -m, 3, -i, 1, -t, 1, -V, 0]
    timeout: 300
    calls: *no_graph
    never_prints: *warnings
  - name: bnorm
    command: [MIOpenDriver, bnorm, -n, 4, -c, 16, -H, 8, -W, 8, -m, 1, -F, 2, -r, 1, -i, 1, -t, 1, -V, 0]
    timeout: 300
    calls: *no_graph
    never_prints: *warnings
