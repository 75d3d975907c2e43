"""The exporter's handling of an install, on a made-up LIBERO."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

EXPORTER = Path(__file__).parents[2] / "harness/libero/exporter"
SUITES = """
import libero.libero
def export_task(suite, index, folder):
    return "exported"
"""


def reply_from_clone(folder, source):
    """Asks for a task of a LIBERO whose clone is recorded as pip does, but is not on the path."""
    clone, scripts = folder / "my clone", folder / "scripts"
    (clone / "libero/libero").mkdir(parents=True)
    (clone / "libero/libero/__init__.py").write_text(source)
    shutil.copytree(EXPORTER, scripts)
    (scripts / "suites.py").write_text(SUITES)
    record = scripts / "libero-0.1.0.dist-info"
    record.mkdir()
    (record / "direct_url.json").write_text(
        json.dumps({"url": clone.as_uri(), "dir_info": {"editable": True}})
    )
    request = json.dumps({"call": "task", "suite": "toy", "index": 0, "folder": "."})
    command = [sys.executable, "-S", scripts / "main.py"]
    return json.loads(
        subprocess.run(command, input=request, text=True, capture_output=True, check=True).stdout
    )


def test_a_clone_that_pip_left_off_the_path_is_found(tmp_path):
    assert reply_from_clone(tmp_path, "") == {"value": "exported"}


def test_a_failed_download_of_assets_stops_the_import_with_its_reason(tmp_path):
    source = "def get_assets_path():\n    print('no network')\n    return 'missing-assets'"
    reply = reply_from_clone(tmp_path, source)
    assert reply["isFatal"]
    assert reply["error"].endswith("to missing-assets. It printed: no network")
