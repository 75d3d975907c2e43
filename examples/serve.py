"""Serves a Python function as a policy, in openpi's protocol. Put your model in `act`.

pip install openpi-client
python examples/serve.py [PORT]
npx tableloop probe --policy openpi://localhost:8000 --preset examples/preset.yaml
"""

import contextlib
import sys
import traceback
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from openpi_client import msgpack_numpy
from websockets import ConnectionClosed
from websockets.sync.server import ServerConnection, serve

Observation = dict[str, Any]
Actions = NDArray[np.float32]


def act(observation: Observation) -> Actions:
    """Gets the preset's keys, and returns [steps, 7]. This one only sinks toward the table, fingers open."""
    height = observation["position"][2]
    return np.array([[0, 0, -0.1 * (height - 0.05), 0, 0, 0, -1]], dtype=np.float32)


def serve_policy(
    policy: Callable[[Observation], Actions],
    host: str = "localhost",
    port: int = 8000,
    reset: Callable[[], object] = lambda: None,
    greeting: dict[str, Any] | None = None,
) -> None:
    """`reset` runs before each episode. For a LeRobot policy, give its own `reset`.

    Name the checkpoint in `greeting`, so that no run mixes two. If the policy keeps no state between calls,
    add "concurrency": 16, and it gets that many episodes at once.
    """

    def episode(socket: ServerConnection) -> None:
        """Each episode has its own connection and thread."""
        with contextlib.suppress(ConnectionClosed):
            socket.send(msgpack_numpy.packb(greeting or {}))
            for index, message in enumerate(socket):
                try:
                    if index == 0:
                        reset()
                    answer = msgpack_numpy.packb({"actions": policy(msgpack_numpy.unpackb(message))})
                except Exception:
                    answer = traceback.format_exc()  # Text is an error, and tableloop shows it.
                socket.send(answer)

    with serve(episode, host, port, compression=None, max_size=None, ping_interval=None) as server:
        print(f"Serving on port {server.socket.getsockname()[1]}", flush=True)
        server.serve_forever()


if __name__ == "__main__":
    serve_policy(act, port=int(sys.argv[1]) if sys.argv[1:] else 8000, greeting={"checkpoint": "sinking"})
