"""States in and around a task's goal, each with LIBERO's verdict on every predicate."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import mujoco
import numpy as np
from evaluation import Evaluation

TRUE_SHARE = 0.4
MOST_TRIES_FOR_EACH_STATE = 5
# An object is put up to this many half-widths from the middle of its goal. So some miss, and some only just.
SPREADS = [0.5, 1.5]
# How far LIBERO lets one object be from another that it is on, in metres.
OBJECT_HALF_WIDTH = 0.03
RISE = 0.01
MOST_RISES = 30
FALLING_TICKS = 70


class GoalStates:
    """It starts from the evaluation's present state, and leaves the arm's torques as they are."""

    def __init__(self, evaluation: Evaluation, seed: int) -> None:
        self._world = evaluation.world
        self._model, self._data = self._world.sim.model._model, self._world.sim.data._data
        self._goals = self._world.parsed_problem["goal_state"]
        self._start = self._data.qpos.copy()
        self._random = np.random.default_rng(seed)

    def _move_fixtures(self) -> None:
        """Each drawer, door and knob goes anywhere in its range, or near one of its ends."""
        for fixture in {**self._world.fixtures_dict, **self._world.objects_dict}.values():
            for name in fixture.joints or []:
                joint = self._model.joint(name)
                if joint.type != mujoco.mjtJoint.mjJNT_FREE:
                    share = self._random.beta(0.3, 0.3)
                    self._data.joint(name).qpos = joint.range[0] + share * np.ptp(joint.range)

    def _touches(self, body: int) -> bool:
        mujoco.mj_kinematics(self._model, self._data)
        mujoco.mj_collision(self._model, self._data)
        geoms = np.concatenate([self._data.contact.geom1, self._data.contact.geom2])
        return body in self._model.body_rootid[self._model.geom_bodyid[geoms]]

    def _place(self, name: str, destination: str, clear: bool) -> None:
        """With `clear`, the object is then raised until it touches nothing."""
        mujoco.mj_kinematics(self._model, self._data)
        if destination in self._world.object_sites_dict:
            site = self._data.site(destination)
            middle, half = (
                site.xpos,
                site.xmat.reshape(3, 3) @ self._world.object_sites_dict[destination].size,
            )
        else:
            middle, half = self._data.xpos[self._world.obj_body_id[destination]], OBJECT_HALF_WIDTH
        qpos = self._data.joint(self._world.get_object(name).joints[-1]).qpos
        qpos[:3] = middle + self._random.choice(SPREADS) * self._random.uniform(-1, 1, 3) * half
        for _ in range(MOST_RISES if clear else 0):
            if not self._touches(self._world.obj_body_id[name]):
                break
            qpos[2] += RISE

    def _tick(self) -> dict[str, Any]:
        """The state before a tick, and the verdicts after it."""
        state = {"qpos": self._data.qpos.tolist(), "qvel": self._data.qvel.tolist()}
        mujoco.mj_step(self._model, self._data)
        return {**state, "verdicts": [bool(self._world._eval_predicate(goal)) for goal in self._goals]}

    def _try(self) -> Iterator[dict[str, Any]]:
        """Objects are either left where they were put, or dropped and seen twice on their way."""
        self._data.qpos, self._data.qvel = self._start, 0
        self._move_fixtures()
        dropped = self._random.random() < 0.6
        placings = [names for _, *names in self._goals if len(names) == 2]
        # What another object goes on is placed first.
        for name, destination in sorted(
            placings, key=lambda names: not any(names[0] in b for _, b in placings)
        ):
            self._place(name, destination, dropped)
        if not dropped or not placings:
            yield self._tick()
            return
        first = self._random.integers(1, FALLING_TICKS)
        for ticks in (first, FALLING_TICKS - first):
            mujoco.mj_step(self._model, self._data, ticks)
            yield self._tick()

    def sample(self, count: int) -> list[dict[str, Any]]:
        """The whole goal is true in the first `TRUE_SHARE` of them, if so many are found."""
        found: dict[bool, list[dict[str, Any]]] = {True: [], False: []}
        wanted = round(TRUE_SHARE * count)
        for _ in range(MOST_TRIES_FOR_EACH_STATE * count):
            for state in self._try():
                found[all(state["verdicts"])].append(state)
            if len(found[True]) >= wanted and len(found[False]) >= count - wanted:
                break
        return (found[True][:wanted] + found[False] + found[True][wanted:])[:count]
