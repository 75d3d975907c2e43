"""The environment of the LeRobot plugin. It is here so that a worker process can load it without PyTorch."""

from typing import Any

from tableloop.env import Env, Info
from tableloop.policy import Observation


class LerobotEnv(Env):
    """LeRobot keeps each episode's last `metrics` in its eval_info.json."""

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        self._steps = 0
        return super().reset(seed=seed, options=options)

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Info]:
        observation, reward, terminated, truncated, info = super().step(action)
        self._steps += 1
        metrics = {"steps": self._steps, "subgoals_achieved": sum(g["achieved"] for g in info["subgoals"])}
        return observation, reward, terminated, truncated, {**info, "metrics": metrics}
