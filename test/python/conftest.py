import gzip
import json

import pytest
from helpers import command


@pytest.fixture(scope="session")
def solved(tmp_path_factory):
    """The scripted policy's run of cube-in-bowl at seed 3: its folder, and its record."""
    out = tmp_path_factory.mktemp("solved") / "run"
    command("run", "--task", "cube-in-bowl", "--seeds", 3, "--policy", "scripted", "--out", out)
    record = json.loads(gzip.decompress((out / "records/cube-in-bowl_3.json.gz").read_bytes()))
    assert record["success"] and record["actionSpace"] == "ee_delta"
    return out, record


@pytest.fixture(scope="session")
def solution(solved):
    return [step["action"] for step in solved[1]["steps"][:-1]]
