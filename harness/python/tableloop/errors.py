from typing import Any


class InputError(ValueError):
    """An argument, a file or an action cannot be used. The command exits with 2 for the same."""


class SimulatorError(RuntimeError):
    """The simulator's process has died, or has failed for a reason other than its input."""


class InconclusiveError(SimulatorError):
    """So many episodes ended in errors that the rate of the rest cannot be trusted."""

    def __init__(self, message: str, summary: dict[str, Any] | None = None) -> None:
        super().__init__(message)
        self.summary = summary


class InfrastructureError(RuntimeError):
    """An agent raises it when a server that it relies on fails. No rate counts that episode."""


class EpisodeEnded(BaseException):
    """Ends an agent whose episode is over. As with `KeyboardInterrupt`, `except Exception` lets it pass."""
