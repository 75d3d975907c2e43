"""A small policy that sees two pictures, and knows nothing else but which chunk of which task is next."""

from __future__ import annotations

import base64
import json
import math
from pathlib import Path

import torch
from calls import serve
from torch import Tensor, nn

SIDE = 48
KEYPOINTS = 16
MOST_CHUNKS = 8
BATCH = 32
LEARNING_RATE = 3e-3
# The network's unit for each part of a label: the hand's shift in metres, and the gripper.
UNITS = torch.tensor([0.02, 0.02, 0.02, 1])


def stage_of(task: int, chunk: int) -> int:
    return task * MOST_CHUNKS + chunk


def pixels_of(pictures: list[str]) -> Tensor:
    rgb = torch.frombuffer(bytearray(b"".join(map(base64.b64decode, pictures))), dtype=torch.uint8)
    side = math.isqrt(len(rgb) // len(pictures) // 3)
    planes = rgb.reshape(-1, side, side, 3).permute(0, 3, 1, 2) / 127.5 - 1
    return nn.functional.adaptive_avg_pool2d(planes, SIDE)


class Eye(nn.Module):
    """Gives the places of keypoints in a picture, by a spatial softmax."""

    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            *(nn.Conv2d(3, 16, 4, 2, 1), nn.BatchNorm2d(16), nn.ReLU()),
            *(nn.Conv2d(16, 24, 4, 2, 1), nn.BatchNorm2d(24), nn.ReLU()),
            *(nn.Conv2d(24, KEYPOINTS, 3, 1, 1), nn.BatchNorm2d(KEYPOINTS)),
        )
        self.places = torch.cartesian_prod(*2 * [torch.linspace(-1, 1, SIDE // 4)])

    def forward(self, pixels: Tensor) -> Tensor:
        weights: Tensor = self.layers(pixels).flatten(2).softmax(2)
        return (weights @ self.places).flatten(1)


class Network(nn.Module):
    """A stage is one chunk of one task. The network corrects the stage's mean label by what it sees."""

    def __init__(self, stages: int) -> None:
        super().__init__()
        self.eyes = nn.ModuleList([Eye(), Eye()])
        self.means = nn.Parameter(torch.zeros(stages, len(UNITS)), requires_grad=False)
        self.stages = nn.Embedding(stages, 128)
        self.mix = nn.Sequential(nn.BatchNorm1d(4 * KEYPOINTS), nn.Linear(4 * KEYPOINTS, 128))
        self.head = nn.Sequential(nn.SiLU(), nn.Linear(128, 128), nn.SiLU(), nn.Linear(128, len(UNITS)))

    def forward(self, pixels: Tensor, stage: Tensor) -> Tensor:
        keypoints = torch.cat([eye(pixels[:, i]) for i, eye in enumerate(self.eyes)], 1)
        correction: Tensor = self.head(self.mix(keypoints) + self.stages(stage))
        return self.means[stage] + correction * UNITS


class Policy:
    def __init__(self) -> None:
        self._networks: dict[str, Network] = {}

    def version(self) -> str:
        return str(torch.__version__)

    def train(self, demonstrations: list[list[str]], checkpoints: dict[str, int]) -> list[float]:
        """Takes each task's files, and the step of each checkpoint's file. Gives their errors in mm."""
        torch.manual_seed(0)
        frames = [
            {**frame, "stage": stage_of(task, frame["chunk"])}
            for task, files in enumerate(demonstrations)
            for file in files
            for frame in json.loads(Path(file).read_text())["frames"]
        ]
        pixels = torch.stack([pixels_of(frame["pictures"]) for frame in frames])
        stages, labels = (torch.tensor([frame[key] for frame in frames]) for key in ("stage", "label"))
        network, steps, errors = Network(stage_of(len(demonstrations), 0)), max(checkpoints.values()), []
        for stage in set(stages.tolist()):
            network.means[stage] = labels[stages == stage].mean(0)
        optimiser = torch.optim.AdamW(network.parameters(), LEARNING_RATE)
        schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, steps)
        for step in range(1, steps + 1):
            batch = torch.randint(len(frames), (BATCH,))
            miss = (network.train()(pixels[batch], stages[batch]) - labels[batch]) / UNITS
            optimiser.zero_grad()
            miss.abs().mean().backward()
            optimiser.step()
            schedule.step()
            for file in (file for file, at in checkpoints.items() if at == step):
                torch.save(network.state_dict(), file)
                with torch.no_grad():
                    shifts = (network.eval()(pixels, stages) - labels)[:, :3]
                errors.append(1000 * float(shifts.norm(dim=1).mean()))
        return errors

    def act(self, checkpoint: str, pictures: list[str], task: int, chunk: int) -> list[float]:
        if checkpoint not in self._networks:
            weights = torch.load(checkpoint)
            self._networks[checkpoint] = Network(len(weights["means"])).eval()
            self._networks[checkpoint].load_state_dict(weights)
        with torch.no_grad():
            label = self._networks[checkpoint](
                pixels_of(pictures)[None], torch.tensor([stage_of(task, chunk)])
            )
        return [float(value) for value in label[0]]


if __name__ == "__main__":
    serve(Policy())
