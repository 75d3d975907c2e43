"""One task as a Gymnasium environment."""

import copy
import itertools
import math
import os
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray
from typing_extensions import Self, Unpack

from tableloop.codec import to_lists
from tableloop.errors import InputError
from tableloop.layout import Layout, camel_case, take_layout
from tableloop.policy import Observation
from tableloop.process import Reply, SimulatorProcess
from tableloop.spaces import space_of

RANDOM_SEEDS = (1_000_000, 2**31)
"""A reset without a seed draws one from here, so that training never meets the low seeds that tests use."""

Info = dict[str, Any]

_ids = itertools.count()


def _numbers(action: Any) -> list[float | str]:
    """JSON has no NaN, so what is not finite goes as text, for the simulator to refuse."""
    try:
        values = [float(x) for x in (to_lists(action) if hasattr(action, "tolist") else action)]
    except (TypeError, ValueError):
        found = f"the shape {tuple(action.shape)}" if hasattr(action, "shape") else f"{action!r:.60}"
        raise InputError(f"an action is one row of numbers, but found {found}") from None
    return [x if math.isfinite(x) else str(x) for x in values]


class Env(gymnasium.Env[Observation, NDArray[np.floating[Any]]]):
    """The same task, seed and actions give the same episode as `tableloop run`.

    Make one with `tableloop.make`.
    """

    metadata = {"render_modes": ["rgb_array"], "render_fps": 20}

    task: str
    """The task's id."""
    task_description: str
    """The instruction of the current episode."""
    _max_episode_steps: int
    """No episode is longer. LeRobot stops at this, so it includes the steps that may follow the last goal."""

    def __init__(
        self,
        task: str | os.PathLike[str],
        *,
        task_id: str | None = None,
        setup: str | os.PathLike[str] | None = None,
        perturbation: str = "none",
        control_hz: int | None = None,
        max_steps: int | None = None,
        planner: str | None = None,
        render_mode: str | None = "rgb_array",
        process: SimulatorProcess | None = None,
        **layout: Unpack[Layout],
    ) -> None:
        """`task_id` chooses one task of a file. `process` is for a vector environment's members to share."""
        if render_mode not in (None, "rgb_array"):
            raise InputError(f'unknown render_mode "{render_mode}". The only one is "rgb_array"')
        self.render_mode = render_mode
        options: dict[str, Any] = dict(
            layout,
            task=task,
            task_id=task_id,
            setup=setup,
            control_hz=control_hz,
            max_steps=max_steps,
            planner=planner,
        )
        # The folder goes along, since a process that is started again must find the same files.
        self._settings = {"layout": take_layout(options), "options": camel_case(options), "cwd": os.getcwd()}
        self._perturbation = perturbation
        self._process = process or SimulatorProcess()
        self._id = next(_ids)
        try:
            described = self._send("describe", settings=self._settings, perturbation=perturbation).result()
        except BaseException:
            self.close()
            raise
        self.observation_space = space_of(described["observation"])
        self.action_space = space_of(described["action"])
        self.metadata = {**self.metadata, "render_fps": described["controlHz"]}
        self._note_episode(described["episode"])

    def _send(self, call: str, **arguments: Any) -> Reply:
        return self._process.send(call, id=self._id, **arguments)

    def _copy_into(self, process: SimulatorProcess) -> Self:
        """Another like this one, without the trial reset that finds the spaces."""
        other = copy.copy(self)
        other._process, other._id = process, next(_ids)
        return other

    def _note_episode(self, episode: dict[str, Any]) -> None:
        self.task = episode["task"]
        self.task_description = episode["instruction"]
        self._max_episode_steps = episode["mostSteps"]

    def _send_reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> Reply:
        if options and "seed" in options:
            raise InputError("the seed is no option. Give it as in reset(seed=3)")
        seed = seed.item() if isinstance(seed, np.integer) else seed
        super().reset(seed=seed)
        scene_seed = self.np_random.integers(*RANDOM_SEEDS) if seed is None else seed
        chosen = {"perturbation": self._perturbation, **(options or {}), "seed": scene_seed}
        return self._send("reset", settings=self._settings, options=chosen)

    def _send_step(self, action: Any) -> Reply:
        return self._send("step", action=_numbers(action))

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """Starts the episode of `--seeds SEED`. `options` may hold a `perturbation` for this episode."""
        result = self._send_reset(seed, options).result()
        self._note_episode(result["episode"])
        return result["observation"], result["info"]

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Info]:
        """The reward is 1 at the last step of a success, and otherwise 0."""
        result = self._send_step(action).result()
        info = result["info"]
        return (
            result["observation"],
            float(info["is_success"]),
            result["terminated"],
            result["truncated"],
            info,
        )

    def render(self) -> Any:
        """The main camera's picture, as `uint8 [448, 448, 3]`."""
        return self._send("render").result() if self.render_mode else None

    def record(self) -> dict[str, Any]:
        """The episode so far, with the `steps` and the `digest` that a run's record would have."""
        return dict(self._send("record").result())

    def close(self) -> None:
        """Ends the simulator's process. A later `reset` starts another."""
        self._process.close()
