"""Evaluates a policy that looks at its camera, with the options given as JSON. Prints its time and memory."""

import json
import resource
import sys
from collections.abc import Callable
from typing import Any

import tableloop


def make_policy() -> Callable[[dict[str, Any]], list[float]]:
    def act(observation: dict[str, Any]) -> list[float]:
        sideways = (int(observation["pixels"]["main"].sum()) % 11 - 5) / 500
        return [0, sideways, -0.002, 0, 0, 0, -1]

    return act


summary = tableloop.evaluate(make_policy, quiet=True, **json.loads(sys.argv[1]))
if summary["errors"]:
    sys.exit(summary["messages"][0]["message"])
usages = [resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)]
print(
    json.dumps(
        {
            "episodes": summary["episodes"],
            "steps": round(summary["episodes"] * summary["meanSteps"]),
            "cpuSeconds": sum(usage.ru_utime + usage.ru_stime for usage in usages),
            "peakMegabytes": round(sum(usage.ru_maxrss for usage in usages) * 1024 / 1e6),
        }
    )
)
