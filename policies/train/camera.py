"""Tells from the main depth image where the main camera is, so that the policy needs no calibration.

As a program it fits that network: python camera.py OUT.pt STEPS VIEWS...
"""

import math
import sys
from pathlib import Path

import torch
from dataset import MAIN_SIDE, VIEW, Records
from layers import convolution, mlp
from loop import fit
from torch import Tensor, nn

# The usual camera of sim/standard-world.ts: where it is, then what it looks at.
USUAL = torch.tensor([1.1, 0, 0.75, 0.48, 0, 0.03])
HALF_VIEW = math.tan(math.radians(45) / 2)
BATCH = 32
# The corners of the work area in the image, from -1 to 1.
PROBES = torch.tensor([[-0.7, -0.3], [0.7, -0.3], [-0.9, 0.55], [0.9, 0.55]])


def sight(camera: Tensor, pixel: Tensor) -> Tensor:
    """The line of sight through a pixel: x and y where it meets the table, and their change with height."""
    origin = camera[..., :3]
    ahead = camera[..., 3:] - origin
    x, y, z = (ahead / ahead.square().sum(-1, keepdim=True).sqrt()).unbind(-1)
    level = (x * x + y * y).sqrt()
    right, down = (HALF_VIEW * pixel).unbind(-1)
    ray = torch.stack([x + (right * y + down * z * x) / level, y + (down * z * y - right * x) / level], -1)
    slope = ray / (z - down * level)[..., None]
    return torch.cat([origin[..., :2] - slope * origin[..., 2:], slope], -1)


class Camera(nn.Module):
    table: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.eye = nn.Sequential(
            convolution(2, 16, 4, 4),
            convolution(16, 24, 3, 2),
            convolution(24, 32, 3, 2),
            convolution(32, 32, 3, 2),
        ).to(memory_format=torch.channels_last)
        self.head = mlp(32 * 16, 128, 6)
        rows = HALF_VIEW * ((torch.arange(MAIN_SIDE) + 0.5) / MAIN_SIDE * 2 - 1)
        tilt = torch.atan2(USUAL[2] - USUAL[5], USUAL[0] - USUAL[3])
        self.register_buffer("table", ((tilt.sin() + rows * tilt.cos()) / USUAL[2])[:, None])

    def forward(self, depth: Tensor) -> Tensor:
        # How far short of the usual table each pixel ends, as a share of the way.
        short = 1 - depth * self.table
        picture = torch.stack([(15 * short).clamp(-2, 2), short * 3], 1).contiguous(
            memory_format=torch.channels_last
        )
        shift: Tensor = self.head(self.eye(picture).flatten(1))
        return USUAL + shift * torch.tensor([0.04] * 3 + [0.015] * 3)


def main(out: str, steps: str, *files: str) -> None:
    torch.manual_seed(0)
    views, network = Records([Path(file) for file in files], VIEW), Camera()

    def losses() -> dict[str, Tensor]:
        depth, true = views.batch(torch.randint(len(views), (BATCH,)))
        guess = network(depth)
        error = (sight(guess[:, None], PROBES) - sight(true[:, None], PROBES))[..., :2]
        return {
            "cm on the table": 100 * error.norm(dim=-1).mean(),
            "place": 20 * (guess - true)[:, :3].abs().mean(),
        }

    fit(network, losses, int(steps))
    torch.save(network.state_dict(), out)


if __name__ == "__main__":
    main(*sys.argv[1:])
