import json
import os
import signal
import socket
import subprocess
import threading
import traceback

import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from helpers import SINK, addresses_listening_on, children, command, lines_of, start_python, wait_until_gone
from openpi_client.websocket_client_policy import WebsocketClientPolicy
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

import tableloop
from tableloop.codec import pack, unpack

SHORT = {"task": "cube-in-bowl", "max_steps": 4, "cameras": [], "quiet": True}


def sinking():
    return lambda observation: SINK


def test_a_python_policy_gets_the_record_of_the_same_module_on_the_command_line(tmp_path, solution):
    threads = set()

    def make_policy():
        chunks = iter([solution[:10], solution[10:]])
        return lambda observation: threads.add(threading.current_thread()) or np.array(next(chunks))

    summary = tableloop.evaluate(make_policy, task="cube-in-bowl", seeds=range(3, 4), out=tmp_path / "python")
    module = tmp_path / "policy.mjs"
    module.write_text(
        f"export const marks = false;\nexport default () => ({{ act: () => {json.dumps(solution)} }});"
    )
    printed = command(
        "run", "--task", "cube-in-bowl", "--seeds", 3, "--policy", module, "--out", tmp_path / "module"
    )
    assert (summary["successes"], summary["oracleParts"]) == (1, [])
    assert summary["digest"] == printed["digest"] and list(summary) == list(printed)
    assert threads == {threading.main_thread()}

    flat = tableloop.flatten(summary)
    assert flat["eval/success_rate"] == flat["eval/task/cube-in-bowl/success_rate"] == 1
    assert (flat["eval/mean_steps"], flat["eval/failures/dropped"]) == (len(solution), 0)
    assert {type(value) for value in flat.values()} == {float}

    worse = tableloop.evaluate(
        lambda: lambda _: [SINK] * 500, baseline=tmp_path / "python", out=tmp_path / "worse"
    )
    assert worse["comparison"]["success"]["lost"] == 1
    assert tableloop.flatten(worse, prefix="")["baseline/change"] == -1


@pytest.mark.parametrize("preset", ["libero", "droid", "tableloop"])
def test_an_env_with_a_preset_gives_and_takes_what_a_server_does(tmp_path, preset):
    with tableloop.make("cube-in-bowl", preset=preset, max_steps=3, perturbation="noise") as env:
        env.action_space.seed(0)
        action = env.action_space.sample()
        observation, info = env.reset(seed=1)
        stepped = [observation] + [env.step(action)[0] for _ in range(3)]
        assert all(each in env.observation_space for each in stepped)
        digest = env.record()["digest"]

    episodes = []

    def make_policy():
        episodes.append([])
        return lambda observation: episodes[-1].append(observation) or action

    options = {"task": "cube-in-bowl", "seeds": [1], "max_steps": 3, "perturb": "noise", "quiet": True}
    summary = tableloop.evaluate(make_policy, preset=preset, out=tmp_path, **options)
    assert data_equivalence(episodes[1], stepped[:3], exact=True)
    assert lines_of(tmp_path)[1]["digest"] == digest
    assert summary["oracleParts"] == info["oracle_parts"]


def test_episodes_do_not_overlap_by_default_and_a_batch_gives_the_same_run(tmp_path):
    def action_for(state):
        return [0, 0, -0.1 * state[2], 0, 0, 0, -1]

    calls = []

    def make_policy():
        episode = len(set(calls))
        return lambda observation: calls.append(episode) or action_for(observation["agent_pos"])

    single = tableloop.evaluate(make_policy, seeds=range(6), out=tmp_path / "single", workers=2, **SHORT)
    assert calls == [episode for episode in range(6) for _ in range(4)]

    sizes = []

    def act(observations):
        sizes.append(len(observations["task"]))
        actions = [action_for(state) for state in observations["agent_pos"]]
        return actions if len(sizes) % 2 else {"actions": actions}

    batched = tableloop.evaluate(tableloop.Batched(act, 4), seeds=range(6), out=tmp_path / "batched", **SHORT)
    assert batched["digest"] == single["digest"]
    assert sum(sizes) == 24 and max(sizes) <= 4


@pytest.mark.parametrize("exception", [ZeroDivisionError, KeyboardInterrupt])
def test_an_exception_keeps_its_traceback_and_the_finished_episodes(tmp_path, exception, capfd):
    made = []

    def fails_in_the_third_episode():
        made.append(None)
        if len(made) == 3:
            raise exception
        return sinking()

    options = {**SHORT, "seeds": range(4), "out": tmp_path, "name": "mine"}
    before = children()
    with pytest.raises(exception) as caught:
        tableloop.evaluate(fails_in_the_third_episode, **options)
    assert traceback.extract_tb(caught.tb)[-1].name == "fails_in_the_third_episode"
    assert children() == before
    assert [line["outcome"] for line in lines_of(tmp_path)] == ["failure"] * 2
    assert 'name="mine"' in capfd.readouterr().err

    assert tableloop.evaluate(fails_in_the_third_episode, **options)["episodes"] == 4
    assert len(made) == 5


def test_a_folder_with_another_checkpoints_run_is_not_resumed_unasked(tmp_path):
    tableloop.evaluate(sinking, seeds=0, out=tmp_path, **SHORT)
    with pytest.raises(tableloop.InputError, match="no hash can tell whether this is the same system"):
        tableloop.evaluate(sinking, seeds=0, out=tmp_path, **SHORT)


def test_a_baseline_gives_its_tasks_cameras_and_its_layout(tmp_path):
    task = tmp_path / "task.yaml"
    task.write_text(
        "id: own\ninstruction: lift the cube\nobjects: { cube: { kind: cube } }\ngoals: [{ lift: cube }]\n"
        "setup: { cameras: { above: { at: [0.8, 0.3, 0.5], look_at: [0.79, 0.3, 0] } } }\n"
    )
    seen = []

    def act(observation):
        seen.append({name: image.shape[0] for name, image in observation["pixels"].items()})
        return SINK

    first = tableloop.evaluate(
        lambda: act, task=task, seeds=0, max_steps=1, image_size=32, out=tmp_path / "a"
    )
    tableloop.evaluate(lambda: act, baseline=first["out"], image_size=32, out=tmp_path / "b")
    tableloop.evaluate(lambda: act, baseline=first["out"], task=task, out=tmp_path / "c")
    assert seen == [{"main": 32, "wrist": 32, "above": 32}] * 3


def test_against_a_baseline_every_episode_runs_unless_an_early_stop_is_asked_for(tmp_path):
    first = tableloop.evaluate(sinking, seeds=range(20), out=tmp_path / "a", **{**SHORT, "max_steps": 1})
    options = {"baseline": first["out"], "margin": 90, "quiet": True}
    assert tableloop.evaluate(sinking, out=tmp_path / "b", **options)["episodes"] == 20
    assert tableloop.evaluate(sinking, out=tmp_path / "c", full=False, **options)["episodes"] < 20


def test_a_config_file_sets_the_concurrency_and_cannot_name_a_queue(tmp_path):
    config = tmp_path / "config.yaml"
    config.write_text("concurrency: 2")
    calls = []

    def make_policy():
        episode = len(set(calls))
        return lambda _: calls.append(episode) or SINK

    options = {**SHORT, "max_steps": 50, "seeds": [0, 1], "workers": 1, "config": config}
    tableloop.evaluate(make_policy, out=tmp_path / "run", **options)
    assert calls != sorted(calls)

    config.write_text("queue: not an address")
    with pytest.raises(tableloop.InputError, match="use the command"):
        tableloop.evaluate(sinking, out=tmp_path / "queued", **options)


def test_a_batch_of_nothing_is_refused():
    with pytest.raises(tableloop.InputError, match="1 or more, not 0"):
        tableloop.Batched(sinking(), size=0)


def test_a_wrong_shape_raises_and_gives_no_rate(tmp_path):
    with pytest.raises(tableloop.InconclusiveError, match=r"its shape is \[3\]"):
        tableloop.evaluate(lambda: lambda _: [0, 0, 0], seeds=0, out=tmp_path, **SHORT)


def test_the_simulators_death_is_an_error(tmp_path):
    before = children()

    def kill(_):
        os.kill((children() - before).pop(), signal.SIGKILL)
        return [SINK] * 4

    with pytest.raises(tableloop.SimulatorError, match="killed by signal 9"):
        tableloop.evaluate(lambda: kill, out=tmp_path, **SHORT)


def test_pythons_death_ends_the_run(tmp_path):
    code = f"""
import time, tableloop
def act(observation):
    print(flush=True)
    time.sleep(600)
tableloop.evaluate(lambda: act, task="cube-in-bowl", out={str(tmp_path)!r}, quiet=True)
"""
    with start_python(code, stderr=subprocess.DEVNULL) as python:
        python.stdout.readline()
        [simulator] = children(python.pid)
        python.kill()
    wait_until_gone([simulator])
    assert not list(tmp_path.glob(".lock*"))


@pytest.fixture(scope="module")
def port():
    code = """
import tableloop
from helpers import SINK
def make_policy():
    return lambda observation: SINK if observation["pixels"]["main"].any() else 1 / 0
tableloop.serve(make_policy, port=0, greeting={"checkpoint": "sinking"})
"""
    with start_python(code, stderr=subprocess.DEVNULL) as python:
        yield int(python.stdout.readline().split()[-1])
        python.send_signal(signal.SIGINT)
        assert python.wait() == 0


def test_a_served_policy_gives_the_run_that_evaluate_gives(tmp_path, port):
    flags = ["--task", "cube-in-bowl", "--seeds", "0..1", "--max-steps", 4, "--out", tmp_path / "served"]
    served = command("run", "--policy", f"openpi://localhost:{port}", "--preset", "lerobot", *flags)
    assert (
        served["digest"] == tableloop.evaluate(sinking, seeds=[0, 1], out=tmp_path / "own", **SHORT)["digest"]
    )


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_openpis_own_client_is_served(port):
    client = WebsocketClientPolicy("127.0.0.1", port)
    assert client.get_server_metadata()["checkpoint"] == "sinking"
    assert client.infer({"pixels": {"main": np.ones((2, 2, 3), np.uint8)}}) == {"actions": SINK}
    client._ws.close()


def test_a_server_sends_its_traceback_and_never_mixes_two_clients_episodes(port):
    def ask(client, brightness):
        client.send(
            pack(
                {
                    "pixels": {
                        "main": {
                            b"__ndarray__": True,
                            b"data": bytes([brightness]),
                            b"dtype": "|u1",
                            b"shape": [1],
                        }
                    }
                }
            )
        )
        return client.recv()

    with connect(f"ws://127.0.0.1:{port}") as first, connect(f"ws://127.0.0.1:{port}") as second:
        assert unpack(first.recv()) == unpack(second.recv()) == {"checkpoint": "sinking", "concurrency": 1}
        assert "ZeroDivisionError" in ask(first, 0)
        assert "busy with another" in ask(second, 1)
        first.close()
        assert unpack(ask(second, 1)) == {"actions": SINK}


def test_a_server_outlives_a_client_that_speaks_something_else(port):
    with socket.create_connection(("127.0.0.1", port)) as stray:
        stray.sendall(b"GET / HTTP/1.1\r\nHost: here\r\n\r\n" * 2)
        stray.recv(1024)
    with connect(f"ws://127.0.0.1:{port}") as client:
        assert unpack(client.recv())["checkpoint"] == "sinking"


def test_a_server_is_closed_to_web_pages_and_listens_only_on_the_loopback_address(port):
    with (
        pytest.raises(InvalidStatus, match="403"),
        connect(f"ws://127.0.0.1:{port}", origin="http://page.test"),
    ):
        pass
    assert addresses_listening_on(port) == ["127.0.0.1"]


def test_flatten_has_the_strict_rate_only_where_the_summary_does():
    tally = {"successRate": 0.8, "subgoalsReached": 0.8, "meanSteps": 9, "interval": [0.5, 0.9]}
    strict = {"strictRate": 0.5, "strictInterval": [0.2, 0.8]}
    tasks = [{"id": "imported", **tally, **strict}, {"id": "own", **tally}]
    rest = {"episodes": 10, "errors": 0, "tasks": tasks, "perturbations": [], "causes": {}}
    flat = tableloop.flatten(tally | strict | rest, prefix="")
    assert {key: value for key, value in flat.items() if "strict" in key} == {
        "strict_rate": 0.5,
        "strict_rate_low": 0.2,
        "strict_rate_high": 0.8,
        "task/imported/strict_rate": 0.5,
    }
