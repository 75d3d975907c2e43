"""An arm with blocking moves. The simulator's process makes them: see policies/agents/remote-calls.ts."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from types import TracebackType
from typing import Any, Literal

import gymnasium
import numpy as np
from numpy.typing import NDArray
from typing_extensions import Self

from tableloop.env import Env, Info
from tableloop.errors import EpisodeEnded, InputError

Size = int | Mapping[str, int]
"""One side, or a `width` and a `height`."""
Send = Callable[[dict[str, Any]], dict[str, Any]]


@dataclass(frozen=True)
class MoveResult:
    reached: bool
    status: Literal["reached", "blocked", "out-of-reach"]
    position: list[float]
    """Where the hand is now, by the robot's own senses."""

    def __bool__(self) -> bool:
        return self.reached


def _plain(value: Any) -> Any:
    """What JSON cannot hold goes as text, for the simulator to refuse."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, float):
        return value if math.isfinite(value) else str(value)
    return value if value is None or isinstance(value, int | str) else repr(value)


def _call(send: Send, name: str, *arguments: Any, **more: Any) -> Any:
    answer = send({"name": name, "arguments": _plain(arguments), **more})
    if "ended" in answer:
        raise EpisodeEnded
    if "refused" in answer:
        raise InputError(answer["refused"])
    return answer["result"]


class ArmObservation:
    """What the robot knows at one step. Its cameras can be read until the arm next moves."""

    def __init__(self, send: Send) -> None:
        self._send = send
        fields = _call(send, "observation")
        self.step: int = fields["step"]
        self.instruction: str = fields["instruction"]
        self.robot: dict[str, Any] = fields["robot"]

    def _read(self, name: str, camera: str, size: Size) -> Any:
        return _call(self._send, name, camera, size, step=self.step)

    def image(self, camera: str, size: Size = 224) -> NDArray[np.uint8]:
        """`uint8 [height, width, 3]`."""
        return np.asarray(self._read("image", camera, size))

    def depth(self, camera: str, size: Size = 224) -> NDArray[np.float32]:
        """Metres along the camera's axis, or 0 where nothing is, as `float32 [height, width]`."""
        return np.asarray(self._read("depth", camera, size))

    def calibration(self, camera: str, size: Size = 224) -> dict[str, Any]:
        return dict(self._read("calibration", camera, size))


class Arm:
    """What an agent drives. Wrong arguments raise `InputError`, and the episode's end raises `EpisodeEnded`.

    `evaluate(agent=...)` hands the agent one. For an environment, use `with tableloop.drive(env) as arm`.
    """

    def __init__(self, send: Send) -> None:
        self._send = send

    @property
    def observation(self) -> ArmObservation:
        return ArmObservation(self._send)

    @property
    def cameras(self) -> list[str]:
        return list(_call(self._send, "observation")["cameras"])

    def locate(self, camera: str, x: float, y: float, size: Size = 224) -> list[float] | None:
        """The point in metres that a pixel sees, or None if nothing is there."""
        point: list[float] | None = _call(self._send, "locate", camera, x, y, size)
        return point

    def move_to(self, point: Any, orientation: Any = None) -> MoveResult:
        """`orientation` is a quaternion [x, y, z, w], or the yaw in radians of a hand that points down."""
        return MoveResult(**_call(self._send, "moveTo", point, orientation))

    def close(self) -> bool:
        """Closes the fingers, and says whether they hold something."""
        return bool(_call(self._send, "close"))

    def open(self) -> None:
        _call(self._send, "open")

    def step(self, action: Any) -> None:
        """One control step, in metres and radians whatever the environment's preset."""
        _call(self._send, "step", action)

    def say(self, words: str) -> None:
        """Adds words to the calls of a run's record."""
        _call(self._send, "say", str(words))


class EnvArm(Arm):
    """An environment's arm. A `with` block ends when the episode does, or else holds still until it does."""

    def __init__(self, env: Env) -> None:
        super().__init__(lambda call: dict(env._send("arm", **call).result()))
        self._env = env

    def say(self, words: str) -> None:
        """An environment records no calls."""

    @property
    def info(self) -> Info:
        """As the last `step` would have given it. Its labels are true state: keep them from the agent."""
        return dict(self._env._send("info").result())

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> bool:
        if error is None:
            self._send({"name": "finish", "arguments": []})
        return isinstance(error, EpisodeEnded)


def drive(env: gymnasium.Env[Any, Any]) -> EnvArm:
    """The arm of an environment that has been reset. Wrappers see none of its steps."""
    inner = getattr(env, "unwrapped", env)
    if not isinstance(inner, Env):
        raise InputError(f"drive takes one environment from tableloop.make, but found {type(inner).__name__}")
    return EnvArm(inner)
