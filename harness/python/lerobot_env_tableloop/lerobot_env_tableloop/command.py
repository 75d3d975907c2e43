"""What the LeRobot command that evaluates knows of the policy and the seeds."""

import inspect
from typing import Any

from lerobot.configs.eval import EvalPipelineConfig
from lerobot.configs.train import TrainPipelineConfig


def _config_holding(env: object) -> Any:
    """LeRobot tells an environment nothing of the policy, so this looks among its callers' variables.

    Reading the command line again would miss what comes from a config file or a resumed training.
    """
    frame = inspect.currentframe()
    while frame := frame and frame.f_back:
        for value in list(frame.f_locals.values()):
            if issubclass(type(value), EvalPipelineConfig | TrainPipelineConfig) and value.env is env:
                return value
    return None


def describe_command(env: object) -> dict[str, Any]:
    """The `dataset` or `checkpoint`, and the `seeds`. It is empty in a script that has no such command."""
    config = _config_holding(env)
    if config is None:
        return {}
    described: dict[str, Any] = {}
    is_training = isinstance(config, TrainPipelineConfig)
    if is_training:
        keys = ("repo_id", "root", "subfolder", "revision")
        described["dataset"] = {key: getattr(config.dataset, key) for key in keys}
    elif config.policy and config.policy.pretrained_path:
        described["checkpoint"] = config.policy.pretrained_path
        described["revision"] = config.policy.pretrained_revision
    if config.seed is not None and (not is_training or config.env_eval_freq > 0):
        described["seeds"] = f"{config.seed}..{config.seed + config.eval.n_episodes - 1}"
    return described
