"""Runs an agent's episode in a thread that can be left behind.

No exception can end a loop around a bare `except`. Its next call can block for ever, though, if the caller
of `evaluate` is in another thread.
"""

import contextvars
import queue
import threading
import warnings
from collections.abc import Callable

from tableloop.errors import EpisodeEnded

MOST_CALLS_AFTER_END = 10
"""Room for the calls of `finally` blocks. An agent that makes more is in a loop."""
ABANDONED = (
    "the agent went on calling the arm after its episode had ended, so its thread is blocked for good. "
    "The outcome stands. Write `except Exception:` in place of a bare `except:`"
)


class AgentThread:
    """Serves one episode."""

    def __init__(self) -> None:
        self._outcome: queue.SimpleQueue[BaseException | None] = queue.SimpleQueue()
        self._thread: threading.Thread | None = None
        self._calls_after_end = 0

    def run(self, episode: Callable[[], None]) -> None:
        """Waits until `episode` ends or is abandoned. Raises what it raises, but for `EpisodeEnded`."""
        context = contextvars.copy_context()
        self._thread = threading.Thread(
            target=context.run, args=(self._report, episode), name="tableloop-agent", daemon=True
        )
        self._thread.start()
        raised = self._outcome.get()
        if self._calls_after_end > MOST_CALLS_AFTER_END:
            warnings.warn(ABANDONED, RuntimeWarning, stacklevel=1)
        if raised is not None and not isinstance(raised, EpisodeEnded):
            raise raised

    def _report(self, episode: Callable[[], None]) -> None:
        try:
            episode()
        except BaseException as raised:
            self._outcome.put(raised)
        else:
            self._outcome.put(None)

    def count_call_after_end(self) -> None:
        """After too many, it never returns."""
        # A thread that the agent started may be no daemon, and blocking it would keep Python from exiting.
        if threading.current_thread() is not self._thread:
            return
        self._calls_after_end += 1
        if self._calls_after_end > MOST_CALLS_AFTER_END:
            self._outcome.put(None)
            threading.Event().wait()
