"""The shipped detector: heat maps say where objects and handles are, and a close-up says what each is."""

import torch
from layers import convolution, mlp
from torch import Tensor, nn
from torch.nn.functional import avg_pool2d, grid_sample, interpolate, max_pool2d, pad, pixel_shuffle

PICTURE_SIDE = 448
# Points are in pixels of a picture with this side, as marks are.
SIDE = 224
HEAT_STRIDE = 2
# One heat map each, since an object can lie right over its container's middle.
LAYERS = LOOSE, HOLDER, HANDLE = range(3)
# No higher value lies within a square of this many cells around a detection.
PEAK_WINDOWS = (3, 9, 7)
CLOSE_UP = 40
LEAST_SCORE = 0.15
MAX_DETECTIONS = 48
# The object's own, the middle of its floor or top, its handle when shut and when open, and its box's corners.
POINTS = 6
# Pixels to one unit of each point's offset.
POINT_UNITS = torch.tensor([2.0, 6.0, 12.0, 12.0, 10.0, 10.0])[:, None]
HEIGHT_UNIT = 0.03


class Detector(nn.Module):
    def __init__(self, kinds: int, colors: int) -> None:
        super().__init__()
        self.fine = nn.Sequential(convolution(3, 16, 4, 2), convolution(16, 32, 3, 2))
        self.middle = nn.Sequential(convolution(32, 48, 3, 2), convolution(48, 48, 3, 1))
        self.coarse = nn.Sequential(
            convolution(48, 80, 3, 2), convolution(80, 80, 3, 1), convolution(80, 80, 3, 1, 2)
        )
        self.from_coarse, self.from_middle = nn.Conv2d(80, 48, 1), nn.Conv2d(64, 32, 1)
        self.context = convolution(48, 64, 3, 1)
        scores = nn.Conv2d(24, len(LAYERS) * 4, 1)
        nn.init.constant_(scores.get_parameter("bias"), -6)
        self.heat = nn.Sequential(convolution(32, 24, 3, 1), scores)
        self.eye = nn.Sequential(
            convolution(3, 24, 4, 2),
            convolution(24, 48, 3, 2),
            convolution(48, 48, 3, 1),
            convolution(48, 48, 3, 2),
        ).to(memory_format=torch.channels_last)
        self.gist = nn.Sequential(nn.Flatten(), nn.Linear(48 * 25, 96), nn.SiLU())
        # The points, the height, the heading, the opening, and the two classes.
        self.sizes = [2 * POINTS, 1, 2, 1, kinds, colors]
        self.head = mlp(96 + 64 + 80 + 2 + len(LAYERS), 192, 192, sum(self.sizes))
        self.to(memory_format=torch.channels_last)

    def scan(self, pictures: Tensor) -> tuple[Tensor, list[Tensor]]:
        """Heat logits and feature maps of float [N, 3, PICTURE_SIDE, PICTURE_SIDE] pictures."""
        fine = self.fine(avg_pool2d(pictures, PICTURE_SIDE // SIDE) / 64 - 2)
        middle = self.middle(fine)
        coarse = self.coarse(middle)
        context = self.context(middle + interpolate(self.from_coarse(coarse), scale_factor=2.0))
        heat = self.heat(fine + interpolate(self.from_middle(context), scale_factor=2.0))
        return pixel_shuffle(heat, 2), [context, coarse]

    def describe(self, close_ups: Tensor, features: Tensor, places: Tensor, layers: Tensor) -> list[Tensor]:
        """What is at each place. The heading is the cosine and sine of twice the yaw."""
        seen = self.gist(self.eye(close_ups / 64 - 2))
        inputs = torch.cat([seen, features, places / SIDE * 4 - 2, torch.eye(len(LAYERS))[layers]], 1)
        offsets, height, *others = self.head(inputs).split(self.sizes, 1)
        return [places[:, None] + POINT_UNITS * offsets.reshape(-1, POINTS, 2), HEIGHT_UNIT * height, *others]


def features_at(maps: list[Tensor], places: Tensor) -> Tensor:
    """[N, K, channels] at [N, K, 2] places."""
    grid = (places / SIDE * 2 - 1)[:, None]
    sampled = [grid_sample(each, grid, padding_mode="border", align_corners=False) for each in maps]
    return torch.cat(sampled, 1)[:, :, 0].transpose(1, 2)


def close_ups(pictures: Tensor, owners: Tensor, places: Tensor) -> Tensor:
    """Squares around places of the pictures that `owners` name."""
    corners = (places * (PICTURE_SIDE // SIDE)).round().long() - CLOSE_UP // 2
    x, y = ((corners[:, axis, None] + torch.arange(CLOSE_UP)).clamp(0, PICTURE_SIDE - 1) for axis in (0, 1))
    indices = (owners[:, None, None] * PICTURE_SIDE + y[:, :, None]) * PICTURE_SIDE + x[:, None]
    return pictures.permute(0, 2, 3, 1).reshape(-1, 3)[indices].permute(0, 3, 1, 2)


class Exported(nn.Module):
    """One picture's detections. policies/learned/detector.ts reads them."""

    OUTPUTS = ("score", "layer", "points", "height", "heading", "opening", "kind", "color")

    def __init__(self, network: Detector) -> None:
        super().__init__()
        self.network = network

    def forward(self, main: Tensor) -> tuple[Tensor, ...]:
        picture = main.float().permute(0, 3, 1, 2)
        logits, maps = self.network.scan(picture)
        highest = [
            max_pool2d(pad(logits[:, i : i + 1], [window // 2] * 4, value=-99), window, 1)
            for i, window in enumerate(PEAK_WINDOWS)
        ]
        peaks = logits.sigmoid() * (logits >= torch.cat(highest, 1))
        scores, cells = peaks.flatten().topk(MAX_DETECTIONS)
        # The best is always kept, since a convolution cannot take an empty batch.
        kept = (scores > LEAST_SCORE) | (torch.arange(MAX_DETECTIONS) == 0)
        scores, cells = scores[kept], cells[kept]
        side = SIDE // HEAT_STRIDE
        layers = cells // side**2
        places = HEAT_STRIDE * (torch.stack([cells % side, cells // side % side], 1) + 0.5)
        *measures, kind, color = self.network.describe(
            close_ups(picture, torch.zeros_like(layers), places),
            features_at(maps, places[None])[0],
            places,
            layers,
        )
        return scores, layers.float(), *measures, kind.softmax(1), color.softmax(1)
