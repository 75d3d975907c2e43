"""Many environments that step at once, on all cores."""

import contextlib
import os
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, cast

from gymnasium.vector import AutoresetMode, SyncVectorEnv

from tableloop.env import Env
from tableloop.errors import InputError
from tableloop.process import Reply, SimulatorProcess

MAX_ENVS = 1024

Task = str | os.PathLike[str]


class _Member(Env):
    """An environment whose next call can be sent early. `reset` or `step` then only waits for the reply."""

    _sent: Reply | None = None

    def send_reset_early(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self._sent = super()._send_reset(seed, options)

    def send_step_early(self, action: Any) -> None:
        self._sent = super()._send_step(action)

    def _take_sent(self) -> Reply | None:
        sent, self._sent = self._sent, None
        return sent

    def _send_reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> Reply:
        return self._take_sent() or super()._send_reset(seed, options)

    def _send_step(self, action: Any) -> Reply:
        return self._take_sent() or super()._send_step(action)

    def close(self) -> None:
        self._sent = None
        super().close()


class VectorEnv(SyncVectorEnv):
    """Gymnasium's class visits the members in turn. This one first sends all their calls, so they overlap."""

    @contextlib.contextmanager
    def _members(self) -> Iterator[list[_Member]]:
        members = cast(list[_Member], self.envs)
        try:
            yield members
        except BaseException:
            # Some members have moved and others have not, so no episode may go on.
            for env in members:
                env.close()
            raise

    def reset(self, *, seed: Any = None, options: dict[str, Any] | None = None) -> Any:
        seeds = [None] * self.num_envs if seed is None else seed
        seeds = list(seeds) if hasattr(seeds, "__len__") else [int(seed) + i for i in range(self.num_envs)]
        if len(seeds) != self.num_envs:
            raise InputError(f"expected one seed or {self.num_envs}, found {len(seeds)}")
        own_options = dict(options or {})
        mask = own_options.pop("reset_mask", [True] * self.num_envs)
        with self._members() as members:
            for env, each, is_reset in zip(members, seeds, mask, strict=True):
                if is_reset:
                    env.send_reset_early(each, own_options)
            return super().reset(seed=seeds, options=options and dict(options))

    def step(self, actions: Any) -> Any:
        if len(actions) != self.num_envs:
            raise InputError(
                f"expected {self.num_envs} actions, one for each environment, found {len(actions)}"
            )
        with self._members() as members:
            for env, action, has_ended in zip(members, actions, self._autoreset_envs, strict=True):
                if has_ended and self.autoreset_mode == AutoresetMode.NEXT_STEP:
                    env.send_reset_early()
                else:
                    env.send_step_early(action)
            return super().step(actions)


def _cores() -> int:
    """Of a cluster's node, a job may use only some."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def make_vec(
    task: Task | Sequence[Task],
    num_envs: int | None = None,
    *,
    workers: int | None = None,
    autoreset_mode: str | AutoresetMode = AutoresetMode.NEXT_STEP,
    **options: Any,
) -> VectorEnv:
    """`num_envs` environments in `workers` processes. Both default to the number of cores.

    Several tasks are dealt to the environments in turn, and then the default is one environment for each.
    The other options are those of `Env`.
    """
    tasks = [task] if isinstance(task, str | os.PathLike) else list(task)
    if num_envs is None:
        num_envs = _cores() if isinstance(task, str | os.PathLike) else len(tasks)
    if not 1 <= len(tasks) <= num_envs <= MAX_ENVS:
        raise InputError(
            f"num_envs must be from 1 to {MAX_ENVS}, and at least one for each task, not {num_envs}"
        )
    if workers is not None and workers < 1:
        raise InputError(f"workers must be 1 or more, not {workers}")
    count = min(workers or _cores(), num_envs)
    processes = [SimulatorProcess() for _ in range(count)]
    try:
        # They all load while the first environment is being made.
        for process in processes:
            process.send("load")
        firsts = [_Member(each, process=processes[i % count], **options) for i, each in enumerate(tasks)]
        makers = [partial(firsts[i % len(tasks)]._copy_into, processes[i % count]) for i in range(num_envs)]
        return VectorEnv(makers, autoreset_mode=autoreset_mode)
    except BaseException:
        for process in processes:
            process.close()
        raise
