"""The two forms in which a Python policy is given to `evaluate` and `serve`."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import Any

import numpy as np

from tableloop.errors import InputError

Observation = dict[str, Any]
Policy = Callable[[Observation], Any]
"""Returns one action, or a chunk of the shape [steps, width]: a list, an array or a tensor."""
MakePolicy = Callable[[], Policy]
"""Called at the start of each episode."""


@dataclass(frozen=True)
class Batched:
    """A policy that answers for up to `size` episodes in one call, as a model on a GPU should.

    `act` gets observations whose arrays are stacked along a new first axis, with text as lists. It returns
    [batch, width] or [batch, steps, width]. The episodes in a batch change from call to call, so it must keep
    no state.
    """

    act: Callable[[Observation], Any]
    size: int = 16

    def __post_init__(self) -> None:
        if not callable(self.act):
            raise InputError(f"Batched takes a function, but found {type(self.act).__name__}")
        if not isinstance(self.size, Integral) or self.size < 1:
            raise InputError(f"a batch's size is a whole number of 1 or more, not {self.size!r}")


def batch_size(policy: MakePolicy | Batched) -> int:
    """By default only this many episodes run at once, since policies may share a model's state."""
    return int(policy.size) if isinstance(policy, Batched) else 1


def _stack(values: Sequence[Any]) -> Any:
    if isinstance(values[0], Mapping):
        return {key: _stack([each[key] for each in values]) for key in values[0]}
    return list(values) if isinstance(values[0], str) else np.stack(values)


def _unstack(answer: Any, count: int) -> list[Any]:
    if isinstance(answer, Mapping):
        columns = {key: _unstack(each, count) for key, each in answer.items()}
        return [{key: column[i] for key, column in columns.items()} for i in range(count)]
    if len(answer) != count:
        raise InputError(
            f"a batch of {count} needs [{count}, width] or [{count}, steps, width], "
            f"but the policy returned {len(answer)} items"
        )
    return list(answer)


class Episodes:
    """Answers for the episodes that are under way, each of which its caller knows by a key."""

    def __init__(self, policy: MakePolicy | Batched) -> None:
        if not (isinstance(policy, Batched) or callable(policy)):
            raise InputError(
                f"expected a function that makes a policy, or Batched, found {type(policy).__name__}"
            )
        self._policy = policy
        self._running: dict[Hashable, Policy] = {}
        self.batch_size = batch_size(policy)

    def answer(self, observations: Mapping[Hashable, Observation]) -> Sequence[Any]:
        """Takes at most `batch_size` observations, and gives their actions in the same order."""
        if isinstance(self._policy, Batched):
            return _unstack(self._policy.act(_stack(list(observations.values()))), len(observations))
        [(episode, observation)] = observations.items()
        if episode not in self._running:
            self._running[episode] = self._policy()
            if not callable(self._running[episode]):
                raise InputError("make_policy() must return a function from an observation to an action")
        return [self._running[episode](observation)]

    def is_other_running(self, episode: Hashable) -> bool:
        return any(other != episode for other in self._running)

    def end(self, episode: Hashable) -> None:
        self._running.pop(episode, None)
