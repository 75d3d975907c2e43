"""python openpi_server.py POLICY: serves it on a free port, with openpi's own encoding or with
tableloop.serve.
"""

import sys
import traceback
from pathlib import Path

import numpy as np
import shipped
from openpi_client import msgpack_numpy
from websockets.sync.server import serve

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


def sinking(observation):
    return np.float32([[0, 0, -0.1 * (observation["position"][2] - 0.05), 0, 0, 0, -1]])


queue = []


def make_queueing():
    queue.clear()
    return queueing


def queueing(observation):
    if not queue:
        queue.extend([sinking(observation)] * 8)
    return queue.pop()


def broken(observation):
    return observation["a key that is not sent"]


def episode(socket):
    policy = {"shipped": shipped.act, "libero": libero, "droid": droid, "broken": broken}[sys.argv[1]]
    socket.send(msgpack_numpy.packb({}))
    for message in socket:
        try:
            socket.send(msgpack_numpy.packb({"actions": policy(msgpack_numpy.unpackb(message))}))
        except Exception:
            socket.send(traceback.format_exc())


if make_policy := {"sinking": lambda: sinking, "queueing": make_queueing}.get(sys.argv[1]):
    sys.path.insert(0, str(Path(__file__).parents[2] / "harness/python"))
    import tableloop

    tableloop.serve(make_policy, port=0, concurrency=2)
else:
    with serve(episode, "127.0.0.1", 0, compression=None, max_size=None) as server:
        print(f"Serving on port {server.socket.getsockname()[1]}", flush=True)
        server.serve_forever()
