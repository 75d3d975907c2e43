"""Gymnasium's spaces for what the simulator says that a preset sends and takes."""

from typing import Any

import numpy as np
from gymnasium import spaces

LONGEST_TEXT = 10_000


class AnyText(spaces.Text):
    """An instruction can be in any language, so every character is allowed."""

    def contains(self, x: Any) -> bool:
        return isinstance(x, str) and len(x) <= self.max_length


def space_of(described: dict[str, Any]) -> spaces.Space[Any]:
    """`described` is a `Space` of harness/bridge/spaces.ts."""
    match described["type"]:
        case "dict":
            return spaces.Dict({key: space_of(each) for key, each in described["spaces"].items()})
        case "text":
            return AnyText(LONGEST_TEXT, min_length=0)
        case "discrete":
            return spaces.Discrete(described["count"])
        case _:
            dtype, shape = described["dtype"], tuple(described["shape"])
            low, high = (np.full(shape, described[end], dtype) for end in ("low", "high"))
            return spaces.Box(low, high, shape, dtype)
