"""The shipped verifier. It looks closely at both marks, and says whether the step that they show is done.

As a program it fits that network to exports of subtask_states: python verifier.py OUT.onnx STEPS DATASET...
"""

import io
import sys
from pathlib import Path

import numpy as np
import pyarrow.parquet
import torch
from layers import convolution, mlp
from loop import export, fit, image
from marks import read_mark
from PIL import Image
from torch import Tensor, nn
from torch.nn.functional import avg_pool2d, binary_cross_entropy_with_logits, grid_sample

SIDE = 224
# A close-up has this many pixels, and so shows about 17 cm of the table at the main image's own scale.
CLOSE_UP = 48
BATCH = 64
# Rows hold somewhat more than a close-up, so that it can be shifted and zoomed.
KEPT = 64
REMARKED_SHARE = 0.12
# Enough to see whether the fingers hold something.
WRIST_SIDE = 28
# Taken off the logit. Without it, the network gives a wrong yes more than twice as often as a wrong no.
CAUTION = 2.0
COLUMNS = ["image_main", "image_wrist", "mark_point", "mark_box", "label"]


def close_up(picture: Tensor, centre: Tensor, half: Tensor | float, side: int = CLOSE_UP) -> Tensor:
    """A square of float [N, 3, H, W] images. Its centre and half its side are in units of half the image."""
    axis = (torch.arange(side) + 0.5) / side * 2 - 1
    grid = torch.stack(torch.meshgrid(axis, axis, indexing="xy"), -1)
    return grid_sample(
        picture, centre[:, None, None] + half * grid, padding_mode="border", align_corners=False
    )


def glance(wrist: Tensor) -> Tensor:
    """Float [N, 3, SIDE, SIDE] wrist images at WRIST_SIDE."""
    return avg_pool2d(wrist, SIDE // WRIST_SIDE)


class Verifier(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.eye = nn.Sequential(
            convolution(3, 24, 4, 2),
            convolution(24, 40, 3, 2),
            convolution(40, 48, 3, 2),
            convolution(48, 48, 3, 1),
        ).to(memory_format=torch.channels_last)
        self.gist = nn.Sequential(nn.Flatten(), nn.Dropout(0.1), mlp(48 * 36, 96), nn.SiLU())
        self.fingers = nn.Sequential(
            convolution(3, 16, 4, 2),
            convolution(16, 16, 3, 2),
            nn.Flatten(),
            nn.Dropout(0.2),
            mlp(16 * 49, 8),
        )
        self.judge = mlp(2 * 96 + 8 + 4, 128, 64, 1)

    def forward(
        self, source: Tensor, destination: Tensor, wrist: Tensor, point: Tensor, box: Tensor
    ) -> Tensor:
        """The logit of done, from close-ups of both marks, the wrist's glance, and the marks' centres."""
        both = torch.cat([source, destination]).contiguous(memory_format=torch.channels_last)
        seen = self.gist(self.eye(both / 64 - 2)).reshape(2, -1, 96)
        way = (box - point).abs()
        logit: Tensor = self.judge(
            torch.cat([seen[0], seen[1], self.fingers(wrist / 64 - 2), 2 * way, (12 * way).clamp(max=2)], 1)
        )
        return logit[:, 0]


class Exported(nn.Module):
    """The network behind the inputs and output of docs/onnx.md."""

    def __init__(self, network: Verifier) -> None:
        super().__init__()
        self.network = network

    def forward(self, main: Tensor, wrist: Tensor, crosshair: Tensor, prompt: Tensor) -> Tensor:
        picture, hand = (each.float().permute(0, 3, 1, 2) for each in (main, wrist))
        centres = [read_mark(main, marked)[0] for marked in (crosshair, prompt)]
        views = [*(close_up(picture, each, CLOSE_UP / SIDE) for each in centres), glance(hand)]
        mirrored = [view.flip(3) for view in views]
        logit = (self.network(*views, *centres) + self.network(*mirrored, *centres)) / 2
        return torch.sigmoid(logit - CAUTION)


def picture_of(cell: dict[str, bytes]) -> Tensor:
    pixels = np.array(Image.open(io.BytesIO(cell["bytes"])).convert("RGB"))
    return torch.from_numpy(pixels).permute(2, 0, 1).float()[None]


def load(datasets: list[Path]) -> tuple[Tensor, Tensor, Tensor, Tensor]:
    """For each row: [2, 3, KEPT, KEPT] pixels around its marks, their centres, its glance and its label."""
    patches, centres, wrists, labels = [], [], [], []
    for file in sorted(file for folder in datasets for file in folder.glob("subtask_states/train-*.parquet")):
        for row in pyarrow.parquet.read_table(file, columns=COLUMNS).to_pylist():
            picture = picture_of(row["image_main"]).expand(2, -1, -1, -1)
            marks = torch.stack(
                [torch.tensor(row["mark_point"]), torch.tensor(row["mark_box"]).reshape(2, 2).mean(0)]
            )
            centres.append(marks / SIDE * 2 - 1)
            patches.append(close_up(picture, centres[-1], KEPT / SIDE, KEPT).round().byte())
            wrists.append(glance(picture_of(row["image_wrist"])))
            labels.append(row["label"])
    return torch.stack(patches), torch.stack(centres), torch.cat(wrists), torch.tensor(labels).float()


def remarked(patches: Tensor, centres: Tensor, labels: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """Moves some rows' crosshairs into their boxes, and calls them done, even if the hand hides the place.

    After a wrong no, marks are drawn again like that, on an object that has arrived. No export has such rows.
    """
    chosen = torch.rand(len(labels)) < REMARKED_SHARE
    patches, centres = patches.clone(), centres.clone()
    patches[chosen, 0] = patches[chosen, 1]
    centres[chosen, 0] = centres[chosen, 1] + 0.03 * torch.randn_like(centres[chosen, 1])
    return patches, centres, labels.masked_fill(chosen, 1)


def varied(patches: Tensor, wrists: Tensor) -> list[Tensor]:
    """Each row's close-ups, shifted and zoomed, and its glance. All are mirrored and recoloured alike."""
    count = len(patches)
    zoom = CLOSE_UP / KEPT * torch.empty(count, 1, 1, 1).uniform_(0.9, 1.15)
    mirror = torch.cat([torch.randint(2, (count, 1, 1, 1)) * 2 - 1, torch.ones(count, 1, 1, 1)], -1)
    swaps = torch.eye(3)[torch.rand(count, 3).argsort(1)]
    colours = torch.where(torch.rand(count, 1, 1) < 0.5, torch.eye(3), swaps) * torch.empty(
        count, 3, 1
    ).uniform_(0.8, 1.2)
    views = (
        close_up(each.float(), 0.04 * torch.randn(count, 2), zoom * mirror) for each in patches.unbind(1)
    )
    wrists = torch.where(mirror[..., :1] < 0, wrists.flip(3), wrists)
    return [(colours @ view.flatten(2)).reshape(view.shape) for view in (*views, wrists)]


def main(out: str, steps: str, *datasets: str) -> None:
    torch.manual_seed(0)
    patches, centres, wrists, labels = load([Path(folder) for folder in datasets])
    network = Verifier()

    def losses() -> dict[str, Tensor]:
        rows = torch.randint(len(labels), (BATCH,))
        seen, marks, done = remarked(patches[rows], centres[rows], labels[rows])
        logits = network(*varied(seen, wrists[rows]), *marks.unbind(1))
        return {"done": binary_cross_entropy_with_logits(logits, done)}

    fit(network, losses, int(steps), 2e-3, with_muon=True)
    export(
        Exported(network),
        dict.fromkeys(["main", "wrist", "crosshair", "prompt"], image(SIDE)),
        "done",
        Path(out),
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
