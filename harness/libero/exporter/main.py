"""Reads tasks from the LIBERO that this Python has, for `tableloop import libero`.

Each line of stdin is a request in JSON, and gets one line of JSON on stdout. All else that is printed goes
to stderr. The files of this folder must run on Python 3.8, which LIBERO's own instructions install.
"""

from __future__ import annotations

import io
import json
import os
import sys
from pathlib import Path
from typing import Any

from install import UnusableInstallError, fetch_assets, find_clone


def answer(request: dict[str, Any]) -> Any:
    import suites

    if request["call"] == "suites":
        return suites.describe_install()
    if request["call"] == "tasks":
        return suites.open_suite(request["suite"]).get_task_names()
    if request["call"] == "digest":
        return suites.suite_digest(request["suite"])
    fetch_assets()
    return suites.export_task(request["suite"], request["index"], Path(request["folder"]))


def main() -> None:
    requests, replies = sys.stdin, os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    # At its first import, LIBERO asks whether to keep its datasets in a folder of the user's choice.
    sys.stdin = io.StringIO("n\n")
    # Nothing is drawn, so no OpenGL is needed.
    os.environ["MUJOCO_GL"] = "disable"
    # LIBERO's own repository keeps start states as pickles, which PyTorch 2.6 stopped loading by default.
    os.environ.setdefault("TORCH_FORCE_NO_WEIGHTS_ONLY_LOAD", "1")
    find_clone()
    for line in requests:
        try:
            reply = {"value": answer(json.loads(line))}
        except UnusableInstallError as error:
            reply = {"error": str(error), "isFatal": True}
        except Exception as error:
            reply = {"error": f"{type(error).__name__}: {error}"}
        print(json.dumps(reply), file=replies, flush=True)


if __name__ == "__main__":
    main()
