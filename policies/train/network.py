"""The shipped policy. The mark gives a line of sight, and the wrist camera finds the goal along it."""

import math
from typing import NamedTuple

import torch
from camera import Camera, sight
from dataset import CHUNK, WRIST_SIDE
from layers import convolution, mlp
from marks import read_mark
from torch import Tensor, nn

# The teacher's largest step, in metres and radians: see oracle/steering.ts.
MAX_SHIFT = 0.02
MAX_TURN = 0.12
# Offsets are learned as asinh(offset / FINE), which is linear near the goal and logarithmic far from it.
FINE = 0.01
TABLE_CENTRE = torch.tensor([0.5, 0.0, 0.05])
USUAL_HEIGHT = 0.025
# The wrist camera of sim/robot/panda.ts, in a level frame at the tool point: x ahead, y left, z up.
WRIST_POSITION = torch.tensor([0.065, 0.0, 0.055])
WRIST_TILT = 0.52
WRIST_FOV = math.radians(75)
HINT_RADIUS = 0.015
# Several turns of the hand can be equally good, and their mean is none of them. So the turn is a class.
TURNS = torch.linspace(-1.2, 1.2, 25)
NEIGHBOURS = ((TURNS[:, None] - TURNS).abs() < 0.25).float()
# Views from two heights can favour two turns, and the hand would waver. So no turn counts six times.
STEADINESS = 1 + 5 * (TURNS.abs() < 0.05).float()
CONTEXT = 17
WIDTH = 256


class Prediction(NamedTuple):
    way: Tensor  # [N, 3] to the goal, in the hand's frame
    turns: Tensor  # [N, len(TURNS)] logits of the turn that is left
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


def wrist_rays() -> Tensor:
    """For each pixel of the wrist image, where it is at a depth of 1, as [3, H, W]."""
    axis = ((torch.arange(WRIST_SIDE) + 0.5) / WRIST_SIDE * 2 - 1) * math.tan(WRIST_FOV / 2)
    down, right = torch.meshgrid(axis, axis, indexing="ij")
    cosine, sine = math.cos(WRIST_TILT), math.sin(WRIST_TILT)
    return torch.stack([-sine - down * cosine, -right, -cosine + down * sine])


RAYS = wrist_rays()


def likeliest_turn(logits: Tensor) -> Tensor:
    """The mean turn within the likeliest run of classes, as [N, 1]."""
    chances = logits.softmax(1)
    runs = chances @ NEIGHBOURS * STEADINESS
    kept = chances * ((runs >= runs.amax(1, keepdim=True)).float() @ NEIGHBOURS)
    return kept @ TURNS[:, None] / kept.sum(1, keepdim=True)


def picture_of(
    wrist: Tensor, depth: Tensor, height: Tensor, ground: Tensor, slope: Tensor
) -> tuple[Tensor, Tensor]:
    """Each pixel's colour, height, and place from the hand and the sight line; and its nearness to that."""
    points = torch.addcmul(WRIST_POSITION[:, None, None], (depth + (depth <= 0))[:, None], RAYS)
    above = points[:, 2:] + height[..., None, None]
    off = (points[:, :2] - ground[..., None, None] - slope[..., None, None] * above) / (2 * HINT_RADIUS)
    hint = 1 / (1 + 4 * (off[:, :1].square() + off[:, 1:].square())).square()
    shape = torch.cat([30 * above - 1, 20 * points, off, 3 * hint], 1).clamp(-2.5, 3)
    return torch.cat([wrist, shape], 1).contiguous(memory_format=torch.channels_last), hint


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.eye = nn.Sequential(
            convolution(10, 48, 4, 4), convolution(48, 64, 3, 2), convolution(64, 64, 3, 1)
        )
        self.attend = nn.Conv2d(64, 2, 1)
        self.gist = nn.Sequential(convolution(64, 48, 3, 2), nn.Flatten())
        self.to(memory_format=torch.channels_last)
        self.refine = mlp(48 * 16 + 2 * 64 + CONTEXT, 384, WIDTH)
        self.heads = nn.Linear(WIDTH, 3 + len(TURNS) + 4)
        self.act = mlp(WIDTH + CONTEXT + 5, WIDTH, WIDTH, CHUNK * 5)

    def forward(
        self, wrist: Tensor, depth: Tensor, state: Tensor, mark: Tensor, turn: Tensor | None = None
    ) -> Prediction:
        """`wrist` is float [N, 3, H, W] from -1 to 1. In training, `turn` is the teacher's."""
        cosine, sine = heading(state)
        position, height = state[:, :3], state[:, 2:3]
        ground, slope = (
            turned(mark[:, :2] - position[:, :2], cosine, -sine),
            turned(mark[:, 2:4], cosine, -sine),
        )
        rough = torch.cat([ground + slope * USUAL_HEIGHT, USUAL_HEIGHT - height], 1)
        own = torch.stack([cosine, sine, 40 * state[:, 7] - 2, state[:, 8]], 1)
        context = torch.cat(
            [mark[:, 4:], 8 * (position - TABLE_CENTRE), own, slope, 6 * rough, compress(rough / FINE) / 2], 1
        )

        picture, hint = picture_of(wrist, depth, height, ground, slope)
        seen = self.eye(picture)
        weights = (
            (self.attend(seen) + (nn.functional.avg_pool2d(hint, 8) + 0.002).log()).flatten(2).softmax(2)
        )
        focus = (weights @ seen.flatten(2).transpose(1, 2)).flatten(1)
        features = nn.functional.silu(self.refine(torch.cat([self.gist(seen), focus, context], 1)))

        aside, up, turns, axes = self.heads(features).split([2, 1, len(TURNS), 4], 1)
        way = rough + torch.cat([0.01 * aside + 0.03 * up * slope, 0.03 * up], 1)
        turn = likeliest_turn(turns) if turn is None else turn
        aim = torch.cat([compress(way.detach() / FINE), compress(8 * turn), compress(8 * turn).abs()], 1)
        chunk = self.act(torch.cat([features, context, aim], 1)).reshape(-1, CHUNK, 5)
        return Prediction(way, turns, axes, chunk[..., :4], chunk[..., 4])


class Exported(nn.Module):
    """The networks behind the inputs and output of docs/onnx.md."""

    def __init__(self, camera: Camera, network: Network) -> None:
        super().__init__()
        self.camera, self.network = camera, network

    def forward(
        self,
        main: Tensor,
        prompt: Tensor,
        main_depth: Tensor,
        wrist: Tensor,
        wrist_depth: Tensor,
        *robot: Tensor,
    ) -> Tensor:
        state = torch.cat(robot, 1)
        centre, which = read_mark(main, prompt)
        mark = torch.cat([sight(self.camera(main_depth), centre), which], 1)
        *_, motion, grip = self.network(
            wrist.float().permute(0, 3, 1, 2) / 127.5 - 1, wrist_depth, state, mark
        )
        cosine, sine = heading(state)
        motion = turned(motion.clamp(-1, 1), cosine[:, None], sine[:, None])
        no_tilt = 0 * motion[..., :2]
        return torch.cat(
            [MAX_SHIFT * motion[..., :3], no_tilt, MAX_TURN * motion[..., 3:], torch.tanh(grip)[..., None]],
            -1,
        )
