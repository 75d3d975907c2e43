"""Fits the detector to exports of `objects`: python fit_detector.py OUT.onnx STEPS CLASSES.json DATASET..."""

import io
import json
import math
import sys
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow.parquet
import torch
from detector import (
    HANDLE,
    HEAT_STRIDE,
    HEIGHT_UNIT,
    HOLDER,
    LAYERS,
    LOOSE,
    PICTURE_SIDE,
    SIDE,
    Detector,
    Exported,
    close_ups,
    features_at,
)
from loop import export, fit, image
from PIL import Image
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, smooth_l1_loss

BATCH = 8
# An object that shows less than this share of itself is not asked for.
LEAST_VISIBLE = 0.15
# For each layer, in pixels: the width of a peak in the heat map, and how far off its top is taken to be.
PEAK_WIDTHS = torch.tensor([1.6, 3.0, 2.0])
PEAK_ERRORS = torch.tensor([0.8, 1.2, 1.0])
# That of the `noise` perturbation.
PIXEL_NOISE = 12
UNKNOWN = math.nan


class Frame(NamedTuple):
    png: bytes
    # For each object or handle: its layer, kind and colour, its points, and its height, heading and opening.
    classes: Tensor
    points: Tensor
    measures: Tensor


def frame_of(row: dict[str, Any], classes: dict[str, list[str]]) -> Frame:
    labels, points, measures = [], [], []
    nowhere = [UNKNOWN] * 2
    for each in row["objects"]:
        if each["visibility"] < LEAST_VISIBLE or not all(0 <= x < PICTURE_SIDE for x in each["point"]):
            continue
        names = [classes["kinds"].index(each["kind"]), classes["colors"].index(each["color"])]
        ends = [each[f"handle_{end}_point"] or nowhere for end in ("shut", "open")]
        opening = UNKNOWN if each["opening"] is None else each["opening"]
        labels.append([LOOSE if each["kind"] in classes["loose"] else HOLDER, *names])
        points.append([each["point"], each["floor_point"], *ends, each["box"][:2], each["box"][2:]])
        measures.append([each["position"][2], math.cos(2 * each["yaw"]), math.sin(2 * each["yaw"]), opening])
        if each["handle_point"] and all(0 <= x < PICTURE_SIDE for x in each["handle_point"]):
            labels.append([HANDLE, *names])
            points.append([each["handle_point"], nowhere, *ends, nowhere, nowhere])
            measures.append([UNKNOWN] * 3 + [opening])
    scaled = torch.tensor(points) * SIDE / PICTURE_SIDE
    return Frame(row["image_main"]["bytes"], torch.tensor(labels), scaled, torch.tensor(measures))


def load(datasets: list[Path], classes: dict[str, list[str]]) -> list[Frame]:
    """A first frame is listed twice, since the plan depends on it."""
    frames = []
    for file in sorted(file for folder in datasets for file in folder.glob("objects/train-*.parquet")):
        for row in pyarrow.parquet.read_table(file).to_pylist():
            frames += [frame_of(row, classes)] * (2 if row["step"] == 0 else 1)
    return [frame for frame in frames if len(frame.classes)]


def varied(frame: Frame) -> tuple[np.ndarray, Frame]:
    """Shifted by a few pixels, and in half of the cases mirrored."""
    shift = torch.randint(-8, 9, (2,))
    left, top = shift.tolist()
    picture = Image.open(io.BytesIO(frame.png)).crop((left, top, left + PICTURE_SIDE, top + PICTURE_SIDE))
    points, measures = frame.points - shift * SIDE / PICTURE_SIDE, frame.measures
    if torch.rand(()) < 0.5:
        picture = picture.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
        points[..., 0] = SIDE - points[..., 0]
        points[:, 4:, 0] = points[:, 4:, 0].flip(1)
        measures = measures * torch.tensor([1, 1, -1, 1])
    return np.asarray(picture), frame._replace(points=points, measures=measures)


def heat_maps(owners: Tensor, layers: Tensor, points: Tensor) -> Tensor:
    centres = HEAT_STRIDE * (torch.arange(SIDE // HEAT_STRIDE) + 0.5)
    x, y = torch.exp(-0.5 * ((centres - points[..., None]) / PEAK_WIDTHS[layers, None, None]) ** 2).unbind(1)
    maps = torch.zeros(BATCH * len(LAYERS), len(centres), len(centres))
    for index, peak in zip((owners * len(LAYERS) + layers).tolist(), y[:, :, None] * x[:, None], strict=True):
        torch.maximum(maps[index], peak, out=maps[index])
    return maps.reshape(BATCH, len(LAYERS), len(centres), len(centres))


def known_error(guess: Tensor, truth: Tensor, tolerance: float) -> Tensor:
    known = ~truth.isnan()
    return smooth_l1_loss(guess[known], truth[known], reduction="sum", beta=tolerance) / len(guess)


def main(out: str, steps: str, classes_file: str, *datasets: str) -> None:
    torch.manual_seed(0)
    classes = json.loads(Path(classes_file).read_text())
    frames = load([Path(folder) for folder in datasets], classes)
    network = Detector(len(classes["kinds"]), len(classes["colors"]))
    noise = PIXEL_NOISE * torch.randn(2 * PICTURE_SIDE, PICTURE_SIDE, 3)

    def losses() -> dict[str, Tensor]:
        pixels, batch = zip(*(varied(frames[i]) for i in torch.randint(len(frames), (BATCH,))), strict=True)
        floats = torch.from_numpy(np.stack(pixels)).float()
        floats[0].add_(noise[int(torch.randint(PICTURE_SIDE, ())) :][:PICTURE_SIDE]).clamp_(0, 255)
        pictures = floats.permute(0, 3, 1, 2)
        owners = torch.cat([torch.full((len(frame.classes),), i) for i, frame in enumerate(batch)])
        layers, kinds, colors = torch.cat([frame.classes for frame in batch]).unbind(1)
        points = torch.cat([frame.points for frame in batch])
        measures = torch.cat([frame.measures for frame in batch])

        logits, maps = network.scan(pictures)
        heat = heat_maps(owners, layers, points[:, 0])
        # The many cells that are plainly empty should count for little (Li and others, 2020).
        focus = (logits.detach().sigmoid() - heat).abs() + 0.05 * heat
        near = points[:, 0] + PEAK_ERRORS[layers, None] * torch.randn(len(layers), 2)
        places = HEAT_STRIDE * ((near / HEAT_STRIDE).floor() + 0.5)
        features = features_at(maps, places.expand(BATCH, -1, -1))[owners, torch.arange(len(owners))]
        found, height, heading, opening, kind, color = network.describe(
            close_ups(pictures, owners, places), features, places, layers
        )
        return {
            "heat": binary_cross_entropy_with_logits(logits, heat, focus, reduction="sum") / len(owners),
            "point": 0.5 * known_error(found[:, 0], points[:, 0], 0.3),
            "floor": 0.3 * known_error(found[:, 1], points[:, 1], 0.3),
            "handle": 0.15 * known_error(found[:, 2:4], points[:, 2:4], 0.5),
            "box": 0.05 * known_error(found[:, 4:], points[:, 4:], 1),
            "height": known_error(height / HEIGHT_UNIT, measures[:, :1] / HEIGHT_UNIT, 0.1),
            "heading": known_error(heading, measures[:, 1:3], 0.3),
            "opening": 3 * known_error(opening, measures[:, 3:], 0.05),
            "kind": 2 * cross_entropy(kind, kinds),
            "color": cross_entropy(color, colors),
        }

    fit(network, losses, int(steps), with_muon=True)
    torch.save(network.state_dict(), Path(out).with_suffix(".pt"))
    export(
        Exported(network), {"main": image(PICTURE_SIDE)[:1]}, [*Exported.OUTPUTS], Path(out), batched=False
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
