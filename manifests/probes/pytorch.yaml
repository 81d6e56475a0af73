# PyTorch captures a step once, and each replay computes what the step does without a graph.
format: 2
probes:
  - name: replay
    device: hardware
    optional: true
    requires:
      # It does not import torch, which is slow, and may crash on a runtime that it was not built for.
      command:
        - python3
        - -c
        - |
          import importlib.util, os, runpy

          spec = importlib.util.find_spec("torch")
          if spec and spec.origin:
              built = runpy.run_path(os.path.join(os.path.dirname(spec.origin), "version.py"))
              api = built.get("hip" if os.environ["HIP_GRAPH_CTS_PLATFORM"] == "amd" else "cuda") or ""
              if api.split(".")[0] == os.environ["HIP_GRAPH_CTS_VERSION"].split(".")[0]:
                  print("torch fits")
      prints: torch fits
      reason: python3 has no PyTorch that was built for this runtime's major version
    command:
      - python3
      - -c
      - |
        import torch

        def step(x: torch.Tensor) -> torch.Tensor:
            return torch.relu(x * 3 - 1000).cumsum(0)

        x = torch.arange(1024, device="cuda")
        step(x)
        torch.cuda.synchronize()
        graph = torch.cuda.CUDAGraph()
        with torch.cuda.graph(graph):
            y = step(x)
        for replay in range(3):
            x += 7
            graph.replay()
            assert torch.equal(y.cpu(), step(x.cpu())), f"replay {replay} is wrong"
        print("every replay is right")
    timeout: 120
    calls: {hipStreamBeginCapture: 1, hipStreamEndCapture: 1, hipGraphInstantiate*: 1, hipGraphLaunch: 3}
    order: &replay [hipStreamBeginCapture, hipStreamEndCapture, hipGraphInstantiate*, hipGraphLaunch]
    succeeds: *replay
    prints: [every replay is right]
