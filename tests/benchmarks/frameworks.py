"""PyTorch and JAX on the task that arrives as JSON on stdin, on one core. Prints their best seconds an epoch.

It imports nothing of this project, so that any Python that has the two can run it.
"""

import json
import os
import sys
import time
from itertools import pairwise

os.environ["OMP_NUM_THREADS"] = "1"
os.environ["XLA_FLAGS"] = "--xla_cpu_multi_thread_eigen=false"
if sys.platform == "linux":
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})

import jax
import jax.numpy as jnp
import numpy as np
import torch

RATE, BETAS, EPSILON = 0.01, (0.9, 0.99), 1e-8


def best_epoch(train, loss, epochs, rounds):
    """`train` goes through so many epochs, and waits for them to end."""
    times, before = [], loss()
    for _ in range(rounds):
        start = time.process_time()
        train(epochs)
        times.append(time.process_time() - start)
    assert loss() < before, "it has learned nothing"
    return min(times) / epochs


def pytorch(inputs, targets, sizes, batch, epochs, **adam):
    torch.manual_seed(0)
    inputs, targets = torch.tensor(inputs), torch.tensor(targets)
    layers = [layer for pair in pairwise(sizes) for layer in (torch.nn.Linear(*pair), torch.nn.Tanh())]
    network = torch.nn.Sequential(*layers[:-1])
    optimizer = torch.optim.Adam(network.parameters(), RATE, BETAS, EPSILON, **adam)
    loss = torch.nn.BCEWithLogitsLoss() if sizes[-1] == 1 else torch.nn.CrossEntropyLoss()

    def train(count):
        for _ in range(count):
            order = torch.randperm(len(inputs)) if batch < len(inputs) else slice(None)
            for rows, wanted in zip(inputs[order].split(batch), targets[order].split(batch), strict=True):
                optimizer.zero_grad()
                loss(network(rows), wanted).backward()
                optimizer.step()

    return best_epoch(train, lambda: loss(network(inputs), targets).item(), max(epochs // 3, 1), 3)


def jax_loss(layers, rows, wanted):
    for weights, biases in layers[:-1]:
        rows = jnp.tanh(rows @ weights + biases)
    sums = rows @ layers[-1][0] + layers[-1][1]
    if sums.shape[1] == 1:
        return jnp.mean(jax.nn.softplus(sums) - wanted * sums)
    return -jnp.mean(jnp.sum(wanted * jax.nn.log_softmax(sums), axis=1))


def jax_update(state, batch):
    layers, mean, square, count = state
    gradient, (first, second), count = jax.grad(jax_loss)(layers, *batch), BETAS, count + 1
    mean = jax.tree.map(lambda old, new: first * old + (1 - first) * new, mean, gradient)
    square = jax.tree.map(lambda old, new: second * old + (1 - second) * new**2, square, gradient)

    def moved(numbers, mean, square):
        return numbers - RATE * mean / (1 - first**count) / (jnp.sqrt(square / (1 - second**count)) + EPSILON)

    return (jax.tree.map(moved, layers, mean, square), mean, square, count), None


def compiled_jax(inputs, targets, sizes, batch, epochs):
    """The whole epoch is one compiled call. Returns the seconds that compiling took, too."""
    rng, whole = np.random.default_rng(0), len(inputs) // batch * batch
    data = jnp.array(inputs), jnp.array(targets)
    layers = [(jnp.array(rng.normal(0, a**-0.5, (a, b))), jnp.zeros(b)) for a, b in pairwise(sizes)]
    state = layers, *[jax.tree.map(jnp.zeros_like, layers)] * 2, jnp.zeros(())

    def epoch(state, data, order):
        if batch == len(inputs):
            return jax_update(state, data)[0]
        batches = order[:whole].reshape(-1, batch)
        state = jax.lax.scan(jax_update, state, [each[batches] for each in data])[0]
        return jax_update(state, [each[order[whole:]] for each in data])[0] if whole < len(inputs) else state

    start, order = time.process_time(), np.arange(len(inputs), dtype=np.int32)
    epoch = jax.jit(epoch).lower(state, data, order).compile()
    compiling = time.process_time() - start

    def train(count):
        nonlocal state
        for _ in range(count):
            state = epoch(state, data, rng.permutation(order) if batch < len(inputs) else order)
        jax.block_until_ready(state)

    return best_epoch(train, lambda: float(jax_loss(state[0], *data)), epochs, 7), compiling


if __name__ == "__main__":
    torch.set_num_threads(1)
    jax.config.update("jax_cpu_enable_async_dispatch", False)
    inputs, targets, *rest = json.load(sys.stdin)
    task = np.array(inputs, np.float32), np.array(targets, np.float32), *rest
    seconds, compiling = compiled_jax(*task)
    by_torch = min(pytorch(*task, **adam) for adam in ({}, {"fused": True}))
    print(json.dumps({"PyTorch": by_torch, f"JAX, after {compiling:.2f} s of compiling": seconds}))
