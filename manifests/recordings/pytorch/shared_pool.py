"""Two graphs in one memory pool, of which the second takes the first's result and forks to a side stream."""

import torch

given, side = torch.ones(1024, device="cuda"), torch.cuda.Stream()
first, second = torch.cuda.CUDAGraph(), torch.cuda.CUDAGraph()
with torch.cuda.graph(first):
    middle = (given * 2).clone()
with torch.cuda.graph(second, pool=first.pool()):
    side.wait_stream(torch.cuda.current_stream())
    with torch.cuda.stream(side):
        left = middle + 1
    right = middle * 3
    torch.cuda.current_stream().wait_stream(side)
    result = left + right
for value in range(3):
    given.fill_(value)
    first.replay()
    second.replay()
    assert result[0].item() == 8 * value + 1
