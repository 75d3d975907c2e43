"""Muon (Jordan and others, 2024): momentum whose matrix is made orthogonal before each step.

PyTorch's own takes no convolutions, and computes in bfloat16, which most CPUs only emulate.
"""

from collections.abc import Iterable

import torch
from torch import Tensor

MOMENTUM = 0.95
# The published coefficients of the Newton-Schulz iteration.
QUINTIC = (3.4445, -4.7750, 2.0315)
ITERATIONS = 4
# Steps get about the size of AdamW's, so that one learning rate serves both.
STEP_SIZE = 0.2


def orthogonal(matrix: Tensor) -> Tensor:
    if matrix.shape[0] > matrix.shape[1]:
        return orthogonal(matrix.T).T
    a, b, c = QUINTIC
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(ITERATIONS):
        gram = matrix @ matrix.T
        matrix = torch.addmm(matrix, torch.addmm(gram, gram, gram, beta=b, alpha=c), matrix, beta=a)
    return matrix


class Muon:
    def __init__(self, weights: Iterable[Tensor], weight_decay: float) -> None:
        self.momenta = [(weight, torch.zeros_like(weight)) for weight in weights]
        self.weight_decay = weight_decay

    @torch.no_grad()
    def step(self, rate: float) -> None:
        for weight, momentum in self.momenta:
            if weight.grad is None:
                continue
            momentum.lerp_(weight.grad, 1 - MOMENTUM)
            update = orthogonal(weight.grad.lerp(momentum, MOMENTUM).flatten(1))
            weight.mul_(1 - rate * self.weight_decay)
            weight.sub_(update.reshape(weight.shape), alpha=rate * STEP_SIZE * max(update.shape) ** 0.5)
