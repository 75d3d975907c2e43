"""The timings of test/bench/python.js, as JSON.

All sides are alive at once, and take turns at playing an episode, so that drift meets them alike.
"""

import contextlib
import json
import math
import os
import subprocess
import sys
import time
from pathlib import Path

import tableloop

TASK = "sort-three"
STEPS = 300
WARM_UP = 10
ROUNDS = 15
SEEDS = range(10000, 10050)
"""Not all are played. With this many, a run has V8 optimise the engine at once, as an environment does."""
OUT = Path(sys.argv[1])
COMMAND = [sys.executable, "-m", "tableloop"]
ACTIONS = [
    [0.005 * math.sin(step / 20), 0.005 * math.cos(step / 20), 0, 0, 0, 0, -1] for step in range(STEPS)
]


def simulator_seconds():
    """The CPU time of all threads of all child processes. Those whose turn it is not are asleep."""
    lists = Path("/proc/self/task").glob("*/children")
    stats = [Path(f"/proc/{child}/stat").read_text() for each in lists for child in each.read_text().split()]
    ticks = sum(int(field) for stat in stats for field in stat.rpartition(")")[2].split()[11:13])
    return ticks / os.sysconf("SC_CLK_TCK")


class Stopwatch:
    def __init__(self):
        self.last = self.read()

    def read(self):
        return {"wall": time.perf_counter(), "python": time.process_time(), "node": simulator_seconds()}

    def lap(self, steps=STEPS):
        """Seconds for each step since the last lap."""
        before, self.last = self.last, self.read()
        return {clock: (self.last[clock] - before[clock]) / steps for clock in before}


@contextlib.contextmanager
def module_player():
    """Yields a function that lets the JavaScript module play its next episode."""
    policy = Path(__file__).with_name("watcher-timed.mjs")
    flags = ["--task", TASK, "--seeds", f"{SEEDS[0]}..{SEEDS[-1]}", "--max-steps", STEPS, "--workers", 1]
    line = [*COMMAND, "run", *map(str, flags), "--policy", policy, "--out", OUT / "module"]
    environment = {**os.environ, "IMAGE_SIDE": "224"}
    with subprocess.Popen(line, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as run:

        def wait():
            if b"waiting\n" not in run.stdout:
                raise RuntimeError("the module's run has ended")

        def play():
            os.write(run.stdin.fileno(), b"\n")
            wait()

        try:
            wait()
            yield play
        finally:
            run.kill()


def play(env, seed, actions):
    env.reset(seed=seed)
    for action in actions:
        env.step(action)


class Finished(Exception):
    pass


def rounds(play_module, env, vector):
    """`evaluate` plays its episode between two calls of `make_policy`, and the others theirs within one."""
    played = []
    watch = Stopwatch()
    batches = [[action] * vector.num_envs for action in ACTIONS]

    def make_policy():
        if played:
            played[-1]["evaluate"] = watch.lap()
        if len(played) == WARM_UP + ROUNDS:
            raise Finished
        seed = SEEDS[len(played)]
        play(vector, [seed] * vector.num_envs, batches)
        laps = {"vector": watch.lap(STEPS * vector.num_envs)}
        play(env, seed, ACTIONS)
        laps["step"] = watch.lap()
        play_module()
        played.append(laps | {"module": watch.lap()})
        actions = iter(ACTIONS)
        return lambda _: next(actions)

    with contextlib.suppress(Finished):
        tableloop.evaluate(make_policy, task=TASK, seeds=SEEDS, max_steps=STEPS, out=OUT / "own", quiet=True)
    return played[WARM_UP:]


def timed(call, *arguments, **options):
    start = time.perf_counter()
    return call(*arguments, **options), time.perf_counter() - start


def list_tasks(*flags):
    return json.loads(subprocess.check_output([*COMMAND, "tasks", "list", *flags, "--json"]))


def starts():
    longest = max(list_tasks(), key=lambda task: task["goals"])
    makes, resets = [], []
    for task in [*list_tasks("--suite", "smoke"), longest]:
        env, seconds = timed(tableloop.make, task["id"])
        makes.append(seconds)
        resets += [timed(env.reset, seed=seed)[1] for seed in SEEDS[:5]]
        env.close()
    return {"makes": makes, "resets": resets}


with (
    module_player() as play_module,
    tableloop.make(TASK, max_steps=STEPS) as env,
    contextlib.closing(tableloop.make_vec(TASK, max_steps=STEPS)) as vector,
):
    figures = {"rounds": rounds(play_module, env, vector), "cores": vector.num_envs}
print(json.dumps(figures | starts()))
