"""Runs an agent for `evaluate`. policies/agents/python.ts is the other end."""

import contextlib
import functools
import inspect
import json
import os
import selectors
import socket
import tempfile
import traceback
from collections.abc import Callable
from typing import IO, Any

from tableloop.agent_thread import AgentThread
from tableloop.arm import Arm
from tableloop.codec import unpack
from tableloop.errors import EpisodeEnded, InputError
from tableloop.infrastructure import is_infrastructure_failure

Agent = Callable[[Arm], object]
"""Drives the arm through one episode."""

LONGEST_TEMPORARY_FOLDER = 60
"""A socket's path has room for about 100 bytes."""


def _describe(error: Exception) -> str:
    """With the last place in the stack that is outside this package, as in `KeyError: 'x' (pick.py:12)`."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if os.path.dirname(frame.filename) != os.path.dirname(__file__)]
    place = f" ({os.path.basename(own[-1].filename)}:{own[-1].lineno})" if own else ""
    return f"{type(error).__name__}: {error}{place}"


def _run_episode(agent: Agent, connection: socket.socket, thread: AgentThread) -> None:
    """Closes `connection` at the first sign of the episode's end, as the agent may never return."""
    answers = connection.makefile("rb")

    def close() -> None:
        answers.close()
        connection.close()

    def tell(message: dict[str, Any]) -> None:
        try:
            connection.sendall(json.dumps(message).encode() + b"\n")
        except OSError:
            raise EpisodeEnded from None

    def read(size: int) -> bytes:
        with contextlib.suppress(OSError):
            if len(data := answers.read(size)) == size:
                return data
        raise EpisodeEnded

    def send(call: dict[str, Any]) -> dict[str, Any]:
        try:
            tell(call)
            return dict(unpack(read(int.from_bytes(read(4), "little"))))
        except EpisodeEnded:
            close()
            thread.count_call_after_end()
            raise

    with connection, answers:
        try:
            returned = agent(Arm(send))
        except Exception as error:
            return tell({"threw": _describe(error), "isInfrastructure": is_infrastructure_failure(error)})
        if inspect.iscoroutine(returned) or inspect.isgenerator(returned):
            returned.close()
            raise InputError(
                "an agent in Python is a plain function, with no async or yield: its calls block"
            )
        tell({"returned": True})


class AgentServer:
    """Its socket is in a folder that only this user can open."""

    def __init__(self, agent: Agent) -> None:
        try:
            inspect.signature(agent).bind(None)
        except TypeError:
            raise InputError(
                f"an agent is a function of one argument, the arm, but found {agent!r}"
            ) from None
        self._agent = agent
        is_short = len(os.fsencode(tempfile.gettempdir())) <= LONGEST_TEMPORARY_FOLDER
        self._folder = tempfile.TemporaryDirectory(prefix="tableloop-", dir=None if is_short else "/tmp")
        self.path = os.path.join(self._folder.name, "agent")
        self._listener = socket.create_server(self.path, family=socket.AF_UNIX)

    def run(self, until: IO[bytes]) -> None:
        """Runs one episode after another, until `until` can be read."""
        with selectors.DefaultSelector() as selector:
            selector.register(until, selectors.EVENT_READ)
            selector.register(self._listener, selectors.EVENT_READ)
            while all(key.fileobj is not until for key, _ in selector.select()):
                connection, _ = self._listener.accept()
                thread = AgentThread()
                thread.run(functools.partial(_run_episode, self._agent, connection, thread))

    def close(self) -> None:
        self._listener.close()
        self._folder.cleanup()
