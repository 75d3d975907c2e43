"""tableloop from Python: Gymnasium environments, evaluation from a training loop, and a policy server.

The simulator and all its rules run in a Node process that this package brings and starts. See docs/python.md.
"""

from tableloop.arm import Arm, MoveResult, drive
from tableloop.env import Env
from tableloop.errors import EpisodeEnded, InconclusiveError, InfrastructureError, InputError, SimulatorError
from tableloop.evaluation import evaluate
from tableloop.metrics import flatten
from tableloop.policy import Batched, MakePolicy, Observation, Policy
from tableloop.registry import make, register_tasks
from tableloop.server import serve
from tableloop.vector import VectorEnv, make_vec

__all__ = [
    "Arm",
    "Batched",
    "Env",
    "EpisodeEnded",
    "InconclusiveError",
    "InfrastructureError",
    "InputError",
    "MakePolicy",
    "MoveResult",
    "Observation",
    "Policy",
    "SimulatorError",
    "VectorEnv",
    "drive",
    "evaluate",
    "flatten",
    "make",
    "make_vec",
    "serve",
]

register_tasks()
