"""robosuite at its defaults: its Stack task, with six more objects on the table, played by a script."""

from collections.abc import Iterator
from functools import cache
from time import perf_counter
from typing import Any

import numpy as np
from numpy.typing import NDArray
from robosuite.environments.manipulation.stack import Stack
from robosuite.models.objects import BoxObject, CapsuleObject, CylinderObject
from robosuite.utils.placement_samplers import UniformRandomSampler
from worker import IMAGE_SIDE, Episode, choose_software_egl_device, serve

CAMERAS = ["agentview", "robot0_eye_in_hand"]
OPEN, CLOSE = -1, 1
METRES_PER_ACTION = 0.05
"""What the default controller makes of an action of 1."""
HOVER = np.array([0, 0, 0.1])
STACKED = np.array([0, 0, 0.05])
ARRIVED = 0.008
GRIP_STEPS = 8
MOST_STEPS_A_MOVE = 60


class CrowdedStack(Stack):  # type: ignore[misc]
    """Eight objects. Each is one primitive, and the six that are added rest in two rows beside the cubes."""

    def _load_model(self) -> None:
        super()._load_model()
        self.bystanders = [
            BoxObject("sponge", size=[0.04, 0.025, 0.015], rgba=[0.9, 0.8, 0.2, 1]),
            CylinderObject("can", size=[0.03, 0.045], rgba=[0.2, 0.3, 0.8, 1]),
            BoxObject("block", size=[0.02, 0.02, 0.02], rgba=[0.6, 0.2, 0.7, 1]),
            CylinderObject("puck", size=[0.04, 0.01], rgba=[0.9, 0.5, 0.1, 1]),
            CapsuleObject("egg", size=[0.02, 0.01], rgba=[0.8, 0.7, 0.6, 1]),
            BoxObject("bar", size=[0.05, 0.015, 0.015], rgba=[0.1, 0.6, 0.6, 1]),
        ]
        self.model.merge_objects(self.bystanders)

    def _reset_internal(self) -> None:
        super()._reset_internal()
        for index, item in enumerate(self.bystanders):
            spot = [0.12 * (index % 3) - 0.18, 0.24 if index < 3 else -0.24, -item.bottom_offset[2]]
            self.sim.data.set_joint_qpos(item.joints[0], [*(self.table_offset + spot), 1, 0, 0, 0])


@cache
def environment(cameras: bool) -> Any:
    choose_software_egl_device()
    # The cubes are square to the hand, so the script need not turn it.
    sampler = UniformRandomSampler(
        "cubes", x_range=[-0.12, 0.12], y_range=[-0.12, 0.12], rotation=0, reference_pos=[0, 0, 0.8]
    )
    return CrowdedStack(
        robots="Panda",
        placement_initializer=sampler,
        has_offscreen_renderer=cameras,
        use_camera_obs=cameras,
        camera_names=CAMERAS,
        camera_heights=IMAGE_SIDE,
        camera_widths=IMAGE_SIDE,
        # A hard reset leaves an old GL context behind, and once that is collected, nothing new is drawn.
        hard_reset=False,
        seed=0,
    )


def script(seen: dict[str, Any]) -> Iterator[NDArray[np.float64]]:
    """Actions that put cube A on cube B. The caller keeps `seen` up to date."""

    def toward(goal: Any, grip: int) -> NDArray[np.float64]:
        shift = (goal - seen["robot0_eef_pos"]) / METRES_PER_ACTION
        return np.array([*np.clip(2 * shift, -1, 1), 0, 0, 0, grip])

    def move(goal: Any, grip: int) -> Iterator[NDArray[np.float64]]:
        for _ in range(MOST_STEPS_A_MOVE):
            if np.linalg.norm(goal - seen["robot0_eef_pos"]) < ARRIVED:
                return
            yield toward(goal, grip)

    pick, place = seen["cubeA_pos"], seen["cubeB_pos"] + STACKED
    for goal, before, after in ((pick, OPEN, CLOSE), (place, CLOSE, OPEN)):
        yield from move(goal + HOVER, before)
        yield from move(goal, before)
        yield from (toward(goal, after) for _ in range(GRIP_STEPS))
        yield from move(goal + HOVER, after)


def play(seed: int, cameras: bool, steps: int | None = None, **_: Any) -> Episode:
    env = environment(cameras)
    env.placement_initializer.rng = np.random.default_rng(seed)
    seen = dict(env.reset())
    taken, frames = 0, []
    start = perf_counter()
    for action in script(seen):
        observation, *_ignored = env.step(action)
        seen.update(observation)
        if cameras:
            frames.append([seen[f"{camera}_image"][::-1] for camera in CAMERAS])
        taken += 1
        if taken == steps:
            break
    seconds = perf_counter() - start
    samples = [frames[0], frames[taken // 2], frames[-1]] if cameras else []
    return Episode(taken, seconds, bool(env._check_success()), samples)


if __name__ == "__main__":
    serve(play, ["robosuite", "mujoco"])
