"""python openpi_server.py POLICY: serves it through examples/serve.py, on a free port."""

import sys
from pathlib import Path

import numpy as np

sys.path.insert(0, str(Path(__file__).parents[2] / "examples"))
import serve
import shipped

IMAGE = ("uint8", (224, 224, 3))


def expect(observation, arrays):
    assert isinstance(observation.pop("prompt"), str)
    found = {key: (value.dtype.name, value.shape) for key, value in observation.items()}
    assert found == {f"observation/{key}": form for key, form in arrays.items()}, found


def libero(observation):
    expect(observation, {"image": IMAGE, "wrist_image": IMAGE, "state": ("float32", (8,))})
    return np.tile([0.5, 0, 0, 0, 0, 0, 1], (10, 1))


def droid(observation):
    state = {"joint_position": ("float32", (7,)), "gripper_position": ("float32", (1,))}
    expect(observation, {"exterior_image_1_left": IMAGE, "wrist_image_left": IMAGE, **state})
    return np.tile(np.float32([0.1, 0, 0, 0, 0, 0, 0, 0.1]), (15, 1))


queue = []


def queueing(observation):
    if not queue:
        queue.extend([serve.act(observation)] * 8)
    return queue.pop()


def broken(observation):
    return observation["a key that is not sent"]


policies = {"example": serve.act, "shipped": shipped.act, "libero": libero, "droid": droid, "broken": broken}
serve.serve_policy({**policies, "queueing": queueing}[sys.argv[1]], "127.0.0.1", 0, reset=queue.clear)
