"""Gymnasium's spaces for what the simulator says that a preset sends and takes."""

from typing import Any

import numpy as np
from gymnasium import spaces


class AnyText(spaces.Space[str]):
    """An instruction can be in any language.

    Gymnasium's `Text` needs a list of characters, and `AsyncVectorEnv` reads it from shared memory only once,
    while it is still empty. For this space, it asks for `shared_memory=False`.
    """

    def contains(self, x: Any) -> bool:
        return isinstance(x, str)

    def sample(self, mask: Any = None, probability: Any = None) -> str:
        return spaces.Text(40, seed=self.np_random).sample()

    @property
    def is_np_flattenable(self) -> bool:
        return False

    def __eq__(self, other: object) -> bool:
        return isinstance(other, AnyText)

    def __repr__(self) -> str:
        return "AnyText()"


def space_of(described: dict[str, Any]) -> spaces.Space[Any]:
    """`described` is a `Space` of harness/bridge/spaces.ts."""
    match described["type"]:
        case "dict":
            return spaces.Dict({key: space_of(each) for key, each in described["spaces"].items()})
        case "text":
            return AnyText()
        case "discrete":
            return spaces.Discrete(described["count"])
        case _:
            dtype, shape = described["dtype"], tuple(described["shape"])
            low, high = (np.full(shape, described[end], dtype) for end in ("low", "high"))
            return spaces.Box(low, high, shape, dtype)
