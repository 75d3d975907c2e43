"""A summary as flat numbers, for TensorBoard or Weights & Biases."""

from collections.abc import Mapping
from typing import Any

from tableloop.node import NAMES

RATES = {
    "success_rate": "successRate",
    "strict_rate": "strictRate",
    "subgoals_reached": "subgoalsReached",
    "mean_steps": "meanSteps",
}


def flatten(summary: Mapping[str, Any], prefix: str = "eval") -> dict[str, float]:
    """Keys such as `eval/success_rate` and `eval/task/cube-in-bowl/success_rate`.

    What has no value is left out.
    """
    flat = {name: summary.get(key) for name, key in RATES.items()}
    flat |= {"episodes": summary["episodes"], "errors": summary["errors"]}
    flat["success_rate_low"], flat["success_rate_high"] = summary["interval"]
    flat["strict_rate_low"], flat["strict_rate_high"] = summary.get("strictInterval", (None, None))
    groups = {f"task/{task['id']}": task for task in summary["tasks"]}
    if len(summary["perturbations"]) > 1:
        groups |= {f"perturbation/{each['name']}": each for each in summary["perturbations"]}
    for group, tally in groups.items():
        flat |= {f"{group}/{name}": tally.get(key) for name, key in RATES.items()}
    # Causes that did not occur count as 0, or a plot would hold a cause's last count for ever.
    flat |= {f"failures/{cause}": summary["causes"].get(cause, 0) for cause in NAMES["causes"]}
    if comparison := summary.get("comparison"):
        flat["baseline/change"] = comparison["success"]["gain"]
        flat["baseline/strict_change"] = comparison.get("strict", {}).get("gain")
        flat |= {
            f"baseline/{verdict}": comparison["verdict"] == verdict for verdict in ("pass", "regression")
        }
    return {f"{prefix}/{name}".lstrip("/"): float(value) for name, value in flat.items() if value is not None}
