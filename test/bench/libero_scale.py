"""Measures how far robosuite's Panda moves for LIBERO's actions. The `libero` preset follows it.

pip install robosuite==1.4.1 "mujoco<3.2" "numpy<2" termcolor
python test/bench/libero_scale.py > test/fixtures/libero-scale.json
"""

import contextlib
import json
import sys

import numpy as np

with contextlib.redirect_stdout(sys.stderr):
    import robosuite
    from robosuite.utils import transform_utils

START_JOINTS = [0, -0.27, 0, -2.62, 0, 2.35, np.pi / 4]
STEPS_HELD = 8
STEPS_TO_REST = 20

env = robosuite.make(
    "Lift",
    robots="Panda",
    controller_configs=robosuite.load_controller_config(default_controller="OSC_POSE"),
    control_freq=20,
    has_renderer=False,
    has_offscreen_renderer=False,
    use_camera_obs=False,
    initialization_noise=None,
    hard_reset=False,
)
env.robots[0].init_qpos = np.array(START_JOINTS)


def rest():
    return [env.step([0, 0, 0, 0, 0, 0, -1])[0] for _ in range(STEPS_TO_REST)][-1]


def axis_angle(observation):
    return transform_utils.quat2axisangle(observation["robot0_eef_quat"].copy())


def motion(axis, command):
    """Holds one command, comes to rest, and gives the metres or radians covered along its axis."""
    env.reset()
    before = rest()
    for _ in range(STEPS_HELD):
        env.step([*(command * np.eye(6)[axis]), -1])
    after = rest()
    turn = transform_utils.quat_distance(after["robot0_eef_quat"], before["robot0_eef_quat"])
    change = [
        *(after["robot0_eef_pos"] - before["robot0_eef_pos"]),
        *transform_utils.quat2axisangle(turn * np.sign(turn[3])),
    ]
    return {
        "axis": axis,
        "command": command,
        "covered": round(float(change[axis]), 4),
        "axisAngle": axis_angle(after).round(3).tolist(),
    }


env.reset()
start = rest()
base = env.sim.data.get_body_xpos("robot0_base")
measured = {
    "robosuite": robosuite.__version__,
    "stepsHeld": STEPS_HELD,
    "baseHeight": round(float(base[2]), 4),
    "start": {
        "fromBase": (start["robot0_eef_pos"] - base).round(4).tolist(),
        "axisAngle": axis_angle(start).round(3).tolist(),
        "fingers": start["robot0_gripper_qpos"].round(4).tolist(),
    },
    "motions": [motion(axis, command) for axis in range(6) for command in (1, 0.5, -0.5)],
}
print(json.dumps(measured))
