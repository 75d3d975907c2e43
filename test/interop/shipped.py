"""The shipped model under Python's ONNX Runtime, with the keys of examples/preset.yaml."""

from pathlib import Path

import onnxruntime

options = onnxruntime.SessionOptions()
options.intra_op_num_threads = 1
session = onnxruntime.InferenceSession(Path(__file__).parents[2] / "policies/learned.onnx", options)


def act(observation):
    return session.run(None, {port.name: observation[port.name][None] for port in session.get_inputs()})[0][0]
