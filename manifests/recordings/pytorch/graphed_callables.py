"""Training with a graph for the forward pass and one for the backward pass, which autograd's thread launches."""

import torch

model = torch.nn.Sequential(torch.nn.Linear(64, 64), torch.nn.Dropout(), torch.nn.Linear(64, 8)).cuda()
optimizer = torch.optim.SGD(model.parameters(), lr=0.01)
graphed = torch.cuda.make_graphed_callables(model, (torch.ones(4, 64, device="cuda"),))
for _ in range(3):
    optimizer.zero_grad()
    loss = graphed(torch.rand(4, 64, device="cuda")).square().mean()
    loss.backward()
    optimizer.step()
    assert loss.isfinite().item()
