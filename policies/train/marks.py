"""Reads the prompt: where the marked image differs from the raw one."""

import torch
from torch import Tensor

SIDE = 96
MARK_FEATURES = 6


def mark_features(main: Tensor, prompt: Tensor) -> Tensor:
    """From uint8 [N, H, W, 3] images: the red mark's centre and spread, and which mark it is."""
    marked = prompt.float()
    changed = (marked - main.float()).abs().sum(-1).clamp(max=1)
    red = changed * marked[..., 0] / 255
    crosshair = (changed * marked[..., 1] / 255).sum((1, 2)).clamp(max=1)
    mass = red.sum((1, 2))
    axis = (torch.arange(SIDE).float() + 0.5) / SIDE * 2 - 1
    features = []
    for profile in (red.sum(1), red.sum(2)):
        weights = profile / mass.clamp(min=1)[:, None]
        centre = (weights * axis).sum(1)
        features += [2 * centre, 10 * (weights * (axis - centre[:, None]).abs()).sum(1)]
    return torch.stack([*features, crosshair, mass.clamp(max=1) - crosshair], 1)
