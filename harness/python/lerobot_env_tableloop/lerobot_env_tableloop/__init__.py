"""Adds `--env.type=tableloop` to LeRobot's commands. See docs/lerobot.md in tableloop."""

import sys

from lerobot_env_tableloop import integration
from lerobot_env_tableloop.config import TableloopEnv

__all__ = ["TableloopEnv"]

# LeRobot looks for an integration under this name. Its general one for Gymnasium has only one task.
sys.modules["lerobot.sim.integrations.tableloop"] = integration
