"""The arguments that choose what an observation and an action hold."""

import json
import os
from collections.abc import Mapping, Sequence
from typing import Any, TypedDict

from tableloop.codec import to_lists
from tableloop.errors import InputError

Preset = str | os.PathLike[str] | Mapping[str, Any]


class Layout(TypedDict, total=False):
    preset: Preset | None
    """A built-in preset's name, a YAML file, or such a file's keys. It cannot go with the arguments below."""
    cameras: str | Sequence[str] | None
    """The default is `main`, `wrist` and the task's own."""
    image_size: int | str | None
    """One side, or width by height as in "640x480". The default is 224."""
    depth: bool | None
    """Adds `depth` by camera, in metres."""
    action_space: str | None
    """`ee_delta` by default, or `ee_pose`, `joint_position` or `joint_velocity`."""


def camel_case(options: Mapping[str, Any]) -> dict[str, Any]:
    """Keyword arguments under the names that the simulator has for them, without those that are None."""
    named = {}
    for name, value in options.items():
        first, *rest = name.split("_")
        if value is not None:
            named[first + "".join(word.title() for word in rest)] = value
    return named


def take_layout(options: dict[str, Any]) -> dict[str, Any]:
    """Removes the keys of `Layout` from `options`, and returns them as the simulator reads them."""
    layout = camel_case({name: options.pop(name, None) for name in Layout.__annotations__})
    if isinstance(layout.get("preset"), Mapping):
        layout["preset"] = json.dumps(dict(layout["preset"]), default=to_lists)
    if isinstance(layout.get("imageSize"), tuple | list):
        raise InputError(
            'image_size: the order of a pair is ambiguous. Give width by height, as in "640x480"'
        )
    return layout
