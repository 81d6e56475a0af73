"""A warm-up on a side stream, a capture, and replays with new input."""

import torch

model = torch.nn.Sequential(torch.nn.Linear(64, 64), torch.nn.ReLU(), torch.nn.Linear(64, 8)).cuda()
given, graph, side = torch.ones(4, 64, device="cuda"), torch.cuda.CUDAGraph(), torch.cuda.Stream()
with torch.no_grad():
    side.wait_stream(torch.cuda.current_stream())
    with torch.cuda.stream(side):
        model(given)
    torch.cuda.current_stream().wait_stream(side)
    with torch.cuda.graph(graph):
        result = model(given)
    for _ in range(3):
        given.copy_(torch.rand(4, 64))
        graph.replay()
        torch.testing.assert_close(result, model(given))
