"""`tableloop run` for a policy or an agent in this process."""

import contextlib
import secrets
from collections.abc import Iterable
from typing import Any

from tableloop.agent_server import Agent, AgentServer
from tableloop.errors import InconclusiveError, InputError
from tableloop.layout import camel_case, take_layout
from tableloop.policy import Batched, MakePolicy, batch_size
from tableloop.process import SimulatorProcess
from tableloop.server import PolicyServer


def _as_option(value: Any) -> Any:
    if isinstance(value, range) and value.step == 1 and value:
        return f"{value.start}..{value.stop - 1}"
    is_collection = (
        isinstance(value, Iterable) and not isinstance(value, str | dict) and not hasattr(value, "tolist")
    )
    return list(value) if is_collection else value


def _run(server: PolicyServer | AgentServer, **arguments: Any) -> Any:
    # The simulator is stopped first, so that it records no error for an episode whose server has gone.
    with contextlib.closing(server), contextlib.closing(SimulatorProcess()) as process:
        reply = process.send("evaluate", **arguments)
        server.run(until=process.replies)
        return reply.result()


def evaluate(
    make_policy: MakePolicy | Batched | None = None,
    *,
    agent: Agent | None = None,
    quiet: bool = False,
    **options: Any,
) -> dict[str, Any]:
    """Evaluates a policy, writes a run folder, and returns the summary that `tableloop run --json` prints.

    `make_policy()` is called for each episode, and returns a function from an observation to an action or a
    chunk. The options are the flags of `run`, as in `suite="core", seeds=range(10), max_steps=300`, and those
    of `Layout`. `quiet` hides notes and the progress bar. An exception of the policy's ends the run, and
    finished episodes are kept. With a `baseline`, every episode runs unless you give `full=False`.

    In place of a policy, `agent(arm)` drives each episode, in a new thread. An exception of the agent's fails
    that episode. An `InfrastructureError` or a failed connection makes it an error, which no rate counts.
    """
    layout = take_layout(options)
    given = camel_case({name: _as_option(value) for name, value in options.items()})
    call = {"options": given, "layout": layout, "quiet": quiet}
    if agent is not None and make_policy is None:
        agent_server = AgentServer(agent)
        result = _run(agent_server, socket=agent_server.path, **call)
    elif make_policy is not None and agent is None:
        # Other users of this machine can reach the port, but cannot guess the path.
        path = f"/{secrets.token_hex(16)}"
        server = PolicyServer(make_policy, "127.0.0.1", 0, {}, path)
        url = f"ws://127.0.0.1:{server.port}{path}"
        result = _run(server, url=url, batchSize=batch_size(make_policy), **call)
    else:
        raise InputError("evaluate takes either a function that makes a policy, or agent=")
    summary: dict[str, Any] = result["summary"]
    if result["inconclusive"]:
        raise InconclusiveError(result["inconclusive"], summary)
    return summary
