import subprocess

import numpy as np
from gymnasium.utils.env_checker import check_env, data_equivalence
from helpers import ROOT

import tableloop
from tableloop.node import node_command

IMPORT = "import { importMadeUp } from './test/support/imported.js'; await importMadeUp();"
OPEN, CLOSE = -1, 1
# From the second start, to the block and on to the mat: a point, the gripper's command, and a count of steps.
ROUTE = [
    ([0.5, -0.04, 0.12], OPEN, 20),
    ([0.5, -0.04, 0.02], OPEN, 20),
    ([0.5, -0.04, 0.02], CLOSE, 12),
    ([0.5, -0.04, 0.08], CLOSE, 10),
    ([0.5, 0.12, 0.08], CLOSE, 25),
    ([0.5, 0.12, 0.02], CLOSE, 25),
]


def test_an_imported_task_wraps_its_seeds_and_tells_a_strict_success(tmp_path, monkeypatch):
    monkeypatch.setenv("TABLELOOP_CACHE", str(tmp_path))
    node = node_command("")[0]
    subprocess.run([node, "--input-type=module", "-e", IMPORT], cwd=ROOT, check=True)

    with tableloop.make("libero_toy/put_the_block_on_the_mat", cameras="main", image_size=32) as env:
        check_env(env, skip_render_check=True)
        other, second = (env.reset(seed=seed) for seed in (0, 1))
        observation, info = env.reset(seed=1000)
        assert data_equivalence((observation, info), second, exact=True)
        assert info["seed"] == 1 and not data_equivalence(observation, other[0])

        for point, gripper in (row[:2] for row in ROUTE for _ in range(row[2])):
            assert info["is_strict_success"] is False
            shift = 0.3 * (np.array(point) - observation["agent_pos"][:3])
            observation, reward, terminated, _, info = env.step([*shift, 0, 0, 0, gripper])
            if terminated:
                break
        assert (reward, info["is_success"], info["is_strict_success"]) == (1, True, True)
