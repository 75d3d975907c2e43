"""Splits and prunes a dataset of videos with LeRobot's own tools, and prints what becomes of it as JSON.

The arguments are that dataset, its lossless twin, a dataset of the same scenes under noise, and a folder to
write in.
"""

import json
import sys
from pathlib import Path

import torch
from lerobot.configs.types import FeatureType, NormalizationMode
from lerobot.datasets.dataset_tools import delete_episodes, split_dataset
from lerobot.datasets.lerobot_dataset import LeRobotDataset
from lerobot.lerobot_types import TransitionKey
from lerobot.processor import NormalizerProcessorStep, create_transition
from lerobot.utils.feature_utils import dataset_to_policy_features

STATE = "observation.state"
MODES = ["MEAN_STD", "MIN_MAX", "QUANTILES", "QUANTILE10"]


def stacked(dataset):
    frames = [dataset[i] for i in range(len(dataset))]
    keys = [*dataset.meta.camera_keys, STATE, "action", "episode_index"]
    return {key: torch.stack([frame[key] for frame in frames]) for key in keys}


def largest_normalised(meta, frames):
    """Over every way in which LeRobot's policies normalise."""
    largest = []
    for mode in MODES:
        norm_map = dict.fromkeys([FeatureType.STATE, FeatureType.ACTION], NormalizationMode[mode])
        step = NormalizerProcessorStep(dataset_to_policy_features(meta.features), norm_map, meta.stats)
        result = step(create_transition(observation={STATE: frames[STATE]}, action=frames["action"]))
        largest += [
            result[TransitionKey.OBSERVATION][STATE].abs().max(),
            result[TransitionKey.ACTION].abs().max(),
        ]
    return torch.stack(largest).max().item()


def describe(dataset, episodes):
    """`episodes` are those of the original that it should hold."""
    frames = stacked(dataset)
    kept = torch.isin(original["episode_index"], torch.tensor(episodes))
    stats = dataset.meta.stats
    return {
        "unchanged": all(frames[key].equal(original[key][kept]) for key in frames if key != "episode_index"),
        "shapes": {key: list(each["std"].shape) for key, each in stats.items()},
        "meanError": max(
            (frames[key].mean(0) - torch.tensor(stats[key]["mean"])).abs().max().item()
            for key in [STATE, "action"]
        ),
        "heightStd": [stats[STATE]["std"][2].item(), frames[STATE][:, 2].std(correction=0).item()],
        "normalised": [largest_normalised(dataset.meta, each) for each in (original, under_noise)],
    }


videos, lossless, noisy = (LeRobotDataset("local/test", root=root) for root in sys.argv[1:4])
out = Path(sys.argv[4])
original, exact, under_noise = map(stacked, (videos, lossless, noisy))
parts = split_dataset(videos, {"train": [0, 2], "val": [1]}, out / "split")
edited = [(videos, [0, 1, 2]), (parts["train"], [0, 2]), (parts["val"], [1])]
edited.append((delete_episodes(videos, [0], out / "pruned"), [1, 2]))
errors = {key: 255 * (original[key] - exact[key]).abs().mean((1, 2, 3)) for key in videos.meta.camera_keys}
found = {
    "datasets": [describe(*each) for each in edited],
    "worstFrameError": max(each.max().item() for each in errors.values()),
    "losslessStats": sorted(delete_episodes(lossless, [1], out / "lossless").meta.stats),
}
print(json.dumps(found))
