"""The tasks' ids in Gymnasium's registry."""

import os
from typing import Any

import gymnasium
from gymnasium.envs.registration import EnvSpec

from tableloop.env import Env
from tableloop.node import NAMES

ENTRY_POINT = "tableloop.env:Env"
ANY_TASK = "tableloop/task"
"""This id takes the task, or a task file, as the argument `task`."""


def register_tasks() -> None:
    """Each built-in task gets an id such as `tableloop/cube-in-bowl`."""
    ids = {ANY_TASK: "cube-in-bowl"} | {f"tableloop/{task}": task for task in NAMES["tasks"]}
    for name, task in ids.items():
        gymnasium.register(
            name, ENTRY_POINT, vector_entry_point="tableloop.vector:make_vec", kwargs={"task": task}
        )


def make(task: str | os.PathLike[str], **options: Any) -> Env:
    """A built-in task, or a file that holds one, as a `gymnasium.Env`. The options are those of `Env`."""
    env = Env(task, **options)
    env.spec = EnvSpec(ANY_TASK, ENTRY_POINT, kwargs={"task": task, **options})
    return env
