"""The two forms in which a Python policy is given to `evaluate` and `serve`."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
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


def _stack(values: Sequence[Any]) -> Any:
    if isinstance(values[0], Mapping):
        return {key: _stack([each[key] for each in values]) for key in values[0]}
    return list(values) if isinstance(values[0], str) else np.stack(values)


class Episodes:
    """Answers for the episodes that are under way, each of which its caller knows by a key."""

    def __init__(self, policy: MakePolicy | Batched) -> None:
        if not (isinstance(policy, Batched) or callable(policy)):
            raise InputError(
                f"expected a function that makes a policy, or Batched, found {type(policy).__name__}"
            )
        self._policy = policy
        self._running: dict[Hashable, Policy] = {}

    @property
    def batch_size(self) -> int:
        return self._policy.size if isinstance(self._policy, Batched) else 1

    def answer(self, observations: Mapping[Hashable, Observation]) -> Sequence[Any]:
        """Takes at most `batch_size` observations, and gives their actions in the same order."""
        if isinstance(self._policy, Batched):
            actions = self._policy.act(_stack(list(observations.values())))
            if len(actions) != len(observations):
                raise InputError(
                    f"a batch of {len(observations)} needs [{len(observations)}, width] or "
                    f"[{len(observations)}, steps, width], but the policy returned {len(actions)} items"
                )
            return list(actions)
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
