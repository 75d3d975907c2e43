"""A LeRobot checkpoint as a policy. It is loaded and asked as `lerobot-eval` does, so that the two agree."""

import contextlib
import zlib
from typing import Any

import numpy as np
import torch
from lerobot.configs import PreTrainedConfig
from lerobot.envs import EnvConfig, prepare_canonical_observation
from lerobot.policies import make_policy, make_pre_post_processors
from lerobot.processor import bind_relative_anchor, policy_output_to_transition, transition_to_policy_action
from lerobot.utils.device_utils import auto_select_torch_device
from lerobot.utils.import_utils import register_third_party_plugins
from lerobot.utils.random_utils import set_seed

from tableloop.errors import InputError
from tableloop.policy import Observation, Policy


def _choose_device(asked: str) -> str:
    best = "cpu" if asked == "cpu" else str(auto_select_torch_device().type)
    if (asked == "gpu" and best == "cpu") or (asked == "cuda" and best != "cuda"):
        raise InputError(f"--device {asked}: PyTorch {torch.__version__} finds no such device here")
    return best


class CheckpointPolicy:
    """Each observation names its episode under `episode_key`."""

    def __init__(self, folder: str, device: str, episode_key: str) -> None:
        self.device = _choose_device(device)
        self._episode_key = episode_key
        register_third_party_plugins()
        torch.backends.cuda.matmul.allow_tf32 = True
        config = PreTrainedConfig.from_pretrained(folder, cli_overrides=[f"--device={self.device}"])
        self._uses_amp = config.use_amp
        # LeRobot wants an environment for the features that a checkpoint lacks. With none, it takes its own.
        self._policy = make_policy(config, env_cfg=EnvConfig()).eval()
        self._before, self._after = make_pre_post_processors(
            config, folder, preprocessor_overrides={"device_processor": {"device": self.device}}
        )
        bind_relative_anchor(self._policy, self._before)

    def start_episode(self) -> Policy:
        is_first = True

        def act(observation: Observation) -> Any:
            nonlocal is_first
            episode = observation.pop(self._episode_key)
            if is_first:
                is_first = False
                set_seed(zlib.crc32(episode.encode()))
                for each in (self._policy, self._before, self._after):
                    each.reset()
            return self._act(observation)

        return act

    def _act(self, observation: Observation) -> Any:
        task = observation.pop("task")
        batch = prepare_canonical_observation({key: value[np.newaxis] for key, value in observation.items()})
        with torch.no_grad(), torch.autocast(self.device) if self._uses_amp else contextlib.nullcontext():
            inputs = self._before({**batch, "task": [task]})
            with torch.inference_mode():
                output = policy_output_to_transition(self._policy.select_action(inputs))
            return self._after(transition_to_policy_action(output))[0]
