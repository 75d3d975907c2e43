"""Answers reference.js from this Python's LIBERO, which is imported only once stdin is safe from it."""

from __future__ import annotations

import base64
import time
from collections.abc import Sequence
from importlib.metadata import version
from typing import TYPE_CHECKING, Any

from calls import serve
from install import find_clone

if TYPE_CHECKING:
    from evaluation import Evaluation


class Reference:
    _evaluation: Evaluation
    _opened: object = None

    def install(self, suites: list[str]) -> dict[str, Any]:
        from libero.libero import benchmark

        known = benchmark.get_benchmark_dict()
        return {
            "versions": {name: version(name) for name in ("mujoco", "robosuite")},
            "tasks": [f"{suite}/{name}" for suite in suites for name in known[suite]().get_task_names()],
        }

    def open(self, task: str, side: int | None = None, unabridged: bool = False) -> None:
        from evaluation import Evaluation

        if self._opened == (task, side, unabridged):
            return
        if self._opened:
            self._evaluation.env.close()
        self._evaluation = Evaluation(task, side, unabridged)
        self._opened = (task, side, unabridged)

    def _view(self, cameras: Sequence[str]) -> dict[str, Any]:
        pictures = [base64.b64encode(self._evaluation.picture(camera)).decode() for camera in cameras]
        return {"positions": self._evaluation.positions(), "pictures": pictures}

    def begin(self, episode: int, cameras: Sequence[str] = (), nudge: Sequence[float] = ()) -> dict[str, Any]:
        self._evaluation.begin(episode, cameras, nudge)
        return {"states": [self._evaluation.robot_state()], "done": False, **self._view(cameras)}

    def act(self, commands: list[list[float]], cameras: Sequence[str] = ()) -> dict[str, Any]:
        states, done, start = [], False, time.process_time()
        for step, command in enumerate(commands, 1):
            drawn = cameras if step == len(commands) else ()
            done = self._evaluation.step(command, drawn)
            states.append(self._evaluation.robot_state())
            if done:
                break
        return {"states": states, "done": done, "seconds": time.process_time() - start, **self._view(drawn)}

    def goal_states(self, count: int, seed: int) -> list[dict[str, Any]]:
        from goal_states import GoalStates

        return GoalStates(self._evaluation, seed).sample(count)

    def still(self, cameras: Sequence[str], qpos: list[float] | None = None) -> dict[str, Any]:
        """Pictures of these joint positions, or of the present ones."""
        data = self._evaluation.world.sim.data
        if qpos:
            data.qpos[:] = qpos
        self._evaluation.draw(cameras)
        return {"qpos": data.qpos.tolist(), **self._view(cameras)}


if __name__ == "__main__":
    find_clone()
    serve(Reference())
