"""Serves a policy in openpi's WebSocket protocol. Each episode has a connection of its own.

Everything runs in the caller's thread, so a policy keeps what PyTorch sets for a thread, such as `no_grad`
and the current device, and Ctrl-C and exceptions arrive where the caller expects them.
"""

import contextlib
import http
import secrets
import selectors
import socket
import sys
import traceback
from collections.abc import Callable, Mapping
from typing import IO, Any

from websockets.frames import Frame, Opcode
from websockets.http11 import Request
from websockets.protocol import State
from websockets.server import ServerProtocol

from tableloop.codec import pack, unpack
from tableloop.policy import Batched, Episodes, MakePolicy, batch_size

MAX_MESSAGE_BYTES = 256 << 20
READ_BYTES = 4 << 20
"""Room for the images of a step, so that they come in one read."""
SECONDS_TO_SEND = 60
BUSY = (
    "this server takes one episode at a time, and is busy with another. If its policies share no state, "
    "start it with serve(..., concurrency=N)"
)


class Connection:
    def __init__(self, accepted: socket.socket) -> None:
        self.socket = accepted
        # A web page may open a socket to any local port. Browsers always name their origin, and so are
        # refused.
        self.protocol = ServerProtocol(origins=[None], max_size=MAX_MESSAGE_BYTES)
        self.fragments: list[bytes | bytearray | memoryview] = []

    def flush(self) -> None:
        # A client that has gone shows at the next read.
        with contextlib.suppress(OSError):
            for data in self.protocol.data_to_send():
                if data:
                    self.socket.sendall(data)
                else:
                    self.socket.shutdown(socket.SHUT_WR)

    def send(self, message: bytes | str) -> None:
        """Text is an error, which the client shows."""
        if self.protocol.state is State.OPEN:
            if isinstance(message, str):
                self.protocol.send_text(message.encode(errors="replace"))
            else:
                self.protocol.send_binary(message)
        self.flush()


class PolicyServer:
    """With a `path`, no other is served. `greeting` is what each connection is told first."""

    def __init__(
        self,
        policy: MakePolicy | Batched,
        host: str,
        port: int,
        greeting: Mapping[str, Any],
        path: str | None = None,
    ) -> None:
        self._episodes = Episodes(policy)
        self._greeting = pack(dict(greeting))
        self._takes_one = greeting.get("concurrency") == 1
        self._path = path
        self._questions: dict[Connection, bytes] = {}
        self._listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
        self._selector = selectors.DefaultSelector()
        self._selector.register(self._listener, selectors.EVENT_READ)
        self.port: int = self._listener.getsockname()[1]

    def _accept(self) -> None:
        accepted, _ = self._listener.accept()
        accepted.settimeout(SECONDS_TO_SEND)
        accepted.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._selector.register(accepted, selectors.EVENT_READ, Connection(accepted))

    def _greet(self, connection: Connection, request: Request) -> None:
        protocol = connection.protocol
        # What followed the request was no WebSocket, and the connection has been given up already.
        if protocol.eof_sent:
            return
        asked = request.path.encode(errors="replace")
        is_ours = self._path is None or secrets.compare_digest(asked, self._path.encode())
        protocol.send_response(
            protocol.accept(request) if is_ours else protocol.reject(http.HTTPStatus.NOT_FOUND, "")
        )
        connection.send(self._greeting)

    def _end_episode(self, connection: Connection) -> None:
        self._questions.pop(connection, None)
        self._episodes.end(connection)

    def _read(self, connection: Connection) -> None:
        try:
            data = connection.socket.recv(READ_BYTES)
        except OSError:
            data = b""
        if not data:
            self._end_episode(connection)
            self._selector.unregister(connection.socket)
            connection.socket.close()
            return
        connection.protocol.receive_data(data)
        for event in connection.protocol.events_received():
            if isinstance(event, Request):
                self._greet(connection, event)
            elif isinstance(event, Frame) and event.opcode in (Opcode.BINARY, Opcode.CONT):
                connection.fragments.append(event.data)
                if event.fin:
                    self._questions[connection] = b"".join(connection.fragments)
                    connection.fragments.clear()
        if connection.protocol.close_expected():
            self._end_episode(connection)
        connection.flush()

    def _answer(self, on_error: Callable[[], str] | None) -> None:
        """Answers the oldest questions, as many as make a batch."""
        asking = list(self._questions)[: self._episodes.batch_size]
        messages = [self._questions.pop(connection) for connection in asking]
        answers: list[bytes | str]
        try:
            if self._takes_one and self._episodes.is_other_running(asking[0]):
                answers = [BUSY]
            else:
                actions = self._episodes.answer(dict(zip(asking, map(unpack, messages), strict=True)))
                answers = [
                    pack(dict(each) if isinstance(each, Mapping) else {"actions": each}) for each in actions
                ]
        except Exception:
            if on_error is None:
                raise
            answers = [on_error()] * len(asking)
        for connection, answer in zip(asking, answers, strict=True):
            connection.send(answer)

    def run(self, until: IO[bytes] | None = None, on_error: Callable[[], str] | None = None) -> None:
        """Serves until `until` can be read.

        A policy's exception ends it, unless `on_error` makes an answer of it.
        """
        if until is not None:
            self._selector.register(until, selectors.EVENT_READ)
        while True:
            # All that has arrived is read before anything is answered, so that batches fill.
            ready = self._selector.select(0 if self._questions else None)
            for key, _ in ready:
                if key.fileobj is until:
                    return
                if key.fileobj is self._listener:
                    self._accept()
                else:
                    self._read(key.data)
            if self._questions and (not ready or len(self._questions) >= self._episodes.batch_size):
                self._answer(on_error)

    def close(self) -> None:
        for key in list(self._selector.get_map().values()):
            if isinstance(key.fileobj, socket.socket):
                key.fileobj.close()
        self._selector.close()


def report_exception() -> str:
    text = traceback.format_exc()
    print(text, file=sys.stderr, flush=True)
    return text


def serve(
    make_policy: MakePolicy | Batched,
    port: int = 8000,
    *,
    host: str = "127.0.0.1",
    concurrency: int | None = None,
    greeting: Mapping[str, Any] | None = None,
) -> None:
    """Serves a policy to `tableloop run --policy openpi://HOST:PORT --preset NAME`, until Ctrl-C.

    `host="0.0.0.0"` opens it to other machines. `concurrency` is how many episodes may run at once: by
    default 1, since the policies that `make_policy` returns may share a model's state, or the size of a
    batch. Name the checkpoint in `greeting`, and no run can mix it with another.
    """
    if concurrency is None:
        concurrency = batch_size(make_policy)
    server = PolicyServer(make_policy, host, port, {"concurrency": concurrency, **(greeting or {})})
    with contextlib.closing(server), contextlib.suppress(KeyboardInterrupt):
        print(f"Serving on port {server.port}", flush=True)
        server.run(on_error=report_exception)
