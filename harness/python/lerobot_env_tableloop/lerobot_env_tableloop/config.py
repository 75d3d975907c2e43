"""The options of `--env.type=tableloop`."""

import contextlib
import logging
import sys
from dataclasses import dataclass, field
from typing import Any

from lerobot.envs import EnvConfig

from lerobot_env_tableloop.command import describe_command
from tableloop.layout import camel_case, take_layout
from tableloop.process import SimulatorProcess

CONTROL_MODES = {
    "ee_delta": "delta",
    "ee_pose": "eef_pose",
    "joint_position": "position",
    "joint_velocity": "delta",
}
"""LeRobot's nearest word for each action space. It is only a label."""


def _ask(call: str, **arguments: Any) -> Any:
    """harness/bridge/lerobot.ts answers, with the rules that `tableloop run` has."""
    with contextlib.closing(SimulatorProcess()) as process:
        return process.send(call, **camel_case(arguments)).result()


def _split(names: str | None) -> list[str]:
    return [name.strip() for name in (names or "").split(",") if name.strip()]


@EnvConfig.register_subclass("tableloop")
@dataclass
class TableloopEnv(EnvConfig):  # type: ignore[misc]
    # Ids of built-in tasks and task files, with commas between. The default is the suite `smoke`.
    task: str | None = None
    # smoke, core, all, or a family.
    suite: str | None = None
    # A file with your own robot, table and cameras.
    setup: str | None = None
    perturbation: str = "none"
    # The default is each task's own limit, as in `tableloop run`.
    max_steps: int | None = None
    # Evaluate even on scenes that the policy's dataset has.
    allow_training_scenes: bool = False

    # The options from here on come from the checkpoint or dataset. One that contradicts it is refused.
    # A built-in preset or a file. It cannot go with the three options after it.
    preset: str | None = None
    # One side, or width by height as in 640x480.
    image_size: str | None = None
    # Names with commas between.
    cameras: str | None = None
    action_space: str | None = None
    # Control steps a second.
    fps: int | None = None

    # The file of each task that is not built in. It is filled in from `task`.
    task_files: dict[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        # LeRobot makes folders of the names in `task`, so files give way to their tasks' ids.
        names = _split(self.task)
        named = [self.task_files.get(name, name) for name in names]
        found = _ask("lerobotTasks", suite=self.suite, task=named, setup=self.setup)
        self.task, self.task_files = ",".join(found["ids"]), found["files"]

    def sim_settings(self) -> dict[str, Any]:
        layout = {
            "preset": self.preset,
            "image_size": self.image_size,
            "cameras": _split(self.cameras) or None,
            "action_space": self.action_space,
        }
        found = _ask(
            "lerobotPreset",
            task=[self.task_files.get(name, name) for name in _split(self.task)],
            setup=self.setup,
            layout=take_layout(layout),
            fps=self.fps,
            perturbation=self.perturbation,
            max_steps=self.max_steps,
            allow_training_scenes=self.allow_training_scenes,
            python=sys.executable,
            **describe_command(self),
        )
        for doubt in found["doubts"]:
            logging.warning(doubt)
        options = {
            "preset": found["preset"],
            "setup": self.setup,
            "perturbation": self.perturbation,
            "max_steps": self.max_steps,
        }
        return {
            "type": "tableloop",
            "task": self.task,
            "fps": found["fps"],
            "control_mode": CONTROL_MODES[found["actionSpace"]],
            "kwargs": {"sources": self.task_files, "options": options},
        }

    def get_env_processors(self) -> Any:
        # `lerobot-train` calls this before its first step, and so fails now, not at its first evaluation.
        self.sim_settings()
        return super().get_env_processors()
