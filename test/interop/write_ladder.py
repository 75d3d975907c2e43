"""Writes made-up rows with `datasets` in LADDER's layout, which has fewer columns and null wrist images."""

import sys
from pathlib import Path

from datasets import Dataset, Features, Image, List, Value
from PIL import Image as Picture

TEXT, WHOLE, FLAG = Value("string"), Value("int32"), Value("bool")
SHARED = {
    **dict.fromkeys(["id", "benchmark", "scene", "instruction"], TEXT),
    **dict.fromkeys(["subtasks", "objects"], List(TEXT)),
    **dict.fromkeys(["image_main", "image_wrist"], Image()),
    "n_goals": WHOLE,
    "ordered": FLAG,
}
STATES = {
    **dict.fromkeys(["step", "num_steps", "query_idx"], WHOLE),
    **dict.fromkeys(["arm", "source"], TEXT),
    "achieved": List(FLAG),
    "label": FLAG,
    "tags": List(TEXT),
}
PLANS = {"revisits": FLAG, "family": TEXT, "distractors": List(TEXT)}


def row(i):
    """Its main picture is red if the first subtask is done, and blue if not."""
    done = i % 3 == 0
    return {
        "id": f"row-{i}",
        "benchmark": "made-up",
        "scene": f"scene-{i // 2}",
        "instruction": "Tidy the café table",
        "subtasks": ["put the tall red mug on the shelf", "move the spoon to the grey bin"],
        "objects": ["red_mug", "shelf", "spoon", "grey_bin"],
        "image_main": Picture.new("RGB", (64, 36), "red" if done else "blue"),
        "image_wrist": Picture.new("L", (36, 36), "white") if i % 2 else None,
        "n_goals": 2,
        "ordered": False,
        "step": 8,
        "num_steps": 100,
        "query_idx": 0,
        "arm": "oracle",
        "source": "episode",
        "achieved": [done, False],
        "label": done,
        "tags": ["fresh" if done else "cold"],
        "revisits": False,
        "family": "tidying",
        "distractors": [],
    }


def write(folder, columns):
    rows = [{name: row(i)[name] for name in columns} for i in range(12)]
    dataset = Dataset.from_list(rows, features=Features(columns))
    folder.mkdir(parents=True)
    for shard in range(2):
        dataset.shard(2, shard).to_parquet(folder / f"train-0000{shard}-of-00002.parquet", batch_size=4)


root = Path(sys.argv[1])
write(root / "whole/subtask_states", SHARED | STATES)
write(root / "whole/decomposition", SHARED | PLANS)
write(
    root / "lacking/subtask_states",
    {name: kind for name, kind in (SHARED | STATES).items() if name != "achieved"},
)
