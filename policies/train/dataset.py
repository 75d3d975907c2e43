"""Loads the samples that collect.ts writes."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from marks import SIDE, mark_features
from torch import Tensor

CHUNK = 4
IMAGE = (SIDE, SIDE, 3)
SAMPLE = np.dtype(
    [
        ("main", "u1", IMAGE),
        ("prompt", "u1", IMAGE),
        ("wrist", "u1", IMAGE),
        ("state", "<f4", 9),
        ("target", "<f4", 4),
        ("actions", "<f4", (CHUNK, 5)),
    ]
)
BLOCK = 64


class Samples(NamedTuple):
    marks: Tensor
    wrist: Tensor
    state: Tensor
    target: Tensor
    actions: Tensor


def load(files: list[Path]) -> Samples:
    """The main and prompt images are kept only as their mark features, which have nothing to learn."""
    counts = [file.stat().st_size // SAMPLE.itemsize for file in files]
    wrist = torch.empty((sum(counts), *IMAGE), dtype=torch.uint8)
    columns: list[list[Tensor]] = []
    filled = 0
    for file, count in zip(files, counts, strict=True):
        for start in range(0, count, BLOCK):
            block = np.fromfile(file, SAMPLE, min(BLOCK, count - start), offset=start * SAMPLE.itemsize)
            main, prompt, seen, *numbers = (
                torch.from_numpy(block[name].copy()) for name in SAMPLE.names or ()
            )
            wrist[filled : filled + len(block)] = seen
            filled += len(block)
            columns.append([mark_features(main, prompt), *numbers])
    marks, state, target, actions = (torch.cat(column) for column in zip(*columns, strict=True))
    return Samples(marks, wrist, state, target, actions)
