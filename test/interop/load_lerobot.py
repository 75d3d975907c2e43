"""Opens exported folders with LeRobot's own loader, and prints what it finds in each as JSON."""

import hashlib
import json
import sys

from lerobot.datasets.lerobot_dataset import LeRobotDataset


def plain(name, value):
    if name.startswith("observation.images."):
        return hashlib.sha256((value * 255).round().byte().permute(1, 2, 0).numpy().tobytes()).hexdigest()
    return value if isinstance(value, str) else value.tolist()


def found_in(root):
    whole = LeRobotDataset("tableloop/test", root=root)
    last = LeRobotDataset(
        "tableloop/test",
        root=root,
        episodes=[whole.num_episodes - 1],
        delta_timestamps={"action": [0, 1 / whole.fps]},
    )
    return {
        "fps": whole.fps,
        "frames": [{name: plain(name, value) for name, value in whole[i].items()} for i in range(len(whole))],
        "last": {"length": len(last), "chunk": last[0]["action"].tolist()},
        "action": {name: value.tolist() for name, value in whole.meta.stats["action"].items()},
    }


print(json.dumps([found_in(root) for root in sys.argv[1:]]))
