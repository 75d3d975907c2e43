"""The one network of VP-VLA's ablations. From pictures and words it chooses where the hand should go.

python reader.py FOLDER VARIANT NETWORKS STEPS fits one for each training seed, to the folder's frames.
"""

import sys
from pathlib import Path

import numpy as np
import torch
from dataset import Records
from layers import convolution
from loop import export, fit, image
from torch import Tensor, nn

SIDE = 64
WORDS = 27
STYLES = ["raw", "marked", "dot", "both"]
NUMBERS = {"words": WORDS, "key": 1, "mark": 2, "goal": 2}
FRAME = np.dtype(
    [(style, "u1", (SIDE, SIDE, 3)) for style in STYLES]
    + [(name, "<f4", (size,)) for name, size in NUMBERS.items()]
)
# The two pictures that each variant is shown, and the frames on which it has a grounding loss.
VARIANTS = {
    "full": ("raw", "marked", "key"),
    "only-image": ("marked", "marked", "key"),
    "dot": ("raw", "dot", "key"),
    "both-marks": ("raw", "both", "key"),
    "no-prompt": ("raw", "raw", "key"),
    "ground-always": ("raw", "marked", "all"),
    "ground-never": ("raw", "marked", "none"),
}
GROUNDING_WEIGHT = 0.1
BATCH = 32
# The channels of the two kinds of feature.
FINE, COARSE = 16, 24


class Reader(nn.Module):
    """A heat map each for acting and grounding. Coarse features find the mark, and fine ones its object."""

    def __init__(self, styles: list[str]) -> None:
        super().__init__()
        self.distinct = list(dict.fromkeys(styles))
        self.order = [self.distinct.index(style) for style in styles]
        self.stem = convolution(6, FINE, 4, 2)
        self.listen = nn.Linear(WORDS, 2 * FINE)
        self.fine_head = nn.Conv2d(FINE, 2, 1)
        self.coarse_head = nn.Sequential(
            convolution(FINE, COARSE, 4, 4),
            convolution(COARSE, COARSE, 3, 1),
            nn.Conv2d(COARSE, 2, 1),
            nn.Upsample(scale_factor=4, mode="bilinear"),
        )
        self.to(memory_format=torch.channels_last)

    def points(self, words: Tensor, *pictures: Tensor) -> Tensor:
        """[N, 2, 2] places in the image, from -1 to 1: the goal, and where it thinks the mark is."""
        stacked = torch.cat([pictures[i] for i in self.order], 3).permute(0, 3, 1, 2) / 64 - 2
        gain, bias = self.listen(3 * words)[..., None, None].chunk(2, 1)
        features = self.stem(stacked) * (1 + gain) + bias
        heat = 3 * (self.coarse_head(features) + self.fine_head(features))
        axis = (torch.arange(SIDE // 2) + 0.5) / (SIDE // 2) * 2 - 1
        cells = torch.stack(torch.meshgrid(axis, axis, indexing="xy"), 2).flatten(0, 1)
        places: Tensor = heat.flatten(2).softmax(2) @ cells
        return places

    def forward(self, words: Tensor, *pictures: Tensor) -> Tensor:
        return self.points(words, *pictures)[:, 0]


def fitted(variant: str, frames: Records, steps: int) -> Reader:
    *styles, grounded = VARIANTS[variant]
    network = Reader(styles)

    def losses() -> dict[str, Tensor]:
        rows = torch.randint(len(frames), (BATCH,))
        *pictures, words, key, mark, goal = frames.batch(rows, [*network.distinct, *NUMBERS])
        chosen, pointed = network.points(words, *pictures).unbind(1)
        counted = {"key": key, "all": torch.ones_like(key), "none": torch.zeros_like(key)}[grounded]
        missed = (counted * (pointed - mark).abs()).sum() / counted.sum().clamp(min=1)
        return {"action": (chosen - goal).abs().sum(1).mean(), "grounding": GROUNDING_WEIGHT * missed}

    fit(network, losses, steps, 1e-2, with_muon=True, reports=1)
    return network


def main(folder: str, variant: str, networks: str, steps: str) -> None:
    frames = Records(sorted(Path(folder).glob("*.frames")), FRAME)
    for seed in range(int(networks)):
        torch.manual_seed(seed)
        network = fitted(variant, frames, int(steps))
        inputs = {"words": torch.zeros(2, WORDS)} | dict.fromkeys(network.distinct, image(SIDE))
        export(network, inputs, "goal", Path(folder, f"{variant}-{seed}.onnx"))


if __name__ == "__main__":
    main(*sys.argv[1:])
