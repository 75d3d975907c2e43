"""One task in the real LIBERO, run as openpi's evaluation runs it."""

from __future__ import annotations

import os
from collections.abc import Sequence
from contextlib import nullcontext
from functools import wraps
from typing import Any

import numpy as np
from libero.libero import benchmark, get_libero_path
from libero.libero.envs.env_wrapper import ControlEnv
from robosuite.utils.transform_utils import quat2axisangle
from unseen import unseen

SEED = 7
IDLE_STEPS = 10
IDLE = [0, 0, 0, 0, 0, 0, -1]
CAMERAS = {"main": "agentview", "wrist": "robot0_eye_in_hand"}


class Evaluation:
    """It has cameras if `side` is given. Unless `unabridged`, it takes the shortcuts of shortcuts.js."""

    def __init__(self, task: str, side: int | None = None, unabridged: bool = False) -> None:
        suite_name, name = task.split("/")
        suite = benchmark.get_benchmark_dict()[suite_name]()
        index = suite.get_task_names().index(name)
        problem = suite.get_task(index)
        self.starts = np.asarray(suite.get_task_init_states(index), dtype=float)
        with nullcontext() if side or unabridged else unseen():
            self.env = ControlEnv(
                bddl_file_name=os.path.join(get_libero_path("bddl_files"), suite_name, problem.bddl_file),
                use_camera_obs=side is not None,
                has_offscreen_renderer=side is not None,
                camera_heights=side,
                camera_widths=side,
                hard_reset=unabridged,
            )
        self.world = self.env.env
        self.observation: dict[str, Any] = {}
        self._wanted: Sequence[str] = ()
        self._resets = 0
        self._first_samplers = len(self.world.object_property_initializers)
        if side is not None:
            for camera in CAMERAS:
                self._draw_on_demand(camera)

    def _draw_on_demand(self, camera: str) -> None:
        """robosuite still decides at which tick of a step a picture is taken."""
        observable = self.world._observables[f"{CAMERAS[camera]}_image"]
        draw, blank = observable._sensor, np.zeros((1, 1, 3), np.uint8)
        observable._sensor = wraps(draw)(lambda cache: draw(cache) if camera in self._wanted else blank)

    def reset(self, episode: int) -> None:
        """The reset before this episode. The fixtures' poses that it draws depend on all resets before."""
        self._wanted = ()
        if self._resets == 0 or episode < self._resets:
            self._restart()
        while self._resets <= episode:
            if not self.world.hard_reset:
                # A full reset builds the model again. Only these two things of that show afterwards.
                self.world._setup_placement_initializer(None)
                self.world.robots[0].gripper.current_action = np.zeros(1)
            self.env.reset()
            self._resets += 1

    def _restart(self) -> None:
        # Each reset lengthens this list, and draws a random number for each entry.
        del self.world.object_property_initializers[self._first_samplers :]
        self.env.seed(SEED)
        self._resets = 0

    def begin(self, episode: int, cameras: Sequence[str] = (), nudge: Sequence[float] = ()) -> None:
        """Takes the idle steps too. Past the stored starts, the objects stay where the reset drew them.

        `nudge` is added to the angles of the arm's joints.
        """
        self.reset(episode)
        state = self.starts[episode].copy() if episode < len(self.starts) else self.env.get_sim_state()
        state[1 : 1 + len(nudge)] += nudge
        self.env.set_init_state(state)
        for step in range(1, IDLE_STEPS + 1):
            self.step(IDLE, cameras if step == IDLE_STEPS else ())

    def step(self, action: Sequence[float], cameras: Sequence[str] = ()) -> bool:
        """Whether the task is done. Only these cameras draw."""
        self._wanted = cameras
        self.observation, _, done, _ = self.env.step(action)
        return bool(done)

    def draw(self, cameras: Sequence[str]) -> None:
        """Takes pictures of exactly the present joint positions. Those of a step are two ticks older."""
        self._wanted = cameras
        self.observation = self.env.regenerate_obs_from_state(self.env.get_sim_state())

    def robot_state(self) -> list[float]:
        """As openpi's client sends it: position, axis and angle, and fingers."""
        seen = self.observation
        turn = quat2axisangle(seen["robot0_eef_quat"].copy())
        return [*map(float, np.concatenate([seen["robot0_eef_pos"], turn, seen["robot0_gripper_qpos"]]))]

    def picture(self, camera: str) -> bytes:
        """As openpi's client sends it: turned by half a turn."""
        return bytes(self.observation[f"{CAMERAS[camera]}_image"][::-1, ::-1].tobytes())

    def positions(self) -> dict[str, list[float]]:
        """Of every object and fixture."""
        return {name: self.world.sim.data.body_xpos[i].tolist() for name, i in self.world.obj_body_id.items()}
