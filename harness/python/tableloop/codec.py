"""msgpack with NumPy arrays in it, in the layout of openpi's protocol."""

from typing import Any

import msgpack
import numpy as np


def _to_array(fields: dict[Any, Any]) -> Any:
    if b"__npgeneric__" in fields:
        return fields[b"data"]
    if b"__ndarray__" not in fields:
        return fields
    # The copy is writable, which PyTorch asks for. `frombuffer` refuses a dtype that holds objects.
    return np.frombuffer(fields[b"data"], fields[b"dtype"]).reshape(fields[b"shape"]).copy()


def to_lists(value: Any) -> Any:
    """An array or a scalar of NumPy, PyTorch or JAX, on any device, as plain Python numbers."""
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"expected numbers, an array or a tensor, found {type(value).__name__}")


def unpack(message: bytes | bytearray | memoryview) -> Any:
    return msgpack.unpackb(message, object_hook=_to_array)


def pack(message: Any) -> bytes:
    return bytes(msgpack.packb(message, default=to_lists))
