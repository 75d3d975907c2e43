"""The two functions that LeRobot asks of a simulator. Its own vector environment does the rest."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import numpy as np

from tableloop.lerobot_env import LerobotEnv


def env_fns(
    task: str, n_envs: int, sources: Mapping[str, str], options: Mapping[str, Any]
) -> dict[str, dict[int, list[Callable[[], LerobotEnv]]]]:
    """Each task is a suite of its own, so that LeRobot reports its rate under its id."""
    return {
        name: {0: [partial(LerobotEnv, sources.get(name, name), task_id=name, **options)] * n_envs}
        for name in task.split(",")
    }


def canonical_observation(observation: Mapping[str, Any]) -> dict[str, Any]:
    """The preset already has LeRobot's names. The text goes by `task_description`."""
    return {key: value for key, value in observation.items() if isinstance(value, np.ndarray)}
