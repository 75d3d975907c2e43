"""Measures how far a Panda moves for DROID's velocity commands. The `droid` preset follows it.

For a command of 1, DROID sets an impedance target 0.2 rad ahead of the measured joints, and the arm never
reaches it. This is that controller, with the gains of DROID's config/panda/franka_hardware.yaml, on
robosuite's model of the arm.

pip install mujoco numpy && pip install --no-deps robosuite==1.4.1
python test/bench/droid_scale.py > test/fixtures/droid-scale.json
"""

import json
from importlib.metadata import distribution

import mujoco
import numpy as np

START_JOINTS = [0, -0.27, 0, -2.62, 0, 2.35, np.pi / 4]
CONTROL_HZ = 15
RADIANS_AHEAD = 0.2
JOINT_STIFFNESS, JOINT_DAMPING = np.diag([40, 30, 50, 25, 35, 25, 10]), np.diag([4, 6, 5, 5, 3, 2, 1])
HAND_STIFFNESS, HAND_DAMPING = np.diag([400, 400, 400, 15, 15, 15]), np.diag([37, 37, 37, 2, 2, 2])
TICKS_PER_STEP = 67  # The controller runs at 1 kHz.
COMMAND = 0.25
STEPS_HELD = 8
STEPS_TO_REST = 15

ARM = distribution("robosuite").locate_file("robosuite/models/assets/robots/panda/robot.xml")
model = mujoco.MjModel.from_xml_path(str(ARM))
model.opt.timestep = 1 / (CONTROL_HZ * TICKS_PER_STEP)
# Outside a robosuite scene, the file's joint limits would be read as degrees.
model.opt.disableflags |= mujoco.mjtDisableBit.mjDSBL_CONSTRAINT


def step(data, command):
    target = data.qpos + RADIANS_AHEAD * command
    jacobian = np.zeros((6, 7))
    for _ in range(TICKS_PER_STEP):
        mujoco.mj_step1(model, data)
        mujoco.mj_jacBody(model, data, jacobian[:3], jacobian[3:], model.body("right_hand").id)
        stiffness = jacobian.T @ HAND_STIFFNESS @ jacobian + JOINT_STIFFNESS
        damping = jacobian.T @ HAND_DAMPING @ jacobian + JOINT_DAMPING
        data.qfrc_applied = stiffness @ (target - data.qpos) - damping @ data.qvel + data.qfrc_bias
        mujoco.mj_step2(model, data)


def covered(joint):
    """Holds one command, comes to rest, and gives the radians that its joint has turned."""
    data = mujoco.MjData(model)
    data.qpos = START_JOINTS
    for command in [COMMAND] * STEPS_HELD + [0] * STEPS_TO_REST:
        step(data, command * np.eye(7)[joint])
    return round(float(data.qpos[joint] - START_JOINTS[joint]), 4)


turns = [covered(joint) for joint in range(7)]
print(
    json.dumps({"mujoco": mujoco.__version__, "command": COMMAND, "stepsHeld": STEPS_HELD, "covered": turns})
)
