"""Finds LIBERO's suites, and reads all that one task needs."""

from __future__ import annotations

import contextlib
import hashlib
import os
from pathlib import Path
from typing import Any

import mujoco
import numpy as np
import robosuite
from goals import export_goals
from libero.libero import benchmark, get_libero_path
from libero.libero.envs.bddl_utils import get_problem_info
from libero.libero.envs.env_wrapper import ControlEnv
from look import export_look
from physics import physics_model
from robosuite.utils.errors import RandomizationError

STANDARD_SUITES = ["libero_spatial", "libero_object", "libero_goal", "libero_10", "libero_90"]
# openpi's evaluation seeds each task with this, and then resets once for each episode.
EVALUATION_SEED = 7
MOST_PLACEMENTS = 1000


def describe_install() -> dict[str, Any]:
    versions = {"mujoco": mujoco.__version__, "robosuite": robosuite.__version__}
    return {"suites": list(benchmark.get_benchmark_dict()), "versions": versions}


def open_suite(name: str) -> Any:
    return benchmark.get_benchmark_dict()[name]()


def problem_file(folder: str, task: Any) -> str:
    return os.path.join(get_libero_path("bddl_files"), folder, task.bddl_file)


def suite_digest(name: str) -> str:
    """Covers the files of the suite's problems and start states. A missing one fails its task later."""
    digest = hashlib.sha256()
    for task in open_suite(name).tasks:
        starts = Path(get_libero_path("init_states"), task.problem_folder, task.init_states_file)
        for path in (Path(problem_file(task.problem_folder, task)), starts):
            digest.update(path.read_bytes() if path.is_file() else b"")
    return digest.hexdigest()


def instruction_of(task: Any) -> str:
    """The words of the file's name, as evaluations use. A variant that rewords a task has its own words."""
    own = get_problem_info(problem_file(task.problem_folder, task))["language_instruction"]
    originals = [problem_file(suite, task) for suite in STANDARD_SUITES]
    wordings = [get_problem_info(path)["language_instruction"] for path in originals if os.path.exists(path)]
    return str(own if wordings and own not in wordings else task.language)


def reset(world: Any) -> None:
    """Tries again if the objects do not fit. LIBERO's own wrapper would do so for ever, after any error."""
    for _ in range(MOST_PLACEMENTS):
        with contextlib.suppress(RandomizationError):
            world.reset()
            return
    raise ValueError("its objects cannot be placed")


def export_starts(env: Any, states: Any) -> list[dict[str, Any]]:
    """A state lacks the fixtures' poses, which each reset draws. Start k gets those of the kth reset."""
    world = env.env
    model = world.sim.model
    fixtures = {each.root_body: model.body_name2id(each.root_body) for each in world.fixtures_dict.values()}
    env.seed(EVALUATION_SEED)
    starts = []
    for state in np.asarray(states, dtype=float):
        if len(state) != 1 + model.nq + model.nv:
            raise ValueError("its start states belong to a scene with other objects")
        # Of a full reset, which takes seconds, only this changes the random numbers that follow.
        world._setup_placement_initializer(None)
        reset(world)
        poses = {name: [*model.body_pos[i], *model.body_quat[i]] for name, i in fixtures.items()}
        qpos, qvel = np.split(state[1:], [model.nq])
        starts.append({"qpos": qpos.tolist(), "qvel": qvel.tolist(), "fixtures": poses})
    return starts


def export_task(suite_name: str, index: int, folder: Path) -> dict[str, Any]:
    suite = open_suite(suite_name)
    task = suite.get_task(index)
    env = ControlEnv(
        bddl_file_name=problem_file(task.problem_folder, task),
        use_camera_obs=False,
        has_offscreen_renderer=False,
        hard_reset=False,
    )
    try:
        world = env.env
        starts = export_starts(env, suite.get_task_init_states(index))
        objects = {**world.objects_dict, **world.fixtures_dict}
        return {
            "instruction": instruction_of(task),
            "mjcf": physics_model(world.sim.model._model, list(world.object_sites_dict)),
            "home": world.robots[0].controller.initial_joint.tolist(),
            "objects": [{"name": name, "body": each.root_body} for name, each in objects.items()],
            "goals": export_goals(world),
            "starts": starts,
            "look": export_look(env, folder),
        }
    finally:
        env.close()
