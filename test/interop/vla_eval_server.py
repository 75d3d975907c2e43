"""python vla_eval_server.py POLICY: serves it with vla-eval's own server, on a free port."""

import sys

import anyio
import numpy as np
import shipped
from vla_eval import specs
from vla_eval.model_servers.predict import PredictModelServer
from vla_eval.model_servers.serve import serve_async


class Shipped(PredictModelServer):
    def predict(self, obs, ctx):
        return {"actions": shipped.act({**obs, **obs["images"]})}


class Libero(PredictModelServer):
    def __init__(self):
        super().__init__(chunk_size=4)

    def get_action_spec(self):
        return {
            "position": specs.POSITION_DELTA,
            "rotation": specs.ROTATION_AA,
            "gripper": specs.GRIPPER_CLOSE_POS,
        }

    def get_observation_spec(self):
        return {
            "agentview": specs.IMAGE_RGB,
            "state": specs.STATE_EEF_POS_AA_GRIP,
            "language": specs.LANGUAGE,
        }

    def predict(self, obs, ctx):
        assert obs["images"]["agentview"].shape == obs["images"]["wrist"].shape == (256, 256, 3)
        assert obs["states"].shape == (8,) and isinstance(obs["task_description"], str)
        return {"actions": np.tile([0.5, 0, 0, 0, 0, 0, 1], (4, 1))}


class Droid(PredictModelServer):
    def get_action_spec(self):
        return {"actions": specs.RAW}

    def get_observation_spec(self):
        return {"image": specs.IMAGE_RGB, "wrist_image": specs.IMAGE_RGB, "state": specs.STATE_JOINT}

    def predict(self, obs, ctx):
        assert len(obs["images"]) == 2 and obs["states"].shape == (8,)
        return {"actions": np.float16([0.25, -0.25, 0, -2.5, 0, 2.25, 0.75, 255])}


class Broken(PredictModelServer):
    def predict(self, obs, ctx):
        raise RuntimeError("CUDA out of memory")


async def main():
    server = {"shipped": Shipped, "libero": Libero, "droid": Droid, "broken": Broken}[sys.argv[1]]()
    async with anyio.create_task_group() as group:
        port = await group.start(serve_async, server, "127.0.0.1", 0)
        print(f"Serving on port {port}", flush=True)


anyio.run(main)
