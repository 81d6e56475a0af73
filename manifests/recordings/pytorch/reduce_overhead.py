"""The compiler's own graphs: it warms up, captures and replays by itself."""

import torch

model = torch.nn.Sequential(torch.nn.Linear(64, 64), torch.nn.GELU(), torch.nn.Linear(64, 8)).cuda()
compiled = torch.compile(model, mode="reduce-overhead")
with torch.no_grad():
    for _ in range(5):
        given = torch.rand(4, 64, device="cuda")
        assert (compiled(given) - model(given)).abs().max().item() < 1e-3
