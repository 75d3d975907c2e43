"""python zeromq_server.py ladder|libero|droid [npy] [flat] [token]: serves lifting.py on a free port.

`libero` and `droid` speak GR00T's protocol. With `npy` arrays are .npy files, as in N1.6, and with `flat`
the keys are those of --use-sim-policy-wrapper.
"""

import io
import sys

import msgpack
import msgpack_numpy
import numpy as np
import zmq
from lifting import Lifter

KIND, *FLAGS = sys.argv[1:]
POSE = ["x", "y", "z", "roll", "pitch", "yaw", "gripper"]
DROID = ["eef_9d", "gripper_position", "joint_position"]
MODALITIES = {
    "libero": {
        "video": ([0], ["image", "wrist_image"]),
        "state": ([0], POSE),
        "action": (list(range(16)), POSE),
        "language": ([0], ["annotation.human.action.task_description"]),
    },
    "droid": {
        "video": ([-15, 0], ["exterior_image_1_left", "wrist_image_left"]),
        "state": ([0], DROID),
        "action": (list(range(40)), DROID),
        "language": ([0], ["annotation.language.language_instruction"]),
    },
}
lifters = {}


def ladder(request):
    [observation] = request["observations"]
    assert set(observation) == set("instruction images eef_pose gripper joints robot env first step".split())
    assert observation["robot"] == "franka" and isinstance(observation["gripper"], float)
    assert observation["eef_pose"].dtype == observation["joints"].dtype == np.float32
    if observation["first"]:
        lifters[observation["env"]] = Lifter()
    return {"actions": [lifters[observation["env"]].ladder(observation)]}


def arrays(observation, modality, dtype, axes):
    offsets, keys = MODALITIES[KIND][modality]
    found = {
        key: observation[f"{modality}.{key}"] if "flat" in FLAGS else observation[modality][key]
        for key in keys
    }
    for array in found.values():
        assert (array.dtype, array.ndim, array.shape[:2]) == (dtype, axes, (1, len(offsets)))
    return found


def get_action(observation, options):
    [key] = MODALITIES[KIND]["language"][1]
    [[sentence]] = [observation[key]] if "flat" in FLAGS else observation["language"][key]
    assert isinstance(sentence, str)
    video, state = arrays(observation, "video", np.uint8, 5), arrays(observation, "state", np.float32, 3)
    action = getattr(lifters[0], KIND)(video, state)
    return {"action." * ("flat" in FLAGS) + key: part for key, part in action.items()}, {}


def reset(options):
    lifters[0] = Lifter()
    return {}


def get_modality_config():
    mark = "__ModalityConfig_class__" if "npy" in FLAGS else "__ModalityConfig__"
    return {
        name: {
            mark: True,
            "as_json": {"delta_indices": offsets, "modality_keys": keys, "action_configs": None},
        }
        for name, (offsets, keys) in MODALITIES[KIND].items()
    }


def gr00t(request):
    endpoints = {each.__name__: each for each in (get_action, reset, get_modality_config)}
    if "token" in FLAGS and request.get("api_token") != "let-me-in-4711":
        return {"error": "Unauthorized: Invalid API token"}
    try:
        return endpoints[request["endpoint"]](**request.get("data", {}))
    except Exception as error:
        return {"error": repr(error)}


def to_npy(array):
    file = io.BytesIO()
    np.save(file, array, allow_pickle=False)
    return {"__ndarray_class__": True, "as_npy": file.getvalue()}


def from_npy(fields):
    return np.load(io.BytesIO(fields["as_npy"])) if "__ndarray_class__" in fields else fields


encode, decode = (to_npy, from_npy) if "npy" in FLAGS else (msgpack_numpy.encode, msgpack_numpy.decode)
socket = zmq.Context().socket(zmq.REP)
print("Serving on port", socket.bind_to_random_port("tcp://127.0.0.1"), flush=True)
while True:
    request = msgpack.unpackb(socket.recv(), object_hook=decode)
    socket.send(msgpack.packb((ladder if KIND == "ladder" else gr00t)(request), default=encode))
