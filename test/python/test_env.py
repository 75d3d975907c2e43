import contextlib
import copy
import os
import signal
import subprocess

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from helpers import SINK, children, start_python, wait_until_gone

import tableloop


@pytest.fixture(scope="module")
def env():
    with tableloop.make("cube-in-bowl") as made:
        yield made


def test_it_passes_gymnasiums_checks_with_no_warning(env):
    check_env(env)


def test_an_observation_is_lerobots(env):
    observation, info = env.reset(seed=3)
    assert set(observation) == {"pixels", "agent_pos"}
    assert {name: image.shape for name, image in observation["pixels"].items()} == {
        "main": (224, 224, 3),
        "wrist": (224, 224, 3),
    }
    assert observation["agent_pos"].shape == (16,)
    assert observation["pixels"]["main"].flags.writeable
    assert env.task_description == info["instruction"] == "Put the red cube in the bowl."
    assert env.render().shape == (448, 448, 3)


def test_a_runs_actions_give_its_record_and_succeed_only_at_its_last_step(env, solved, solution):
    env.reset(seed=3)
    results = [env.step(action)[1:] for action in solution]
    assert [(*result[:3], result[3]["is_success"]) for result in results] == [
        *[(0.0, False, False, False)] * (len(solution) - 1),
        (1.0, True, False, True),
    ]
    # The goal was achieved well before the end, where LeRobot would already count a success.
    assert results[-5][3]["subgoals"][0]["achieved"]
    assert results[0][3]["subgoals"][0]["reason"] == "outside"
    recorded = [
        {key: value for key, value in step.items() if key != "directive"} for step in solved[1]["steps"]
    ]
    assert env.record()["steps"] == recorded
    with pytest.raises(tableloop.InputError, match="has ended"):
        env.step(SINK)


def test_a_goal_at_the_step_limit_gets_its_run_on_within_the_stated_length(solved, solution):
    limit = next(i for i, step in enumerate(solved[1]["steps"]) if step["verdicts"][0]["achieved"])
    with tableloop.make("cube-in-bowl", max_steps=limit, cameras=[]) as env:
        env.reset(seed=3)
        assert [env.step(action)[1] for action in solution][-1] == 1
        assert limit < len(solution) <= env._max_episode_steps
        env.reset(seed=4)
        ends = [env.step(SINK)[2:4] for _ in range(limit)]
        assert ends == [(False, False)] * (limit - 1) + [(False, True)]


def test_a_reset_without_a_seed_meets_no_test_seed_and_follows_the_last_seed(env):
    drawn = []
    for _ in range(2):
        env.reset(seed=np.int64(1))
        drawn.append([env.reset()[1]["seed"] for _ in range(2)])
    assert drawn[0] == drawn[1] and len(set(drawn[0])) == 2 and min(drawn[0]) >= 1_000_000
    with pytest.raises(tableloop.InputError, match=r"reset\(seed=3\)"):
        env.reset(options={"seed": 3})


@pytest.mark.parametrize(
    ("action", "message"),
    [
        ([0] * 6, "7 numbers here, but this one has 6"),
        (np.zeros((5, 7)), r"one row of numbers, but found the shape \(5, 7\)"),
        ([float("nan")] + [0] * 6, "element 0 of the action is NaN"),
        (None, "one row of numbers"),
    ],
)
def test_a_wrong_action_is_refused_and_changes_nothing(env, action, message):
    env.reset(seed=0)
    with pytest.raises(tableloop.InputError, match=message):
        env.step(action)
    env.step(SINK)
    assert len(env.record()["steps"]) == 2


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"task": "cube-in-bwol"}, r'Did you mean "cube-in-bowl"\? See: tableloop tasks'),
        ({"cameras": ["side"]}, 'unknown camera "side"'),
        ({"preset": "libero", "image_size": 64}, "preset cannot go with"),
        ({"image_size": (480, 640)}, "width by height"),
        ({"image_sise": 64}, 'unknown key "imageSise"'),
    ],
)
def test_a_wrong_option_is_named_and_leaves_no_process(options, message):
    before = children()
    with pytest.raises(tableloop.InputError, match=message):
        tableloop.make(**{"task": "cube-in-bowl", **options})
    assert children() == before


def test_a_task_files_camera_has_pictures_and_depth_at_any_size(tmp_path):
    task = tmp_path / "task.yaml"
    task.write_text(
        "id: own\ninstruction: lift the cube\nobjects: { cube: { kind: cube } }\ngoals: [{ lift: cube }]\n"
        "setup: { cameras: { above: { at: [0.8, 0.3, 0.5], look_at: [0.79, 0.3, 0], fov: 10 } } }\n"
    )
    with gymnasium.make(
        "tableloop/task", task=task, image_size="64x48", depth=True, perturbation="noise"
    ) as env:
        observation, _ = env.reset(seed=0)
    assert list(observation["pixels"]) == ["main", "wrist", "above"]
    assert observation["pixels"]["above"].shape == (48, 64, 3)
    assert observation["depth"]["above"][24, 32] == pytest.approx(0.5, abs=0.002)


def test_frames_that_overflow_the_pipe_arrive_whole():
    options = {"image_size": "640x480", "depth": True}
    with contextlib.closing(tableloop.make_vec("cube-in-bowl", 3, workers=1, **options)) as vector:
        observations, _ = vector.reset(seed=[1, 2, 1])
    for frames in [*observations["pixels"].values(), *observations["depth"].values()]:
        assert np.array_equal(frames[0], frames[2]) and not np.array_equal(frames[0], frames[1])


def test_the_simulators_death_is_an_error_and_a_reset_starts_another():
    before = children()
    with gymnasium.make("tableloop/cube-in-bowl", cameras="wrist") as env:
        first, _ = env.reset(seed=2)
        [child] = children() - before
        os.kill(child, signal.SIGKILL)
        with pytest.raises(tableloop.SimulatorError, match="killed by signal 9"):
            env.unwrapped.step(SINK)
        again, _ = env.reset(seed=2)
    assert np.array_equal(first["pixels"]["wrist"], again["pixels"]["wrist"])
    assert children() == before


def test_pythons_death_ends_the_simulator_though_a_forked_child_lives_on():
    code = """
import os, sys, tableloop
env = tableloop.make("cube-in-bowl")
if forked := os.fork():
    print(forked, flush=True)
sys.stdin.read()
"""
    with start_python(code, stdin=-1) as python:
        forked = int(python.stdout.readline())
        [simulator] = children(python.pid) - {forked}
        python.kill()
        wait_until_gone([simulator])


def test_a_copy_has_a_simulator_of_its_own(env):
    first, _ = env.reset(seed=2)
    with copy.deepcopy(env) as copied:
        with pytest.raises(tableloop.InputError, match="Call reset"):
            copied.step(SINK)
        assert np.array_equal(copied.reset(seed=2)[0]["pixels"]["main"], first["pixels"]["main"])
        copied.step(SINK)
    assert len(env.record()["steps"]) == 1


def test_what_node_prints_is_no_reply_and_leaves_pythons_pipes_blocking(tmp_path):
    script = tmp_path / "chatty.cjs"
    script.write_text('require("fs").writeSync(1, "hello\\n")')
    code = f"""
import os, signal, tableloop
signal.alarm(120)
os.environ["NODE_OPTIONS"] = '--require "{script}"'
env = tableloop.make("cube-in-bowl")
print(os.get_blocking(1), os.get_blocking(2))
"""
    with start_python(code, stderr=subprocess.PIPE) as python:
        lines = python.communicate()[0].splitlines()
    assert (lines[0], lines[-1]) == ("hello", "True True")


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_gymnasiums_async_env_gives_the_instruction_or_says_how_to_get_it():
    with tableloop.make("cube-in-bowl", preset="libero") as env:
        with pytest.raises(ValueError, match="shared_memory=False"):
            gymnasium.vector.AsyncVectorEnv([lambda: env])
        with contextlib.closing(gymnasium.vector.AsyncVectorEnv([lambda: env], shared_memory=False)) as envs:
            assert envs.reset(seed=3)[0]["prompt"] == ("Put the red cube in the bowl.",)
        check_env(env)


def test_a_vector_env_gives_what_single_ones_give_and_resets_at_the_next_step():
    options = {"image_size": 32, "max_steps": 3}
    before = children()
    tasks = ["cube-in-bowl", "can-in-bin"]
    vector = tableloop.make_vec(tasks, 3, workers=2, **options)
    assert len(children() - before) == 2
    vector.reset(seed=5)
    actions = np.array([SINK, np.negative(SINK), np.multiply(SINK, 2)])
    steps = [vector.step(actions) for _ in range(4)]
    assert vector.get_attr("task") == (*tasks, tasks[0])
    with pytest.raises(tableloop.InputError, match="one row of numbers"):
        vector.step([SINK, SINK, None])
    assert vector.reset(seed=7)[1]["seed"].tolist() == [7, 8, 9]
    vector.close()
    assert children() == before

    assert [step[3].tolist() for step in steps] == [[False] * 3, [False] * 3, [True] * 3, [False] * 3]
    with tableloop.make(tasks[0], **options) as env:
        assert steps[0][4]["instruction"][0] == env.task_description != steps[0][4]["instruction"][1]
        for i in (0, 2):
            env.reset(seed=5 + i)
            alone = [env.step(actions[i])[0] for _ in range(3)] + [env.reset()[0]]
            for step, observation in zip(steps, alone, strict=True):
                assert np.array_equal(step[0]["pixels"]["main"][i], observation["pixels"]["main"])
                assert np.array_equal(step[0]["agent_pos"][i], observation["agent_pos"])
