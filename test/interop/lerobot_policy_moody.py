"""A LeRobot plugin that makes ACT misbehave as its instruction says."""

import os
import signal
import sys
import time

import torch
from lerobot.policies.act.modeling_act import ACTPolicy

select_action = ACTPolicy.select_action


def moody(self, batch):
    [instruction] = batch["task"]
    if instruction == "Raise.":
        raise ZeroDivisionError("in a mood")
    if instruction == "Die.":
        os.kill(os.getpid(), signal.SIGKILL)
    if instruction == "Hang.":
        print(f"hanging as {os.getpid()}", file=sys.stderr, flush=True)
        time.sleep(600)
    action = select_action(self, batch)
    return action + 0.1 * torch.randn_like(action) if instruction == "Shake." else action


ACTPolicy.select_action = moody
