"""Finds the parts of a LIBERO that installing it can leave out."""

from __future__ import annotations

import contextlib
import io
import json
import os
import sys
from importlib import metadata, util
from urllib.parse import urlparse
from urllib.request import url2pathname


class UnusableInstallError(Exception):
    """No task can be read, so the import should stop."""


def find_clone() -> None:
    """With a recent setuptools, `pip install -e .` records LIBERO's clone but leaves it off the path."""
    if util.find_spec("libero"):
        return
    with contextlib.suppress(metadata.PackageNotFoundError):
        origin = json.loads(metadata.distribution("libero").read_text("direct_url.json") or "{}")
        if "dir_info" in origin:
            sys.path.append(url2pathname(urlparse(origin["url"]).path))


def fetch_assets() -> None:
    """hf-libero downloads assets at first use. If that fails, it prints why and names a missing folder."""
    import libero.libero

    if not hasattr(libero.libero, "get_assets_path"):
        return
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        folder = libero.libero.get_assets_path()
    if not os.path.isdir(folder):
        raise UnusableInstallError(
            "this LIBERO could not download its assets. Try again where it can, or copy the assets folder "
            f"of LIBERO's repository to {folder}. It printed: {printed.getvalue().strip()}"
        )
