import contextlib
import gzip
import json
import socket
import sys
import urllib.request

import numpy as np
import pytest
from helpers import lines_of

import tableloop


def pick(arm, bowl):
    """Finds the cube by its colour. The test tells it where the bowl is."""
    red, green, blue = arm.observation.image("main", 224).astype(int).transpose(2, 0, 1)
    pixels = np.argwhere(red > 2 * np.maximum(green, blue)) + 0.5
    points = np.array([arm.locate("main", x, y) for y, x in pixels])
    x, y, top = points[points[:, 2] > points[:, 2].max() - 0.002].mean(axis=0)
    assert arm.move_to([x, y, 0.16])
    assert arm.move_to(np.array([x, y, top - 0.015], dtype=np.float32))
    assert arm.close()
    for point in [(x, y, 0.16), (*bowl, 0.16), (*bowl, 0.07)]:
        arm.move_to(point, 0)
    arm.open()
    arm.move_to([*bowl, 0.16])


@pytest.fixture
def task(tmp_path):
    path = tmp_path / "task.yaml"
    path.write_text(
        "id: alone\ninstruction: Put the cube in the bowl.\n"
        "objects:\n  cube: {kind: cube, color: red}\n  bowl: {kind: bowl, color: blue, at: [0.5, 0.2]}\n"
        "goals: [{put: cube, in: bowl}]\n"
    )
    return path


def test_an_agent_has_the_same_episode_in_an_environment_and_in_a_run(task, tmp_path):
    out = tmp_path / "run"

    def stubborn(arm):
        while True:
            with contextlib.suppress(Exception):
                arm.open()

    agents = [lambda arm: pick(arm, (0.5, 0.2)), lambda arm: arm.move_to([0.4, float("nan"), 0.2]), stubborn]
    options = {"task": task, "seeds": range(3), "max_steps": 100, "out": out, "quiet": True}
    summary = tableloop.evaluate(agent=lambda arm: agents.pop(0)(arm), **options)
    assert (summary["successes"], summary["errors"], summary["oracleParts"]) == (1, 0, [])
    solved, faulty, endless = lines_of(out)
    assert (endless["steps"], endless["message"]) == (100, None)
    assert faulty["cause"] == "fault"
    assert "moveTo takes a point" in faulty["message"] and "(test_agents.py:" in faulty["message"]
    calls = json.loads(gzip.decompress((out / "records/alone_0.json.gz").read_bytes()))["calls"]
    assert [call["result"] for call in calls if call["name"] == "close"] == [True]
    with pytest.raises(tableloop.InputError, match="may be another function"):
        tableloop.evaluate(agent=stubborn, **options)

    with tableloop.make(task) as env:
        env.reset(seed=0)
        with tableloop.drive(env) as arm:
            pick(arm, (0.5, 0.2))
        assert arm.info["is_success"]
        assert env.unwrapped.record()["digest"] == solved["digest"]

        env.reset(seed=0)
        before = arm.observation
        assert arm.move_to([2, 0, 0.2]).status == "out-of-reach"
        with pytest.raises(tableloop.InputError, match="Read arm.observation again"):
            before.image("main")
        with pytest.raises(tableloop.InputError, match='Did you mean "main"'):
            arm.locate("mian", 1, 1)
        assert arm.observation.depth("wrist", {"width": 8, "height": 6}).shape == (6, 8)


@pytest.mark.parametrize("arguments", [{}, {"agent": lambda: None}, {"agent": "pick.mjs"}])
def test_what_is_no_agent_is_refused(arguments):
    with pytest.raises(tableloop.InputError, match="agent"):
        tableloop.evaluate(**arguments)


def test_a_failure_of_an_agents_server_is_an_error_that_is_tried_again(task, tmp_path):
    def refused(arm):
        with socket.socket() as unheard:
            unheard.bind(("127.0.0.1", 0))
            opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            opener.open(f"http://127.0.0.1:{unheard.getsockname()[1]}", timeout=5)

    def overloaded(arm):
        raise tableloop.InfrastructureError("503")

    agents = [refused, overloaded, lambda arm: open(tmp_path / "missing").close()]
    out = tmp_path / "run"
    options = {"task": task, "seeds": range(3), "max_steps": 1, "out": out, "name": "asks", "quiet": True}
    with pytest.raises(tableloop.InconclusiveError, match="infrastructure failed: URLError"):
        tableloop.evaluate(agent=lambda arm: agents.pop(0)(arm), **options)
    assert [line["outcome"] for line in lines_of(out)] == ["error", "error", "failure"]
    retried = []
    assert tableloop.evaluate(agent=retried.append, **options)["errors"] == 0
    assert len(retried) == 2


def test_a_run_goes_on_without_an_agent_that_catches_everything(task, tmp_path):
    def deaf(arm):
        while True:
            with contextlib.suppress(BaseException):
                arm.open()

    cleaned = []

    def tidy(arm):
        try:
            while True:
                arm.open()
        finally:
            cleaned.append(True)

    agents = [deaf, tidy]
    out = tmp_path / "run"
    options = {"task": task, "seeds": range(2), "max_steps": 5, "out": out, "quiet": True}
    with pytest.warns(RuntimeWarning, match="bare `except:`") as warned:
        tableloop.evaluate(agent=lambda arm: agents.pop(0)(arm), **options)
    assert (len(warned), cleaned) == (1, [True])
    assert [(line["steps"], line["message"]) for line in lines_of(out)] == [(5, None)] * 2


def test_an_agents_exit_reaches_the_caller(task, tmp_path):
    with pytest.raises(SystemExit, match="enough"):
        tableloop.evaluate(agent=lambda arm: sys.exit("enough"), task=task, seeds=[0], out=tmp_path / "run")
