"""A graph for each batch size in one pool, largest first, with tokens that come and go through pinned memory."""

import torch

model = torch.nn.Sequential(torch.nn.Embedding(256, 64), torch.nn.LayerNorm(64), torch.nn.Linear(64, 256)).cuda()
tokens, on_host = torch.zeros(8, dtype=torch.long, device="cuda"), torch.zeros(8, dtype=torch.long).pin_memory()
pool, graphs, logits, done = torch.cuda.graph_pool_handle(), {}, {}, torch.cuda.Event()
with torch.no_grad():
    for size in (8, 4, 2, 1):
        model(tokens[:size])
        graphs[size] = torch.cuda.CUDAGraph()
        with torch.cuda.graph(graphs[size], pool=pool):
            logits[size] = model(tokens[:size])
    for batch in (1, 3, 8, 7, 2, 1):
        size = min(size for size in graphs if size >= batch)
        tokens[:batch].copy_(on_host[:batch], non_blocking=True)
        graphs[size].replay()
        on_host[:batch].copy_(logits[size][:batch].argmax(-1), non_blocking=True)
        done.record()
        done.synchronize()
