"""The shipped policy. The prompt places the goal roughly, and the wrist camera refines it."""

import math
from typing import NamedTuple

import torch
from dataset import CHUNK
from marks import MARK_FEATURES, SIDE, mark_features
from torch import Tensor, nn

# The teacher's largest step, in metres and radians: see oracle/steering.ts.
MAX_SHIFT = 0.02
MAX_TURN = 0.12
# Offsets are learned as asinh(offset / FINE), which is linear near the goal and logarithmic far from it.
FINE = 0.01
FINE_TURN = 0.15
TABLE_CENTRE = (0.5, 0.0, 0.05)
# The wrist camera of sim/stage.ts, in a level frame at the tool point: x ahead, y left, z up.
WRIST_POSITION = (0.065, 0.0, 0.055)
WRIST_TILT = 0.52
WRIST_FOV = math.radians(75)
HINT_RADIUS = 0.025
CHANNELS = (32, 48, 48, 64, 64)
WIDTH = 256


class Prediction(NamedTuple):
    goal: Tensor  # [N, 3] where the hand should go, from the prompt alone
    offset: Tensor  # [N, 4] the way there in the hand's frame, and the turn, both compressed
    axes: Tensor  # [N, 4] cosine and sine of twice and of four times that turn
    motion: Tensor  # [N, CHUNK, 4] dx, dy, dz in the hand's frame and dyaw, as shares of the largest step
    grip: Tensor  # [N, CHUNK] logits of closing


def heading(state: Tensor) -> tuple[Tensor, Tensor]:
    """The cosine and sine of the hand's yaw."""
    x, y, z, w = state[:, 3:7].unbind(1)
    return 1 - 2 * (y * y + z * z), 2 * (x * y + z * w)


def turned(vectors: Tensor, cosine: Tensor, sine: Tensor) -> Tensor:
    """Turns the first two elements of the last axis."""
    x, y = vectors[..., 0], vectors[..., 1]
    return torch.cat([torch.stack([cosine * x - sine * y, sine * x + cosine * y], -1), vectors[..., 2:]], -1)


def compress(values: Tensor) -> Tensor:
    """Asinh, in operators that every ONNX provider has."""
    return values / (values.abs() + 1e-6) * torch.log(values.abs() + torch.sqrt(values * values + 1))


def wrist_rays(side: int) -> Tensor:
    """The unit direction of each pixel of the wrist image, as [3, side * side]."""
    axis = ((torch.arange(side) + 0.5) / side * 2 - 1) * math.tan(WRIST_FOV / 2)
    down, right = torch.meshgrid(axis, axis, indexing="ij")
    cosine, sine = math.cos(WRIST_TILT), math.sin(WRIST_TILT)
    rays = torch.stack([-sine - down * cosine, -right, -cosine + down * sine]).flatten(1)
    return rays / rays.square().sum(0).sqrt()


def mlp(*sizes: int) -> nn.Sequential:
    layers = [layer for a, b in zip(sizes, sizes[1:], strict=False) for layer in (nn.Linear(a, b), nn.SiLU())]
    return nn.Sequential(*layers[:-1])


def convolution(inputs: int, outputs: int, kernel: int, stride: int) -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, kernel, stride, (kernel - stride + 1) // 2, bias=False),
        nn.BatchNorm2d(outputs),
        nn.ReLU(),
    )


class Network(nn.Module):
    rays: Tensor

    def __init__(self) -> None:
        super().__init__()
        a, b, c, d, e = CHANNELS
        self.locate = mlp(MARK_FEATURES, 128, 128, 3)
        self.eye = nn.Sequential(
            convolution(4, a, 6, 4),
            convolution(a, b, 3, 2),
            convolution(b, c, 3, 1),
            convolution(c, d, 3, 2),
            convolution(d, e, 3, 2),
            nn.Flatten(),
        )
        self.eye.to(memory_format=torch.channels_last)
        context = 2 + 7 + 6
        self.refine = mlp(e * 9 + context, WIDTH, WIDTH)
        self.offset = nn.Linear(WIDTH, 4)
        self.axes = nn.Linear(WIDTH, 4)
        self.act = mlp(WIDTH + context + 8, WIDTH, WIDTH, CHUNK * 5)
        self.register_buffer("rays", wrist_rays(SIDE))

    def hint(self, rough: Tensor) -> Tensor:
        """An image that is bright where the wrist camera should see the goal. It tells objects apart."""
        seen = rough - torch.tensor(WRIST_POSITION)
        along = (seen @ self.rays).clamp(min=0)
        missed = (seen * seen).sum(1, keepdim=True) - along * along
        return torch.exp((missed / (-2 * HINT_RADIUS**2)).clamp(min=-10)).reshape(-1, 1, SIDE, SIDE)

    def forward(self, marks: Tensor, wrist: Tensor, state: Tensor) -> Prediction:
        """`wrist` is float [N, 3, H, W] from 0 to 1."""
        cosine, sine = heading(state)
        position = state[:, :3]
        goal = torch.tensor(TABLE_CENTRE) + 0.1 * self.locate(marks)
        rough = turned(goal.detach() - position, cosine, -sine)
        own = torch.stack([cosine, sine, 40 * state[:, 7] - 2, state[:, 8]], 1)
        context = torch.cat(
            [
                marks[:, 4:],
                8 * (position - torch.tensor(TABLE_CENTRE)),
                own,
                6 * rough,
                compress(rough / FINE) / 2,
            ],
            1,
        )
        picture = torch.cat([4 * wrist - 2, 2 * self.hint(rough)], 1).contiguous(
            memory_format=torch.channels_last
        )
        with torch.autocast("cpu", torch.bfloat16, enabled=self.training):
            seen = self.eye(picture)
        features = nn.functional.silu(self.refine(torch.cat([seen.float(), context], 1)))
        offset, axes = self.offset(features), self.axes(features)
        chunk = self.act(torch.cat([features, context, offset, axes], 1)).reshape(-1, CHUNK, 5)
        return Prediction(goal, offset, axes, chunk[..., :4], chunk[..., 4])


class Exported(nn.Module):
    """The network behind the inputs and output of docs/onnx.md."""

    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(
        self,
        main: Tensor,
        prompt: Tensor,
        wrist: Tensor,
        position: Tensor,
        orientation: Tensor,
        opening: Tensor,
        gripper: Tensor,
    ) -> Tensor:
        state = torch.cat([position, orientation, opening, gripper], 1)
        *_, motion, grip = self.network(
            mark_features(main, prompt), wrist.float().permute(0, 3, 1, 2) / 255, state
        )
        cosine, sine = heading(state)
        motion = turned(motion.clamp(-1, 1), cosine[:, None], sine[:, None])
        no_tilt = 0 * motion[..., :2]
        return torch.cat(
            [MAX_SHIFT * motion[..., :3], no_tilt, MAX_TURN * motion[..., 3:], torch.tanh(grip)[..., None]],
            -1,
        )
