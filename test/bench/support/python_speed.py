"""One round of test/bench/python.js.

Each side plays the same episodes, and is timed once it has warmed up.
"""

import json
import math
import os
import re
import subprocess
import sys
import time
from pathlib import Path

import tableloop

TASK = "sort-three"
STEPS = 300
EPISODES = 13
WARM_UP = 6
SEEDS = range(10000, 10000 + EPISODES)
OUT = Path(sys.argv[1])


def action(step):
    return [0.005 * math.sin(step / 20), 0.005 * math.cos(step / 20), 0, 0, 0, 0, -1]


def rate(starts):
    """From the times at which episodes began, so that resets and records count."""
    return STEPS * (EPISODES - 1 - WARM_UP) / (starts[-1] - starts[WARM_UP])


def command(*words):
    environment = {**os.environ, "IMAGE_SIDE": "224"}
    line = [sys.executable, "-m", "tableloop", *map(str, words)]
    return subprocess.run(line, env=environment, capture_output=True, text=True, check=True)


def module():
    policy = Path(__file__).with_name("watcher-timed.mjs")
    episodes = ["--task", TASK, "--seeds", f"{SEEDS[0]}..{SEEDS[-1]}", "--max-steps", STEPS]
    said = command("run", *episodes, "--policy", policy, "--workers", 1, "--out", OUT / "module").stderr
    return rate([float(each) for each in re.findall(r"started ([\d.]+)", said)])


def evaluate():
    starts = []

    def make_policy():
        starts.append(time.perf_counter())
        steps = iter(range(STEPS))
        return lambda _: action(next(steps))

    tableloop.evaluate(make_policy, task=TASK, seeds=SEEDS, max_steps=STEPS, out=OUT / "python", quiet=True)
    return rate(starts)


def stepping(env, spread):
    starts = []
    for seed in SEEDS:
        starts.append(time.perf_counter())
        env.reset(seed=seed)
        for step in range(STEPS):
            env.step(spread(action(step)))
    env.close()
    return rate(starts)


def timed(call, *arguments, **options):
    start = time.perf_counter()
    return call(*arguments, **options), time.perf_counter() - start


def resets():
    tasks = json.loads(command("tasks", "list", "--suite", "smoke", "--json").stdout)
    longest = max(json.loads(command("tasks", "list", "--json").stdout), key=lambda task: task["goals"])
    seconds = []
    for task in [*tasks, longest]:
        env, making = timed(tableloop.make, task["id"])
        seconds += [timed(env.reset, seed=seed)[1] for seed in SEEDS[:5]]
        env.close()
    return {"resets": seconds, "make": making}


figures = {"module": module(), "evaluate": evaluate()}
figures["step"] = stepping(tableloop.make(TASK, max_steps=STEPS), lambda one: one)
vector = tableloop.make_vec(TASK, max_steps=STEPS)
figures["vector"] = vector.num_envs * stepping(vector, lambda one: [one] * vector.num_envs)
print(json.dumps(figures | resets()))
