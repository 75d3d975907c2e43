"""A simulator process, which answers calls in order.

A call is a line of JSON on its standard input. A reply comes on a pipe of its own: four bytes that give a
length, that much msgpack, and the bytes of each array in it. harness/bridge/calls.ts is the other end.
"""

import contextlib
import fcntl
import json
import os
import subprocess
import sys
import weakref
from collections import deque
from collections.abc import Iterator
from typing import IO, Any, cast

import msgpack
import numpy as np

from tableloop.codec import to_lists
from tableloop.errors import InputError, SimulatorError
from tableloop.node import node_command, node_environment

PIPE_BYTES = 1 << 20
"""Room for a step's images, so that they cross in one write."""
SECONDS_TO_EXIT = 5
HEAP_FLAGS = ["--max-semi-space-size=8", "--heap-growing-percent=300"]
"""Old frames are freed sooner, and full collections come later. With V8's defaults, frames pile up so that it
starts one every hundred steps, which takes most of a second core."""


def _to_json(value: Any) -> Any:
    return os.fspath(value) if isinstance(value, os.PathLike) else to_lists(value)


def _stop(child: "subprocess.Popen[bytes]", replies: IO[bytes], owner: int) -> None:
    # A forked copy of the owner, such as a data loader's worker, must leave the simulator running.
    if os.getpid() != owner:
        return
    child.terminate()
    try:
        child.wait(SECONDS_TO_EXIT)
    except subprocess.TimeoutExpired:
        child.kill()
    # This closes the pipes and collects the exit code.
    with contextlib.suppress(BrokenPipeError), replies, child:
        pass


class Reply:
    """The answer to a call, which may not have come yet."""

    def __init__(self, process: "SimulatorProcess") -> None:
        self.process = process
        self.message: dict[str, Any] | None = None

    def result(self) -> Any:
        while self.message is None:
            self.process.receive()
        if "badInput" in self.message:
            raise InputError(self.message["badInput"])
        if "failure" in self.message:
            raise SimulatorError(self.message["failure"])
        return self.message["value"]


class SimulatorProcess:
    """It starts with the first call, and again with the first after it has died or been closed."""

    def __init__(self) -> None:
        self._child: subprocess.Popen[bytes] | None = None
        self._unanswered: deque[Reply] = deque()
        self._owner = os.getpid()

    def __reduce__(self) -> tuple[type["SimulatorProcess"], tuple[()]]:
        """A copy or a pickle starts a process of its own."""
        return SimulatorProcess, ()

    def _start(self) -> "subprocess.Popen[bytes]":
        ours, theirs = os.pipe()
        self._replies = open(ours, "rb")
        try:
            child = subprocess.Popen(
                [*node_command("dist/harness/bridge/main.js", *HEAP_FLAGS), str(theirs)],
                env=node_environment(),
                stdin=subprocess.PIPE,
                pass_fds=[theirs],
                # Ctrl-C then reaches only Python, whose caller decides what it means.
                start_new_session=True,
            )
        finally:
            os.close(theirs)
        if sys.platform == "linux":
            # A user's pipes have a quota, past which they stay small and are only slower.
            with contextlib.suppress(PermissionError):
                fcntl.fcntl(ours, fcntl.F_SETPIPE_SZ, PIPE_BYTES)
        self._owner = os.getpid()
        self._finalizer = weakref.finalize(self, _stop, child, self._replies, self._owner)
        return child

    @property
    def replies(self) -> IO[bytes]:
        """The pipe on which the answer to the last call comes."""
        return self._replies

    def _running(self) -> "subprocess.Popen[bytes]":
        # After a fork the pipes are the parent's, and two readers would get each other's replies.
        if self._owner != os.getpid():
            self.close()
        self._child = self._child or self._start()
        return self._child

    @contextlib.contextmanager
    def _exchange(self) -> Iterator["subprocess.Popen[bytes]"]:
        """Half a message, as Ctrl-C may leave, cannot be mended. So any exception ends the process."""
        child = self._running()
        try:
            yield child
        except (EOFError, BrokenPipeError):
            self.close()
            code = child.returncode
            cause = f"was killed by signal {-code}" if code < 0 else f"ended with exit code {code}"
            raise SimulatorError(f"the simulator's process {cause}") from None
        except BaseException:
            self.close()
            raise

    def send(self, call: str, **arguments: Any) -> Reply:
        line = json.dumps({"call": call, **arguments}, default=_to_json, allow_nan=False) + "\n"
        reply = Reply(self)
        with self._exchange() as child:
            pipe = cast(IO[bytes], child.stdin)
            self._unanswered.append(reply)
            pipe.write(line.encode())
            pipe.flush()
        return reply

    def receive(self) -> None:
        """Reads the reply to the oldest call that has none."""
        with self._exchange():
            packed = self._read(int.from_bytes(self._read(4), "little"))
            message = msgpack.unpackb(packed, object_hook=self._read_if_array)
            self._unanswered.popleft().message = message

    def _read_if_array(self, fields: dict[str, Any]) -> Any:
        if "__follows__" not in fields:
            return fields
        array = np.empty(*fields["__follows__"])
        if self._replies.readinto(array.data) < array.nbytes:
            raise EOFError
        return array

    def _read(self, size: int) -> bytes:
        data = self._replies.read(size)
        if len(data) < size:
            raise EOFError
        return data

    def close(self) -> None:
        while self._unanswered:
            self._unanswered.pop().message = {"failure": "the simulator's process has ended. Call reset"}
        if self._child is not None:
            self._child = None
            self._finalizer()
